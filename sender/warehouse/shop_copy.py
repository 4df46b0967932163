"""Keeps a copy in DuckDB of a shop whose own server has no room for Pickpost. Each build and push renews it first."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256
from typing import Any

from sqlalchemy import URL, bindparam, make_url, text
from sqlalchemy.exc import ArgumentError

from sender.core.database_tls import authority_of, verifying
from sender.core.errors import PickpostError
from sender.core.profile import Profile
from sender.core.settings import Settings
from sender.warehouse.connect import Warehouse, open_warehouse
from sender.warehouse.shop_tables import STAGING, ShopTables

OUR_COMMENT = "Copied from the shop, as of checksum "
ROWS_PER_BATCH = 20_000
LOCAL_TIME = "local time"  # stands for the type of a table's `local_times`
COLUMNS = """
    select table_name as table_name, column_name as name, data_type as type, numeric_scale as scale
    from information_schema.columns where table_schema = database() order by ordinal_position
"""
COMMENTS = re.compile(r"--.*|(?s:\{#.*?#\})")


def database_url(written: str, name: str) -> URL:
    complaint = PickpostError(
        f"Write {name} as mysql://USER:PASSWORD@HOST/DATABASE, with any / ? # @ or % in the password percent-encoded."
    )
    try:
        url = make_url(written)
    except (ArgumentError, ValueError):
        raise complaint from None
    if url.get_backend_name() not in ("mysql", "mariadb") or not (url.username and url.host and url.database):
        raise complaint
    if "@" in url.host or {*url.query} - {"ssl_ca"}:
        raise complaint
    return verifying(url.set(drivername="mysql+pymysql"), authority_of(url.query, is_obeyed=True))


@contextmanager
def open_shop_database(url: URL) -> Iterator[Warehouse]:
    with open_warehouse(Profile("shop_database", "mysql", url.database or "", url)) as shop:
        yield shop


def copied_database(profile: Profile, settings: Settings) -> URL | None:
    if profile.engine != "duckdb" or profile.target == "demo" or not settings.shop_database:
        return None
    return database_url(settings.shop_database.get_secret_value(), "shop_database")


def refresh_shop_copy(profile: Profile, settings: Settings, variables: Mapping[str, Any] | None = None) -> None:
    """All or nothing, and of one moment. It only reads the shop, and passes over the tables that have not changed."""
    if not (url := copied_database(profile, settings)):
        return
    tables = ShopTables.of(profile, variables)
    with open_shop_database(url) as shop, open_warehouse(profile, writable=True) as copy:
        columns: dict[str, list[Any]] = {}
        for column in shop.rows(COLUMNS):
            columns.setdefault(column["table_name"], []).append(column)
        if not (wanted := tables.described(columns)):
            raise PickpostError(f"The database {url.database} has no tables of {tables.shop}; check shop_database.")
        words, earlier = _words_of_the_models(tables.shop), _copied_tables(copy, tables.schema)
        # Before the rows are read, so that a change in between shows the next time.
        sums = shop.connection.exec_driver_sql(f"checksum table {', '.join(map(shop.table, wanted))}").all()
        for statement in "set time_zone = '+00:00'", "start transaction with consistent snapshot, read only":
            shop.connection.exec_driver_sql(statement)
        copy.connection.exec_driver_sql(
            f"create schema if not exists {copy.table('_', tables.schema).rpartition('.')[0]}"
        )
        for (name, meta), (_, checksum) in zip(wanted.items(), sums, strict=True):
            named = [
                {**each, "type": LOCAL_TIME} if each["name"] in meta.get("local_times", ()) else each
                for each in columns[name]
                if {each["name"].lower(), each["name"].rstrip("0123456789")} & words
            ]
            comment = OUR_COMMENT + sha256(f"{checksum} {named} {meta} {sorted(words)}".encode()).hexdigest()[:24]
            if earlier.pop(name, None) != comment:
                target = copy.table(name, tables.schema)
                _copy_table(shop, name, named or columns[name][:1], meta, words, copy, target)
                copy.connection.exec_driver_sql(f"comment on table {target} is '{comment}'")
        for name in earlier:
            copy.connection.exec_driver_sql(f"drop table {copy.table(name, tables.schema)}")
        copy.connection.commit()


def _words_of_the_models(shop: str) -> set[str]:
    """What no model names stays in the shop: passwords, keys, street addresses, and most of the bytes."""
    sql = (COMMENTS.sub("", path.read_text(encoding="utf-8")) for path in (STAGING / shop).rglob("*.sql"))
    return set(re.findall(r"\w+", " ".join(sql).lower()))


def _copied_tables(copy: Warehouse, schema: str) -> dict[str, str]:
    query = "select table_name, table_comment as remark from information_schema.tables where table_schema = :schema"
    found = {row["table_name"]: row["remark"] or "" for row in copy.rows(query, schema=schema)}
    return {name: comment for name, comment in found.items() if comment.startswith(OUR_COMMENT)}


def _copy_table(
    shop: Warehouse, name: str, columns: list[Any], meta: Any, words: set[str], copy: Warehouse, target: str
) -> None:
    import pyarrow as pa  # slow to import, and most pushes never need it

    database: Any = copy.connection.connection.driver_connection
    typed = ", ".join(f'"{each["name"]}" {_duckdb_type(each)}' for each in columns)
    database.execute(f"create or replace table {target} ({typed})")
    values = ", ".join(map(_read_value, columns))
    casts = ", ".join(_kept_value(each, meta.get("copied_as", {})) for each in columns)
    key = meta.get("keyed_by")
    query = text(f"select {values} from {shop.table(name)}" + (f" where {key} in :words" if key else ""))
    query = query.bindparams(bindparam("words", sorted(words), expanding=True)) if key else query
    with shop.connection.execute(query, execution_options={"yield_per": ROWS_PER_BATCH}) as result:
        for rows in result.partitions(ROWS_PER_BATCH):
            cells = [pa.array(each, pa.string()) for each in zip(*rows, strict=True)]
            database.register("batch", pa.table(cells, [each["name"] for each in columns]))
            database.execute(f"insert into {target} select {casts} from batch")


def _read_value(column: Mapping[str, Any]) -> str:
    """As text, which both engines read alike. A date of all zeros is no date to DuckDB, and becomes null."""
    value = f"`{column['name']}`"
    value = f"convert_tz({value}, '+00:00', @@global.time_zone)" if column["type"] == LOCAL_TIME else value
    return f"convert({value} using utf8mb4)"


def _kept_value(column: Mapping[str, Any], copied_as: Mapping[str, str]) -> str:
    value = copied_as.get(column["name"], f'"{column["name"]}"')
    zone = " || '+00'" if column["type"] == "timestamp" else ""
    return f"try_cast({value}{zone} as {_duckdb_type(column)})"


def _duckdb_type(column: Mapping[str, Any]) -> str:
    if column["type"].endswith("int"):
        return "bigint"
    if column["type"] == "decimal":
        return f"decimal(26, {min(column['scale'], 8)})"
    times = {"date": "date", "datetime": "timestamp", LOCAL_TIME: "timestamp", "timestamp": "timestamptz"}
    return (times | {"float": "double", "double": "double"}).get(column["type"], "varchar")
