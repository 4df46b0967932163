"""Looks after the DuckDB file, which holds customers' names and addresses."""

import os
import shutil
import stat
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

OWNER_ONLY = 0o077


def make_private(file: Path) -> int:
    """Closes the file, and each that this process makes from now on, to other users. Returns the earlier umask."""
    with suppress(FileNotFoundError, PermissionError):
        mode = stat.S_IMODE(file.stat().st_mode)
        if mode & stat.S_IRWXO:  # a file that is open to its group alone was made so on purpose
            file.chmod(mode & ~OWNER_ONLY)
    return os.umask(OWNER_ONLY)


@contextmanager
def kept_private(file: Path) -> Iterator[None]:
    earlier = make_private(file)
    try:
        yield
    finally:
        os.umask(earlier)


def scrub(file: Path, schema: str, forgotten_ids: Collection[str]) -> None:
    """Writes the file anew without these customers' names: DuckDB leaves what it drops in the file's spare blocks."""
    import duckdb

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
