"""Shows the ledger to dbt on DuckDB, whose own SQLite reader is a download that may be out of reach."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any

import duckdb
from dbt import flags
from dbt.adapters.duckdb.plugins import BasePlugin
from duckdb import DuckDBPyConnection
from filelock import FileLock
from sqlalchemy import Connection, select

from sender.core.duckdb_turns import once_free, turn_at
from sender.core.private_files import OWNER_ONLY, close_to_others
from sender.core.profile import ledger_beside, moved_ledger_url
from sender.ledger.connect import NoLedgerError, open_ledger
from sender.ledger.duckdb_copy import refresh_copy
from sender.ledger.duckdb_scrub import scrub
from sender.ledger.tables import forgotten

PUSH_SECONDS = 600  # a push has the file only while it copies the marts


@cache
def _take_turn(file: Path) -> FileLock:
    """The cache keeps the lock until the process ends."""
    (turn := turn_at(file)).acquire()
    if file.exists():
        once_free(partial(duckdb.connect, file), PUSH_SECONDS).close()
    return turn


class Plugin(BasePlugin):
    """Brings the copy of the ledger up to date when dbt opens the DuckDB file."""

    def update_connection_config(self, creds: Any, config: dict[str, Any]) -> None:
        """dbt calls this just before it opens the file, which is the one moment at which the file can be replaced."""
        file = Path(creds.path)
        self.schema = f"{creds.schema}_ledger"
        self.ledger_url = moved_ledger_url() or ledger_beside(file, self.schema)
        close_to_others(file)
        os.umask(OWNER_ONLY)  # for a new file and its write-ahead log
        _take_turn(file)
        with self._ledger_if_any() as ledger:
            forgotten_ids: list[str] = list(ledger.scalars(select(forgotten.c.customer_id))) if ledger else []
        if file.exists() and forgotten_ids:
            scrub(file, creds.schema, forgotten_ids)

    def configure_connection(self, conn: DuckDBPyConnection) -> None:
        with self._ledger_if_any() as ledger, conn.cursor() as copy:
            copy.execute(f'create schema if not exists "{self.schema}"; use "{self.schema}"')
            options = flags.get_flags()  # type: ignore[no-untyped-call]
            refresh_copy(ledger, copy, afresh=bool(getattr(options, "FULL_REFRESH", False)))

    @contextmanager
    def _ledger_if_any(self) -> Iterator[Connection | None]:
        with ExitStack() as stack:
            try:
                ledger = stack.enter_context(stack.enter_context(open_ledger(self.ledger_url)).connect())
            except NoLedgerError:
                ledger = None
            yield ledger
