"""Writes one push and its deliveries to the locked ledger."""

import re
from collections.abc import Sequence, Sized
from datetime import date
from pathlib import Path
from typing import Any

from sqlalchemy import CursorResult, delete, func, insert, select, update

from sender.core import clock
from sender.core.checkpoint import Checkpoint
from sender.core.delivery import Delivery
from sender.core.statuses import FAILED
from sender.ledger.checkpoints import PUSH, add_checkpoint
from sender.ledger.lock import LockedLedger
from sender.ledger.returns import Return, lift
from sender.ledger.strikes import add_strike
from sender.ledger.suppressions import record_response, suppress
from sender.ledger.tables import deliveries, offers, picks, pushes

ADDRESS = re.compile(r"[^\s<(]+@[^\s>)]+")
LONGEST_ADDRESS = 320
Row = tuple[Any, ...]

# These four run for every few mails. They are plain SQL, as SQLAlchemy would take longer over them than the server.
INSERT_DELIVERY = """
    insert into deliveries (
        delivery_id, push_id, environment, push_day, sent_at, message_key, customer_id, email, address_hash, segment,
        status, reply, language, mail_kind, experiment, variant, is_tracked, is_timely
    ) values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
"""
INSERT_PICK = "insert into picks (delivery_id, position, item_id, reason_kind, reason, url) values (?, ?, ?, ?, ?, ?)"
# A provider's bounce can come before the relay's reply is written down. A reply may quote the address, and the
# customer may have been forgotten while the mail was in flight.
AMEND = """
    update deliveries
    set
        status = case delivery_id {cases} end,
        reply = case when email is not null then case delivery_id {cases} end end
    where delivery_id in ({each}) and status <> ?
"""
BARRED = """
    select address_hash, null from suppressions where address_hash in ({hashes})
    union all select null, customer_id from forgotten where customer_id in ({ids})
    union all select null, customer_id from opt_outs where customer_id in ({ids})
    union all select address_hash, null from pauses where address_hash in ({hashes}) and paused_until > ?
    union all select null, customer_id from pauses where customer_id in ({ids}) and paused_until > ?
"""


