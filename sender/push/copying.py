"""Step 1: copies the contract, all from one build, and what the ledger has that the build did not count."""

import pickle
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import date, timedelta
from functools import partial
from itertools import groupby, islice
from operator import itemgetter
from typing import Any

from sqlalchemy import ColumnElement, String, column, func, select, text

from sender.core import clock
from sender.core.addresses import address_hash, spelling_hashes, visible_address
from sender.core.errors import PickpostError
from sender.core.profile import Profile
from sender.core.settings import Settings
from sender.core.statuses import PROD
from sender.core.text import one_line
from sender.ledger.history import History
from sender.push.candidates import Candidate
from sender.push.scope import Chosen, Scope, choose
from sender.push.snapshot import BEFORE_THE_BUILD, Snapshot
from sender.push.verdicts import decide
from sender.warehouse.builds import BuildRunningError, is_dbt_at_work, usable_build
from sender.warehouse.closures import closure
from sender.warehouse.connect import Warehouse, open_warehouse
from sender.warehouse.contract import Mart
from sender.warehouse.customers import is_customer
from sender.warehouse.loads import stale_loads
from sender.warehouse.marks import read_marks
from sender.warehouse.rules import Rules

BUILD_WAIT_SECONDS, BUILD_POLL_SECONDS = 60, 0.5
# Left alone, DuckDB keeps every block that it has read in memory. A join of millions of rows fails without room.
MEGABYTES_FOR_TABLES, MEGABYTES_FOR_VIEWS = 96, 1000
# Whose new purchases are looked up by id. For more it is quicker to compare all lines, and soon so without an index.
MOST_BUYERS, MOST_BUYERS_ON_MYSQL = 3000, 50_000
# How the snapshot keeps the contract's types, where that is not as they come.
KEPT_AS: dict[str, Callable[[Any], Any]] = {
    "id": str,
    "integer": int,
    "decimal": str,
    "double": float,
    "date": date.toordinal,
    "timestamp": str,
}
UNMAILED = {"due_on": None, "picks_due_on": None, "last_mailed_on": None, "send_order": "value_order"}
Condition = ColumnElement[bool]


@contextmanager
def take_snapshot(profile: Profile, settings: Settings, history: History, scope: Scope) -> Iterator[Snapshot]:
    """Copies and disconnects. The snapshot has its verdicts."""
    try:
        with closing(_copy_of_one_build(profile, settings, history, scope)) as snapshot:
            decide(snapshot, scope, history.last_lost_push())
            yield snapshot
    except sqlite3.OperationalError as error:
        raise PickpostError(f"The push's temporary file failed ({error}); point TMPDIR at a disk with room.") from None


def snapshot_of_items(warehouse: Warehouse, rules: Rules, item_ids: Sequence[Any]) -> Snapshot:
    """Enough to show these items as a mail would, from a build of any age."""
    now = clock.in_zone(rules.timezone)
    snapshot = Snapshot(rules, now.date(), now)
    _Copier(warehouse, snapshot, PROD).copy_items(column("item_id").in_(item_ids))
    return snapshot


def _copy_of_one_build(profile: Profile, settings: Settings, history: History, scope: Scope) -> Snapshot:
    deadline = time.monotonic() + BUILD_WAIT_SECONDS
    while True:
        with open_warehouse(profile) as warehouse:
            snapshot = None
            try:
                build = usable_build(warehouse, settings, may_be_partial=scope.is_preview)
                snapshot = Snapshot(build.rules, build.built_at.date(), clock.in_zone(build.rules.timezone))
                chosen = choose(warehouse, history, scope, build.rules, snapshot.began_at)
                _Copier(warehouse, snapshot, history.environment).copy(chosen, scope)
                snapshot.returns = history.returns(Mart(warehouse, "push_returns").records())
                if usable_build(warehouse, settings, may_be_partial=scope.is_preview) == build:
                    break
            except BuildRunningError:
                deadline = time.monotonic() + BUILD_WAIT_SECONDS if is_dbt_at_work(warehouse) else deadline
            if snapshot:
                snapshot.close()
        # No build can be running in a DuckDB file that we were able to open.
        if profile.engine == "duckdb" or time.monotonic() > deadline:
            raise BuildRunningError
        time.sleep(BUILD_POLL_SECONDS)
    # Prepub's own mail is in no shortlist's count, and `sender explain` asks about somebody who need not be due.
    uncounted_from = min(snapshot.built_on - BEFORE_THE_BUILD, chosen.last_mailed_on + timedelta(days=1))
    first_day = uncounted_from if history.environment == PROD else date.min
    last_day = snapshot.day - timedelta(days=0 if scope.customer_ids or build.rules.has_hours else chosen.cooldowns[0])
    _copy_ledger(snapshot, history, scope, chosen.cooldowns[1], (first_day, last_day))
    return snapshot


