"""Copies the models of the contract into a snapshot, all from one build."""

import pickle
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import date
from itertools import groupby
from operator import itemgetter
from typing import Any

from sqlalchemy import ColumnElement, column, text

from sender.core import clock
from sender.core.addresses import address_hash, spelling_hashes, visible_address
from sender.core.errors import PickpostError
from sender.core.profile import Profile
from sender.core.statuses import PROD
from sender.core.text import one_line
from sender.push.sampling import Candidate
from sender.push.snapshot import QuotaRow, Snapshot
from sender.warehouse.builds import BuildRunningError, usable_build
from sender.warehouse.connect import Warehouse, open_warehouse
from sender.warehouse.contract import Mart, contract
from sender.warehouse.customers import addresses_of, is_customer, owners_of
from sender.warehouse.loads import stale_loads
from sender.warehouse.marks import read_marks

BUILD_WAIT_SECONDS, BUILD_POLL_SECONDS = 60, 0.5
MANY_RESTING = 0.5
# Left alone, DuckDB keeps every block that it has read in memory. A join of millions of rows fails without room.
MEGABYTES_FOR_TABLES, MEGABYTES_FOR_VIEWS = 96, 1000
# How the snapshot keeps each type of the contract.
KEPT_AS: dict[str, Callable[[Any], Any]] = {
    "id": str,
    "text": str,
    "decimal": str,
    "integer": int,
    "boolean": bool,
    "date": date.toordinal,
}
Condition = ColumnElement[bool]


@contextmanager
def take_snapshot(
    profile: Profile, environment: str = PROD, *, only: str | None = None, all_due: bool = False
) -> Iterator[Snapshot]:
    """Copies the marts and disconnects. With `only`, just what bears on whether that customer is mailed.

    With `all_due`, and in prepub, the mail that the build has counted holds nobody back and puts nobody last.
    """
    try:
        with closing(_copy_of_one_build(profile, environment, only, all_due or environment != PROD)) as snapshot:
            yield snapshot
    except sqlite3.OperationalError as error:
        raise PickpostError(f"The push's temporary file failed ({error}); point TMPDIR at a disk with room.") from None


def _copy_of_one_build(profile: Profile, environment: str, only: str | None, all_due: bool) -> Snapshot:
    started_at = clock.now()
    # No build can be running in a DuckDB file that we were able to open.
    for _ in range(1 if profile.engine == "duckdb" else int(BUILD_WAIT_SECONDS / BUILD_POLL_SECONDS)):
        with open_warehouse(profile) as warehouse:
            snapshot = None
            try:
                build = usable_build(warehouse)
                snapshot = Snapshot(
                    build.rules, started_at.astimezone(build.rules.timezone).date(), build.built_at.date()
                )
                _Copier(warehouse, snapshot, environment).copy(only, all_due)
                if usable_build(warehouse) == build:
                    return snapshot
            except BuildRunningError:
                pass
            if snapshot:
                snapshot.close()
        time.sleep(BUILD_POLL_SECONDS)
    raise BuildRunningError


