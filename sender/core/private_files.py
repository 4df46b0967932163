"""Keeps files that hold customers' addresses from the machine's other users."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

OWNER_ONLY = 0o077


def close_to_others(file: Path) -> None:
    """A file that is open to its group alone was made so on purpose, and stays as it is."""
    with suppress(OSError):  # it is not there yet, or not ours to change
        mode = stat.S_IMODE(file.stat().st_mode)
        if mode & stat.S_IRWXO:
            file.chmod(mode & ~OWNER_ONLY)


@contextmanager
def kept_private(file: Path) -> Iterator[None]:
    """Closes the file, and each that this process makes meanwhile."""
    close_to_others(file)
    earlier = os.umask(OWNER_ONLY)
    try:
        yield
    finally:
        os.umask(earlier)
