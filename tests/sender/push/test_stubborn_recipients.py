"""One or two recipients neither stop a push nor fail it for ever."""

import pytest

from tests.support.marts import address
from tests.support.pushing import addresses, answer, assert_one_line, ledgers, statuses, suppressed

server = ledgers("sqlite")


def push_on(project, day, expect=0):
    project.travel(f"2027-03-{day:02}T09:00:00")
    return project.run("push", expect=expect)


@pytest.mark.parametrize("step", ["on_rcpt", "on_data"])
@pytest.mark.parametrize("reply", ["550 5.2.0 Cannot deliver", "553 5.1.8 Sender address rejected"])
def test_no_single_recipient_stops_a_push(shop, relay, step, reply):
    project = shop(customers=59)
    setattr(relay, step, answer(reply, to=[3]))

    project.run("push")

    assert statuses(project) == {"sent": 58, "failed": 1}
    assert suppressed(project) == []


def test_a_quota_that_ends_with_the_last_mail_leaves_its_customer_due(shop, relay):
    project = shop(connections=1)
    relay.on_data = answer("550 5.4.5 Daily sending quota exceeded", to=[10])

    assert_one_line(project.run("push", expect=None), "refuses this sender")

    assert statuses(project) == {"sent": 9, "deferred": 1}


def test_two_dead_domains_that_alone_are_due_fail_one_push_and_are_not_suppressed(shop, relay):
    project = shop(customers=2)
    relay.on_rcpt = answer("550 5.1.2 Domain not found")

    push_on(project, 1, expect=1)
    push_on(project, 1, expect=1)
    for day in (2, 3, 9):
        push_on(project, day)

    assert statuses(project) == {"deferred": 4, "failed": 4}
    assert suppressed(project) == []


def test_a_relay_that_denies_the_few_who_are_due_fails_every_push(shop, relay):
    project = shop(customers=2)
    relay.on_rcpt = answer("554 5.7.1 Relay access denied")

    for day in (1, 2):
        push_on(project, day, expect=1)

    assert statuses(project) == {"deferred": 4}


@pytest.mark.parametrize("server", ["sqlite", "mariadb"], indirect=True)
def test_three_failures_running_suppress_unless_they_are_on_policy(shop, relay):
    project = shop(items=20)
    replies = dict(zip(addresses([1, 2, 3]), ["550 Nope", "550 Looks like spam", "550 Nope"], strict=True))
    relay.on_rcpt = replies.get

    push_on(project, 1)
    push_on(project, 8)
    assert suppressed(project) == []
    del replies[address(3)]
    push_on(project, 15)
    assert suppressed(project) == [address(1)]

    replies[address(3)] = "550 Nope"
    project.run("suppress", "remove", address(1))
    push_on(project, 22)
    assert suppressed(project) == []
