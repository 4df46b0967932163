"""What a push does with each thing that a relay may say."""

import pytest

from tests.support.marts import address
from tests.support.pushing import addresses, answer, assert_one_line, ledgers, status_of, statuses, suppressed
from tests.support.smtp import DROP, running_relay

server = ledgers("sqlite", "mariadb")
EVERYONE = addresses(range(1, 41))


def test_a_relay_that_closes_after_five_messages(shop, relay):
    project = shop(customers=40, retries=0)
    relay.close_after = 5

    project.run("push")

    assert sorted(relay.recipients) == EVERYONE
    assert statuses(project) == {"sent": 40}
    assert relay.connections >= 8


def test_a_relay_that_answers_450_for_a_while(shop, relay):
    project = shop(customers=40)
    # Counted per address: on a busy machine, a shared count falls on a few and uses up their retries.
    scripts = {recipient: answer("450 4.2.0 Try again", times=3) for recipient in EVERYONE}
    relay.on_rcpt = lambda recipient: scripts[recipient](recipient)

    project.run("push")

    assert sorted(relay.recipients) == EVERYONE
    assert statuses(project) == {"sent": 40}
    assert project.ledger("select count(*), min(delivery_id) > 1 from picks") == [(120, True)]


@pytest.mark.parametrize("is_pipelined", [True, False])
def test_one_dead_address_is_suppressed_and_the_connection_goes_on(shop, relay, is_pipelined):
    project = shop(customers=40, connections=1)
    relay.offers_pipelining = is_pipelined
    relay.on_rcpt = answer("550 5.1.1 No such user", to=[1])

    result = project.run("push")

    assert sorted(relay.recipients) == addresses(range(2, 41))
    assert relay.connections == 1
    assert suppressed(project) == [address(1)]
    assert project.ledger(
        "select customer_id, status, reply, kind from responses join deliveries using (delivery_id)"
    ) == [("1", "failed", "550 5.1.1 No such user", "bounce")]
    assert "39 mailed\n 1 failed" in result.stdout


@pytest.mark.parametrize(
    ("step", "reply"),
    [
        ("on_rcpt", "550 5.7.1 Relaying denied"),
        ("on_rcpt", "550 5.1.2 Domain not found"),
        ("on_rcpt", "550 5.1.1 No such user"),
        ("on_data", "554 Rejected"),
        ("on_mail", "553 Sender not allowed"),
        ("on_data", "550 5.4.5 Daily quota exceeded"),
    ],
)
def test_a_relay_that_refuses_everyone_costs_nobody_their_mail(shop, relay, step, reply):
    project = shop(customers=40)
    script = answer(reply)
    setattr(relay, step, script)

    result = project.run("push", expect=None)

    assert_one_line(result, reply)
    assert "failed" not in result.stdout
    assert len(script.given) <= 12
    assert suppressed(project) == []
    assert set(statuses(project)) == {"deferred"}
    relay.reset()
    project.run("push")
    assert sorted(relay.recipients) == EVERYONE


def test_a_wrong_password_stops_at_once_and_is_not_shown(shop):
    with running_relay(login=("shop", "right/one")) as relay:
        project = shop(customers=40, smtp_url=f"smtp://shop:wrong-one@127.0.0.1:{relay.port}")

        result = project.run("push", expect=None)

        assert_one_line(result, "refused the login", "535")
        assert "wrong-one" not in result.stderr + str(project.ledger("select fault from pushes"))
        assert relay.connections == 1
        assert not statuses(project)
        project.set(smtp_url=f"smtp://shop:right%2Fone@127.0.0.1:{relay.port}")
        project.run("push")
        assert sorted(relay.recipients) == EVERYONE


@pytest.mark.parametrize("step", ["on_rcpt", "before_data"])
def test_a_link_that_drops_before_the_dot_is_retried(shop, relay, step):
    project = shop(customers=40)
    setattr(relay, step, answer(DROP, to=[7], times=2))

    project.run("push")

    assert sorted(relay.recipients) == EVERYONE
    assert statuses(project) == {"sent": 40}


def test_a_link_that_drops_after_the_dot_is_unknown_until_released(shop, relay):
    project = shop(customers=40)
    relay.on_data = answer(DROP, to=[7], times=1)

    assert "1 unknown" in project.run("push").stdout
    project.run("push")

    assert sorted(relay.recipients) == EVERYONE
    _, row = project.run("ledger", "list").stdout.splitlines()
    assert f"7,{address(7)},unknown,The link dropped after the end of the message" in row
    project.run("ledger", "release", row.split(",")[0])
    project.run("push")
    assert relay.recipients[40:] == [address(7)]
    assert status_of(project, 7) == ["deferred", "sent"]
