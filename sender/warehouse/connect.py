"""Short-lived connections to the database that holds the marts."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, NullPool, RowMapping, create_engine, text
from sqlalchemy.exc import DBAPIError, NoSuchModuleError

from sender.core.databases import LOCK_SECONDS, QUERY_SECONDS, first_line, mysql_arguments
from sender.core.duckdb_turns import IS_HELD, once_free, turn_at
from sender.core.errors import PickpostError
from sender.core.private_files import kept_private
from sender.core.profile import Profile

MISSING_RELATION = ("does not exist", "doesn't exist", "unknown database")


@dataclass(frozen=True)
class Warehouse:
    profile: Profile
    connection: Connection

    def table(self, name: str, schema: str | None = None) -> str:
        """The quoted, full name of a model, or of a table in another schema."""
        parts = [schema or self.profile.schema, name]
        if self.profile.engine == "duckdb":
            # A file named like the schema would make a two-part name ambiguous.
            parts.insert(0, Path(self.profile.url.database or "").stem)
        return ".".join(map(self.connection.dialect.identifier_preparer.quote_identifier, parts))

    def rows(self, sql: str, **parameters: Any) -> list[RowMapping]:
        return list(self.connection.execute(text(sql), parameters).mappings())

    def columns(self, name: str, schema: str | None = None) -> list[str]:
        with self.connection.execute(text(f"select * from {self.table(name, schema)} where false")) as nothing:
            return list(nothing.keys())

    def has(self, model: str) -> bool:
        query = "select 1 from information_schema.tables where table_schema = :ours and table_name = :model"
        return bool(self.rows(query, ours=self.profile.schema, model=model))

    def names_in(self, schema: str) -> list[str]:
        query = "select table_name as name from information_schema.tables where table_schema = :schema"
        return [row["name"] for row in self.rows(query, schema=schema)]

    def drop(self, names: Collection[str] | None = None) -> list[str]:
        """Drops these tables and views of the profile's schema, or all of them. Returns the ones that were there."""
        query = (
            "select table_name as name, table_type as kind from information_schema.tables where table_schema = :ours"
        )
        found = {row["name"]: row["kind"] for row in self.rows(query, ours=self.profile.schema)}
        dropped = sorted(found.keys() & (found if names is None else names))
        for name in dropped:
            kind = "view" if found[name] == "VIEW" else "table"
            self.connection.exec_driver_sql(f"drop {kind} if exists {self.table(name)}")
        self.connection.commit()
        return dropped


@contextmanager
def open_warehouse(profile: Profile, *, writable: bool = False) -> Iterator[Warehouse]:
    """Connects in autocommit, since a reader's open transaction would hold up dbt on MySQL."""
    options: dict[str, Any] = {}
    if profile.engine == "duckdb":
        if not writable and not Path(profile.url.database or "").exists():
            raise PickpostError(f"{profile.url.database} does not exist; run `dbt build` first.")
        options["connect_args"] = {"read_only": not writable}
    elif profile.engine == "trino":
        scheme = "https" if profile.url.password else profile.options.get("http_scheme")
        deadline = {"query_max_run_time": f"{6 * QUERY_SECONDS}s"}  # it covers the reading of the rows too
        options["connect_args"] = {"http_scheme": scheme, "session_properties": deadline}
    else:
        options.update(isolation_level="AUTOCOMMIT", connect_args=mysql_arguments(profile.url))
    try:
        engine = create_engine(profile.url, poolclass=NullPool, hide_parameters=True, **options)
    except NoSuchModuleError:
        raise PickpostError("The target is Trino; install Pickpost with the extra `trino`.") from None
    writes_a_file = writable and profile.engine == "duckdb"
    privacy = kept_private(Path(profile.url.database or "")) if writes_a_file else nullcontext()
    try:
        with privacy, _connect(profile, engine) as connection:
            yield Warehouse(profile, connection)
    except DBAPIError as error:
        raise _explain(profile, error) from None
    finally:
        engine.dispose()


def _connect(profile: Profile, engine: Engine) -> Connection:
    if profile.engine != "duckdb":
        return engine.connect()
    try:
        with turn_at(Path(profile.url.database or "")):
            return once_free(engine.connect, LOCK_SECONDS)
    except OSError as error:
        raise PickpostError(f"Cannot take the lock beside {profile.url.database}: {error.strerror}.") from None


def _explain(profile: Profile, error: DBAPIError) -> PickpostError:
    cause = first_line(error)
    if IS_HELD in cause:
        return PickpostError(
            f"Another process holds {profile.url.database}; close it or let it finish, then try again."
        )
    if "Lock wait timeout" in cause:
        return PickpostError(
            f"A table of the shop or of the models has been locked for {LOCK_SECONDS} seconds, as by a backup or an "
            "import; let that finish, then try again."
        )
    if "Out of Memory" in cause:
        return PickpostError(
            f"DuckDB ran out of memory ({cause}). If you have edited a view that the sender reads, move its heavy "
            "work into a table."
        )
    if profile.target == "shop_database":
        return PickpostError(f"The shop's database failed: {cause}. Check its address, the password and the grants.")
    if any(words in cause.lower() for words in MISSING_RELATION):
        return PickpostError(f"The project is not built in schema {profile.schema}; run `dbt build`. ({cause})")
    return PickpostError(
        f"The database of target {profile.target} failed: {cause}. Check the server, the grants and profiles.yml."
    )
