"""A copy of the dbt project in a folder, with a database of its own."""

import csv
import os
import re
import shutil
import subprocess
import sys
import uuid
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import duckdb
import yaml
from sqlalchemy import make_url

from sender.core.addresses import address_hash
from sender.core.profile import ledger_beside
from sender.ledger.connect import open_ledger
from sender.ledger.tables import deliveries
from tests.support.forked import run
from tests.support.smtp import Received

ROOT = Path(__file__).parents[2]
MONDAY = "2027-03-01T09:00:00"
PASSWORD = "db-password-7731"

TABLES = {
    "customers": "customer_id {id}, name varchar(80), email varchar(80), is_active integer",
    "items": "item_id {id}, title varchar(80), is_available integer",
    "item_categories": "item_id {id}, category varchar(80)",
    "purchases": "purchase_id integer, order_id integer, customer_id {id}, item_id {id}, purchased_at datetime, "
    "quantity integer, amount decimal(12, 2)",
}


class Shop:
    """On DuckDB, or on `server` with just the grants of docs/mysql.md. In SQL, {shop} is the shop's schema."""

    def __init__(self, folder, server=None, **variables):
        self.folder, self.server = Path(folder), server
        for name in ("macros", "models", "seeds", "tests/dbt"):
            shutil.copytree(ROOT / name, self.folder / name)
        shutil.copy(ROOT / "dbt_project.yml", self.folder)
        shutil.copy(ROOT / "profiles.example.yml", self.folder / "profiles.yml")
        self.schema = f"t{uuid.uuid4().hex[:10]}"
        self.shop_schema = f"{self.schema}_shop"
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith(("PICKPOST_", "DBT_"))},
            "DBT_USE_COLORS": "false",
        }
        self.set(target=server.engine if server else "duckdb", db_schema=self.schema, now=MONDAY)
        self.set_vars(**{"shop": "tables", "shop_schema": self.shop_schema, **variables})
        if server:
            self._make_user()
        self.execute("create schema if not exists {shop}")

    def _make_user(self):
        documented = re.search(r"```sql\n(.*?);\n```", (ROOT / "docs/mysql.md").read_text(), re.DOTALL)[1]
        statements = documented.replace("pickpost", self.schema).replace("sakila", self.shop_schema).split(";")
        self.server.execute(
            f"create schema {self.shop_schema} character set utf8mb4",
            f"create user {self.schema} identified by '{PASSWORD}'",
            *statements,
        )
        self.set(db_port=self.server.port, db_user=self.schema)
        self.environment["DBT_ENV_SECRET_DB_PASSWORD"] = PASSWORD

    def through_a_copy(self, **variables):
        """Another project for this shop, on DuckDB, whose user may only read the shop's database."""
        other = Shop(self.folder / f"copy-{uuid.uuid4().hex[:8]}", shop_schema="shop", **variables)
        self.server.execute(
            f"create user {other.schema} identified by '{PASSWORD}'",
            f"grant select on {self.shop_schema}.* to {other.schema}",
        )
        other.set(shop_database=f"mysql://{other.schema}:{PASSWORD}@127.0.0.1:{self.server.port}/{self.shop_schema}")
        return other

    def set(self, **settings):
        """Sets PICKPOST_<NAME> for later commands."""
        self.environment |= {f"PICKPOST_{name.upper()}": str(value) for name, value in settings.items()}

    def set_vars(self, **variables):
        path = self.folder / "dbt_project.yml"
        project = yaml.safe_load(path.read_text())
        project["vars"] |= variables
        path.write_text(yaml.safe_dump(project))

    @property
    def ledger_url(self):
        if self.server:
            return make_url(f"mysql+pymysql://root@127.0.0.1:{self.server.port}/{self.schema}_ledger")
        return ledger_beside(self.folder / "warehouse.duckdb", f"{self.schema}_ledger")

    def mail_through(self, relay):
        self.use_relay(relay)
        self.sender("ledger", "init")

    def use_relay(self, relay):
        self.set(
            smtp_url=relay.url,
            from_address="Corner Video <picks@shop.example>",
            postal_address="1 Main Street, Springfield",
            public_url="https://shop.example/mail",
            secret="a-secret-for-tests-0123456789abcdef",
            rate=0,
        )

    def dbt(self, *arguments, passes=True):
        code, output = run("dbt", arguments, self.folder, {"DBT_LOG_LEVEL_FILE": "none"} | self.environment)
        assert (code == 0) == passes, re.sub(r".*(START|OK created|PASS |SKIP).*\n", "", output)
        return output

    def build(self, selection=None, *arguments, passes=True):
        return self.dbt("build", *(["--select", selection] if selection else []), *arguments, passes=passes)

    def start_sender(self, *arguments):
        command = [sys.executable, "-m", "sender", *map(str, arguments)]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        return subprocess.Popen(command, cwd=self.folder, env=self.environment, **streams)

    def sender(self, *arguments, passes=True):
        code, output = run("sender", arguments, self.folder, self.environment)
        assert (code == 0) == passes, output
        return output

    def dry_run(self, *arguments):
        """The rows of picks.csv."""
        folder = self.preview = self.folder / f"dry-run-{uuid.uuid4().hex}"
        self.said = self.sender("push", "--dry-run", folder, *arguments)
        with (folder / "picks.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def mails(self, *arguments):
        """The mails of a dry run, by the part of each address before the @."""
        rows, mails = self.dry_run(*arguments), {}
        for file in self.preview.glob("*.eml"):
            mail = Received("", "", file.read_bytes(), 0)
            address = mail.message["To"].addresses[0]
            picks = [row for row in rows if row["email"].lower() == address.addr_spec.lower()]
            mails[address.username] = SimpleNamespace(
                customer_id=picks[0]["customer_id"],
                kind=picks[0]["kind"],
                picks=picks,
                items=[row["item_id"] for row in picks],
                to=address.display_name,
                subject=mail.message["Subject"],
                text=mail.text.replace("\N{NO-BREAK SPACE}", " "),
                html=mail.html,
            )
        return mails

    def log(self, *arguments):
        return list(csv.DictReader(self.sender("log", *arguments).lstrip("\ufeff").splitlines()))

    @contextmanager
    def cursor(self):
        if self.server:
            with self.server.connect(database=self.schema) as connection, connection.cursor() as cursor:
                yield cursor
        else:
            with duckdb.connect(self.folder / "warehouse.duckdb") as connection:
                yield connection.execute(f"create schema if not exists {self.schema}; use {self.schema}")

    def execute(self, *statements):
        """Runs statements with full rights, and returns the rows of the last."""
        with self.cursor() as cursor:
            for statement in statements:
                cursor.execute(statement.replace("{shop}", self.shop_schema))
            return [tuple(row) for row in cursor.fetchall()]

    def value(self, query):
        [(value,)] = self.execute(query)
        return value

    def records(self, query):
        with self.cursor() as cursor:
            cursor.execute(query)
            names = [column[0] for column in cursor.description]
            return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]

    def record_mails(self, addresses, moment):
        """Writes to the ledger that these customers were mailed at these addresses."""
        shared = {"push_id": 1, "environment": "prod", "segment": "new", "status": "sent"}
        rows = [
            shared
            | {"message_key": uuid.uuid4().hex, "customer_id": str(who), "email": email}
            | {"address_hash": address_hash(email), "push_day": moment.date(), "sent_at": moment}
            for who, email in addresses.items()
        ]
        with open_ledger(self.ledger_url) as ledger, ledger.begin() as connection:
            connection.execute(deliveries.insert(), rows)

    def allow_loads(self):
        if self.server:
            self.server.execute(f"grant select, insert, create, drop, alter on {self.shop_schema}.* to {self.schema}")

    def load(self, table, rows, *options, passes=True):
        """Writes dicts as a CSV file with all of their columns, and loads that."""
        with (self.folder / f"{table}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list({name: None for row in rows for name in row}))
            writer.writeheader()
            writer.writerows(rows)
        return self.sender("load", table, f"{table}.csv", *options, passes=passes)

    def create(self, table, columns, rows=()):
        key = ", _row serial invisible primary key" if self.server else ""
        self.execute(f"drop table if exists {{shop}}.{table}", f"create table {{shop}}.{table} ({columns}{key})")
        self.insert(table, rows)

    def insert(self, table, rows):
        if rows := list(rows):
            marks = f"({', '.join(['%s' if self.server else '?'] * len(rows[0]))})"
            with self.cursor() as cursor:
                cursor.execute(
                    f"insert into {self.shop_schema}.{table} values {', '.join([marks] * len(rows))}",
                    [value for row in rows for value in row],
                )

    def stock(self, id_type="integer", **tables):
        """Creates the input tables that are named, with these rows."""
        for table, rows in tables.items():
            self.create(table, TABLES[table].format(id=id_type), rows)


def field_rows(file_name, *cases):
    """The rows of that file in each of these folders of tests/cases/field/ that has it."""
    paths = (ROOT / "tests/cases/field" / case / file_name for case in cases)
    return [row for path in paths if path.exists() for row in csv.DictReader(path.read_text("utf-8").splitlines())]


def customers(count):
    return [(n, f"Customer {n}", f"customer{n}@example.com", 1) for n in range(1, count + 1)]


def items(count):
    return [(n, f"Item {n}", 1) for n in range(1, count + 1)]


def purchases(*lines):
    """Numbers lines of (customer, item, moment, quantity, amount). What is left off the end is ordinary."""
    ordinary = ("2027-01-10 12:00:00", 1, 5)
    return [(n, n, *line, *ordinary[len(line) - 2 :]) for n, line in enumerate(lines, 1)]
