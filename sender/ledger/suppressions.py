"""Writes down who must not be mailed, and what readers did with a mail."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Insert, Row, Table, delete, insert, literal, select, update

from sender.core import clock
from sender.core.addresses import address_hash, address_key, spelling_hashes
from sender.core.links import Reader
from sender.ledger.checkpoints import SUPPRESSION, add_checkpoint
from sender.ledger.tables import later_causes, opt_outs, responses, spellings, suppressions, undoable

# These are the person's own wish. Any other cause is about the address alone.
FOLLOW_THE_CUSTOMER = ("unsubscribe", "complaint")
HASHES_PER_STATEMENT = 500


def insert_if_new(table: Table) -> Insert:
    """An insert that passes over a key that is there, even one that another process has just written."""
    return insert(table).prefix_with("or ignore", dialect="sqlite").prefix_with("ignore", dialect="mysql")


def suppress(connection: Connection, email: str, cause: str, customer_id: str | None = None) -> bool:
    """Stops all mail to an address, and to the customer who left by it. Tells whether the address is news.

    An existing row stays as it is, so an erased address is never written back.
    """
    if customer_id is not None and cause in FOLLOW_THE_CUSTOMER:
        opt_out(connection, customer_id, address_hash(email), cause)
    return suppress_all(connection, [email], cause) > 0


def suppress_reader(connection: Connection, delivery: Row[Any] | Reader, cause: str) -> bool:
    """`suppress` for the reader of a mail, whose address may have been erased from it."""
    if delivery.email:
        return suppress(connection, delivery.email, cause, delivery.customer_id)
    if cause in FOLLOW_THE_CUSTOMER:
        opt_out(connection, delivery.customer_id, delivery.address_hash, cause)
    return suppress_hashes(connection, [delivery.address_hash], cause) > 0


def opt_out(connection: Connection, customer_id: str, left_at_hash: str, cause: str) -> None:
    row = {"customer_id": customer_id, "address_hash": left_at_hash, "cause": cause, "opted_out_at": clock.stamp()}
    if connection.execute(insert_if_new(opt_outs), row).rowcount:
        _add_later_cause(connection, [left_at_hash], cause)
        add_checkpoint(connection, SUPPRESSION)


def suppress_all(connection: Connection, emails: Collection[str], cause: str) -> int:
    """`suppress` for many addresses in one statement. Returns how many of them are new."""
    nameless = {email for email in emails if _is_forgotten_by_spelling(connection, email)}
    suppress_hashes(connection, map(address_hash, nameless), "forgotten")
    record_spellings(connection, emails)
    rows = [{"address_hash": address_hash(email), "email": address_key(email)} for email in emails]
    return _insert(connection, rows, cause)


def suppress_hashes(connection: Connection, hashes: Iterable[str], cause: str) -> int:
    """For addresses of which only the hash is left."""
    return _insert(connection, [{"address_hash": each} for each in hashes], cause)


def note_repetition(connection: Connection, hashes: Sequence[str]) -> None:
    """From now on only a later sign-up brings these readers back, and the shop is told once more."""
    held = suppressions.c.address_hash.in_(hashes)
    connection.execute(update(suppressions).where(held).values(repeated_at=clock.stamp(), told_at=None))


def record_spellings(connection: Connection, emails: Iterable[str]) -> None:
    rows = [
        {"spelling_hash": spelling, "address_hash": address_hash(email)}
        for email in emails
        for spelling in spelling_hashes(email)
    ]
    if rows:
        connection.execute(insert_if_new(spellings), rows)


def record_response(
    connection: Connection, delivery_id: int, kind: str, position: int | None = None, at: datetime | None = None
) -> None:
    row = {"delivery_id": delivery_id, "kind": kind, "position": position, "occurred_at": at or clock.stamp()}
    connection.execute(insert(responses), row)


def _insert(connection: Connection, rows: list[dict[str, str]], cause: str) -> int:
    shared = {"cause": cause, "suppressed_at": clock.stamp()}
    hashes = [row["address_hash"] for row in rows]
    batches = [hashes[start : start + HASHES_PER_STATEMENT] for start in range(0, len(rows), HASHES_PER_STATEMENT)]
    for batch in batches:
        note_repetition(connection, batch)
    new = connection.execute(insert_if_new(suppressions), [row | shared for row in rows]).rowcount if rows else 0
    later = 0
    for batch in batches:
        connection.execute(delete(undoable).where(undoable.c.address_hash.in_(batch)))
        later += _add_later_cause(connection, batch, cause) if new < len(rows) else 0
    if new or later:
        add_checkpoint(connection, SUPPRESSION)
    return new


def _add_later_cause(connection: Connection, hashes: Sequence[str], cause: str) -> int:
    held = select(suppressions.c.address_hash, literal(cause), literal(clock.stamp()))
    held = held.where(suppressions.c.address_hash.in_(hashes), suppressions.c.cause.not_in((cause, "forgotten")))
    return connection.execute(insert_if_new(later_causes).from_select(later_causes.c.keys(), held)).rowcount


def _is_forgotten_by_spelling(connection: Connection, email: str) -> bool:
    others = spelling_hashes(email)
    query = select(suppressions.c.cause).where(suppressions.c.address_hash.in_(others))
    return bool(others) and "forgotten" in connection.scalars(query).all()
