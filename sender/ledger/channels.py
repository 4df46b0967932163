"""Which ways of hearing about bounces and complaints have been seen to work."""

from datetime import datetime, timedelta

from sqlalchemy import Connection, select, update

from sender.core import clock
from sender.ledger.suppressions import insert_if_new
from sender.ledger.tables import channels

MAILBOX, IMPORT = "mailbox", "import"  # the others are the providers' names
LONGEST_SILENCE = timedelta(days=8)  # a weekly job reads the mailbox within it


def note_heard(connection: Connection, channel: str) -> None:
    """To the day, so that a provider that reports every delivery does not cause a write with each."""
    now, this_one = clock.stamp(), channels.c.channel == channel
    heard_at: datetime | None = connection.scalar(select(channels.c.heard_at).where(this_one))
    if heard_at is None:
        connection.execute(insert_if_new(channels), {"channel": channel, "heard_at": now})
    elif heard_at.date() != now.date():
        connection.execute(update(channels).where(this_one).values(heard_at=now))


def last_heard(connection: Connection) -> tuple[str, datetime] | None:
    row = connection.execute(select(channels).order_by(channels.c.heard_at.desc(), channels.c.channel)).first()
    return (row.channel, row.heard_at) if row else None
