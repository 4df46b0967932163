"""Counting down the quotas that SQL publishes."""

import random
from collections import Counter
from datetime import date

import pytest

from tests.support.offers import offer, push_at
from tests.support.pushing import answer, ledgers, wait_until
from tests.support.smtp import DROP

server = ledgers("sqlite", "mariadb")
PROMOTED = range(101, 111)


def add_quota(project, items, remaining=0, *, audience=None, **columns):
    [(number,)] = project.sql("select count(*) + 1 from push_quotas")
    row = {
        "environment": "prod",
        "task_id": number,
        "quota_id": number,
        "starts_on": date(2027, 3, 1),
        "ends_on": date(2027, 3, 7),
        "remaining": remaining,
        "share": 0,
        "is_cap": False,
        "is_for_everyone": audience is None,
        "counted_through": 0,
    }
    project.insert("push_quotas", [row | columns])
    project.insert("push_quota_items", [{"task_id": number, "quota_id": number, "item_id": item} for item in items])
    if audience:
        project.insert("push_task_customers", [{"task_id": number, "customer_id": who} for who in audience])


def promote(project, pairs, environment="prod"):
    """Offers (customer, item) in this order."""
    shared = {"environment": environment, "is_allotted": False, "reason_kind": "promoted", "reason": "New this week"}
    project.insert(
        "push_promotions",
        [shared | {"promotion_order": n, "customer_id": who, "item_id": item} for n, (who, item) in enumerate(pairs)],
    )
    project.sql(
        "insert into push_items (environment, item_id, title) select distinct 'prod', item_id, 'New ' || item_id "
        "from push_promotions where item_id not in (select item_id from push_items)"
    )


def exposures(project, environment="prod"):
    """(customer, item, reason_kind) of all that may have arrived."""
    rows = project.ledger(
        "select customer_id, item_id, reason_kind from deliveries join picks using (delivery_id) "
        "where status in ('sent', 'unknown') and environment = :environment",
        environment=environment,
    )
    return [(int(customer), int(item), kind) for customer, item, kind in rows]


def per_item(project, items):
    return Counter(item for _, item, _ in exposures(project) if item in items)


@pytest.fixture
def ten_films(shop):
    """Ten films, exactly 31 times each; one has 12 exposures already. Two are ordinary candidates too."""
    project = shop(customers=330)
    for item in PROMOTED:
        add_quota(project, [item], 19 if item == 101 else 31, is_cap=True)
    promote(project, [(who, 101 + (who + turn) % 10) for turn in range(10) for who in range(1, 331)])
    project.sql(
        "insert into push_candidates select customer_id, item, null, 1, 5, true, 'favorite', 'Popular', null "
        "from push_audience, (values (101), (102)) as items (item)"
    )
    return project


TARGETS = dict.fromkeys(PROMOTED, 31) | {101: 19}


def test_exactly_is_met_with_refused_deferred_and_unconfirmed_recipients(ten_films, relay):
    ten_films.set(retries=1)
    dead, put_off = answer("550 5.1.1 No such user", to=[5, 60, 299, 320]), answer("450 Later", to=[17])
    relay.on_rcpt = lambda recipient: dead(recipient) or put_off(recipient)
    relay.on_data = answer(DROP, to=[30])

    ten_films.run("push", expect=1)
    relay.on_rcpt = dead
    ten_films.run("push")

    assert per_item(ten_films, PROMOTED) == TARGETS
    assert sum("New 101" in mail.text for mail in relay.received) == 19
    assert set(Counter(who for who, _, _ in exposures(ten_films)).values()) == {3}
    assert max(Counter(who for who, _, kind in exposures(ten_films) if kind == "promoted").values()) == 1
    assert len(relay.received) == 326


def test_exactly_is_met_across_a_kill_with_a_stale_mart(ten_films, relay):
    relay.delay = 0.005
    process = ten_films.start("push")
    wait_until(lambda: len(relay.received) > 60)
    process.kill()
    process.communicate()
    relay.delay = 0

    ten_films.run("push", "--limit", 50)
    ten_films.run("push")

    assert per_item(ten_films, PROMOTED) == TARGETS


def test_promotions_go_in_their_order_to_customers_within_the_budget(shop):
    project = shop()
    add_quota(project, [101], 2)
    promote(project, [(who, 101) for who in (9, 4, 1, 2, 3)])
    project.sql("update push_audience set is_held_out = true where customer_id = 1")

    project.run("push", "--limit", 5)

    assert sorted(who for who, item, _ in exposures(project) if item == 101) == [2, 4]


def test_the_allotment_goes_before_the_reserves(shop, relay):
    project = shop()
    add_quota(project, [101], 3)
    promote(project, [(who, 101) for who in range(1, 11)])
    project.sql("update push_promotions set is_allotted = customer_id in (7, 8, 9)")
    relay.on_rcpt = answer("550 5.2.2 Full", to=[8])

    project.run("push")

    assert sorted(who for who, item, _ in exposures(project) if item == 101) == [1, 7, 9]


def test_a_cap_holds_ordinary_picks_back_and_lets_them_fill_it(shop):
    project = shop(customers=40)
    add_quota(project, [1], 5, is_cap=True)
    add_quota(project, [2], 0, is_cap=True)
    add_quota(project, [3], 0, is_cap=True, starts_on=date(2027, 2, 1), ends_on=date(2027, 2, 28))

    project.run("push")

    counts = per_item(project, [1, 2, 3])
    assert (counts[1], counts[2]) == (5, 0) and counts[3] > 5
    assert len(exposures(project)) == 120


