"""A reader's wish for no mail for a while."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, Connection, select, update

from sender.core import clock
from sender.ledger.checkpoints import SUPPRESSION, add_checkpoint
from sender.ledger.suppressions import insert_if_new
from sender.ledger.tables import pauses

PAUSE = "pause"  # its cause in seen_suppressions
PAUSE_DAYS = 90


def pause(connection: Connection, customer_id: str, address_hash: str, until: datetime | None = None) -> None:
    now = clock.stamp()
    this_one = (pauses.c.customer_id == customer_id) & (pauses.c.address_hash == address_hash)
    last_paused_at = connection.scalar(select(pauses.c.paused_at).where(this_one))
    period = {"paused_at": now, "paused_until": until or now + timedelta(days=PAUSE_DAYS)}
    connection.execute(insert_if_new(pauses), {"customer_id": customer_id, "address_hash": address_hash} | period)
    connection.execute(update(pauses).where(this_one).values(period))
    if not last_paused_at or last_paused_at.date() != now.date():  # so that replaying a link cannot fill the ledger
        add_checkpoint(connection, SUPPRESSION)


def paused_until(connection: Connection, customer_id: str, address_hash: str) -> datetime | None:
    ends: Sequence[datetime] = connection.scalars(
        select(pauses.c.paused_until).where(_holds_for(customer_id, address_hash))
    ).all()
    return max(ends, default=None)


def end_pause(connection: Connection, customer_id: str, address_hash: str) -> None:
    connection.execute(update(pauses).where(_holds_for(customer_id, address_hash)).values(paused_until=clock.stamp()))


def _holds_for(customer_id: str, address_hash: str) -> ColumnElement[bool]:
    is_theirs = (pauses.c.customer_id == customer_id) | (pauses.c.address_hash == address_hash)
    return is_theirs & (pauses.c.paused_until > clock.stamp())
