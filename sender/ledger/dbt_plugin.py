"""Shows the ledger to dbt on DuckDB, whose own SQLite reader is a download that may be out of reach."""

import os
from pathlib import Path
from typing import Any

import pyarrow as pa
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.adapters.duckdb.utils import SourceConfig
from duckdb import DuckDBPyConnection
from sqlalchemy import Column, Date, DateTime, Integer, select

from sender.core.private_files import OWNER_ONLY, close_to_others
from sender.core.profile import ledger_beside, moved_ledger_url
from sender.ledger.connect import NoLedgerError, open_ledger
from sender.ledger.duckdb_scrub import scrub
from sender.ledger.tables import metadata

# The copy outlives `sender forget`, so nothing that could name a person goes into it.
NOT_COPIED = {"email", "reply", "message_key", "reason"}
ROWS_PER_BATCH = 100_000


class Plugin(BasePlugin):
    """Copies a ledger table into the DuckDB file whenever a model reads that source."""

    def update_connection_config(self, creds: Any, config: dict[str, Any]) -> None:
        """dbt calls this just before it opens the file, which is the one moment at which the file can be replaced."""
        file = Path(creds.path)
        self.schema = f"{creds.schema}_ledger"
        self.ledger_url = moved_ledger_url() or ledger_beside(file, self.schema)
        close_to_others(file)
        os.umask(OWNER_ONLY)  # for a new file and its write-ahead log
        if file.exists() and (forgotten_ids := self._read("forgotten")["customer_id"].to_pylist()):
            scrub(file, creds.schema, forgotten_ids)

    def configure_connection(self, conn: DuckDBPyConnection) -> None:
        # Left to dbt, two threads would race to create it.
        conn.execute(f'create schema if not exists "{self.schema}"')

    def load(self, source_config: SourceConfig) -> pa.Table:
        return self._read(source_config.name)

    def _read(self, table: str) -> pa.Table:
        columns = [column for column in metadata.tables[table].columns if column.name not in NOT_COPIED]
        shape = pa.schema([(column.name, _arrow_type(column)) for column in columns])
        try:
            with open_ledger(self.ledger_url) as ledger, ledger.connect() as connection:
                result = connection.execution_options(yield_per=ROWS_PER_BATCH).execute(select(*columns))
                batches = [pa.record_batch(list(zip(*rows, strict=True)), shape) for rows in result.partitions()]
        except NoLedgerError:
            batches = []
        return pa.Table.from_batches(batches, shape)


def _arrow_type(column: Column[Any]) -> pa.DataType:
    if isinstance(column.type, Integer):
        return pa.int64()
    if isinstance(column.type, DateTime):
        return pa.timestamp("us")
    return pa.date32() if isinstance(column.type, Date) else pa.string()