def test_only_what_was_mailed_after_the_build_is_counted_down(shop):
    project = shop(customers=20)
    add_quota(project, [101], 3, is_cap=True)
    promote(project, [(who, 101) for who in range(1, 21)])
    project.run("push", "--limit", 2)
    # A refresh that saw the first of those two mails.
    project.sql("update push_quotas set remaining = 2, counted_through = 1")

    project.run("push")

    assert per_item(project, [101]) == {101: 3}


@pytest.mark.parametrize("is_cap", [False, True])
def test_a_share_lands_within_half_a_point(shop, is_cap):
    project = shop(customers=200, items=24)
    women, featured = range(2, 201, 2), [8, 9, 101]
    add_quota(project, featured, audience=women, share=0.2, is_cap=is_cap)
    promote(project, [(who, 101) for who in range(1, 201)])

    project.run("push", "--limit", 70)
    project.run("push")

    to_women = [item for who, item, _ in exposures(project) if who in women]
    assert len(to_women) == 300
    assert sum(item in featured for item in to_women) == 60
    assert all(who in women for who, _, kind in exposures(project) if kind == "promoted")


def test_one_exposure_counts_toward_two_tasks(shop):
    project = shop(customers=20)
    add_quota(project, [101, 102], 8, is_cap=True)
    add_quota(project, [101], 5, audience=range(1, 11))
    promote(project, [(who, 101) for who in range(1, 6)] + [(who, 102) for who in range(1, 21)])

    project.run("push")

    assert per_item(project, [101, 102]) == {101: 5, 102: 3}


@pytest.mark.parametrize("seed", range(4))
def test_no_mix_of_tasks_takes_a_cap_below_zero(shop, relay, seed):
    dice = random.Random(seed)
    project = shop(customers=40, items=6)
    catalog = [*range(1, 7), 101, 102]
    tasks = [(dice.sample(catalog, 2), dice.sample(range(1, 41), 25), dice.randrange(25), n % 2 == 0) for n in range(4)]
    for items, audience, target, is_cap in tasks:
        add_quota(project, items, target, audience=audience, is_cap=is_cap)
    promote(project, [(dice.randint(1, 40), dice.choice(catalog)) for _ in range(150)])
    relay.on_rcpt = answer("550 5.2.2 Full", to=dice.sample(range(1, 41), 3))
    project.run("push", "--limit", 15)
    project.run("push")

    mailed = exposures(project)
    assert len(mailed) == len({(who, item) for who, item, _ in mailed}) > 40
    for items, audience, target, is_cap in tasks:
        assert not is_cap or sum(who in audience and item in items for who, item, _ in mailed) <= target


def test_prepub_and_production_never_mix(shop, relay):
    project = shop(daily_limit=10)
    add_quota(project, [101], 4, is_cap=True, environment="prepub")
    promote(project, [(who, 101) for who in range(1, 11)], "prepub")
    project.sql("insert into push_items (environment, item_id, title) values ('prepub', 101, 'Coming soon')")
    project.set(smtp_url=None, secret=None)

    project.run("push", "--prepub", "first", "--limit", 3)
    project.run("push", "--prepub", "second")

    assert [len(project.picks(folder)) for folder in ("first", "second")] == [9, 21]
    assert sum(b"Coming soon" in path.read_bytes() for path in project.folder.glob("*/*.eml")) == 4
    assert sum(item == 101 for _, item, _ in exposures(project, "prepub")) == 4
    assert len(project.run("log").stdout.splitlines()) == 1
    assert len(project.run("log", "--prepub").stdout.splitlines()) == 31
    project.set(smtp_url=relay.url, secret="secret")
    assert project.run("push").stdout == "10 mailed\n"
    assert not per_item(project, [101])


def test_a_dry_run_plans_as_the_push_does(ten_films):
    ten_films.run("push", "--dry-run", "out")
    ten_films.run("push")

    rehearsed = [(int(row["customer_id"]), int(row["item_id"])) for row in ten_films.picks("out")]
    assert sorted(rehearsed) == sorted((who, item) for who, item, _ in exposures(ten_films))


def test_an_export_and_a_push_share_the_quotas(ten_films):
    ten_films.run("push", "--export", "out.csv", "--limit", 200)
    ten_films.run("push")

    assert per_item(ten_films, PROMOTED) == {item: 19 if item == 101 else 31 for item in PROMOTED}
    exported = (ten_films.folder / "out.csv").read_text().count("New this week")
    assert 0 < exported <= 200


def test_a_full_cap_that_takes_a_kinds_item_leaves_the_next_kind(shop):
    project, turn = shop(customers=3), {"occasion": None, "is_timely": False}
    offer(project, "reorder", [1, 2, 3], priority=-2, has_items=True, **turn)
    offer(project, "winback", [1, 2], priority=-1, **turn)
    item = {"kind": "reorder", "item_id": 12, "weight": 1, "reason_kind": "reorder", "reason": "Again"}
    project.insert("push_offer_items", [{"customer_id": who} | item for who in (1, 2, 3)])
    add_quota(project, [12], 1, is_cap=True)

    assert push_at(project, 0) == {1: "reorder", 2: "winback", 3: "picks"}
