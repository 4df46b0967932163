"""One slip at the shell must not mail somebody who must not be mailed."""

import csv
import signal
import time
from pathlib import Path

import pytest

from sender.ledger.connect import open_ledger
from sender.list_care.web import create_app
from tests.support.mailed import LINKS, complaint, original
from tests.support.marts import address
from tests.support.pushing import assert_one_line, ledgers, wait_until

server = ledgers("sqlite", "mariadb")
sqlite_only = pytest.mark.parametrize("server", ["sqlite"], indirect=True)


def tap(project, mail, **form):
    token = mail.message["List-Unsubscribe"].strip("<> ").rpartition("/")[2]
    with project.entered(), open_ledger(project.ledger_url) as ledger:
        create_app(ledger, LINKS).test_client().post(f"/u/{token}", data=form or {"List-Unsubscribe": "One-Click"})


def listed(project):
    rows = csv.DictReader(project.run("suppress", "list").stdout.lstrip("\ufeff").splitlines())
    return sorted((row["email"], row["cause"], row["customer_id"], row["until"][:10]) for row in rows)


def test_lifting_ones_own_entry_keeps_the_readers_wish(shop, relay):
    project = shop(customers=5, connections=1)
    project.run("push")
    project.run("suppress", "add", *map(address, (1, 2, 3, 4)))
    tap(project, relay.received[0])
    (project.folder / "mbox").write_bytes(
        b"From x\n" + complaint(original(relay.received[1].message["X-Pickpost-Key"]))
    )
    project.run("bounces", "mbox")
    (project.folder / "left.txt").write_text(address(3))
    project.run("suppress", "import", "left.txt")
    tap(project, relay.received[4], wish="pause")
    wishes = [(address(1), "unsubscribe", "1", ""), (address(2), "complaint", "2", ""), (address(3), "import", "", "")]
    wishes.append((address(5), "pause", "5", "2027-05-30"))
    everything = sorted([*wishes, *((address(n), "manual", "", "") for n in (1, 2, 3, 4))])
    assert listed(project) == everything
    (project.folder / "saved.csv").write_text(project.run("suppress", "list").stdout)

    said = [project.run("suppress", "remove", address(n)).stdout for n in (1, 2, 3, 4)]

    assert ["still get no mail" in words for words in said] == [True, True, True, False]
    assert listed(project) == wishes
    project.travel("2027-03-08T09:00:00")
    project.run("push")
    assert relay.recipients[5:] == [address(4)]

    project.run("suppress", "remove", address(1))
    assert listed(project) == wishes[1:]
    project.ledger("delete from pauses")
    project.run("suppress", "import", "saved.csv")
    assert listed(project) == everything


@sqlite_only
@pytest.mark.parametrize(
    ("file", "content"), [("dbt_project.yml", "vars: {shop: shopify}"), ("env", "export PICKPOST_TARGET=mariadb")]
)
def test_a_real_shops_project_does_not_fall_back_on_the_samples_ledger(shop, file, content):
    project = shop()
    assert "warehouse.pickpost_ledger.sqlite" in project.run("suppress", "add", address(1)).stderr
    del project.environment["PICKPOST_TARGET"]
    sample = project.run("ledger", "init").stdout.split()[3]
    (project.folder / file).write_text(content)

    for command in ("suppress add a@example.com", "suppress remove a@example.com", "forget 1", "push", "ledger redate"):
        assert_one_line(project.run(*command.split(), expect=1), "PICKPOST_TARGET")

    assert listed(project) == []
    project.set(target="demo")
    assert sample in project.run("suppress", "add", address(1)).stderr


@sqlite_only
@pytest.mark.parametrize("mistake", ["{{ 1 / 0 }}", "{{ days + 'x' }}", "{% if can_undo %}", "{{ phrase() }}"])
def test_a_mistake_in_the_page_is_one_line(shop, mistake):
    project = shop()
    (project.folder / "templates").mkdir()
    (project.folder / "templates/page.html").write_text(f"One-Click\n{mistake}")
    assert_one_line(project.run("serve", expect=1), "page.html, line 2")


@sqlite_only
@pytest.mark.parametrize("seconds", [0, 0.2, 0.6])
def test_ctrl_c_at_the_start_of_a_push_is_one_line(shop, seconds):
    project = shop(customers=100, rate=1)
    process = project.start("push", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    # Python itself takes a moment to start, in which no program has a say.
    wait_until(lambda: "sqlalchemy" in Path(f"/proc/{process.pid}/maps").read_text())
    time.sleep(seconds)
    process.send_signal(signal.SIGINT)

    _, errors = process.communicate()
    assert process.returncode and errors.startswith("Error: ") and errors.count("\n") == 1


@sqlite_only
def test_settings_may_start_with_a_byte_order_mark(shop, relay):
    project = shop(customers=1, postal_address=None)
    (project.folder / "sender.toml").write_text('postal_address = "2 Side Street"\r\n', encoding="utf-8-sig")
    project.run("push")
    assert "2 Side Street" in relay.received[0].text
