"""A private copy of one build's marts, so that builds can go on and memory does not grow with the list."""

import pickle
import re
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import date
from decimal import Decimal
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, String, column, func, select, text

from sender.core import clock
from sender.core.addresses import address_hash, address_key, spelling_hashes, visible_address
from sender.core.checkpoint import Checkpoint
from sender.core.databases import stream
from sender.core.delivery import Item
from sender.core.errors import PickpostError
from sender.core.profile import Profile
from sender.core.statuses import PROD
from sender.core.text import one_line, web_address
from sender.push.sampling import Candidate
from sender.warehouse.builds import BuildRunningError, Rules, read_rules, usable_build
from sender.warehouse.connect import Warehouse, open_warehouse
from sender.warehouse.marks import read_marks

BUILD_WAIT_SECONDS, BUILD_POLL_SECONDS = 60, 0.5
# Left alone, DuckDB keeps every block that it has read in memory. Each thread of a join needs its part of that.
DUCKDB_LIMITS = "set memory_limit = '96MB'; set threads = 2"
INTEGER_ID = re.compile("0|-?[1-9][0-9]{0,19}")

SCHEMA = """
    pragma journal_mode = off;
    pragma cache_size = -16000;
    pragma temp_store = file;
    create table audience (customer_id text, segment, cooldown_days, is_held_out, value_order, favorite_category);
    create table customers (customer_id text primary key, name, email, address_hash, is_active);
    create table spellings (customer_id text, spelling_hash);
    create table new_purchases (customer_id text, item_id text, primary key (customer_id, item_id)) without rowid;
    create table items (item_id text primary key, title, description, price, url, image_url);
    create table shortlists (customer_id text, candidates);
    create index shortlists_by_customer on shortlists (customer_id);
    create table promotions (customer_id text, item_id text, promotion_order, reason_kind, reason);
    create index promotions_by_customer on promotions (customer_id);
    create table task_customers (customer_id text, task_id text, primary key (customer_id, task_id)) without rowid;
"""


class QuotaRow(NamedTuple):
    """A row of push_quotas."""

    task_id: Any
    quota_id: Any
    starts_on: date | None
    ends_on: date | None
    remaining: float
    share: float
    is_cap: bool
    is_for_everyone: bool
    counted_through: int | None

    def covers(self, day: date) -> bool:
        return (self.starts_on or date.min) <= day <= (self.ends_on or date.max)


class Snapshot:
    """The lineup and the quotas keep their working tables in `database` too."""

    def __init__(self, rules: Rules, day: date) -> None:
        self.rules = rules
        self.day = day  # in the shop's timezone, when the push started
        self.quotas: list[QuotaRow] = []  # those whose period holds the day
        self.quota_items: list[tuple[Any, ...]] = []  # (task_id, quota_id, item_id)
        self.marks: list[Checkpoint] = []
        # With no name, SQLite makes a file that only this process can see and that not even a kill leaves behind.
        self.database = sqlite3.connect("")
        self.database.executescript(SCHEMA)
        self.has_item = lru_cache(maxsize=100_000)(self._has_item)
        self.item = lru_cache(maxsize=5000)(self._item)

    def close(self) -> None:
        self.database.close()

    def candidates(self, customer_id: str) -> list[Candidate]:
        packs = self.database.execute("select candidates from shortlists where customer_id = ?", [customer_id])
        return [
            Candidate(str(item_id), float(weight), bool(is_favorite), reason_kind, reason)
            for (pack,) in packs
            for item_id, weight, is_favorite, reason_kind, reason in pickle.loads(pack)
        ]

    def promotions(self, customer_id: str) -> list[tuple[int, Candidate]]:
        """(promotion_order, the promoted item)"""
        if not self.quotas:
            return []
        query = "select promotion_order, item_id, reason_kind, reason from promotions where customer_id = ?"
        return [
            (order, Candidate(item_id, 0, False, reason_kind, reason))
            for order, item_id, reason_kind, reason in self.database.execute(query, [customer_id])
        ]

    def bought_since_build(self, customer_id: str) -> set[str]:
        rows = self.database.execute("select item_id from new_purchases where customer_id = ?", [customer_id])
        return {item_id for (item_id,) in rows}

    def tasks_of(self, customer_id: str) -> frozenset[str]:
        """The tasks that list this customer in their audience."""
        rows = self.database.execute("select task_id from task_customers where customer_id = ?", [customer_id])
        return frozenset(task_id for (task_id,) in rows)

    def segments(self) -> list[str]:
        return [segment for (segment,) in self.database.execute("select distinct segment from audience order by 1")]

    def _has_item(self, item_id: str) -> bool:
        return self.database.execute("select 1 from items where item_id = ?", [item_id]).fetchone() is not None

    def _item(self, item_id: str) -> Item:
        row = self.database.execute("select * from items where item_id = ?", [item_id]).fetchone()
        _, title, description, price, url, image_url = row
        price = None if price is None else Decimal(price)
        title = one_line(title) or item_id
        return Item(item_id, title, one_line(description), price, web_address(url), web_address(image_url))


