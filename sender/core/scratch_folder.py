"""A temporary folder for customers' rows, which goes however the command ends."""

import fcntl
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

PREFIX = "pickpost-scratch-"
# Its input ends when the command does, even by a kill.
SWEEPER = "import shutil, sys; sys.stdin.read(); shutil.rmtree(sys.argv[1], ignore_errors=True)"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    for left_over in Path(gettempdir()).glob(f"{PREFIX}*"):  # by a power cut, or a kill that took the sweeper too
        with suppress(OSError):
            if any(left_over.iterdir()):  # an empty one may be about to get its lock
                with _locked(left_over):
                    shutil.rmtree(left_over)
    with TemporaryDirectory(prefix=PREFIX) as folder, _locked(Path(folder)):
        command = [sys.executable, "-I", "-S", "-c", SWEEPER, folder]
        with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True):
            yield Path(folder)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    handle = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(handle)
