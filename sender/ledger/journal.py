"""Writes one push and its deliveries to the locked ledger."""

import re
from collections.abc import Sequence
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    String,
    Update,
    bindparam,
    case,
    delete,
    func,
    insert,
    literal,
    select,
    union_all,
    update,
)

from sender.core import clock
from sender.core.checkpoint import Checkpoint
from sender.core.delivery import Delivery
from sender.core.statuses import FAILED
from sender.ledger.checkpoints import PUSH, add_checkpoint
from sender.ledger.lock import LockedLedger
from sender.ledger.strikes import add_strike
from sender.ledger.suppressions import record_response, suppress
from sender.ledger.tables import deliveries, forgotten, opt_outs, pauses, picks, pushes, suppressions

ADDRESS = re.compile(r"[^\s<(]+@[^\s>)]+")
LONGEST_ADDRESS = 320

# Built once, as they run for every few mails.
_INSERT_DELIVERY, _INSERT_PICK = insert(deliveries), insert(picks)
_BARRED = union_all(
    select(literal("address"), suppressions.c.address_hash).where(
        suppressions.c.address_hash.in_(bindparam("hashes", expanding=True))
    ),
    select(literal("customer"), forgotten.c.customer_id).where(
        forgotten.c.customer_id.in_(bindparam("customers", expanding=True))
    ),
    select(literal("customer"), opt_outs.c.customer_id).where(
        opt_outs.c.customer_id.in_(bindparam("customers", expanding=True))
    ),
    select(literal("address"), pauses.c.address_hash).where(
        pauses.c.address_hash.in_(bindparam("hashes", expanding=True)), pauses.c.paused_until > bindparam("now")
    ),
    select(literal("customer"), pauses.c.customer_id).where(
        pauses.c.customer_id.in_(bindparam("customers", expanding=True)), pauses.c.paused_until > bindparam("now")
    ),
)


@cache
def _amend(count: int) -> Update:
    """One statement for so many deliveries, as each costs a trip to the server."""
    ids = [bindparam(f"id_{number}", type_=BigInteger) for number in range(count)]

    def each_ones(name: str) -> ColumnElement[str]:
        whens = ((each, bindparam(f"new_{name}_{number}", type_=String)) for number, each in enumerate(ids))
        return case(*whens, value=deliveries.c.delivery_id)

    return (
        update(deliveries)
        # A provider's bounce can come before the relay's reply is written down.
        .where(deliveries.c.delivery_id.in_(ids), deliveries.c.status != FAILED)
        .values(
            status=each_ones("status"),
            # A reply may quote the address, and the customer may have been forgotten while the mail was in flight.
            reply=case((deliveries.c.email.is_not(None), each_ones("reply"))),
        )
    )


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
            values: dict[str, Any] = {}
            for number, (delivery_id, (status, reply)) in enumerate(self._amendments.items()):
                values |= {f"id_{number}": delivery_id, f"new_status_{number}": status, f"new_reply_{number}": reply}
            self._execute(_amend(len(self._amendments)), values)
        for delivery, is_dead in self._bounces:
            assert delivery.customer.email and delivery.delivery_id
            if is_dead:
                suppress(self._ledger.connection, delivery.customer.email, "bounce")
                record_response(self._ledger.connection, delivery.delivery_id, "bounce")
            else:
                add_strike(self._ledger.connection, delivery.delivery_id)
        self._amendments, self._bounces = {}, []

    def _without_suppressed(self, new: Sequence[Delivery]) -> list[Delivery]:
        keys = {
            "hashes": [delivery.customer.address_hash for delivery in new],
            "customers": [delivery.customer.customer_id for delivery in new],
            "now": clock.stamp(),
        }
        barred = {tuple(row) for row in self._execute(_BARRED, keys)}
        return [
            delivery
            for delivery in new
            if ("address", delivery.customer.address_hash) not in barred
            and ("customer", delivery.customer.customer_id) not in barred
        ]

    def _insert(self, day: date, new: list[Delivery]) -> None:
        # A retry gets a new row, since quotas count from a delivery id onward and a build may have passed the old one.
        if retried := [delivery.delivery_id for delivery in new if delivery.delivery_id]:
            self._execute(delete(picks).where(picks.c.delivery_id.in_(retried)))
            self._execute(delete(deliveries).where(deliveries.c.delivery_id.in_(retried)))
        shared = {"push_id": self.push_id, "environment": self._environment, "push_day": day, "sent_at": clock.stamp()}
        unnumbered = list(new)
        if not self._last_id:
            # The ledger numbers the first. Nobody else writes deliveries, so the rest are counted on from there.
            first = unnumbered.pop(0)
            self._last_id = first.delivery_id = self._execute(_INSERT_DELIVERY, shared | _delivery_row(first)).lastrowid
        rows = []
        for delivery in unnumbered:
            self._last_id = delivery.delivery_id = self._last_id + 1
            rows.append(shared | _delivery_row(delivery) | {"delivery_id": delivery.delivery_id})
        if rows:
            self._execute(_INSERT_DELIVERY, rows)
        if pick_rows := [row for delivery in new for row in _pick_rows(delivery)]:
            self._execute(_INSERT_PICK, pick_rows)


def _delivery_row(delivery: Delivery) -> dict[str, Any]:
    customer = delivery.customer
    return {
        "message_key": delivery.message_key,
        "customer_id": customer.customer_id,
        "email": customer.email and customer.email[:LONGEST_ADDRESS],
        "address_hash": customer.address_hash,
        "segment": customer.segment,
        "status": delivery.status,
        "reply": delivery.reply,
        "language": customer.language or None,
        "mail_kind": customer.kind.name,
        "experiment": customer.variant.experiment,
        "variant": customer.variant.name,
    }


def _pick_rows(delivery: Delivery) -> list[dict[str, Any]]:
    return [
        {
            "delivery_id": delivery.delivery_id,
            "position": position,
            "item_id": pick.item.item_id,
            "reason_kind": pick.reason_kind,
            "reason": pick.reason,
            "url": pick.item.url,
        }
        for position, pick in enumerate(delivery.picks, start=1)
    ]
