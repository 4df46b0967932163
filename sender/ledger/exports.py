"""Makes the ledger agree with an export's file, whenever the export ends.

An export writes a hidden draft, and records its customers as `deferred`, which leaves them due. Once the draft is
whole it is linked to the file's name. So a draft with two names has been handed over, and only then do its rows count.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnElement, Connection, case, delete, exists, func, select, update

from sender.core import clock
from sender.core.statuses import DEFERRED, FAILED, HELD_OUT, SENT
from sender.ledger.tables import HAS_PERHAPS_ARRIVED, deliveries, offers, picks, pushes

WITHOUT_PICKS = "Exported without picks."  # as the reply, it tells such a mail from a turn in the holdout
_IS_EXPORT = pushes.c.export_file.is_not(None)
BY_RELAY = deliveries.c.push_id.not_in(select(pushes.c.push_id).where(_IS_EXPORT))


def relayed_by_day(connection: Connection, *which: ColumnElement[bool]) -> Counter[date]:
    """Counts the mails that went to the relay. To tell an export's from them takes each row, and not just an index."""
    mails = select(deliveries.c.push_day, func.count()).where(*which, HAS_PERHAPS_ARRIVED)
    if connection.scalar(select(exists().where(_IS_EXPORT))):
        mails = mails.where(BY_RELAY)
    return Counter(dict(connection.execute(mails.group_by(deliveries.c.push_day)).all()))


def draft_of(file: Path, push_id: int) -> Path:
    return file.with_name(f".pickpost-{push_id}.draft")


def settle_export(connection: Connection, push_id: int, file: Path) -> bool:
    """Commits, and tells whether the file was handed over. Safe to repeat."""
    draft, is_handed_over = draft_of(file, push_id), False
    with suppress(OSError):
        is_handed_over = draft.stat().st_nlink > 1
    staged = deliveries.c.status == DEFERRED, deliveries.c.push_id == push_id
    if is_handed_over:
        has_picks = exists().where(picks.c.delivery_id == deliveries.c.delivery_id)
        is_mail = has_picks | (deliveries.c.reply == WITHOUT_PICKS)
        status = case((is_mail, SENT), (deliveries.c.reply.is_not(None), FAILED), else_=HELD_OUT)
        connection.execute(update(deliveries).where(*staged).values(status=status))
    else:
        staged_ids = select(deliveries.c.delivery_id).where(*staged)
        for table in (picks, offers):
            connection.execute(delete(table).where(table.c.delivery_id.in_(staged_ids)))
        connection.execute(delete(deliveries).where(*staged))
    connection.commit()
    with suppress(OSError):
        draft.unlink()
    return is_handed_over


def settle_killed_exports(connection: Connection) -> None:
    """For whoever has just taken the lock."""
    killed: Sequence[Any] = connection.execute(select(pushes).where(_IS_EXPORT, pushes.c.finished_at.is_(None))).all()
    for push in killed:
        is_done = settle_export(connection, push.push_id, Path(push.export_file))
        ending = {"finished_at": clock.stamp(), "fault": None if is_done else "The export was broken off."}
        connection.execute(update(pushes).where(pushes.c.push_id == push.push_id).values(ending))
    connection.commit()