class _Copier:
    def __init__(self, warehouse: Warehouse, snapshot: Snapshot, environment: str) -> None:
        self._warehouse = warehouse
        self._snapshot = snapshot
        self._database = snapshot.database
        self._environment = environment
        self._marts = {model: Mart(warehouse, model) for model in contract().types}

    def copy(self, only: str | None, all_due: bool) -> None:
        warehouse = self._warehouse
        self._limit_memory(MEGABYTES_FOR_VIEWS)
        mine, household = [], []
        if only is not None:
            others = [owner for email in addresses_of(warehouse, only) for owner in owners_of(warehouse, email or "")]
            mine, household = [is_customer(warehouse, [only])], [is_customer(warehouse, [only, *others])]
        self._snapshot.marks = read_marks(warehouse)
        self._snapshot.stale_loads = stale_loads(warehouse)
        self._limit_memory(MEGABYTES_FOR_TABLES)
        self._copy("push_audience", "audience", *household, indexed_by="customer_id")
        if all_due:
            self._database.execute("update audience set due_on = null, last_mailed_on = null, send_order = value_order")
        whose = [] if only is None else [is_customer(warehouse, [only], "person_id")]
        self._copy("push_people", "people", *whose, indexed_by="linked_id")
        mine = mine or self._those_due()
        self._copy_candidates(*mine)
        self._copy_quotas(*mine)
        # These are views of the shop. They come last, so that they are as fresh as they can be.
        self._limit_memory(MEGABYTES_FOR_VIEWS)
        self._copy("push_new_purchases", "new_purchases", indexed_by="customer_id")
        self._copy("push_item_variants", "variants", indexed_by="item_id, variant_id")
        for environment in dict.fromkeys([PROD, self._environment]):
            self._copy("push_items", "items", column("environment") == environment, indexed_by="item_id")
        self._copy_customers(*household)

    def _limit_memory(self, megabytes: int) -> None:
        if self._warehouse.profile.engine == "duckdb":
            # Each thread needs its part of the memory.
            self._warehouse.connection.exec_driver_sql(f"set memory_limit = '{megabytes}MB'; set threads = 2")

    def _those_due(self) -> list[Condition]:
        """Nobody needs the picks of a customer who is resting. Where most are due, it is quicker to take them all."""
        day = self._snapshot.day
        (resting_share,) = self._database.execute(
            "select avg(coalesce(due_on, 0) > ?) from audience", [day.toordinal()]
        ).fetchone()
        if (resting_share or 0) < MANY_RESTING:
            return []
        audience = self._warehouse.table("push_audience")
        due = text(f"select customer_id from {audience} where due_on is null or due_on <= :day").bindparams(day=day)
        return [column("customer_id").in_(due.columns(column("customer_id")))]

    def _copy(self, model: str, table: str, *conditions: Condition, indexed_by: str | None = None) -> None:
        """The table gets the contract's columns, and the others packed into one."""
        mart = self._marts[model]
        self._snapshot.further_names[table] = mart.further
        self._database.execute(f"create table if not exists {table} ({', '.join(mart.types)}, further)")
        casts = [KEPT_AS[kind] for kind in mart.types.values()]

        def kept(row: Sequence[Any]) -> list[Any]:
            values = [None if value is None else cast(value) for cast, value in zip(casts, row, strict=False)]
            return [*values, _packed(row[len(casts) :])]

        insert = f"insert into {table} values ({'?, ' * len(casts)}?)"
        self._database.executemany(insert, map(kept, mart.rows(*conditions)))
        if indexed_by:
            self._database.execute(f"create index if not exists {table}_index on {table} ({indexed_by})")

    def _copy_customers(self, *whose: Condition) -> None:
        mart, spellings = self._marts["push_customers"], list[tuple[str, str]]()
        self._snapshot.further_names["customers"] = mart.further
        contact = _getter(
            mart, ["customer_id", "name", "email", "is_active", "first_name", "language", "left_out_as", "is_tracked"]
        )

        def tidied(row: Sequence[Any]) -> tuple[Any, ...]:
            customer_id, name, as_written, is_active, first_name, language, left_out_as, is_tracked, *further = contact(
                row
            )
            as_written = str(as_written or "")
            spellings.extend((str(customer_id), each) for each in spelling_hashes(as_written))
            email = visible_address(as_written) or None
            hashed = email and address_hash(email)
            texts = map(one_line, (name, first_name, language))
            return (
                str(customer_id),
                email,
                hashed,
                bool(is_active),
                *texts,
                left_out_as,
                bool(is_tracked),
                _packed(further),
            )

        self._database.executescript("""
            create table customers (
                customer_id text primary key, email, address_hash, is_active, name, first_name, own_language,
                left_out_as, is_tracked, further
            );
            create table spellings (customer_id text, spelling_hash);
        """)
        # The view is live, so no test has seen it. Where an id has come to be there twice, consent is in doubt.
        self._database.executemany(
            f"insert into customers values ({'?, ' * 9}?) on conflict (customer_id) do update set is_active = 0",
            map(tidied, mart.rows(*whose)),
        )
        self._database.executemany("insert into spellings values (?, ?)", spellings)

    def _copy_candidates(self, *whose: Condition) -> None:
        mart = self._marts["push_candidates"]
        self._snapshot.further_names["shortlists"] = mart.further
        self._database.executescript("""
            create table shortlists (customer_id text, candidates);
            create index shortlists_by_customer on shortlists (customer_id);
        """)
        fields = _getter(mart, [name for name in Candidate._fields if name != "further"])
        rows = mart.rows(column("weight") > 0, *whose)  # the rest are promotions
        # The mart keeps a customer's rows together, and one packed row is far quicker to store than twenty.
        runs = groupby(rows, itemgetter(list(mart.types).index("customer_id")))
        packs = ((str(customer_id), pickle.dumps(fields([*zip(*run, strict=True)]))) for customer_id, run in runs)
        self._database.executemany("insert into shortlists values (?, ?)", packs)

    def _copy_quotas(self, *whose: Condition) -> None:
        snapshot, is_ours = self._snapshot, column("environment") == self._environment
        quotas = [QuotaRow(**row) for row in self._marts["push_quotas"].records(is_ours)]
        snapshot.quotas = [quota for quota in quotas if quota.covers(snapshot.day)]
        if not snapshot.quotas:
            return
        is_running = column("task_id").in_({quota.task_id for quota in snapshot.quotas})
        snapshot.quota_items = self._marts["push_quota_items"].records(is_running)
        self._copy("push_task_customers", "task_customers", is_running, *whose, indexed_by="customer_id")
        self._copy("push_promotions", "promotions", is_ours, *whose, indexed_by="customer_id")


def _getter(mart: Mart, names: Sequence[str]) -> Callable[[Sequence[Any]], Any]:
    """Takes these columns from a row of the mart, and then its further ones."""
    columns = [*mart.types, *mart.further]
    return itemgetter(*(columns.index(name) for name in (*names, *mart.further)))


def _packed(values: Sequence[Any]) -> bytes | None:
    return pickle.dumps(values) if values else None
