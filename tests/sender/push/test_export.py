"""`sender push --export`."""

import csv
import json
import signal
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from sender.core.links import Links
from sender.ledger.connect import open_ledger
from sender.list_care.web import create_app
from tests.support.marts import Project, address
from tests.support.pushing import addresses, assert_one_line, failures, ledgers, status_of, statuses, suppressed
from tests.support.serving import ask, client, serving

server = ledgers("sqlite")
on_both = pytest.mark.parametrize("server", ["sqlite", "mariadb"], indirect=True)

# Runs `sender`, and sends it a SIGKILL as it is about to call one function for the n-th time.
KILLED_AT = """
import os, pkgutil, sys
from sender import cli

_, owner, name, calls, *sys.argv[1:] = sys.argv
owner, calls = pkgutil.resolve_name(owner), [int(calls)]
real = getattr(owner, name)

def dying(*arguments, **options):
    calls[0] -= 1
    return real(*arguments, **options) if calls[0] else os.kill(os.getpid(), 9)

setattr(owner, name, dying)
pkgutil.resolve_name("sender.push.send").TURNS_PER_COMMIT = 4
cli.main()
"""


@pytest.fixture
def project(tmp_path, server):
    project = Project(tmp_path, server=server)  # with no setting for a relay
    project.run("ledger", "init")
    return project


def rows_of(file):
    with file.open(encoding="utf-8", newline="") as lines:
        return list(csv.DictReader(lines))


def export(project, name, *options):
    project.run("push", "--export", name, *options)
    return rows_of(project.folder / name)


def items_in(row):
    return {row[f"pick_{position}_item_id"] for position in (1, 2, 3)}


def test_a_row_has_the_customer_and_each_pick(project):
    project.sql(
        "delete from push_candidates where item_id > 1",
        "update push_items set title = '=1+1', image_url = 'https://shop.example/1.png'",
        "update push_audience set language = 'de', locale = 'de'",
    )
    project.set(currency="EUR", link_parameters="none")

    [row] = export(project, "out.csv", "--limit", 1)

    assert {name: value for name, value in row.items() if value not in ("", "none")} == {
        "email": address(1),
        "customer_id": "1",
        "name": "Customer 1",
        "language": "de",
        "segment": "regular",
        "pick_1_item_id": "1",
        "pick_1_title": "\N{ZERO WIDTH NON-JOINER}=1+1",
        "pick_1_link": "https://shop.example/films/1",
        "pick_1_picture": "https://shop.example/1.png",
        "pick_1_price": "2,99\N{NO-BREAK SPACE}€",
        "pick_1_reason": "Popular in Drama",
        "kind": "picks",
    }
    assert (row["pick_3_reason"], row["unsubscribe_url"]) == ("none", "")
    assert (project.folder / "out.csv").stat().st_mode & 0o777 == 0o600


@on_both
def test_an_export_is_recorded_like_a_push(project):
    project.run("suppress", "add", address(1))
    project.sql(
        "update push_audience set is_held_out = true where customer_id = 2",
        "update input_customers set email = 'nonsense' where customer_id = 3",
    )
    project.set(daily_limit=1)

    first = export(project, "first.csv")
    assert statuses(project) == {"sent": 7, "held_out": 1, "failed": 1}
    assert export(project, "again.csv") == []
    project.travel("2027-03-08T09:00:00")
    second = export(project, "second.csv")

    assert sorted(row["email"] for row in first) == addresses(range(4, 11))
    for earlier, later in zip(first, second, strict=True):
        assert earlier["email"] == later["email"] and len(items_in(earlier) | items_in(later)) == 6


def test_check_asks_for_no_relay_once_the_shop_exports(project):
    assert set(failures(project)) == {"settings", "relay", "public_url"}
    export(project, "out.csv")
    assert failures(project) == {}


def test_a_relay_for_the_report_does_not_fail_the_check_of_a_shop_that_exports(project, relay):
    project.set(smtp_url=relay.url, from_address="Shop <picks@shop.example>")
    export(project, "out.csv")
    assert failures(project) == {}
    assert "To send, set postal_address, public_url, secret too." in project.run("check").stdout


def test_a_day_without_mail_exports_nobody(project):
    project.sql("insert into push_days_off values ('2027-03-01')")
    assert export(project, "out.csv") == [] and not statuses(project)


def test_the_links_work(project):
    project.set(public_url="https://shop.example", secret="s3cret", link_parameters="none")
    [row] = export(project, "out.csv", "--limit", 1)

    with open_ledger(project.ledger_url) as ledger:
        web = create_app(ledger, Links("", "s3cret")).test_client()
        click = web.head(urlsplit(row["pick_2_link"]).path)
        web.post(urlsplit(row["unsubscribe_url"]).path, data={"List-Unsubscribe": "One-Click"})

    assert click.location == f"https://shop.example/films/{row['pick_2_item_id']}"
    assert suppressed(project) == [address(1)]


