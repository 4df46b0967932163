"""Short-lived connections to the database that holds the marts."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, NullPool, RowMapping, create_engine, text
from sqlalchemy.exc import DBAPIError, NoSuchModuleError

from sender.errors import PickpostError
from sender.profile import Profile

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
        options["connect_args"] = {"http_scheme": scheme}
    else:
        options.update(isolation_level="AUTOCOMMIT", connect_args={"connect_timeout": 10})
    try:
        engine = create_engine(profile.url, poolclass=NullPool, hide_parameters=True, **options)
    except NoSuchModuleError:
        raise PickpostError("The target is Trino; install Pickpost with the extra `trino`.") from None
    try:
        with engine.connect() as connection:
            yield Warehouse(profile, connection)
    except DBAPIError as error:
        raise _explain(profile, error) from None
    finally:
        engine.dispose()


def first_line(error: DBAPIError) -> str:
    """The driver's own words, without the statement or its values."""
    return str(error.orig).strip().split("\n")[0]


def _explain(profile: Profile, error: DBAPIError) -> PickpostError:
    cause = first_line(error)
    if "Could not set lock" in cause:
        return PickpostError(
            f"Another process holds {profile.url.database}; close it or let it finish, then try again."
        )
    if any(words in cause.lower() for words in MISSING_RELATION):
        return PickpostError(f"The project is not built in schema {profile.schema}; run `dbt build`. ({cause})")
    return PickpostError(
        f"The database of target {profile.target} failed: {cause}. Check the server, the grants and profiles.yml."
    )