@contextmanager
def take_snapshot(profile: Profile, environment: str = PROD, *, only: str | None = None) -> Iterator[Snapshot]:
    """Copies the marts and disconnects. With `only`, just what bears on whether that customer is mailed."""
    try:
        with closing(_copy_of_one_build(profile, environment, only)) as snapshot:
            yield snapshot
    except sqlite3.OperationalError as error:
        raise PickpostError(f"The push's temporary file failed ({error}); point TMPDIR at a disk with room.") from None


def _copy_of_one_build(profile: Profile, environment: str, only: str | None) -> Snapshot:
    started_at = clock.now()
    # No build can be running in a DuckDB file that we were able to open.
    for _ in range(1 if profile.engine == "duckdb" else int(BUILD_WAIT_SECONDS / BUILD_POLL_SECONDS)):
        with open_warehouse(profile) as warehouse:
            snapshot = None
            try:
                build, rules = usable_build(warehouse), read_rules(warehouse)
                snapshot = Snapshot(rules, started_at.astimezone(rules.timezone).date())
                _Copier(warehouse, snapshot, environment).copy(only)
                if usable_build(warehouse) == build:
                    return snapshot
            except BuildRunningError:
                pass
            if snapshot:
                snapshot.close()
        time.sleep(BUILD_POLL_SECONDS)
    raise BuildRunningError


def is_customer(warehouse: Warehouse, customer_ids: Iterable[str]) -> ColumnElement[bool]:
    """Compares in the kind of the shop's ids, so that an index serves and MySQL does not take '7x' for 7."""
    sample = warehouse.rows(f"select customer_id from {warehouse.table('input_customers')} limit 1")
    if sample and isinstance(sample[0]["customer_id"], str):
        return column("customer_id").in_(list(customer_ids))
    return column("customer_id").in_([int(each) for each in customer_ids if INTEGER_ID.fullmatch(each)])


