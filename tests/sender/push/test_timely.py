"""Offers that have hours and occasions, and the caps that hold around them."""

import re
import shutil
import threading
from urllib.parse import urlsplit

import duckdb
import pytest

from sender.core import clock
from sender.push import copying, opening, scope
from tests.support.marts import address
from tests.support.offers import hours, offer, push_at
from tests.support.pushing import assert_one_line, failures, ledgers
from tests.support.serving import ask_once, serving
from tests.support.smtp import DROP

on_each_ledger = pytest.mark.parametrize("server", ["sqlite", "mariadb"], indirect=True)
server = ledgers("sqlite")


@on_each_ledger
def test_timely_mail_leaves_the_weekly_rhythm_as_it_was(shop):
    project = shop(customers=2, items=40)
    offer(project, "sale", [1], not_before=hours(48), not_after=hours(500))

    mails = {hour: push_at(project, hour) for hour in (0, 47.75, 48, 72, 144, 168, 192)}

    weekly = {1: "picks", 2: "picks"}
    assert {hour: got for hour, got in mails.items() if got} == {0: weekly, 48: {1: "sale"}, 168: weekly}


def test_the_offer_that_waits_goes_after_the_gap_if_its_hours_last(shop):
    project = shop(customers=2, items=40)
    offer(project, "sale", [1, 2], priority=-2)
    offer(project, "cart", [1], not_after=hours(20.25))
    offer(project, "cart", [2], not_after=hours(20))

    assert push_at(project, 0) == {1: "sale", 2: "sale"}
    assert push_at(project, 19.75) == {}
    assert push_at(project, 20) == {1: "cart", 2: "picks"}
    assert push_at(project, 40) == {1: "picks"}


def test_a_full_week_holds_back_every_kind_and_a_shop_without_timely_mail_has_no_cap(shop):
    project = shop(customers=2, items=40)
    project.sql("update push_audience set cooldown_days = 1")
    for number in range(4):
        offer(project, "sale", [1], occasion=str(number))

    days = [push_at(project, 24 * day) for day in range(8)]

    assert [day.get(1) for day in days] == ["sale"] * 3 + [None] * 4 + ["sale"]
    assert [day.get(2) for day in days] == ["picks"] * 8


def test_the_weekly_mail_makes_way_only_for_a_campaign_that_it_would_cost(shop):
    project = shop(customers=2)
    offer(project, "sale", [1], not_before=hours(3), not_after=hours(13))
    offer(project, "sale", [2], not_before=hours(3), not_after=hours(30))

    assert [push_at(project, hour) for hour in (0, 3, 20, 23)] == [{2: "picks"}, {1: "sale"}, {2: "sale"}, {1: "picks"}]


def test_it_also_makes_way_if_the_gap_would_end_at_night(shop):
    project = shop(customers=1)
    project.sql("update push_settings set opens_at_minute = 540, open_minutes = 660")
    offer(project, "sale", [1], not_before=hours(3), not_after=hours(23))

    assert [push_at(project, hour) for hour in (0, 3, 24)] == [{}, {1: "sale"}, {1: "picks"}]


def test_a_cart_leaves_the_weeks_last_place_to_a_campaign(shop):
    project = shop(customers=2, items=3)
    offer(project, "sale", [1], priority=-1, not_before=hours(96), not_after=hours(110))
    for day in (1, 2):
        offer(project, "cart", [1, 2], occasion=str(day), not_before=hours(24 * day), not_after=hours(24 * day + 9))

    days = [push_at(project, 24 * day) for day in (0, 1, 2, 4)]

    assert days[1:] == [{1: "cart", 2: "cart"}, {2: "cart"}, {1: "sale"}]


def test_the_daily_limit_keeps_room_for_the_days_campaign(shop):
    project, times = shop(customers=10, daily_limit=5), {"not_before": hours(3), "not_after": hours(10)}
    offer(project, "sale", [8, 9, 10], **times)
    project.insert("push_demand", [{"kind": "sale", "occasion": "once", "readers": 3, **times}])

    assert [sorted(push_at(project, hour)) for hour in (0, 1, 3)] == [[1, 2], [], [8, 9, 10]]


