"""A small question about a long list copies the head of the line, and gets the answer that the whole list gives."""

import random
import re

import pytest

from sender.core.profile import load_profile
from sender.core.settings import load_settings
from sender.ledger.history import history_if_any
from sender.push import copying, opening, scope
from tests.support.marts import Project, address
from tests.support.offers import offer, push_at
from tests.support.pushing import addresses

CUSTOMERS = 60


@pytest.fixture
def copies(monkeypatch):
    """Makes 60 customers a long list, and notes how many of them each snapshot took: None for all."""
    for module, name in (
        (scope, "SHORT_LIST"),
        (opening, "SHORT_LIST"),
        (opening, "SPARE_READERS"),
        (scope, "ALWAYS_COPIED"),
    ):
        monkeypatch.setattr(module, name, 2 if name in ("SPARE_READERS", "ALWAYS_COPIED") else 10)
    taken = []

    def choose(*arguments):
        chosen = scope.choose(*arguments)
        taken.append(chosen.customer_ids and len(chosen.customer_ids))
        return chosen

    monkeypatch.setattr(copying, "choose", choose)
    return taken


def rehearsed(project, folder):
    project.run("push", "--dry-run", folder, "--limit", 3)
    mails = sorted((project.folder / folder).glob("*.eml"))
    return [(mail.name, re.findall(r"Film \d+", mail.read_text())) for mail in mails]


@pytest.mark.parametrize("seed", range(6))
def test_a_few_mails_are_those_of_the_whole_list(shop, copies, monkeypatch, seed):
    project, dice = shop(customers=CUSTOMERS), random.Random(seed)
    project.run("push", "--limit", 1 + dice.randrange(15))

    def some():
        return ", ".join(map(str, dice.sample(range(1, 30), 2 + seed * 2)))

    project.run("suppress", "add", address(dice.randrange(1, 20)))
    project.sql(
        f"update input_customers set is_active = false where customer_id in ({some()})",
        f"update input_customers set email = upper('{address(1)}') where customer_id in ({some()})",
        f"delete from push_candidates where customer_id in ({some()})",
        f"update push_audience set is_held_out = true where customer_id in ({some()})",
    )
    copies.clear()

    short = rehearsed(project, "short")
    assert copies[0] <= 10
    monkeypatch.setattr(scope, "SHORT_LIST", CUSTOMERS)

    assert len(short) == 3 and short == rehearsed(project, "whole")


def test_a_real_mail_is_sent_from_the_whole_list_and_an_idle_push_copies_next_to_nothing(shop, relay, copies):
    project = shop(customers=CUSTOMERS)
    project.run("push", "--limit", CUSTOMERS - 1)
    assert copies[-1] is None
    project.run("push")
    assert sorted(relay.recipients) == addresses(range(1, CUSTOMERS + 1))
    copies.clear()

    assert f"{CUSTOMERS} skipped: within the cooldown" in project.run("push").stdout

    assert copies == [2] and len(relay.recipients) == CUSTOMERS


def test_the_due_behind_a_head_of_the_line_that_is_skipped_are_mailed(shop, relay, copies):
    project = shop(customers=CUSTOMERS)
    project.sql("update input_customers set is_active = customer_id not between 2 and 20")
    project.run("push", "--limit", 1)

    project.run("push")

    assert sorted(relay.recipients) == addresses([1, *range(21, CUSTOMERS + 1)])


def test_those_who_were_reached_since_the_build_are_not_at_the_head_of_the_line(shop, copies, monkeypatch):
    project = shop(customers=CUSTOMERS)
    project.sql("update push_audience set cooldown_days = 1")
    project.run("push", "--limit", 20)
    project.set(now="2027-03-02T09:00:00")

    short = rehearsed(project, "short")
    monkeypatch.setattr(scope, "SHORT_LIST", CUSTOMERS)

    assert len(short) == 3 and short == rehearsed(project, "whole")


@pytest.mark.parametrize("seed", range(4))
def test_a_few_timely_mails_are_those_of_the_whole_list(tmp_path, relay, copies, monkeypatch, seed):
    def sent(name):
        project, dice = Project(tmp_path / name, customers=CUSTOMERS, relay=relay), random.Random(seed)
        project.run("ledger", "init")
        push_at(project, 0)
        carts, others = dice.sample(range(1, 30), 8), dice.sample(range(30, CUSTOMERS), 3)
        offer(project, "cart", carts, is_ended_by_purchase=True)
        # Each of three shares an address, in an odd spelling, with somebody who has left, ordered or neither.
        for reader, other in zip(carts, others, strict=False):
            project.sql(
                f"update input_customers set email = chr(8203) || '{address(reader)}' where customer_id = {other}"
            )
        project.ledger(
            f"insert into opt_outs values ('{others[0]}', 'elsewhere', 'unsubscribe', '2027-03-01 10:00:00')"
        )
        project.insert("push_new_purchases", [{"customer_id": others[1], "item_id": 1}])
        copies.clear()
        assert push_at(project, 24) == dict.fromkeys(carts[2:], "cart") and push_at(project, 48) == {}
        return project.ledger(
            "select customer_id, item_id from deliveries join picks using (delivery_id) order by 1, 2"
        )

    short = sent("short")
    assert all(copies)
    monkeypatch.setattr(scope, "SHORT_LIST", CUSTOMERS)
    assert short == sent("whole")


def test_when_few_are_due_only_their_purchases_are_looked_up_under_all_their_ids(shop, relay, copies):
    project = shop(customers=CUSTOMERS, items=4)
    project.sql(
        "update push_audience set due_on = '2027-03-05' where customer_id > 12",
        f"update input_customers set email = upper('{address(3)}') where customer_id = 53",
    )
    project.insert("push_people", [{"person_id": 2, "linked_id": 52}])
    project.insert("push_new_purchases", [{"customer_id": who, "item_id": 1} for who in (1, 52, 53, 54)])
    project.sql("update push_candidates set weight = 1e9 where item_id = 1")

    with (
        project.entered(),
        history_if_any(load_profile()) as history,
        opening.open_plan(load_profile(), load_settings(), history) as plan,
    ):
        buyers = {row["customer_id"] for row in plan.snapshot.rows("new_purchases")}
    project.run("push")

    assert copies[-1] is None and buyers == {"1", "52", "53"}
    had_it = project.ledger("select customer_id from deliveries join picks using (delivery_id) where item_id = '1'")
    assert sorted(int(who) for (who,) in had_it) == [*range(4, 13)]


def test_a_segment_counts_its_resting_whatever_is_on_offer_to_others(shop, copies):
    project = shop(customers=CUSTOMERS)
    project.sql("update push_audience set due_on = '2027-03-05', segment = if(customer_id > 40, 'low', 'high')")
    offer(project, "cart", range(41, 46))

    assert "40 skipped: within the cooldown" in project.run("push", "--segment", "high", "--dry-run", "out").stdout
