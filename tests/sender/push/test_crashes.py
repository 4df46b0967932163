"""Kills, signals, rival pushes and a ledger that goes away. Each push that is disturbed is a process of its own."""

import random
import signal
import threading
import time

import pytest

from tests.support.marts import address
from tests.support.pushing import addresses, assert_one_line, ledgers, statuses, wait_until

server = ledgers("sqlite", "mariadb", "mysql")


def recorded(project, *wanted):
    return [email for email, status in project.ledger("select email, status from deliveries") if status in wanted]


@pytest.mark.parametrize(
    "server",
    ["sqlite", pytest.param("mariadb", marks=pytest.mark.slow), pytest.param("mysql", marks=pytest.mark.mysql)],
    indirect=True,
)
def test_twenty_kills_mail_nobody_twice_and_forget_nobody(shop, relay):
    project = shop(customers=600, connections=3)
    dice = random.Random(1)
    relay.delay = 0.004
    in_doubt = 0
    for _ in range(20):
        goal = len(relay.received) + dice.randint(1, 10)
        process = project.start("push")
        wait_until(lambda goal=goal, process=process: len(relay.received) >= goal or process.poll() is not None)
        time.sleep(dice.random() * 0.01)
        process.kill()
        process.communicate()
        assert process.returncode == -signal.SIGKILL
        before, in_doubt = in_doubt, len(recorded(project, "sending", "unknown"))
        assert in_doubt - before <= 3
    relay.delay = 0

    project.run("push")

    assert len(relay.recipients) == len(set(relay.recipients))
    assert sorted({*relay.recipients, *recorded(project, "unknown")}) == addresses(range(1, 601))
    assert set(recorded(project, "sent")) <= set(relay.recipients)
    assert set(statuses(project)) == {"sent", "unknown"}


def test_three_pushes_at_once_keep_to_the_daily_limit(shop, relay):
    project = shop(customers=90, daily_limit=60)
    relay.delay = 0.1

    processes = [project.start("push") for _ in range(3)]

    for process in processes:
        _, errors = process.communicate()
        assert process.returncode == 0 or "Another push holds the ledger" in errors
    assert sorted(relay.recipients) == addresses(range(1, 61))


def test_a_second_push_leaves_and_says_why(shop, relay):
    project = shop()
    has_arrived, may_go_on = threading.Event(), threading.Event()

    def hold(_):
        has_arrived.set()
        may_go_on.wait(120)

    relay.on_data = hold
    first = project.start("push")
    assert has_arrived.wait(120)

    second = project.run("push", expect=None)
    may_go_on.set()
    first.communicate()

    assert_one_line(second, "Another push holds the ledger")
    assert first.returncode == 0
    assert statuses(project) == {"sent": 10}


def test_a_push_that_loses_its_lock_sends_no_more(shop, relay, server):
    project = shop(customers=60, daily_limit=40)

    def take_the_lock_away(recipient):
        if recipient != address(10):
            return
        if server:
            query = f"select id from information_schema.processlist where db = '{project.ledger_schema}'"
            server.execute(*(f"kill {session}" for (session,) in server.execute(query)))
        else:
            next(project.folder.glob("*.sqlite.lock")).unlink()

    relay.on_data = take_the_lock_away

    assert_one_line(project.run("push", expect=None), "ledger")
    assert len(relay.received) < 20
    project.run("push")

    assert len(relay.recipients) == len(set(relay.recipients))
    assert sorted({*relay.recipients, *recorded(project, "unknown")}) == addresses(range(1, 41))


def test_sending_stops_when_the_ledger_goes_away(shop, relay, server):
    project = shop(customers=60)
    with_file = not server and next(project.folder.glob("*.sqlite"))

    def move_ledger(away):
        if server:
            names = [f"{project.ledger_schema}.{name}" for name in ("deliveries", "away")]
            server.execute("rename table {} to {}".format(*names[:: 1 if away else -1]))
        else:
            for suffix in ("", "-wal"):
                names = [with_file.with_name(name + suffix) for name in (with_file.name, "away")]
                source, target = names[:: 1 if away else -1]
                source.rename(target)

    relay.on_data = lambda recipient: move_ledger(away=True) if recipient == address(10) else None

    process = project.start("push")
    _, errors = process.communicate()
    move_ledger(away=False)

    assert process.returncode == 1 and "ledger" in errors and errors.count("\n") == 1
    assert 10 <= len(relay.received) < 20
    assert set(relay.recipients) <= set(recorded(project, "sent", "sending"))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_finishes_what_is_in_flight(shop, relay, number):
    project = shop(customers=100)
    relay.delay = 0.2
    process = project.start("push")
    wait_until(lambda: len(relay.received) >= 4)

    process.send_signal(number)
    output, errors = process.communicate()

    assert process.returncode == 1
    assert errors == f"Error: Stopped by {number.name}; push again to go on.\n"
    assert statuses(project) == {"sent": len(relay.received)}
    assert f"{100 - len(relay.received)} still due" in output
