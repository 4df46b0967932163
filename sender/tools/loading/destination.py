"""Puts typed rows into the shop's schema, all or nothing, and only into tables that `sender load` made."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

import pyarrow.parquet as pq
from sqlalchemy import BindParameter, bindparam, text

from sender.core import clock
from sender.core.errors import PickpostError
from sender.tools.loading.columns import TypedTable
from sender.tools.loading.scratch import BATCH_ROWS, exact_path
from sender.tools.loading.shapes import MAX_ID, MAX_LABEL, Column, Kind, Shape
from sender.warehouse.connect import Warehouse

OUR_COMMENT = "Made by sender load, which may replace it"  # the model push_loads reads it, and the time after it
EXACT_TEXT = "character set utf8mb4 collate utf8mb4_bin"
# Managed hosts demand a primary key. This one is hidden from `select *`, and no column from a file starts with `_`.
MYSQL_ROW_KEY = "_row bigint not null auto_increment invisible primary key"
WAIT_SECONDS = 30

SQL_TYPES = {  # on DuckDB, on MySQL
    Kind.ID: ("varchar", f"varchar({MAX_ID})"),
    Kind.LABEL: ("varchar", f"varchar({MAX_LABEL})"),
    Kind.TEXT: ("varchar", "mediumtext"),
    Kind.VERBATIM: ("varchar", "mediumtext"),
    Kind.BOOLEAN: ("boolean", "boolean"),
    Kind.STOCK: ("boolean", "boolean"),
    Kind.INTEGER: ("bigint", "bigint"),
    Kind.DECIMAL: ("decimal(18, 4)", "decimal(18, 4)"),
    Kind.DOUBLE: ("double", "double"),
    Kind.DATE: ("date", "date"),
    Kind.TIMESTAMP: ("timestamp", "datetime"),
    Kind.LOG_DAY: ("varchar", "varchar(8)"),
    Kind.UNIX_TIME: ("bigint", "bigint"),
}


def write_tables(warehouse: Warehouse, schema: str, tables: Mapping[Shape, TypedTable]) -> None:
    """Appends to a log, and replaces any other table, or in a merged one the rows that the file has again."""
    if warehouse.profile.engine != "duckdb":
        return _write_to_mysql(warehouse, schema, tables)
    for shape, table in tables.items():
        _write_to_duckdb(warehouse, schema, shape, table)
    warehouse.connection.commit()


def rewrite_table(warehouse: Warehouse, schema: str, name: str, values: Mapping[str, str], **lists: list[str]) -> None:
    """Gives these columns new values, which are SQL over the row and the lists."""
    target = warehouse.table(name, schema)
    bound: list[BindParameter[list[str]]] = [bindparam(*each, expanding=True) for each in lists.items()]
    if warehouse.profile.engine == "duckdb":
        changes = ", ".join(f'"{column}" = {value}' for column, value in values.items())
        warehouse.connection.execute(text(f"update {target} set {changes}").bindparams(*bound))
        warehouse.connection.commit()
        return
    _lock_in_mysql(warehouse, schema, name)
    # The grants of a load have no `update`.
    with _swapped_in_mysql(warehouse, schema, {name: f"like {target}"}) as [new]:
        columns = {f"`{each}`": values.get(each, f"`{each}`") for each in warehouse.columns(name, schema)}
        copy = f"insert into {new} ({', '.join(columns)}) select {', '.join(columns.values())} from {target}"
        warehouse.connection.execute(text(copy).bindparams(*bound))


def tables_in(warehouse: Warehouse, schema: str) -> dict[str, bool]:
    """By name, whether `sender load` made it. Without regard to case, since DuckDB and some MySQL servers ignore it."""
    found = warehouse.rows(
        "select table_name as name, table_comment as remark from information_schema.tables "
        "where lower(table_schema) = lower(:schema)",
        schema=schema,
    )
    foreign = {row["name"].lower() for row in found if not (row["remark"] or "").startswith(OUR_COMMENT)}
    return {row["name"].lower(): row["name"].lower() not in foreign for row in found}


def exists_as_ours(warehouse: Warehouse, schema: str, name: str) -> bool:
    """False if the name is free. A table or view of somebody else's is refused."""
    is_ours = tables_in(warehouse, schema).get(name)
    if is_ours is False:
        raise PickpostError(
            f"{schema}.{name} was not made by `sender load`, so it is left alone; "
            "rename it, or load into another schema with --schema."
        )
    return bool(is_ours)


def _dated_comment() -> str:
    return f"'{OUR_COMMENT}. Loaded {clock.stamp()} UTC'"


def _write_to_duckdb(warehouse: Warehouse, schema: str, shape: Shape, table: TypedTable) -> None:
    """Within a transaction, which in DuckDB covers `create` too."""
    run = warehouse.connection.exec_driver_sql
    target = warehouse.table(shape.table, schema)
    exists = exists_as_ours(warehouse, schema, shape.table)
    file = exact_path(table.parquet)
    rows = "read_parquet(:file, hive_partitioning = false)"
    if exists and shape.merged_by:
        for column in table.columns:  # an analyst may have asked for more of the export
            run(f'alter table {target} add column if not exists "{column.name}" {SQL_TYPES[column.kind][0]}')
        warehouse.rows(f"delete from {target} as kept where {_is_replaced(shape, rows)}", file=file)
    elif not (exists and shape.is_log):
        columns = ", ".join(f'"{column.name}" {SQL_TYPES[column.kind][0]}' for column in table.columns)
        run(f"create schema if not exists {target.rpartition('.')[0]}")
        run(f"create or replace table {target} ({columns})")
    run(f"comment on table {target} is {_dated_comment()}")
    run(f"set threads = 1; set memory_limit = '{_megabytes_to_insert(table)}MB'; set enable_progress_bar = false")
    warehouse.rows(f"insert into {target} by name from {rows}", file=file)


