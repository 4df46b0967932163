"""A private DuckDB session and folder, in which a file of any length is read and checked."""

import glob
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

import duckdb

from sender.core.errors import PickpostError
from sender.core.scratch_folder import scratch_folder

BATCH_ROWS = 8192  # held in memory at a time
SETTINGS = """
    set threads = 1;  -- more would pile up batches to keep them in order
    set enable_external_file_cache = false;
    set autoinstall_known_extensions = false;
    set enable_progress_bar = false;
    set TimeZone = 'UTC';
"""


@dataclass(frozen=True)
class Scratch:
    """Rows are kept in Parquet files, which stream. DuckDB would cache its own tables in memory."""

    folder: Path
    database: duckdb.DuckDBPyConnection  # has the macros of values.sql

    def file(self, view: str) -> Path:
        return self.folder / f"{view}.parquet"

    def store(self, view: str, query: str, parameters: Mapping[str, object] | None = None) -> int:
        """Saves a query's rows, in order, behind a new view. Returns their number."""
        [(row_count,)] = self.database.execute(
            f"copy ({query}) to $stored (row_group_size {BATCH_ROWS})",
            {"stored": str(self.file(view)), **(parameters or {})},
        ).fetchall()
        self.open(view)
        return int(row_count)

    def open(self, view: str) -> None:
        self.database.read_parquet(exact_path(self.file(view)), hive_partitioning=False).create_view(view)


def exact_path(path: Path) -> str:
    """DuckDB would take `orders[1].parquet` for a pattern."""
    return glob.escape(str(path.resolve()))


@contextmanager
def open_scratch(within: Scratch | None = None) -> Iterator[Scratch]:
    try:
        with (
            TemporaryDirectory(dir=within.folder) if within else scratch_folder() as folder,
            duckdb.connect(config={"temp_directory": str(folder)}) as database,
        ):
            database.execute(SETTINGS)
            database.execute(files("sender.tools.loading").joinpath("values.sql").read_text(encoding="utf-8"))
            yield Scratch(Path(folder), database)
    except (OSError, duckdb.OperationalError) as error:
        raise PickpostError(
            f"Cannot work on the file in {gettempdir()}: {str(error).splitlines()[0]}. "
            "If the disk is full, name another folder in TMPDIR."
        ) from None
