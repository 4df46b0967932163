"""Readers who have unsubscribed: those who have signed up again, and those of whom the shop has not been told."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, exists, func, select, update

from sender.core import clock
from sender.ledger.suppressions import FOLLOW_THE_CUSTOMER
from sender.ledger.tables import later_causes, opt_outs, suppressions, undoable

LEFT_AT = func.coalesce(suppressions.c.repeated_at, suppressions.c.suppressed_at)


class Return(NamedTuple):
    """A row of push_returns."""

    address_hash: str
    customer_id: str
    left_at: datetime


def still_returned(connection: Connection, rows: Iterable[Mapping[str, Any]]) -> list[Return]:
    """Those of the build's that are still in the ledger, and against which it has gained nothing since."""
    returns = (Return(**row) for row in rows)
    return [each for each in returns if connection.scalar(select(exists().where(_is_as_it_was(each))))]


def lift(connection: Connection, returns: Sequence[Return]) -> None:
    for each in returns:
        if each.customer_id:
            theirs = opt_outs.c.address_hash == each.address_hash, opt_outs.c.customer_id == each.customer_id
            connection.execute(delete(opt_outs).where(*theirs, exists().where(_is_as_it_was(each))))
    for each in returns:
        if not each.customer_id and connection.execute(delete(suppressions).where(_is_as_it_was(each))).rowcount:
            connection.execute(delete(undoable).where(undoable.c.address_hash == each.address_hash))


def untold(connection: Connection) -> list[Any]:
    """(address_hash, left_at, customer_id or None) of unsubscribes and complaints. An address's rows stand together."""
    later = select(later_causes.c.address_hash).where(later_causes.c.cause.in_(FOLLOW_THE_CUSTOMER))
    is_a_wish = suppressions.c.cause.in_(FOLLOW_THE_CUSTOMER) | suppressions.c.address_hash.in_(later)
    query = select(suppressions.c.address_hash, LEFT_AT.label("left_at"), opt_outs.c.customer_id)
    query = query.outerjoin(opt_outs, opt_outs.c.address_hash == suppressions.c.address_hash)
    query = query.where(suppressions.c.told_at.is_(None), is_a_wish)
    return list(connection.execute(query.order_by(suppressions.c.address_hash)))


def note_told(connection: Connection, address_hash: str, left_at: datetime) -> None:
    """Their own page can no longer take it back, as the shop now says no as well."""
    this_one = _is_as_it_was(Return(address_hash, "", left_at))
    connection.execute(update(suppressions).where(this_one).values(told_at=clock.stamp()))
    connection.execute(delete(undoable).where(undoable.c.address_hash == address_hash))


def _is_as_it_was(seen: Return) -> ColumnElement[bool]:
    return (suppressions.c.address_hash == seen.address_hash) & (seen.left_at >= LEFT_AT)
