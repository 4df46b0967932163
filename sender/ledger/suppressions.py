"""Writes down who must not be mailed, and what readers did with a mail."""

from collections.abc import Iterable

from sqlalchemy import Connection, Insert, Table, insert

from sender import clock
from sender.addresses import address_hash, address_key
from sender.ledger.tables import responses, suppressions


def insert_if_new(table: Table) -> Insert:
    """An insert that passes over a key that is there, even one that another process has just written."""
    return insert(table).prefix_with("or ignore", dialect="sqlite").prefix_with("ignore", dialect="mysql")


def suppress(connection: Connection, email: str, cause: str) -> bool:
    """Stops all mail to an address, and tells whether that is news.

    An existing row stays as it is, so the first cause is kept and a forgotten address is never written back.
    """
    return suppress_all(connection, [email], cause) > 0


def suppress_all(connection: Connection, emails: Iterable[str], cause: str) -> int:
    """`suppress` for many addresses in one statement. Returns how many of them are new."""
    shared = {"cause": cause, "suppressed_at": clock.stamp()}
    rows = [{"address_hash": address_hash(email), "email": address_key(email), **shared} for email in emails]
    return connection.execute(insert_if_new(suppressions), rows).rowcount if rows else 0


def record_response(connection: Connection, delivery_id: int, kind: str, position: int | None = None) -> None:
    row = {"delivery_id": delivery_id, "kind": kind, "position": position, "occurred_at": clock.stamp()}
    connection.execute(insert(responses), row)
