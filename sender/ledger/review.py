"""Shows an operator what was sent, and releases deliveries that did not certainly arrive."""

from collections.abc import Sequence
from contextlib import closing
from datetime import date
from typing import Any, TextIO

from sqlalchemy import URL, ColumnElement, Select, func, select, update

from sender.core.databases import stream
from sender.core.delivery import ORDINARY_KIND
from sender.core.errors import PickpostError
from sender.core.spreadsheet import write_csv
from sender.core.statuses import DEFERRED, FAILED, PROD, SENDING, UNKNOWN
from sender.ledger.connect import open_ledger
from sender.ledger.lock import lock_ledger
from sender.ledger.tables import deliveries, picks

RELEASABLE = (UNKNOWN, FAILED)
# What a killed push had in flight stays `sending` until the lock is next taken.
UNSETTLED = (*RELEASABLE, SENDING)


def write_log(url: URL, file: TextIO, environment: str, customer_ids: Sequence[str] | None, since: date | None) -> None:
    """A row per pick, and one for a delivery that has none."""
    query = (
        select(deliveries.c.customer_id, deliveries.c.email, picks.c.position, picks.c.item_id, picks.c.reason)
        .add_columns(deliveries.c.status, deliveries.c.sent_at)
        .add_columns(func.coalesce(deliveries.c.mail_kind, ORDINARY_KIND).label("kind"), deliveries.c.variant)
        .select_from(deliveries.outerjoin(picks, picks.c.delivery_id == deliveries.c.delivery_id))
        .where(deliveries.c.environment == environment, *_since(since))
        .order_by(deliveries.c.delivery_id, picks.c.position)
    )
    if customer_ids is not None:
        query = query.where(deliveries.c.customer_id.in_(customer_ids))
    _write_rows(url, file, query)


def write_replies(url: URL, file: TextIO, statuses: Sequence[str], since: date | None) -> None:
    columns = ("delivery_id", "push_day", "customer_id", "email", "status", "reply")
    query = (
        select(*(deliveries.c[name] for name in columns))
        .where(deliveries.c.environment == PROD, deliveries.c.status.in_(statuses), *_since(since))
        .order_by(deliveries.c.delivery_id)
    )
    _write_rows(url, file, query)


def _write_rows(url: URL, file: TextIO, query: Select[Any]) -> None:
    # If the reader of a pipe leaves early, the rows must be closed before their connection is.
    with open_ledger(url) as engine, engine.connect() as connection, closing(stream(connection, query)) as rows:
        write_csv(file, query.selected_columns.keys(), rows)


def release_by_id(url: URL, delivery_ids: Sequence[int]) -> int:
    """Makes these deliveries `deferred`, so that their customers are due again. All or none."""
    chosen = (deliveries.c.delivery_id.in_(delivery_ids), deliveries.c.status.in_(RELEASABLE))
    with lock_ledger(url) as ledger:
        if others := set(delivery_ids) - set(
            ledger.connection.scalars(select(deliveries.c.delivery_id).where(*chosen))
        ):
            raise PickpostError(
                f"Delivery {min(others)} is not unknown or failed, so nothing was released; see `sender ledger list`."
            )
        released = ledger.connection.execute(update(deliveries).where(*chosen).values(status=DEFERRED)).rowcount
        ledger.commit()
    return released


def release_by_status(url: URL, status: str, since: date | None) -> int:
    chosen = (deliveries.c.environment == PROD, deliveries.c.status == status, *_since(since))
    with lock_ledger(url) as ledger:
        released = ledger.connection.execute(update(deliveries).where(*chosen).values(status=DEFERRED)).rowcount
        ledger.commit()
    return released


def _since(day: date | None) -> list[ColumnElement[bool]]:
    return [deliveries.c.push_day >= day] if day else []
