"""Gives up on an address that keeps failing, though no reply has said that it is dead."""

from typing import Any

from sqlalchemy import Connection, Row, select, update

from sender.core.statuses import DEFERRED, FAILED, HELD_OUT, PROD, SENT
from sender.ledger.suppressions import record_response, suppress
from sender.ledger.tables import deliveries

STRIKES = 3
COUNTS, SPENT = "counts", "spent"  # spent once it has led to a suppression, so that a removal starts afresh


def add_strike(connection: Connection, delivery_id: int) -> bool:
    """Notes that a mail has failed for good, and not on policy. Tells whether its address is suppressed for that."""
    this_one = deliveries.c.delivery_id == delivery_id
    first_time = update(deliveries).where(this_one, deliveries.c.strike.is_(None)).values(strike=COUNTS)
    if not connection.execute(first_time).rowcount:
        return False
    address_hash = connection.scalar(select(deliveries.c.address_hash).where(this_one))
    theirs = deliveries.c.address_hash == address_hash, deliveries.c.environment == PROD
    mails = select(deliveries).where(*theirs, deliveries.c.status.not_in((DEFERRED, HELD_OUT)))
    run = []
    for mail in connection.execute(mails.order_by(deliveries.c.delivery_id.desc())).all():
        if mail.strike != COUNTS:
            break
        run.append(mail)
    if sum(_were_others_accepted(connection, mail) for mail in run) < STRIKES or not run[0].email:
        return False
    spent = deliveries.c.delivery_id.in_([mail.delivery_id for mail in run])
    connection.execute(update(deliveries).where(spent).values(strike=SPENT))
    connection.execute(update(deliveries).where(deliveries.c.delivery_id == run[0].delivery_id).values(status=FAILED))
    record_response(connection, run[0].delivery_id, "bounce")
    suppress(connection, run[0].email, "bounce")
    return True


def _were_others_accepted(connection: Connection, mail: Row[Any]) -> bool:
    of_that_day = deliveries.c.push_day == mail.push_day, deliveries.c.environment == PROD
    accepted = select(deliveries.c.delivery_id).where(*of_that_day, deliveries.c.status == SENT)
    accepted = accepted.where(deliveries.c.push_id == mail.push_id, deliveries.c.strike.is_(None))
    return connection.scalar(accepted.limit(1)) is not None