def _copy_ledger(
    snapshot: Snapshot, history: History, scope: Scope, longest_cooldown: int, uncounted: tuple[date, date]
) -> None:
    def fill(table: str, rows: Any) -> None:
        snapshot.fill(table, ([each.toordinal() if isinstance(each, date) else each for each in row] for row in rows))

    def days_ago(days: int) -> date:
        return date.fromordinal(max(1, snapshot.day.toordinal() - days))

    if snapshot.has_quotas:
        fill("quota_picks", history.picks_after(min(row["counted_through"] for row in snapshot.rows("quotas"))))
    if next(snapshot.rows("coupons"), None) or any(row["needs_code"] for row in snapshot.rules.demand):
        fill("given_codes", history.codes())
    if not (snapshot.is_whole or scope.has_all_contacts):
        history = history.narrowed_to(*snapshot.names("customers"))
    fill("suppressed", history.suppressed_addresses(but_for=snapshot.returns))
    fill("leavers", history.leavers(but_for=snapshot.returns))
    if not snapshot.is_whole:
        history = history.narrowed_to(*snapshot.names("audience"))
    days = max(longest_cooldown - 1, snapshot.rules.max_build_age_days + 1, 9 * snapshot.rules.has_hours)
    fill("turns", history.turns(since=days_ago(days)))
    if kinds := {row["kind"] for row in snapshot.rows("offers") if row["occasion"]}:
        fill("occasions", history.occasions(kinds))
    fill(
        "mailed_items",
        history.items_mailed(max(uncounted[0], days_ago(snapshot.rules.repeat_after_days - 1)), uncounted[1]),
    )
    fill("pauses", ((*whose, clock.in_zone(snapshot.rules.timezone, until)) for *whose, until in history.pauses()))
    fill("stuck", history.stuck_customers())


