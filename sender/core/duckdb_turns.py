"""DuckDB lets a file have one writer or several readers, and waits for neither. So a build and a push take turns."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

IS_HELD, POLL_SECONDS = "Could not set lock", 0.2
Opened = TypeVar("Opened")


def turn_at(file: Path) -> FileLock:
    """A build holds this to its end, and the sender only while it opens the file. It dies with its process."""
    return FileLock(f"{file.resolve()}.lock", mode=file.stat().st_mode & 0o660 if file.exists() else 0o600)


def once_free(open_file: Callable[[], Opened], seconds: float) -> Opened:
    deadline = time.monotonic() + seconds
    while True:
        try:
            return open_file()
        except Exception as error:
            if IS_HELD not in str(error) or time.monotonic() > deadline:
                raise
        time.sleep(POLL_SECONDS)
