"""The right to write deliveries, which one process holds at a time."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, event, func, select, update

from sender.core.errors import PickpostError
from sender.core.statuses import SENDING, UNKNOWN
from sender.ledger.connect import describe, open_ledger
from sender.ledger.exports import settle_killed_exports
from sender.ledger.tables import deliveries

# Long enough for a server to notice that a killed push has gone, and for `sender check` to have its look.
PATIENCE_SECONDS = 1
# The server must not drop the lock while the marts are copied, nor keep it for long after our machine has died.
IDLE_SECONDS = 3600


class LedgerBusyError(PickpostError):
    def __init__(self, url: URL) -> None:
        super().__init__(f"Another push holds the ledger at {describe(url)}; let it finish.")


class LedgerLostError(PickpostError):
    def __init__(self, url: URL) -> None:
        super().__init__(f"The ledger at {describe(url)} or its lock went away; bring it back and push again.")


class LockedLedger:
    """The one connection on which deliveries may be written."""

    def __init__(self, connection: Connection, files: list[Path]) -> None:
        self.connection = connection
        self._files = {path: _identity(path) for path in files}

    def commit(self) -> None:
        # SQLite goes on writing to a file that has been deleted or replaced, where nobody will read it.
        if any(_identity(path) != identity for path, identity in self._files.items()):
            raise LedgerLostError(self.connection.engine.url)
        self.connection.commit()


@contextmanager
def lock_ledger(url: URL) -> Iterator[LockedLedger]:
    """Takes the lock, and settles what a killed push has left: an export, or mails in flight, as `unknown`."""
    with open_ledger(url) as engine, engine.connect() as connection, _locked(connection) as files:

        @event.listens_for(engine, "checkout")
        def refuse_to_reconnect(*_: Any) -> None:
            # MySQL's lock dies with its connection, so another connection would write without it.
            raise LedgerLostError(url)

        ledger = LockedLedger(connection, files)
        connection.execute(
            update(deliveries)
            .where(deliveries.c.status == SENDING)
            .values(status=UNKNOWN, reply="The push ended before it could record the relay's reply.")
        )
        ledger.commit()
        settle_killed_exports(connection)
        yield ledger


def is_locked(connection: Connection) -> bool:
    if connection.engine.name != "sqlite":
        return not connection.scalar(select(func.is_free_lock(_lock_name(connection.engine.url))))
    try:
        with _locked(connection):
            return False
    except LedgerBusyError:
        return True


@contextmanager
def _locked(connection: Connection) -> Iterator[list[Path]]:
    """Yields the files on which the lock depends."""
    url = connection.engine.url
    if connection.engine.name != "sqlite":
        connection.exec_driver_sql(f"set session wait_timeout = {IDLE_SECONDS}")
        if not connection.scalar(select(func.get_lock(_lock_name(url), PATIENCE_SECONDS))):
            raise LedgerBusyError(url)
        yield []
        return
    ledger_file = Path(url.database or "").resolve()
    lock = FileLock(f"{ledger_file}.lock", timeout=PATIENCE_SECONDS)
    try:
        lock.acquire()
    except Timeout:
        raise LedgerBusyError(url) from None
    except OSError as error:
        raise PickpostError(f"Cannot take the lock {lock.lock_file}: {error.strerror}. Check its owner.") from None
    try:
        yield [ledger_file, Path(lock.lock_file)]
    finally:
        lock.release()


def _lock_name(url: URL) -> str:
    """Lock names are shared by the whole server, and at most 64 characters long."""
    return "pickpost:" + hashlib.sha256(str(url.database).lower().encode()).hexdigest()[:32]


def _identity(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except OSError:
        return None