def test_an_idle_push_does_not_hide_that_the_last_mail_was_refused(shop, relay):
    project = shop(customers=1)
    offer(project, "sale", [1])
    relay.on_data = lambda to: DROP
    project.run("push", expect=1)
    relay.reset()

    assert push_at(project, 0.25) == {} and "No mail is known" in failures(project)["last push"]
    assert push_at(project, 20) == {1: "picks"} and "last push" not in failures(project)


def test_an_occasion_follows_the_person_and_the_address(shop):
    project = shop(customers=3)
    project.sql("delete from push_offers")
    offer(project, "sale", [1])
    assert push_at(project, 0) == {1: "sale"}
    project.insert("push_people", [{"person_id": 2, "linked_id": "1"}])
    project.sql(f"update input_customers set email = '{address(1).upper()}' where customer_id = 3")
    offer(project, "sale", [2, 3])

    assert push_at(project, 500) == {}


def test_a_refused_occasion_is_not_tried_again_and_a_deferred_one_is(shop, relay):
    project = shop(customers=3, retries=0)
    project.sql("delete from push_offers")
    offer(project, "sale", [1, 2, 3])
    relay.on_rcpt = lambda to: {address(1): "552 5.2.2 Mailbox full", address(2): "451 4.3.0 Later"}.get(to)
    project.run("push", expect=1)
    relay.reset()

    assert push_at(project, 0.25) == {2: "sale"} and push_at(project, 48) == {}


def test_wishes_the_holdout_and_the_daily_limit_hold_for_timely_mail(shop):
    project = shop(customers=7, daily_limit=2)
    offer(project, "sale", range(1, 7))
    project.run("suppress", "add", address(1))
    project.sql(
        "update input_customers set left_out_as = 'never_mail' where customer_id = 2",
        "update push_audience set is_held_out = true where customer_id = 3",
        "update push_audience set send_order = 0 where customer_id = 7",
    )

    assert push_at(project, 0) == {4: "sale", 5: "sale"} and push_at(project, 1) == {}
    assert project.ledger("select mail_kind from deliveries where status = 'held_out'") == [("sale",)]


def test_send_hours_go_by_the_shops_clock_across_its_change(shop):
    project = shop(customers=2)
    project.sql("update push_settings set timezone = 'Europe/Berlin', opens_at_minute = 540, open_minutes = 660")
    saturday, sunday = 26 * 24, 27 * 24  # at 9:00 UTC; the clocks go forward in between

    assert push_at(project, saturday - 1.25) == {} and "outside send_hours" in project.said.stdout
    assert push_at(project, saturday - 1, "--limit", 1) == {1: "picks"}
    assert push_at(project, saturday + 10) == {} and push_at(project, sunday - 2.25) == {}
    assert push_at(project, sunday - 2) == {2: "picks"}


@pytest.mark.parametrize("ending", ["not_after", "send_hours"])
def test_a_long_push_stops_when_the_hours_end(shop, relay, monkeypatch, ending):
    project = shop(customers=60, connections=1)
    offer(project, "sale", range(1, 61), not_after=hours(1) if ending == "not_after" else hours(9))
    project.sql(f"update push_settings set open_minutes = {600 if ending == 'send_hours' else 1440}")
    now = clock.now
    monkeypatch.setattr(clock, "now", lambda: now() + (hours(1) - hours(0)) * (len(relay.received) >= 5))

    kinds = list(push_at(project, 0).values())

    assert kinds.count("sale") == 5 and len(kinds) == len(relay.received)
    assert len(kinds) == 5 if ending == "send_hours" else len(kinds) > 50