def test_no_field_is_a_formula_too_long_or_something_else(project):
    project.sql(
        "update input_customers set email = '+c1@example.com' where customer_id = 1",
        "update input_customers set name = '@home' where customer_id = 2",
        "update push_items set title = '-20% Tea ' || repeat('茶', 99)",
        "update push_items set image_url = 'https://a.example/' || repeat('x', 200)",
    )

    said = project.run("push", "--export", "out.csv").stdout

    rows = rows_of(project.folder / "out.csv")
    assert sorted(row["email"] for row in rows) == addresses(range(2, 11)) and status_of(project, 1) == ["failed"]
    assert rows[0]["pick_1_title"].startswith("\N{MINUS SIGN}20% Tea") and rows[0]["pick_1_picture"] == "none"
    assert "as a mailer would cut them: 9" in said
    for cell in (cell for row in rows for cell in row.values()):
        assert len(cell) <= 191 and len(cell.encode()) <= 255 and not cell.startswith((*"=+-@'",))


def test_short_links_to_long_addresses_outlive_a_restore(project):
    page, reader = "https://shop.example/" + "long-" * 80, "a" * 60 + "@" + "b" * 60 + ".example"
    project.set(public_url="https://shop.example/" + "m" * 35, secret="s3cret", link_parameters="none")
    project.sql(
        f"update push_items set url = '{page}' || item_id",
        "create view input_items as from push_items",
        f"update input_customers set email = '{reader}' where customer_id = 1",
    )
    [row] = export(project, "out.csv", "--limit", 1)
    assert max(map(len, row.values())) <= 191
    for table in ("picks", "deliveries"):
        project.ledger(f"delete from {table}")

    with serving(project) as (port, _), client(port) as connection:
        assert ask(connection, "POST", "/u/" + row["unsubscribe_url"].rpartition("/")[2]) == 200
        connection.request("GET", "/c/" + row["pick_2_link"].rpartition("/")[2])
        assert connection.getresponse().headers["Location"] == page + row["pick_2_item_id"]

    project.travel("2027-03-08T09:00:00")
    assert reader not in {row["email"] for row in export(project, "next.csv")}


def test_the_layouts_of_listmonk_and_mailchimp(project):
    project.sql("delete from push_candidates where item_id > 2")
    [row] = export(project, "listmonk.csv", "--limit", 1, "--layout", "listmonk")
    attributes = json.loads(row.pop("attributes"))
    assert row == {"email": address(1), "name": "Customer 1"}
    assert sorted(pick["title"] for pick in attributes["picks"]) == ["Film 1", "Film 2"]

    project.sql("update push_settings set picks = 4")
    assert len(export(project, "mailchimp.csv", "--limit", 1, "--layout", "mailchimp")[0]) == 2 + 26
    project.sql("update push_settings set picks = 5")
    assert_one_line(project.run("push", "--export", "more.csv", "--layout", "mailchimp", expect=None), "26 fields")
    assert statuses(project) == {"sent": 2}


@pytest.mark.parametrize(("name", "words"), [("profiles.yml", "exists"), ("no/such.csv", "Cannot write")])
def test_a_file_that_cannot_be_made_costs_nobody_their_turn(project, name, words):
    before = (project.folder / "profiles.yml").read_bytes()

    assert_one_line(project.run("push", "--export", name, expect=None), words)

    assert (project.folder / "profiles.yml").read_bytes() == before and not statuses(project)


def test_a_file_that_appears_meanwhile_is_not_replaced(project, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: (project.folder / "out.csv").write_text("theirs"))

    assert_one_line(project.run("push", "--export", "out.csv", expect=None), "File exists")

    assert (project.folder / "out.csv").read_text() == "theirs" and not statuses(project)


def test_exported_mail_does_not_thin_out_the_brake(shop):
    project = shop(customers=300)
    project.run("push", "--limit", 20)
    project.run("push", "--export", "out.csv")
    project.ledger(
        "insert into responses (delivery_id, kind, occurred_at) "
        "select delivery_id, 'bounce', sent_at from deliveries order by 1 limit 11"
    )

    assert_one_line(project.run("push", expect=None), "The 20 mails")


@pytest.mark.parametrize(
    ("server", "moment", "is_handed_over"),
    [
        ("sqlite", "sender.ledger.journal:Journal commit 3", False),
        ("sqlite", "os link 1", False),
        ("sqlite", "sender.push.export settle_export 1", True),
        ("sqlite", "sender.ledger.journal:Journal finish 1", True),
        ("mariadb", "os link 1", False),
        ("mariadb", "sender.push.export settle_export 1", True),
    ],
    indirect=["server"],
)
def test_after_a_kill_everyone_is_in_exactly_one_whole_file(project, moment, is_handed_over):
    with project.entered():
        killed = subprocess.run([sys.executable, "-c", KILLED_AT, *moment.split(), "push", "--export", "out.csv"])
    assert killed.returncode == -signal.SIGKILL
    file = project.folder / "out.csv"
    assert file.exists() == is_handed_over
    first = rows_of(file.rename(project.folder / "sent.csv")) if is_handed_over else []

    second = export(project, "out.csv")

    assert sorted(row["email"] for row in first + second) == addresses(range(1, 11))
    assert statuses(project) == {"sent": 10} and project.ledger("select count(*) from picks") == [(30,)]
    assert not list(project.folder.glob(".*draft"))