def _is_replaced(shape: Shape, new_rows: str) -> str:
    """A condition on the row `kept`."""
    is_same = f"loaded.{shape.merged_by} = kept.{shape.merged_by}"
    if shape.told_apart_by:
        is_same += f" and coalesce(loaded.{shape.told_apart_by} = kept.{shape.told_apart_by}, true)"
    return f"exists (select 1 from {new_rows} as loaded where {is_same})"


def _megabytes_to_insert(table: TypedTable) -> int:
    """DuckDB caches what it writes up to its limit, and fails if that does not hold a few batches."""
    return 64 + 4 * len(table.columns) + 8 * BATCH_ROWS * table.longest_row // 10**6


def _write_to_mysql(warehouse: Warehouse, schema: str, tables: Mapping[Shape, TypedTable]) -> None:
    run, definitions = warehouse.connection.exec_driver_sql, {}
    for shape, table in tables.items():
        _lock_in_mysql(warehouse, schema, shape.table)
        if exists_as_ours(warehouse, schema, shape.table) and shape.is_log:
            return _insert_into_mysql(warehouse, warehouse.table(shape.table, schema), table)
        columns = _mysql_columns(table.columns)
        definitions[shape.table] = f"({columns}) engine InnoDB {EXACT_TEXT} comment {_dated_comment()}"
    # Asked first, since even `create schema if not exists` needs a right that a schema's user may lack.
    if not warehouse.rows("select 1 from information_schema.schemata where schema_name = :schema", schema=schema):
        run(f"create schema if not exists `{schema}` {EXACT_TEXT}")
    with _swapped_in_mysql(warehouse, schema, definitions) as new_tables:
        for (shape, table), new in zip(tables.items(), new_tables, strict=True):
            _insert_into_mysql(warehouse, new, table)
            if shape.merged_by and exists_as_ours(warehouse, schema, shape.table):
                target, had = warehouse.table(shape.table, schema), warehouse.columns(shape.table, schema)
                names = ", ".join(f"`{column.name}`" for column in table.columns if column.name in had)
                merged = shape if shape.told_apart_by in had else replace(shape, told_apart_by=None)
                kept = f"select {names} from {target} as kept where not {_is_replaced(merged, new)}"
                run(f"insert into {new} ({names}) {kept}")


def _lock_in_mysql(warehouse: Warehouse, schema: str, name: str) -> None:
    """The lock ends with the connection."""
    run = warehouse.connection.exec_driver_sql
    run(f"set session lock_wait_timeout = {WAIT_SECONDS}, session sql_mode = 'STRICT_ALL_TABLES'")
    if not warehouse.rows("select get_lock(:name, 0) as taken", name=f"load {name} {schema}"[:64])[0]["taken"]:
        raise PickpostError(f"Another `sender load` is writing {schema}.{name}; try again when it has finished.")
    for side_name in (f"{name}__loading", f"{name}__replaced"):
        if exists_as_ours(warehouse, schema, side_name):  # left by a load that was killed
            run(f"drop table {warehouse.table(side_name, schema)}")


@contextmanager
def _swapped_in_mysql(warehouse: Warehouse, schema: str, definitions: Mapping[str, str]) -> Iterator[list[str]]:
    """Yields tables to fill on the side, and renames them in one step: a reader sees all old rows or all new."""
    run, new_tables, old_tables, renames = warehouse.connection.exec_driver_sql, [], [], []
    try:
        for name, definition in definitions.items():
            target, new, old = (warehouse.table(name + suffix, schema) for suffix in ("", "__loading", "__replaced"))
            renames += [f"{target} to {old}"] * exists_as_ours(warehouse, schema, name) + [f"{new} to {target}"]
            run(f"create table {new} {definition}")
            new_tables.append(new)
            old_tables.append(old)
        yield new_tables
        run(f"analyze table {', '.join(new_tables)}")
        run(f"rename table {', '.join(renames)}")
    finally:
        if new_tables and not warehouse.connection.invalidated:
            run("rollback")
            run(f"drop table if exists {', '.join(new_tables + old_tables)}")


def _mysql_columns(columns: Sequence[Column]) -> str:
    definitions = [f"`{column.name}` {SQL_TYPES[column.kind][1]}" for column in columns]
    indexes = [f"index (`{column.name}`)" for column in columns if column.is_indexed]
    return ", ".join([*definitions, MYSQL_ROW_KEY, *indexes])


def _insert_into_mysql(warehouse: Warehouse, target: str, table: TypedTable) -> None:
    run = warehouse.connection.exec_driver_sql
    names = ", ".join(f"`{column.name}`" for column in table.columns)
    statement = f"insert into {target} ({names}) values ({', '.join(['%s'] * len(table.columns))})"
    run("begin")
    with pq.ParquetFile(table.parquet, pre_buffer=False) as file:
        for batch in file.iter_batches(BATCH_ROWS):
            run(statement, list(zip(*batch.to_pydict().values(), strict=True)))
    run("commit")
