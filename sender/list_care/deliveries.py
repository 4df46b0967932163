"""Finds the delivery that a link or a report is about."""

from typing import Any

from sqlalchemy import Connection, Row, func, select, update

from sender.ledger.tables import deliveries, responses

Delivery = Row[Any]


def find_delivery(connection: Connection, message_key: str) -> Delivery | None:
    return connection.execute(select(deliveries).where(deliveries.c.message_key == message_key)).first()


def lock_delivery(connection: Connection, delivery: Delivery) -> Delivery:
    """The delivery as it is now. Whoever else wants to change it waits until this transaction ends."""
    this_one = deliveries.c.delivery_id == delivery.delivery_id
    # An update that changes nothing, because SQLite has no `select ... for update`.
    connection.execute(update(deliveries).where(this_one).values(status=deliveries.c.status))
    return connection.execute(select(deliveries).where(this_one)).one()


def count_responses(connection: Connection, delivery: Delivery, kind: str, position: int | None = None) -> int:
    matching = select(func.count()).where(
        responses.c.delivery_id == delivery.delivery_id, responses.c.kind == kind, responses.c.position == position
    )
    return connection.execute(matching).scalar_one()
