"""Rids the DuckDB file of forgotten customers."""

import shutil
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

import duckdb


def scrub(file: Path, schema: str, forgotten_ids: Collection[str]) -> None:
    """Writes the file anew without these customers' names: DuckDB leaves what it drops in the file's spare blocks."""
    file = file.resolve()
    fresh = file.with_name(f"{file.stem}_scrubbed.duckdb")
    with duckdb.connect(file) as database:
        # The last build's copy. The coming build replaces it, which would leave it in the spare blocks again.
        with suppress(duckdb.CatalogException):
            blank = f'update "{schema}".shop_customers set name = null where customer_id::text in (select unnest(?))'
            database.execute(blank, [list(forgotten_ids)])
        database.execute("checkpoint")
        try:
            _remove(fresh)  # left by a build that was killed
            [(name,)] = database.execute("select current_database()").fetchall()
            path = str(fresh).replace("'", "''")
            database.execute(
                f"""attach '{path}' as scrubbed; copy from database "{name}" to scrubbed; detach scrubbed"""
            )
            shutil.copymode(file, fresh)
            with suppress(PermissionError):
                shutil.chown(fresh, file.stat().st_uid, file.stat().st_gid)
            fresh.replace(file)
        finally:
            _remove(fresh)


def _remove(file: Path) -> None:
    file.unlink(missing_ok=True)
    file.with_name(f"{file.name}.wal").unlink(missing_ok=True)
