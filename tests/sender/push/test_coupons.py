"""A code goes to one person only."""

import re
import shutil
from datetime import date

import pytest

from tests.support.marts import address
from tests.support.offers import exported, hours, offer, push_at
from tests.support.pushing import assert_one_line, ledgers

server = ledgers("sqlite")


def pool(project, *codes, kind="sale", expires_on=date(2027, 3, 31)):
    project.insert("push_coupons", [{"kind": kind, "code": code, "expires_on": expires_on} for code in codes])


def codes(relay):
    found = [(mail.recipient, re.findall(r"Your code: (\S+)", mail.text)) for mail in relay.received]
    return sorted((who, *code) for who, code in found if code)


@pytest.mark.parametrize("server", ["sqlite", "mariadb", pytest.param("mysql", marks=pytest.mark.mysql)], indirect=True)
def test_each_takes_one_and_the_rest_wait_for_more(shop, relay):
    project = shop(customers=4)
    offer(project, "sale", [1, 2, 3, 4])
    project.sql("update push_audience set is_held_out = true where customer_id = 1")
    pool(project, "A<1>", "B")
    pool(project, "OLD", expires_on=date(2027, 2, 28))

    assert push_at(project, 0) == {2: "sale", 3: "sale", 4: "picks"}
    assert push_at(project, 24) == {2: "picks", 3: "picks"}
    project.sql("delete from push_coupons")
    pool(project, "a<1>", "b", "C")
    assert push_at(project, 25) == {4: "sale"}

    assert codes(relay) == [(address(2), "A<1>"), (address(3), "B"), (address(4), "C")]
    [first, _] = (mail for mail in relay.received if mail.recipient == address(2))
    assert "A&lt;1&gt;" in first.html and "valid through March 31, 2027" in first.html


def test_a_mail_that_is_tried_again_keeps_its_code_and_nobody_else_gets_it(shop, relay):
    project = shop(customers=2, retries=1)
    project.sql("delete from push_offers")
    offer(project, "sale", [1], occasion=None, is_timely=False)
    pool(project, "A", "B", "C")
    relay.on_rcpt = lambda to: "451 4.3.0 Later"
    project.run("push", expect=1)
    relay.reset()
    offer(project, "sale", [2])
    project.sql("delete from push_coupons where code = 'A'")

    push_at(project, 1)

    assert codes(relay) == [(address(1), "A"), (address(2), "B")]


def test_a_kept_code_goes_to_one_of_two_people_whom_its_id_leads_to(shop, relay):
    project = shop(customers=3, retries=0)
    project.sql("delete from push_offers")
    offer(project, "sale", [3])
    pool(project, "A", "B")
    relay.on_rcpt = lambda to: "451 4.3.0 Later"
    project.run("push", expect=1)
    relay.reset()
    project.sql("delete from push_audience where customer_id = 3")
    project.insert("push_people", [{"person_id": who, "linked_id": "3"} for who in (1, 2)])
    offer(project, "sale", [1, 2])

    push_at(project, 1)

    assert codes(relay) == [(address(1), "A"), (address(2), "B")]


def test_a_rehearsal_shows_no_real_code_and_an_export_takes_them(shop, relay):
    project = shop(customers=2, link_parameters="a=1")
    offer(project, "sale", [1, 2], link="https://shop.example/sale")
    pool(project, "A", "B")
    project.sql("update input_customers set is_tracked = false")
    for rehearsal in ("--dry-run", "dry"), ("--prepub", "prepub"), ("--to", "me@example.com"):
        project.run("push", *rehearsal)
    assert codes(relay) == [("me@example.com", "SAMPLE-CODE")] * 2

    rows = exported(project)

    assert [(row["kind"], row["link"], row["code"], row["code_expires_on"]) for row in rows] == [
        ("sale", "https://shop.example/sale?a=1", code, "2027-03-31") for code in "AB"
    ]


def test_after_a_restore_the_pool_counts_as_given(shop, relay):
    project = shop(customers=2)
    project.sql("delete from push_offers")
    offer(project, "sale", [1])
    offer(project, "sale", [2], not_before=hours(30))
    pool(project, "A", "B")
    shutil.copy(project.ledger_url.database, project.folder / "backup")
    push_at(project, 0)
    shutil.copy(project.folder / "backup", project.ledger_url.database)

    assert "load new codes" in project.run("ledger", "restored").stdout
    assert push_at(project, 30) == {}
    pool(project, "C")
    push_at(project, 31)
    assert codes(relay) == [(address(1), "A"), (address(2), "C")]


def test_a_template_that_leaves_the_code_out_sends_nothing(shop, relay):
    project = shop(customers=1)
    offer(project, "sale", [1])
    pool(project, "XYZ")
    (project.folder / "templates").mkdir()
    (project.folder / "templates/mail.txt").write_text("{{ unsubscribe_url }} {{ postal_address }}")

    assert_one_line(project.run("push", expect=1), "mail.txt leaves out {{ code }}")
    assert not relay.received and not project.ledger("select * from offers")


def warnings(project):
    return re.findall(r"^warn  \S+ +(.*)", project.run("check", expect=None).stdout, re.MULTILINE)


def test_check_warns_of_a_small_pool_and_of_a_campaign_that_cannot_reach_its_readers(shop):
    project = shop(customers=1, rate=0.01, daily_limit=400)
    offer(project, "sale", [1])
    demand = {"kind": "sale", "occasion": "once", "not_before": hours(24), "not_after": hours(58), "readers": 3}
    project.insert("push_demand", [demand])
    project.sql("update push_settings set opens_at_minute = 540, open_minutes = 720")
    pool(project, "A", "B", "C")
    assert warnings(project) == []

    project.sql("update push_demand set is_sold_out = true")
    assert warnings(project) == ["sale has no item that can be bought now, so it waits; check its items."]
    project.sql("update push_demand set is_sold_out = false")

    # Twelve hours at 36 an hour pass the daily limit, and the next day has ten.
    project.sql("update push_demand set readers = 761")
    reach, codes_left = warnings(project)
    assert "sale can reach 760 of its 761" in reach and "sale has 3 codes left" in codes_left
