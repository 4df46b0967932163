"""Keeps a copy of the ledger in the DuckDB file. Of the two tables that grow with each mail, it copies what changed."""

from collections import defaultdict
from collections.abc import Iterable
from hashlib import sha256
from operator import eq
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection
from sqlalchemy import Column, ColumnElement, Connection, Date, DateTime, Integer, Table, func, select

from sender.ledger.connect import REVISION
from sender.ledger.tables import deliveries, metadata, offers, picks

# The copy outlives `sender forget`, so nothing that could name a person goes into it. A strike changes unseen.
NOT_COPIED = {"email", "reply", "reason", "strike", "code", "link"}
NOT_READ = ("pushes", "undoable", "channels")  # by any model
READ_IN_PART = {offers: [offers.c.kind == "cart"]}
PAGE = 1000  # delivery ids
ROWS_PER_BATCH = 100_000


def refresh_copy(ledger: Connection | None, copy: DuckDBPyConnection, *, afresh: bool) -> None:
    """Writes to the current schema of `copy`, all or nothing. Without a ledger, the tables are empty."""
    copy.begin()
    copy.execute("create table if not exists copied_pages (page bigint, seal varchar)")
    seals = _seals(ledger) if ledger else {}
    copied = {} if afresh else dict(copy.execute("select page, seal from copied_pages").fetchall())
    kept = {page for page, seal in copied.items() if seals.get(page) == seal}
    for table in metadata.tables.values():
        if table not in (deliveries, picks):
            if table.name not in NOT_READ:
                _make_empty(copy, table)
                _append(ledger, copy, table, *READ_IN_PART.get(table, ()))
            continue
        if not kept:
            _make_empty(copy, table)
        elif changed := list(copied.keys() - kept):
            copy.execute(f"delete from {table.name} where delivery_id // {PAGE} in (select unnest(?))", [changed])
        for first, last in _runs(seals.keys() - kept):
            _append(ledger, copy, table, table.c.delivery_id.between(first * PAGE, (last + 1) * PAGE - 1))
    pages = pa.table({"page": pa.array(seals, pa.int64()), "seal": pa.array(seals.values(), pa.string())})
    copy.execute("delete from copied_pages").from_arrow(pages).insert_into("copied_pages")
    copy.commit()


def _seals(ledger: Connection) -> dict[int, str]:
    """By page, as in the model stg_ledger__pages, which can only see the copy."""
    ids = deliveries.c.delivery_id
    alike = (deliveries.c.push_day, deliveries.c.environment, deliveries.c.status)
    page = (ids // PAGE).label("page")
    sums = (func.count().label("count"), func.sum(ids % 1009 * (ids % 1013)), func.max(ids).label("last_id"))
    found = defaultdict(list)
    # Day by day, as SQLite takes twice as long to sort the whole ledger at once.
    for values in ledger.execute(select(*alike).distinct()).all():
        groups = select(page, *sums).where(*map(eq, alike, values)).group_by(page).subquery()
        with_keys = select(groups, deliveries.c.message_key).join(deliveries, ids == groups.c.last_id)
        for group in ledger.execute(with_keys):
            found[int(group.page)].append(f"{values}{group}")
    return {page: _digest(f"{REVISION}{sorted(parts)}") for page, parts in found.items()}


def _runs(pages: Iterable[int]) -> list[list[int]]:
    """The first and the last of each run of neighbors."""
    runs: list[list[int]] = []
    for page in sorted(pages):
        if runs and runs[-1][1] == page - 1:
            runs[-1][1] = page
        else:
            runs.append([page, page])
    return runs


def _make_empty(copy: DuckDBPyConnection, table: Table) -> None:
    copy.execute(f"drop table if exists {table.name}").from_arrow(_shape(table).empty_table()).create(table.name)


def _append(ledger: Connection | None, copy: DuckDBPyConnection, table: Table, *which: ColumnElement[bool]) -> None:
    if ledger is None:
        return
    shape = _shape(table)
    query = select(*(table.c[name] for name in shape.names)).where(*which)
    for rows in ledger.execute(query, execution_options={"yield_per": ROWS_PER_BATCH}).partitions(ROWS_PER_BATCH):
        columns = dict(zip(shape.names, zip(*rows, strict=True), strict=True))
        if "message_key" in columns:  # the key itself would open the mail's links
            columns["message_key"] = tuple(map(_digest, columns["message_key"]))
        copy.from_arrow(pa.table(columns, shape)).insert_into(table.name)


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def _shape(table: Table) -> pa.Schema:
    return pa.schema([(column.name, _arrow_type(column)) for column in table.columns if column.name not in NOT_COPIED])


def _arrow_type(column: Column[Any]) -> pa.DataType:
    if isinstance(column.type, Integer):
        return pa.int64()
    if isinstance(column.type, DateTime):
        return pa.timestamp("us")
    return pa.date32() if isinstance(column.type, Date) else pa.string()