class _Copier:
    def __init__(self, warehouse: Warehouse, snapshot: Snapshot, environment: str) -> None:
        self._warehouse = warehouse
        self._snapshot = snapshot
        self._environment = environment
        self._insert = snapshot.database.executemany

    def copy(self, only: str | None) -> None:
        if self._warehouse.profile.engine == "duckdb":
            self._warehouse.connection.exec_driver_sql(DUCKDB_LIMITS)
        mine = [] if only is None else [is_customer(self._warehouse, [only])]
        household = [] if only is None else [is_customer(self._warehouse, [only, *self._sharing_an_address(*mine)])]
        self._snapshot.marks = read_marks(self._warehouse)
        self._copy_audience(*household)
        self._copy_candidates(*mine)
        self._copy_quotas(*mine)
        # These are views of the shop. They come last, so that they are as fresh as they can be.
        self._copy_new_purchases(*mine)
        self._copy_items()
        self._copy_customers(*household)

    def _sharing_an_address(self, whose: ColumnElement[bool]) -> list[str]:
        keys = {address_key(email or "") for (email,) in self._read("input_customers", "email", whose)} - {""}
        # SQL only narrows the search, by the start of the address as far as all its spellings agree.
        return [
            str(customer_id)
            for key in keys
            for customer_id, email in self._read(
                "input_customers",
                "customer_id email",
                func.lower(column("email"), type_=String).contains(re.split("[^a-z0-9]", key)[0][:-1], autoescape=True),
            )
            if address_key(email) == key
        ]

    def _read(self, model: str, columns: str, *conditions: Any) -> Iterable[Sequence[Any]]:
        chosen: list[ColumnElement[Any]] = [column(name) for name in columns.split()]
        query = select(*chosen).select_from(text(self._warehouse.table(model)))
        return stream(self._warehouse.connection, query.where(*conditions))

    def _copy_audience(self, *whose: ColumnElement[bool]) -> None:
        rows = self._read(
            "push_audience", "customer_id segment cooldown_days is_held_out value_order favorite_category", *whose
        )
        self._insert("insert into audience values (?, ?, ?, ?, ?, ?)", ((str(row[0]), *row[1:]) for row in rows))

    def _copy_customers(self, *whose: ColumnElement[bool]) -> None:
        spellings: list[tuple[str, str]] = []

        def tidied(customer_id: Any, name: Any, as_written: Any, is_active: Any) -> tuple[Any, ...]:
            as_written = str(as_written or "")
            spellings.extend((str(customer_id), each) for each in spelling_hashes(as_written))
            email = visible_address(as_written) or None
            return str(customer_id), one_line(name), email, email and address_hash(email), bool(is_active)

        # The view is live, so no test has seen it. Where an id has come to be there twice, consent is in doubt.
        self._insert(
            "insert into customers values (?, ?, ?, ?, ?) on conflict (customer_id) do update set is_active = 0",
            (tidied(*row) for row in self._read("input_customers", "customer_id name email is_active", *whose)),
        )
        self._insert("insert into spellings values (?, ?)", spellings)

    def _copy_new_purchases(self, *whose: ColumnElement[bool]) -> None:
        rows = self._read("push_new_purchases", "customer_id item_id", *whose)
        self._insert("insert or ignore into new_purchases values (?, ?)", (tuple(map(str, row)) for row in rows))

    def _copy_items(self) -> None:
        for environment in dict.fromkeys([PROD, self._environment]):
            rows = self._read(
                "push_items", "item_id title description price url image_url", column("environment") == environment
            )
            self._insert(
                "insert or replace into items values (?, ?, ?, ?, ?, ?)",
                ([None if value is None else str(value) for value in row] for row in rows),
            )

    def _copy_candidates(self, *whose: ColumnElement[bool]) -> None:
        columns = "customer_id item_id weight is_favorite reason_kind reason"
        rows = self._read("push_candidates", columns, column("weight") > 0, *whose)  # the rest are promotions
        # A customer's rows mostly come together, and one packed row is far quicker to store than twenty.
        packs = ((str(key), pickle.dumps([row[1:] for row in run])) for key, run in groupby(rows, itemgetter(0)))
        self._insert("insert into shortlists values (?, ?)", packs)

    def _copy_quotas(self, *whose: ColumnElement[bool]) -> None:
        snapshot, is_ours = self._snapshot, column("environment") == self._environment
        rows = [QuotaRow(*row) for row in self._read("push_quotas", " ".join(QuotaRow._fields), is_ours)]
        snapshot.quotas = [quota for quota in rows if quota.covers(snapshot.day)]
        if not snapshot.quotas:
            return
        is_running = column("task_id").in_({quota.task_id for quota in snapshot.quotas})
        snapshot.quota_items = [
            tuple(row) for row in self._read("traffic_task_items", "task_id quota_id item_id", is_running)
        ]
        members = self._read("traffic_task_customers", "customer_id task_id", is_running, *whose)
        self._insert("insert or ignore into task_customers values (?, ?)", (tuple(map(str, row)) for row in members))
        promotions = self._read(
            "push_promotions", "customer_id item_id promotion_order reason_kind reason", is_ours, *whose
        )
        self._insert(
            "insert into promotions values (?, ?, ?, ?, ?)",
            ((str(row[0]), str(row[1]), int(row[2]), *row[3:]) for row in promotions),
        )
