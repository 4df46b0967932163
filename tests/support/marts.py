"""A project folder whose marts are written by hand, so that the sender can be tested without dbt."""

import csv
import io
import os
import shutil
import subprocess
import sys
import uuid
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from unittest import mock

import duckdb
import pyarrow
from sqlalchemy import NullPool, create_engine, text

from sender import cli
from sender.core.profile import load_profile
from sender.warehouse.contract import contract
from tests.support.servers import free_port

ROOT = Path(__file__).parents[2]
NOW = "2027-03-01T09:00:00"

SQL_TYPES = {"id": "bigint", "integer": "bigint", "decimal": "decimal(12, 2)", "timestamp": "datetime"}
MARTS = {
    model: ", ".join(f"{name} {SQL_TYPES.get(kind, kind)}" for name, kind in columns.items())
    for model, columns in contract().types.items()
} | {
    "build_log": "logged_order bigint, scope text, status text, built_at datetime",
    "customer_people": "person_id bigint, linked_id bigint, ledger_id text, is_sure boolean, is_pooled boolean",
    "customer_addresses": "customer_id text, address_hash text, left_at datetime, is_placeholder boolean, "
    "is_by_merge boolean",
    "items_set_aside": "item_id bigint, title text, reason text",
}
# As in the real project, push_customers shows the shop's customers.
MARTS["input_customers"] = MARTS.pop("push_customers")
MARTS_IN_USE = [model for model in contract().types if model != "push_consent_records"]  # there is no shop to tell
PUSH_CUSTOMERS = "create view push_customers as select * from input_customers"


def address(customer_id):
    return f"customer{customer_id}@example.com"


@dataclass
class Result:
    returncode: int
    stdout: str
    stderr: str


class Commands:
    """Runs `sender` in a folder, with these variables."""

    def __init__(self, folder, environment):
        self.folder, self.environment = Path(folder), environment

    def _variables(self):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("PICKPOST_", "DBT_"))}
        return inherited | self.environment

    @contextmanager
    def entered(self):
        """Puts this process in the project's folder and environment."""
        before = Path.cwd()
        os.chdir(self.folder)
        try:
            with mock.patch.dict(os.environ, self._variables(), clear=True):
                yield
        finally:
            os.chdir(before)

    def run(self, *arguments, expect=0):
        """Runs `sender` in this process, which is quick, and checks its exit code unless `expect` is None."""
        stdout, stderr = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True) for _ in range(2))
        argv = mock.patch.object(sys, "argv", ["sender", *map(str, arguments)])
        code = 0
        with self.entered(), argv, redirect_stdout(stdout), redirect_stderr(stderr):
            try:
                cli.main()
            except SystemExit as leaving:
                code = leaving.code or 0
        result = Result(code, stdout.buffer.getvalue().decode(), stderr.buffer.getvalue().decode())
        assert expect in (None, code), result
        return result

    def start(self, *arguments, **options):
        """Starts `sender` as a process of its own."""
        return subprocess.Popen(
            [sys.executable, "-m", "sender", *map(str, arguments)],
            cwd=self.folder,
            env=self._variables(),
            text=True,
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
        )


