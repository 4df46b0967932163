"""A push that mails nobody because something is broken fails, and so does `sender check`."""

import resource
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.marts import address
from tests.support.pushing import addresses, assert_one_line, failures, ledgers, statuses

server = ledgers("sqlite", "mariadb")
sqlite_only = pytest.mark.parametrize("server", ["sqlite"], indirect=True)


@sqlite_only
@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("delete from input_customers", "has no customers"),
        ("update input_customers set is_active = false", "is active"),
        ("delete from push_audience", "audience of the last build"),
        ("update input_customers set customer_id = -customer_id", "audience of the last build"),
        ("delete from push_items", "no available items"),
        ("update input_customers set email = ' '", "usable address"),
        ("update input_customers set email = name", "usable address"),
        ("delete from push_candidates", "No item is left"),
        ("update build_log set built_at = '2028-03-01'", "in the future"),
    ],
)
def test_a_broken_shop_is_named_and_starts_no_cooldown(shop, change, words):
    project = shop()
    project.sql(change)

    assert words in failures(project)["marts"]
    assert_one_line(project.run("push", expect=None), words)
    assert_one_line(project.run("push", "--to", "me@example.com", expect=None), words)

    assert not statuses(project)


@sqlite_only
def test_a_few_without_picks_or_an_address_and_a_list_that_has_left_are_no_fault(shop):
    project = shop()
    project.sql(
        "delete from push_candidates where customer_id = 1",
        "update input_customers set email = null where customer_id = 2",
    )
    project.run("push")
    assert project.run("push").stdout.startswith("0 mailed")
    assert "marts" not in failures(project)

    project.sql("delete from input_customers where customer_id <= 2", "delete from push_audience")
    project.run("suppress", "add", *addresses(range(3, 11)))
    project.run("push")


def test_a_mended_address_waits_for_no_cooldown_and_a_missing_one_is_recorded_once(shop, relay):
    project = shop(customers=4)
    project.sql("update input_customers set email = ['', 'no address', null][customer_id] where customer_id <= 3")
    project.run("push")
    project.sql("update input_customers set email = 'customer' || customer_id || '@example.com' where customer_id < 3")

    project.run("push")

    assert sorted(relay.recipients) == addresses([1, 2, 4])
    assert statuses(project) == {"sent": 3, "failed": 3}


def test_deliveries_that_a_wrong_clock_dated_ahead_stop_the_push_until_they_are_moved(shop, relay):
    project = shop(customers=2)
    project.travel("2028-03-01T09:00:00")
    project.run("push")
    project.travel("2027-03-02T09:00:00")

    assert "2028-03-01" in failures(project)["ledger"]
    assert_one_line(project.run("push", expect=None), "in the future", "sender ledger redate")

    assert "today: 2" in project.run("ledger", "redate").stdout
    assert "within the cooldown" in project.run("push").stdout
    project.travel("2027-03-09T09:00:00")
    project.run("push")
    assert relay.recipients.count(address(1)) == 2


@sqlite_only
@pytest.mark.parametrize("command", ["check", "push"])
def test_a_ledger_that_cannot_grow_fails_though_nobody_is_due(shop, command):
    project = shop(customers=2)
    project.run("push")

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (150_000, 150_000))

    process = project.start(command, preexec_fn=limit_file_size)
    said = "".join(process.communicate())

    assert process.returncode == 1 and "room on its disk" in said and "Traceback" not in said


@sqlite_only
def test_a_full_disk_fails_though_the_write_ahead_log_has_room(shop, monkeypatch):
    project = shop()
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=0))

    assert "no room on its disk" in failures(project)["ledger"]


@sqlite_only
@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("command", [["log"], ["suppress", "list"], ["push"]])
def test_output_to_a_full_disk_is_one_line(shop, command):
    with Path("/dev/full").open("w") as full:
        process = shop().start(*command, stdout=full)
        _, errors = process.communicate()

    assert (process.returncode, errors) == (1, "Error: The output could not be written: No space left on device.\n")


@sqlite_only
def test_a_backup_from_the_middle_of_a_push_is_refused_even_before_the_next_build(shop, relay):
    project = shop(connections=1)

    def copy(source, target):
        with closing(sqlite3.connect(source)) as one, closing(sqlite3.connect(target)) as other:
            one.backup(other)

    ledger, backup = project.ledger_url.database, project.folder / "backup"
    relay.on_data = lambda recipient: copy(ledger, backup) if recipient == address(4) else None
    project.run("push")
    copy(backup, ledger)

    assert "A push would fail: The ledger lacks" in project.run("push", "--dry-run", project.folder / "mails").stderr
    assert_one_line(project.run("push", expect=None), "sender ledger restored")
    assert len(relay.received) == 10
