"""The commands of docs/operations.md, with only their folders, schemas and date changed."""

import shlex
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from sender.tools.init import init_project
from sender.tools.upgrade.archive import ORIGINAL, pack, unpack
from tests.conftest import missing
from tests.support.engines import EMBEDDED_AND_MARIADB, server_for
from tests.support.guides import blocks, run_commands
from tests.support.servers import free_port
from tests.support.shop import PASSWORD, Shop, customers, items, purchases

pytestmark = pytest.mark.slow


def commands(heading):
    return [code for _, code in blocks("operations.md", "sh", under=heading)]


class Machine:
    """A live shop that is laid out as the page says, under `root`. Ten customers are mailed a day."""

    def __init__(self, root, server, relay):
        self.root, self.port = root, free_port()
        self.shop = shop = Shop(root / "settings", server)
        shop.folder = root / "pickpost"
        init_project(shop.folder)
        shop.set_vars(shop="tables", shop_schema=shop.shop_schema, max_build_age_days=14)
        shop.execute("create schema if not exists {shop}")
        shop.stock(
            customers=customers(30), items=items(9), purchases=purchases(*((n, n % 9 + 1) for n in range(1, 31)))
        )
        shop.mail_through(relay)
        shop.set(public_url=f"http://127.0.0.1:{self.port}", daily_limit=10)
        ours = {name: value for name, value in shop.environment.items() if name.startswith(("PICKPOST_", "DBT_"))}
        (shop.folder / "env").write_text("".join(f"{name}='{value}'\n" for name, value in ours.items()))

        (root / "backups").mkdir()
        (root / "bounces").touch()
        programs = shop.folder / ".venv/bin"
        programs.mkdir(parents=True)
        for name in ("sender", "dbt"):
            (programs / name).symlink_to(Path(sys.executable).with_name(name))
        (programs / "pip").symlink_to(shutil.which("true"))  # the new release is the one under test

    def log_in(self, user, password=""):
        if server := self.shop.server:
            login = f"[client]\nprotocol=tcp\nhost=127.0.0.1\nport={server.port}\nuser={user}\npassword={password}\n"
            (self.root / ".my.cnf").write_text(login)

    def run(self, *parts):
        code = "".join(parts)
        for theirs, ours in {
            "pickpost_ledger": f"{self.shop.schema}_ledger",
            " pickpost >": f" {self.shop.schema} >",
            "/backups": shlex.quote(str(self.root / "backups")),
            "/srv/pickpost": shlex.quote(str(self.shop.folder)),
            "/var/mail/pickpost": shlex.quote(str(self.root / "bounces")),
            "$(date +%F)": "2027-01-31",
        }.items():
            code = code.replace(theirs, ours)
        return run_commands(code, self.root, HOME=str(self.root))

    @contextmanager
    def serving(self):
        with self.shop.start_sender("serve", "--port", self.port) as process:
            try:
                assert any(f"port {self.port}" in line for line in process.stdout)
                yield
            finally:
                process.terminate()


def make_it_an_earlier_release(folder, model):
    """One without this model, in which the shop has edited its subject."""
    files = unpack(folder / ORIGINAL)
    del files[model]
    (folder / ORIGINAL).write_bytes(pack(files))
    (folder / model).unlink()
    (folder / "templates/subject.txt").write_text("Our own subject\n")


@pytest.mark.parametrize("engine", EMBEDDED_AND_MARIADB)
def test_the_daily_job_a_backup_a_restore_and_an_upgrade(request, tmp_path, relay, engine):
    for program in ("flock", "sqlite3" if engine == "duckdb" else "mysqldump"):
        if not shutil.which(program):
            missing(f"{program} is not installed")
    machine = Machine(tmp_path, server_for(request, engine), relay)
    shop, which = machine.shop, engine == "duckdb"

    with machine.serving():
        machine.run(*commands("The daily job"))
        assert len(relay.received) == 10
        machine.log_in(shop.schema, PASSWORD)
        machine.run(commands("Backup")[which])
    saved = {path.name: path for path in (tmp_path / "backups/2027-01-31").iterdir()}
    assert b"customer_consumption_history" in saved["pickpost.sql" if shop.server else "warehouse.duckdb"].read_bytes()
    assert {path.stat().st_mode & 0o077 for path in saved.values()} == {0}

    # What the backup lacks: five more mails, and a customer who has left.
    shop.set(daily_limit=15)
    shop.sender("push")
    leaver = min({email for _, _, email, _ in customers(30)} - set(relay.recipients))
    shop.sender("suppress", "add", leaver)

    prepare, save, *put_back, bring_back, go_on = commands("Restore")
    machine.log_in("root")
    machine.run(prepare, save, put_back[which], bring_back)
    assert {row["email"] for row in shop.log()} == set(relay.recipients[:10])

    model = "models/push/push_audience.sql"
    make_it_an_earlier_release(shop.folder, model)
    machine.run(*commands("Upgrade"))
    assert (shop.folder / model).exists()

    # Both recipes go on with a build, which is slow, so the upgrade's serves for the restore too.
    with machine.serving():
        said = machine.run(prepare, "PICKPOST_DAILY_LIMIT=100\n", go_on.removeprefix("dbt build\n"))
    assert "FAIL" not in said and "public_url" in said
    assert len(relay.received) == 15

    shop.set(now="2027-03-08T09:00:00", daily_limit=100)
    shop.sender("push")
    assert len(set(relay.recipients[15:])) == 29 and leaver not in relay.recipients
    assert {mail.message["Subject"] for mail in relay.received[15:]} == {"Our own subject"}