class Project(Commands):
    """Customers 1 to `customers`, in order of value, each with items 1 to `items` as candidates. No ledger yet.

    `environment` holds the variables that commands see. With `server`, the ledger is a fresh schema on it.
    """

    def __init__(self, folder, *, customers=10, items=12, relay=None, server=None):
        super().__init__(folder, {"PICKPOST_TARGET": "duckdb", "PICKPOST_NOW": NOW})
        self.folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / "profiles.example.yml", self.folder / "profiles.yml")
        if server:
            self.ledger_schema = f"ledger_{uuid.uuid4().hex[:12]}"
            self.set(ledger_url=f"mysql://root@127.0.0.1:{server.port}/{self.ledger_schema}")
        if relay:
            self.set(
                smtp_url=relay.url,
                from_address="Corner Video <picks@shop.example>",
                postal_address="1 Main Street, Springfield",
                public_url=f"https://127.0.0.1:{free_port()}/mail",
                secret="a-secret-for-tests-0123456789abcdef",
                rate=0,
                retry_wait=0.01,
            )
        self._fill(customers, items)

    def _fill(self, customers, items):
        everyone = f"range(1, {customers + 1}) as customers (c)"
        catalog = f"range(1, {items + 1}) as items (i)"
        self.sql(
            *(f"create table {name} ({columns})" for name, columns in MARTS.items()),
            PUSH_CUSTOMERS,
            f"insert into build_log values (1, 'push', 'passed', '{NOW}'), (2, 'traffic', 'passed', '{NOW}')",
            f"insert into push_settings by name select {contract().number} as contract, 'tables' as shop, "
            f"'{' '.join(MARTS_IN_USE)}' as marts, "
            "'en' as language, 'en' as locale, '' as currency, '' as shop_url, "
            "'UTC' as timezone, 3 as picks, 3 as favorite_picks, 1 as promoted_picks, 365 as repeat_after_days, "
            "'picks' as kinds, false as has_hours, 0 as opens_at_minute, 1440 as open_minutes, 20 as min_gap_hours, "
            "3 as max_mails_per_week, 3 as max_build_age_days, 0.003 as max_complaint_rate",
            f"insert into push_phrases from read_csv('{ROOT}/seeds/phrases.csv', header = true)",
            "insert into push_audience by name select c as customer_id, 'regular' as segment, 7 as cooldown_days, "
            "'en' as language, 'en' as locale, "
            f"false as is_held_out, c as value_order, c as send_order, 'Drama' as favorite_category from {everyone}",
            "insert into push_offers by name select c as customer_id, 'picks' as kind, 1 as priority, "
            "false as is_timely, false as has_items, true as has_ordinary_picks, false as is_ended_by_purchase "
            f"from {everyone}",
            "insert into input_customers by name select c as customer_id, 'Customer ' || c as name, "
            f"'customer' || c || '@example.com' as email, true as is_active, true as is_tracked from {everyone}",
            "insert into push_candidates by name select c as customer_id, i as item_id, 2 as tier, 1 / i as weight, "
            f"true as is_favorite, 'favorite' as reason_kind, 'Popular in Drama' as reason from {everyone}, {catalog} "
            "order by c, i",
            "insert into push_items by name select 'prod' as environment, i as item_id, 'Film ' || i as title, "
            "'The story of film ' || i as description, 2.99 as price, 'https://shop.example/films/' || i as url "
            f"from {catalog}",
        )

    def set(self, **settings):
        """Sets PICKPOST_<NAME> for later commands; None unsets it."""
        for name, value in settings.items():
            self.environment[f"PICKPOST_{name.upper()}"] = "" if value is None else str(value)

    def travel(self, moment):
        """Moves the clock, with marts that count as freshly built."""
        self.set(now=moment)
        self.sql(f"update build_log set built_at = '{datetime.fromisoformat(moment)}'")

    @contextmanager
    def warehouse(self):
        with duckdb.connect(self.folder / "warehouse.duckdb") as connection:
            connection.execute("create schema if not exists pickpost; use pickpost")
            yield connection

    def sql(self, *statements):
        """Runs statements on the marts, and returns the rows of the last."""
        with self.warehouse() as connection:
            return [connection.execute(statement).fetchall() for statement in statements][-1]

    def insert(self, table, rows):
        """Adds rows, given as dicts, to a mart. Columns that are left out are null."""
        with self.warehouse() as connection:
            connection.register("given", pyarrow.Table.from_pylist(list(rows)))
            connection.execute(f"insert into {table} by name select * from given")

    def move_marts_to(self, server):
        """Copies the marts to a fresh schema, which later commands read. Returns its name."""
        schema = f"marts_{uuid.uuid4().hex[:12]}"
        server.execute(f"create schema {schema} character set utf8mb4")
        with server.connect(database=schema) as connection, connection.cursor() as cursor:
            for name, columns in MARTS.items():
                cursor.execute(f"create table {name} ({columns})")
                if rows := self.sql(f"select * from {name}"):
                    cursor.executemany(f"insert into {name} values ({', '.join(['%s'] * len(rows[0]))})", rows)
            cursor.execute(PUSH_CUSTOMERS)
        self.set(target=server.engine, db_port=server.port, db_user="root", db_schema=schema)
        return schema

    @property
    def ledger_url(self):
        if not hasattr(self, "_ledger_url"):
            with self.entered():
                self._ledger_url = load_profile().ledger_url
        return self._ledger_url

    def ledger(self, statement, **parameters):
        """Runs a statement on the ledger, and returns its rows as tuples."""
        with create_engine(self.ledger_url, poolclass=NullPool).begin() as connection:
            result = connection.execute(text(statement), parameters)
            return [tuple(row) for row in result] if result.returns_rows else []

    def picks(self, folder):
        """The rows of a rehearsal's picks.csv."""
        with (self.folder / folder / "picks.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))
