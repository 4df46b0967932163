"""Finds a ledger that opens, and would still have a push mail the wrong people or nobody."""

import shutil
from collections.abc import Iterable
from datetime import timedelta
from pathlib import Path

from sqlalchemy import ColumnElement, Connection, func, insert, select

from sender.core import clock
from sender.core.checkpoint import Checkpoint
from sender.core.databases import stream
from sender.core.errors import PickpostError
from sender.core.statuses import PROD
from sender.ledger.tables import checkpoints, deliveries, pushes

# The largest text that MySQL's column takes, and enough of them for a few hundred deliveries.
PROBE_TEXT, PROBE_ROWS = "x" * 65_000, 4


def require_sound(connection: Connection, marks: Iterable[Checkpoint]) -> None:
    if fault := unsoundness(connection, marks):
        raise PickpostError(fault)
    _require_room(connection)


def unsoundness(connection: Connection, marks: Iterable[Checkpoint]) -> str | None:
    if lost := lost_marks(connection, marks):
        return (
            f"The ledger lacks what it held on {max(mark.made_at for mark in lost):%Y-%m-%d %H:%M} UTC, so people "
            "could be mailed twice or after leaving. If it was restored or begun anew, say so with "
            "`sender ledger restored`; otherwise bring back the right one (docs/operations.md)."
        )
    if day := connection.scalar(select(func.max(deliveries.c.push_day)).where(is_in_the_future())):
        return (
            f"The ledger has deliveries dated in the future, up to {day}, which would hold back their customers' mail "
            "until then. Check this machine's clock; if it is right now, run `sender ledger redate`."
        )
    return None


def lost_marks(connection: Connection, marks: Iterable[Checkpoint]) -> list[Checkpoint]:
    lost = {mark.token: mark for mark in marks}
    for (token,) in stream(connection, select(checkpoints.c.token)):
        lost.pop(token, None)
    return list(lost.values())


def is_in_the_future() -> ColumnElement[bool]:
    """Wherever the shop is, its day is at most one ahead of UTC's."""
    return deliveries.c.push_day > clock.stamp().date() + timedelta(days=1)


def _require_room(connection: Connection) -> None:
    """Writes for real and takes it back: a full disk still answers every read."""
    is_sqlite = connection.engine.name == "sqlite"
    if is_sqlite:
        # While another program has the ledger open, its write-ahead log keeps some room that the disk has not.
        file = Path(connection.engine.url.database or "")
        if shutil.disk_usage(file.resolve().parent).free < len(PROBE_TEXT) * PROBE_ROWS:
            raise PickpostError(f"The ledger at {file} has no room on its disk; make some.")
        connection.exec_driver_sql("pragma cache_size = 1")  # or the rows would stay in memory
    probe = {"environment": PROD, "started_at": clock.stamp(), "fault": PROBE_TEXT}
    connection.execute(insert(pushes), [probe] * PROBE_ROWS)
    connection.rollback()
    if is_sqlite:
        connection.exec_driver_sql("pragma cache_size = -2000")