class Journal:
    """Gathers changes, and writes them with the next `commit`: one flush to disk serves many connections."""

    def __init__(self, ledger: LockedLedger, environment: str, export_file: Path | None = None) -> None:
        self._ledger = ledger
        self._execute = ledger.connection.execute
        self._environment = environment
        self._amendments: dict[int | None, tuple[str, str | None]] = {}
        self._last_id = 0
        self._bounces: list[tuple[Delivery, bool]] = []
        row = {"environment": environment, "started_at": clock.stamp(), "export_file": export_file and str(export_file)}
        started = self._execute(insert(pushes).values(row))
        self.push_id: int = started.lastrowid
        ledger.commit()

    def amend(self, delivery: Delivery, status: str, reply: str | None) -> None:
        delivery.status, delivery.reply = status, reply
        self._amendments[delivery.delivery_id] = status, reply

    def bounce(self, delivery: Delivery, *, is_dead: bool) -> None:
        """A dead address is suppressed. Any other gets a strike."""
        self._bounces.append((delivery, is_dead))

    def commit(self, day: date, new: Sequence[Delivery] = ()) -> list[Delivery]:
        """Writes what has gathered, and the `new` deliveries. Returns those written: the rest are suppressed now."""
        if not (new or self._amendments or self._bounces):
            return []
        self._write_outcomes()
        admitted = self._without_suppressed(new) if new else []
        if admitted:
            self._insert(day, admitted)
        self._ledger.commit()
        return admitted

    def checkpoint(self) -> Checkpoint:
        made = add_checkpoint(self._ledger.connection, PUSH)
        self._ledger.commit()
        return made

    def lift(self, returns: Sequence[Return]) -> None:
        lift(self._ledger.connection, returns)
        self._ledger.commit()

    def note_language(self, language: str) -> None:
        self._update_push(language=language)

    def reset_brake(self) -> None:
        self._update_push(brake_reset_through=select(func.max(deliveries.c.delivery_id)).scalar_subquery())

    def finish(self, fault: str | None) -> None:
        # `sender forget` could not find an address in here.
        self._update_push(finished_at=clock.stamp(), fault=fault and ADDRESS.sub("...", fault))

    def finish_without_trying(self) -> None:
        """What went wrong with the push before this one is not mended, so `sender check` must go on seeing it."""
        earlier = select(pushes).where(pushes.c.environment == self._environment, pushes.c.push_id < self.push_id)
        last = self._execute(earlier.order_by(pushes.c.push_id.desc()).limit(1)).first()
        self.finish((last.fault if last.finished_at else "The push before it never finished.") if last else None)

    def _update_push(self, **values: Any) -> None:
        self._execute(update(pushes).where(pushes.c.push_id == self.push_id).values(values))
        self._ledger.commit()

    def _write_outcomes(self) -> None:
        if self._amendments:
            ids = list(self._amendments)
            statuses = [value for each, (status, _) in self._amendments.items() for value in (each, status)]
            replies = [value for each, (_, reply) in self._amendments.items() for value in (each, reply)]
            amend = AMEND.format(cases="when ? then ? " * len(ids), each=_marks(ids))
            self._run(amend, (*statuses, *replies, *ids, FAILED))
        for delivery, is_dead in self._bounces:
            assert delivery.customer.email and delivery.delivery_id
            if is_dead:
                suppress(self._ledger.connection, delivery.customer.email, "bounce")
                record_response(self._ledger.connection, delivery.delivery_id, "bounce")
            else:
                add_strike(self._ledger.connection, delivery.delivery_id)
        self._amendments, self._bounces = {}, []

    def _without_suppressed(self, new: Sequence[Delivery]) -> list[Delivery]:
        hashes, now = [each.customer.address_hash for each in new], _now()
        ids_of = {each: {each.customer.customer_id, *each.customer.other_ids} for each in new}
        ids = [one for theirs in ids_of.values() for one in theirs]
        query = BARRED.format(hashes=_marks(hashes), ids=_marks(ids))
        barred = self._run(query, (*hashes, *ids, *ids, *hashes, now, *ids, now)).all()
        addresses, customers = ({row[column] for row in barred} - {None} for column in (0, 1))
        return [each for each in new if each.customer.address_hash not in addresses and not ids_of[each] & customers]

    def _insert(self, day: date, new: list[Delivery]) -> None:
        # A retry gets a new row, since quotas count from a delivery id onward and a build may have passed the old one.
        if retried := [delivery.delivery_id for delivery in new if delivery.delivery_id]:
            for table in (picks, offers, deliveries):
                self._execute(delete(table).where(table.c.delivery_id.in_(retried)))
        shared = self.push_id, self._environment, day.isoformat(), _now()
        unnumbered = list(new)
        if not self._last_id:
            # The ledger numbers the first. Nobody else writes deliveries, so the rest are counted on from there.
            first = unnumbered.pop(0)
            self._last_id = first.delivery_id = self._run(INSERT_DELIVERY, (None, *shared, *_details(first))).lastrowid
        for delivery in unnumbered:
            self._last_id = delivery.delivery_id = self._last_id + 1
        if unnumbered:
            self._run(INSERT_DELIVERY, [(each.delivery_id, *shared, *_details(each)) for each in unnumbered])
        if pick_rows := [row for delivery in new for row in _pick_rows(delivery)]:
            self._run(INSERT_PICK, pick_rows)
        if offer_rows := list(filter(None, map(_offer_row, new))):
            self._execute(insert(offers), offer_rows)

    def _run(self, sql: str, values: Row | list[Row]) -> CursorResult[Any]:
        connection = self._ledger.connection
        return connection.exec_driver_sql(
            sql if connection.dialect.name == "sqlite" else sql.replace("?", "%s"), values
        )


def _marks(values: Sized) -> str:
    return ", ".join("?" * len(values))


def _now() -> str:
    """As SQLAlchemy writes a moment, since SQLite compares them as text."""
    return clock.stamp().isoformat(" ", "microseconds")


def _details(delivery: Delivery) -> Row:
    customer = delivery.customer
    return (
        delivery.message_key,
        customer.customer_id,
        customer.email and customer.email[:LONGEST_ADDRESS],
        customer.address_hash,
        customer.segment,
        delivery.status,
        delivery.reply,
        customer.language or None,
        customer.kind.name,
        customer.variant.experiment,
        customer.variant.name,
        int(customer.is_tracked),
        int(customer.kind.is_timely),
    )


def _offer_row(delivery: Delivery) -> dict[str, Any] | None:
    kind = delivery.customer.kind
    row = {name: getattr(kind, name) for name in ("occasion", "code", "expires_on", "link")}
    whose = {"delivery_id": delivery.delivery_id, "customer_id": delivery.customer.customer_id, "kind": kind.name}
    return row | whose if any(row.values()) else None


def _pick_rows(delivery: Delivery) -> list[Row]:
    return [
        (delivery.delivery_id, position, pick.item.item_id, pick.reason_kind, pick.reason, pick.item.url)
        for position, pick in enumerate(delivery.picks, start=1)
    ]