class _Copier:
    def __init__(self, warehouse: Warehouse, snapshot: Snapshot, environment: str) -> None:
        self._warehouse, self._snapshot, self._environment = warehouse, snapshot, environment

    def copy(self, chosen: Chosen, scope: Scope) -> None:
        warehouse, snapshot = self._warehouse, self._snapshot
        snapshot.marks, snapshot.hindrance = read_marks(warehouse), closure(warehouse) or stale_loads(warehouse)
        snapshot.is_whole, snapshot.not_copied = chosen.customer_ids is None, chosen.not_copied
        is_among = partial(is_customer, warehouse, is_built=True)
        readers = theirs = [] if chosen.customer_ids is None else [is_among(chosen.customer_ids)]
        if chosen.may_be_due and not readers:  # nobody needs the offers of somebody who is resting
            due = select(column("customer_id", String)).select_from(text(warehouse.table("push_audience")))
            theirs = [column("customer_id").in_(due.where(*chosen.may_be_due))]
        self._limit_memory(MEGABYTES_FOR_TABLES)
        self._copy("audience", *readers, *chosen.in_audience, taken_from=UNMAILED if scope.as_if_unmailed else {})
        self._copy("people")
        of_kind = [column("kind") == scope.kind] if scope.kind else []
        self._copy("offers", *theirs, *of_kind)
        if chosen.is_anybody_due:
            self._copy("offer_items", *theirs, *of_kind)
        self._copy_candidates(*theirs)
        self._copy_quotas(*theirs)
        # These are views of the shop. They come last, so that they are as fresh as they can be.
        self._limit_memory(MEGABYTES_FOR_VIEWS)
        self.copy_items(with_texts=chosen.is_anybody_due)
        readers = [] if scope.has_all_contacts else readers
        self._copy_customers(*readers)
        if readers:  # and whoever else has one of their addresses
            emails = {row["email"].lower() for row in snapshot.rows("customers") if row["email"]}
            self._copy_customers(~readers[0], func.lower(func.trim(column("email"))).in_(emails))
        if chosen.is_anybody_due or scope.is_sample:
            self._copy("coupons")
        if chosen.is_anybody_due:
            most = MOST_BUYERS_ON_MYSQL if warehouse.profile.is_mysql else MOST_BUYERS
            buyers = [who for (who,) in islice(snapshot.run("buyers"), most)] if theirs else []
            self._copy("new_purchases", *([is_among(buyers)] if theirs and len(buyers) < most else []))

    def copy_items(self, *which: Condition, with_texts: bool = True) -> None:
        self._copy("item_variants", *which)
        if with_texts:
            self._copy("item_texts", *which)
        for environment in dict.fromkeys([PROD, self._environment]):
            self._copy("items", column("environment") == environment, *which)

    def _limit_memory(self, megabytes: int) -> None:
        if self._warehouse.profile.engine == "duckdb":
            # Each thread needs its part of the memory.
            self._warehouse.connection.exec_driver_sql(f"set memory_limit = '{megabytes}MB'; set threads = 2")

    def _mart(self, model: str, table: str) -> Mart:
        mart = Mart(self._warehouse, f"push_{model}")
        self._snapshot.further_names[table] = mart.further
        return mart

    def _copy(self, table: str, *which: Condition, taken_from: dict[str, str | None] | None = None) -> None:
        """Fills each column from the one of its name in push_TABLE, or from another, or with nulls."""
        mart, names = self._mart(table, table), self._snapshot.columns(table)
        sources = [(taken_from or {}).get(name, name) for name in names if name != "further"]
        places = [
            (list(mart.types).index(each), KEPT_AS.get(mart.types[each])) if each else (0, lambda _: None)
            for each in sources
        ]

        def kept(row: Sequence[Any]) -> list[Any]:
            values = [cast(row[place]) if cast and row[place] is not None else row[place] for place, cast in places]
            return [*values, _packed(row[len(mart.types) :])] if names[-1] == "further" else values

        self._snapshot.fill(table, map(kept, mart.rows(*which)))

    def _copy_customers(self, *which: Condition) -> None:
        mart, spellings = self._mart("customers", "customers"), list[tuple[str, str]]()
        contact = _getter(mart, [name for name in self._snapshot.columns("customers") if name in mart.types])

        def tidied(row: Sequence[Any]) -> tuple[Any, ...]:
            customer_id, name, as_written, first_name, language, is_active, is_tracked, left_out_as, *more = contact(
                row
            )
            spellings.extend((str(customer_id), each) for each in spelling_hashes(str(as_written or "")))
            email = visible_address(str(as_written or "")) or None
            texts = one_line(name), email, email and address_hash(email), one_line(first_name), one_line(language)
            return str(customer_id), *texts, bool(is_active), bool(is_tracked), left_out_as, _packed(more)

        # The view is live, so no test has seen it. Where an id has come to be there twice, consent is in doubt.
        if_twice = "on conflict (customer_id) do update set is_active = false"
        self._snapshot.fill("customers", map(tidied, mart.rows(*which)), if_twice)
        self._snapshot.fill("spellings", spellings)

    def _copy_candidates(self, *which: Condition) -> None:
        mart = self._mart("candidates", "shortlists")
        fields = _getter(mart, Candidate._fields[:-1])
        # The mart keeps a customer's rows together.
        runs = groupby(mart.rows(column("weight") > 0, *which), itemgetter(list(mart.types).index("customer_id")))
        self._snapshot.fill(
            "shortlists", ((str(who), pickle.dumps(fields([*zip(*run, strict=True)]))) for who, run in runs)
        )

    def _copy_quotas(self, *which: Condition) -> None:
        is_ours, day = column("environment") == self._environment, self._snapshot.day
        self._copy("quotas", is_ours, column("starts_on") <= day, column("ends_on") >= day)
        if tasks := {row["task_id"] for row in self._snapshot.rows("quotas")}:
            self._snapshot.has_quotas = True
            self._copy("quota_items", column("task_id").in_(tasks))
            self._copy("task_customers", column("task_id").in_(tasks))
            self._copy("promotions", is_ours, *which)


def _getter(mart: Mart, names: Sequence[str]) -> Callable[[Sequence[Any]], Any]:
    """Takes these columns from a row of the mart, and then its further ones."""
    columns = [*mart.types, *mart.further]
    return itemgetter(*(columns.index(name) for name in (*names, *mart.further)))


def _packed(values: Sequence[Any]) -> bytes | None:
    return pickle.dumps(values) if values else None
