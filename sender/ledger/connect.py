"""Opens the ledger, or creates and migrates it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from sqlalchemy import URL, Engine, NullPool, create_engine, inspect, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.schema import CreateSchema

from sender.core.databases import LOCK_SECONDS, first_line, mysql_arguments
from sender.core.errors import PickpostError
from sender.core.private_files import close_to_others

REVISION = "0003"
UNKNOWN_DATABASE, LOGIN_REFUSED = 1049, 1045


class NoLedgerError(PickpostError):
    """There is no ledger where the profile points."""


def describe(url: URL) -> str:
    return str(url.database) if url.get_backend_name() == "sqlite" else f"{url.database} on {url.host}"


@contextmanager
def open_ledger(url: URL) -> Iterator[Engine]:
    """An existing, up-to-date ledger. Never creates one: a lost ledger must not look like a fresh list."""
    with _engine(url) as engine:
        revision = _revision(engine)
        if revision is None:
            raise NoLedgerError(
                f"There is no ledger at {describe(url)}; check PICKPOST_TARGET, run `sender ledger init` if you have "
                "never sent, or else restore it."
            )
        if revision != REVISION:
            raise PickpostError(
                f"The ledger has format {revision} and this sender needs {REVISION}; "
                "run `sender ledger init` with the newer of the two releases."
            )
        yield engine


def init_ledger(url: URL) -> None:
    """Creates the ledger or brings it up to date; safe to repeat."""
    from alembic import command  # slow to import, and a push never needs it
    from alembic.config import Config
    from alembic.util import CommandError

    with _engine(url) as engine:
        if url.get_backend_name() == "sqlite":
            _create_private_file(Path(url.database or ""))
        else:
            with _engine(url.set(database="information_schema")) as server, server.begin() as connection:
                if url.database not in inspect(connection).get_schema_names():
                    connection.execute(CreateSchema(url.database or ""))
        config = Config()
        config.set_main_option("script_location", "sender.ledger:migrations")
        with engine.begin() as connection:
            config.attributes["connection"] = connection
            try:
                command.upgrade(config, "head")
            except CommandError:
                raise PickpostError("The ledger is from a newer release of Pickpost; upgrade the sender.") from None


def _create_private_file(path: Path) -> None:
    try:
        path.touch(mode=0o600)
    except OSError as error:
        raise PickpostError(f"Cannot create the ledger at {path}: {error.strerror}.") from None


@contextmanager
def _engine(url: URL) -> Iterator[Engine]:
    if url.get_backend_name() == "sqlite":
        close_to_others(Path(url.database or ""))  # a backup that was copied into place has the usual, open mode
        # No pool: a kept connection would go on writing to a file that has been deleted, or replaced by a backup.
        engine = create_engine(url, poolclass=NullPool, hide_parameters=True, creator=partial(_open_sqlite, url))
    else:
        engine = create_engine(
            url,
            hide_parameters=True,
            pool_pre_ping=True,
            max_overflow=-1,  # `sender serve` has its own limit, of threads
            isolation_level="READ COMMITTED",
            connect_args=mysql_arguments(url),
        )
    try:
        yield engine
    except DBAPIError as error:
        advice = "the room on its disk, its grants, and whether another program has locked it"
        if error.orig is not None and error.orig.args[:1] == (LOGIN_REFUSED,):
            advice = "the user and the password"
        raise PickpostError(f"The ledger at {describe(url)} failed: {first_line(error)}. Check {advice}.") from None
    finally:
        engine.dispose()


def _open_sqlite(url: URL) -> sqlite3.Connection:
    existing_file = f"{Path(url.database or '').resolve().as_uri()}?mode=rw"
    connection = sqlite3.connect(existing_file, timeout=LOCK_SECONDS, uri=True)
    # WAL lets `serve` write during a push; secure_delete makes `forget` reach the disk.
    for pragma in ("journal_mode = wal", "synchronous = full", "secure_delete = on"):
        connection.execute(f"pragma {pragma}")
    return connection


def _revision(engine: Engine) -> str | None:
    if engine.name == "sqlite" and not Path(engine.url.database or "").exists():
        return None
    try:
        with engine.connect() as connection:
            if not inspect(connection).has_table("alembic_version"):
                return None
            revision: str | None = connection.scalar(text("select version_num from alembic_version"))
            return revision
    except DBAPIError as error:
        if error.orig is not None and error.orig.args[0] == UNKNOWN_DATABASE:
            return None
        raise
