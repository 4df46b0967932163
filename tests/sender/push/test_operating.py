"""`sender check`, releasing deliveries, and the ledger's migrations."""

import re
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import sender
from sender.core.errors import PickpostError
from sender.core.profile import moved_ledger_url
from sender.core.settings import Settings
from sender.ledger.connect import open_ledger
from sender.ledger.tables import metadata
from tests.support.pushing import answer, assert_one_line, failures, ledgers, statuses, wait_until
from tests.support.servers import free_port

server = ledgers("sqlite", "mariadb")


def answers(url):
    try:
        return urlopen(url).close() is None
    except OSError:
        return False


def test_check_passes_when_all_is_well_and_names_each_fault(shop):
    port = free_port()
    project = shop(public_url=f"http://127.0.0.1:{port}")
    serving = project.start("serve", "--port", port)
    try:
        wait_until(lambda: answers(f"http://127.0.0.1:{port}/health"))
        assert failures(project) == {}
        project.run("push")
        assert failures(project) == {}
        assert statuses(project) == {"sent": 10}
    finally:
        serving.kill()
        serving.communicate()

    project.ledger("update pushes set finished_at = null")
    assert "never finished" in failures(project)["last push"]
    project.set(now="2027-03-10T09:00:00", smtp_url=f"smtp://127.0.0.1:{free_port()}", postal_address=None)
    project.sql("update push_settings set contract = contract + 1")
    assert set(failures(project)) == {"settings", "marts", "version", "last push", "relay", "public_url"}


def test_check_finds_a_missing_grant(tmp_path, shop, server):
    project = shop()
    if server:
        user, schema = project.ledger_schema, project.ledger_schema
        server.execute(
            f"create user {user}@localhost", f"grant select, insert, update on {schema}.* to {user}@localhost"
        )
        project.set(ledger_url=f"mysql://{user}@127.0.0.1:{server.port}/{schema}")
    else:
        project.set(ledger_url=f"sqlite:///{tmp_path}/elsewhere.sqlite")

    assert ("DELETE command denied" if server else "no ledger") in failures(project)["ledger"]


@pytest.mark.parametrize("password", ["S@127.0.0.1/ummer2026", "S@ummer2026"])
def test_no_part_of_a_password_is_taken_for_the_ledgers_host(monkeypatch, password):
    monkeypatch.setenv("PICKPOST_LEDGER_URL", f"mysql://shop:{password}@127.0.0.1:3306/ledger")
    with pytest.raises(PickpostError, match="percent-encoded") as refusal:
        moved_ledger_url()
    assert "ummer" not in str(refusal.value)


def test_a_log_that_is_read_only_in_part_ends_quietly(shop):
    project = shop(customers=500)
    project.run("push")

    with project.start("log") as process:
        assert "customer_id" in process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == ""


def test_release_is_deliberate_and_all_or_nothing(shop, relay):
    project = shop(connections=1)
    relay.on_rcpt = answer("550 5.2.2 Full", to=[2, 7])
    project.run("push")
    relay.reset()

    assert_one_line(project.run("ledger", "release", expect=None), "--status")
    assert_one_line(project.run("ledger", "release", 2, 3, expect=None), "Delivery 3", "nothing was released")
    assert "Released: 0" in project.run("ledger", "release", "--status", "failed", "--since", "2027-03-02").stdout
    assert project.run("ledger", "list").stdout.count("550 5.2.2 Full") == 2
    assert "Released: 2" in project.run("ledger", "release", "--status", "failed").stdout

    assert project.run("push").stdout.startswith("2 mailed")


def test_the_migrations_make_the_tables_that_the_code_uses(shop):
    with open_ledger(shop().ledger_url) as engine, engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


@pytest.mark.parametrize("paths", [["sender/templates/sender.toml"], ["docs/sending.md", "docs/the-mail.md"]])
def test_every_setting_is_explained(paths):
    text = "".join((Path(sender.__file__).parents[1] / path).read_text() for path in paths)

    assert [name for name in Settings.model_fields if not re.search(rf"# {name} =|`{name}`", text)] == []


def test_a_push_starts_without_the_heavy_libraries():
    program = "import sys, sender.cli; print(*{'dbt', 'alembic', 'flask', 'pyarrow'} & set(sys.modules))"

    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == ""


def test_a_day_without_mail_does_not_hide_the_fault_of_the_push_before(shop):
    project = shop()
    project.run("push", "--limit", 0)
    project.ledger("update pushes set fault = 'The relay was away.'")
    project.sql("insert into push_days_off values ('2027-03-01')")

    project.run("push")

    assert project.ledger("select fault from pushes") == [("The relay was away.",)] * 2
