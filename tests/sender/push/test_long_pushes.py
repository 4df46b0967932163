"""A long push at full speed renders its mails in a second process, and one with few due copies just their picks."""

import multiprocessing
import re

import pytest

from sender.push import copying
from sender.sending import press
from tests.support.marts import address
from tests.support.pushing import addresses, assert_one_line, statuses


@pytest.fixture
def every_push_is_long(monkeypatch):
    monkeypatch.setattr(press, "MANY_MAILS", 1)
    monkeypatch.setattr(press, "MAILS_PER_ORDER", 16)


@pytest.mark.usefixtures("every_push_is_long")
def test_each_mail_has_the_key_and_the_picks_of_its_delivery(shop, relay):
    project = shop(customers=100)
    project.sql("update push_audience set is_held_out = true where customer_id % 10 = 0")
    before, renderers = set(multiprocessing.active_children()), set()
    relay.on_data = lambda _: renderers.update(set(multiprocessing.active_children()) - before)

    project.run("push")

    assert renderers and statuses(project) == {"sent": 90, "held_out": 10}
    recorded = project.ledger("select email, message_key, item_id from deliveries join picks using (delivery_id)")
    assert set(recorded) == {
        (mail.recipient, mail.message["X-Pickpost-Key"], item)
        for mail in relay.received
        for item in re.findall(r"Film (\d+)", mail.text)
    }
    assert not renderers & set(multiprocessing.active_children())


@pytest.mark.usefixtures("every_push_is_long")
def test_a_template_that_breaks_for_one_customer_stops_the_push_before_them(shop, relay):
    project = shop(customers=100)
    (project.folder / "templates").mkdir()
    (project.folder / "templates/subject.txt").write_text("{{ 1 // (customer.customer_id | int - 50) }}")

    assert_one_line(project.run("push", expect=None), "Template subject.txt, line 1")

    assert relay.recipients and set(relay.recipients) <= set(addresses(range(1, 50)))
    assert statuses(project) == {"sent": len(relay.received)}


@pytest.mark.usefixtures("every_push_is_long")
def test_the_push_stops_and_loses_nobody_if_the_renderer_dies(shop, relay):
    project = shop(customers=300)
    before = set(multiprocessing.active_children())

    def kill_the_renderer(recipient):
        if recipient == address(5):
            [renderer] = set(multiprocessing.active_children()) - before
            renderer.kill()

    relay.on_data = kill_the_renderer

    assert_one_line(project.run("push", expect=None), "renders the mails")
    project.run("push")

    assert sorted(relay.recipients) == addresses(range(1, 301))


def test_the_few_who_are_due_get_their_picks_without_what_they_have_just_bought(shop, relay):
    project = shop(customers=20, items=4)
    project.sql("update push_audience set due_on = date '2027-03-01' + (customer_id > 2)::int where customer_id > 1")
    project.insert("push_new_purchases", [{"customer_id": 2, "item_id": 1}])

    assert "18 skipped: within the cooldown" in project.run("push").stdout

    assert sorted(relay.recipients) == addresses([1, 2])
    theirs = "select item_id from deliveries join picks using (delivery_id) where customer_id = '2' order by 1"
    assert project.ledger(theirs) == [("2",), ("3",), ("4",)]


def test_a_view_of_the_shop_may_need_more_memory_than_the_copy_of_a_table(shop, relay, monkeypatch):
    project = shop(customers=1, items=4)
    project.sql(
        "drop table push_new_purchases",
        "create view push_new_purchases as select 1 as customer_id, len(list(line)) // 20000000 as item_id, "
        "null::timestamp as purchased_at from range(20000000) as purchases (line)",
    )
    with monkeypatch.context() as short_of_memory:
        short_of_memory.setattr(copying, "MEGABYTES_FOR_VIEWS", copying.MEGABYTES_FOR_TABLES)
        assert "DuckDB ran out of memory" in project.run("push", expect=1).stderr

    project.run("push")

    assert relay.recipients == addresses([1])
    assert project.ledger("select item_id from picks order by 1") == [("2",), ("3",), ("4",)]