def test_a_push_with_nothing_to_do_says_nothing(shop):
    project = shop(customers=2)
    offer(project, "sale", [1])
    assert push_at(project, 0) and "2 mailed" in project.said.stdout

    assert push_at(project, 0.25) == {} and (project.said.stdout, project.said.stderr) == ("", "")


def test_a_long_list_is_not_copied_while_its_campaign_is_done_or_must_wait(shop, monkeypatch):
    for module in (scope, opening):
        monkeypatch.setattr(module, "SHORT_LIST", 10)
    project, whole = shop(customers=60), []
    offer(project, "sale", range(1, 61), not_before=hours(1))
    offer(project, "sale", range(1, 61), occasion="again", not_before=hours(1), min_days_apart=14, priority=1)
    copy = copying._Copier.copy
    monkeypatch.setattr(
        copying._Copier,
        "copy",
        lambda self, chosen, *rest: whole.append(not chosen.customer_ids) or copy(self, chosen, *rest),
    )

    for hour, mails in (0, 60), (2, 0), (20, 60), (45, 0), (168, 60):
        whole.clear()
        assert (len(push_at(project, hour)), any(whole)) == (mails, mails > 0)


def test_a_push_waits_for_whoever_has_the_duckdb_file(shop):
    project = shop(customers=2)
    holder = duckdb.connect(project.folder / "warehouse.duckdb")
    process = project.start("push")
    threading.Timer(4, holder.close).start()

    assert "2 mailed" in process.communicate()[0]


def test_after_a_restore_nothing_that_may_have_gone_goes_again(shop):
    project = shop(customers=2)
    project.sql("delete from push_offers")
    offer(project, "sale", [1])
    offer(project, "later", [2], not_before=hours(1))
    ledger = project.ledger_url.database
    shutil.copy(ledger, project.folder / "backup")
    assert push_at(project, 0) == {1: "sale"}
    shutil.copy(project.folder / "backup", ledger)
    project.run("ledger", "restored")

    assert push_at(project, 19) == {} and push_at(project, 20) == {2: "later"} and push_at(project, 500) == {}


def test_the_button_is_tracked_and_further_columns_reach_the_words(shop, relay):
    project = shop(customers=2)
    project.sql("alter table push_offers add column points integer")
    project.insert("push_phrases", [{"language": "en", "phrase": "sale_subject", "text": "{name}, {points} points"}])
    project.sql("update input_customers set name = '' where customer_id = 2")
    offer(project, "sale", [1, 2], link="https://shop.example/sale?a=1&b=2", points=70, has_ordinary_picks=False)
    push_at(project, 0)

    first, second = sorted(relay.received, key=lambda mail: mail.recipient)
    assert [mail.message["Subject"] for mail in (first, second)] == ["Customer 1, 70 points", "70 points"]
    [link] = re.findall(r"Go to the shop: (\S+)", first.text)
    assert project.ledger("select distinct link like '%utm_campaign=sale' from offers") == [(1,)]
    project.set(secret="another-secret-0123456789abcdef-0123")
    with serving(project) as (port, _):
        assert ask_once(port, "GET", urlsplit(link).path.removeprefix("/mail")) == 302
    assert project.ledger("select kind, position from responses") == [("click", 0)]


def test_kind_shows_a_mail_before_its_day(shop, relay):
    project = shop(customers=3)
    offer(project, "sale", [1, 2], not_before=hours(90), not_after=hours(99))
    offer(project, "cart", [1], link="https://shop.example/cart")
    push_at(project, 0)

    project.run("push", "--dry-run", "preview", "--kind", "sale")
    assert {(row["customer_id"], row["kind"]) for row in project.picks("preview")} == {("1", "sale"), ("2", "sale")}
    project.run("push", "--to", "me@example.com", "--kind", "sale")
    assert relay.recipients[3:] == ["me@example.com"] * 2
    assert_one_line(project.run("push", "--dry-run", "preview", "--kind", "sael", expect=1), "'sael'", "sale, cart")
    assert_one_line(project.run("push", "--kind", "sale", expect=1), "--dry-run")
