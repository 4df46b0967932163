"""What a reader can do on their own page: leave, pause, or take either back."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, delete, exists, insert, select, update

from sender.core import clock
from sender.core.links import Unsubscribe
from sender.ledger.pauses import end_pause, pause, paused_until
from sender.ledger.suppressions import note_repetition, record_response, suppress_reader
from sender.ledger.tables import deliveries, forgotten, opt_outs, responses, suppressions, undoable
from sender.list_care.deliveries import Delivery, count_responses

HAVE_LEFT = ("unsubscribe", "complaint", "forgotten")
UNDO_DAYS = 7  # later it is no slip, and the mail may have been passed on
MOST_UNDOS_PER_MAIL = 5  # so that replaying a link cannot fill the ledger


class Standing(NamedTuple):
    has_left: bool
    paused_until: datetime | None
    can_undo: bool
    is_suppressed: bool


class Subscription:
    """Of the reader whom a link names. A restore may have lost its delivery, and an erased reader has no address."""

    def __init__(self, connection: Connection, link: Unsubscribe, delivery: Delivery | None) -> None:
        self._connection = connection
        self._link = link
        self._delivery = delivery
        reader = delivery or link.reader
        assert reader
        self.email: str | None = reader.email
        self._customer_id: str = reader.customer_id
        self._hash: str = reader.address_hash

    def standing(self) -> Standing:
        has_opted_out = select(opt_outs.c.cause).where(opt_outs.c.customer_id == self._customer_id)
        cause = self._connection.scalar(select(suppressions.c.cause).where(suppressions.c.address_hash == self._hash))
        is_forgotten = select(forgotten.c.customer_id).where(forgotten.c.customer_id == self._customer_id)
        if cause in HAVE_LEFT or self._connection.scalar(has_opted_out) or self._connection.scalar(is_forgotten):
            return Standing(True, None, can_undo=self._slip() is not None, is_suppressed=True)
        until = paused_until(self._connection, self._customer_id, self._hash)
        return Standing(
            False, until, can_undo=bool(until) and self._link.is_signed and not cause, is_suppressed=bool(cause)
        )

    def leave(self) -> None:
        if self._slip():  # they have just done so
            return note_repetition(self._connection, [self._hash])
        if not self._delivery:
            assert self._link.reader
            suppress_reader(self._connection, self._link.reader, "unsubscribe")
            return
        is_sole_cause = suppress_reader(self._connection, self._delivery, "unsubscribe")
        if not count_responses(self._connection, self._delivery, "unsubscribe"):
            record_response(self._connection, self._delivery.delivery_id, "unsubscribe")
        if is_sole_cause and count_responses(self._connection, self._delivery, "undone") < MOST_UNDOS_PER_MAIL:
            row = {"address_hash": self._hash, "delivery_id": self._delivery.delivery_id}
            self._connection.execute(insert(undoable), row)

    def pause(self) -> None:
        if not self.standing().has_left:
            pause(self._connection, self._customer_id, self._hash)

    def undo(self) -> None:
        if not self.standing().can_undo:
            return
        run = self._connection.execute
        if slip := self._slip():
            # First, as a complaint that arrives at this moment takes the same row away.
            if not run(delete(undoable).where(undoable.c.address_hash == self._hash)).rowcount:
                return
            run(delete(suppressions).where(suppressions.c.address_hash == self._hash))
            run(delete(opt_outs).where(opt_outs.c.address_hash == self._hash))
            theirs = (responses.c.delivery_id == slip) & (responses.c.kind == "unsubscribe")
            run(update(responses).where(theirs).values(kind="undone"))
        else:
            end_pause(self._connection, self._customer_id, self._hash)

    def _slip(self) -> int | None:
        """The delivery through which this reader has lately left, if nothing else keeps mail from the address."""
        # Without the signature, whoever has seen a Message-ID could bring back a reader who has left.
        if not self._link.is_signed:
            return None
        return self._connection.scalar(
            select(undoable.c.delivery_id)
            .join(deliveries, deliveries.c.delivery_id == undoable.c.delivery_id)
            .join(suppressions, suppressions.c.address_hash == undoable.c.address_hash)
            .where(undoable.c.address_hash == self._hash, deliveries.c.customer_id == self._customer_id)
            .where(~exists().where(opt_outs.c.customer_id == self._customer_id, opt_outs.c.address_hash != self._hash))
            .where(suppressions.c.suppressed_at > clock.stamp() - timedelta(days=UNDO_DAYS))
        )
