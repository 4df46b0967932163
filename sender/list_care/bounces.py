"""Acts on the hard bounces and complaints that are about a mail of ours."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from sqlalchemy import Connection, Engine, update

from sender.core.addresses import address_hash
from sender.core.statuses import FAILED
from sender.ledger.suppressions import record_response, suppress
from sender.ledger.tables import deliveries
from sender.list_care.deliveries import Delivery, count_responses, find_delivery, lock_delivery
from sender.list_care.reports import Complaint, HardBounce, read_reports

Outcome = Literal["bounce", "complaint", "seen before", "ignored"]


def process_mails(ledger: Engine, mails: Iterable[bytes]) -> Counter[Outcome]:
    """Counts the mails by what came of them. Each is committed on its own, so a run that breaks off loses nothing."""
    return Counter(_process_mail(ledger, raw) for raw in mails)


def _process_mail(ledger: Engine, raw: bytes) -> Outcome:
    for report in read_reports(raw):
        with ledger.begin() as connection:
            delivery = find_delivery(connection, report.message_key)
            if delivery and _is_about(report, delivery):
                return _record(connection, report, lock_delivery(connection, delivery))
    return "ignored"


def _is_about(report: HardBounce | Complaint, delivery: Delivery) -> bool:
    """A bounce must name the address that was mailed. A complaint need not, since providers blank it."""
    if delivery.environment != "prod":
        return False
    return isinstance(report, Complaint) or delivery.address_hash in map(address_hash, report.recipients)


def _record(connection: Connection, report: HardBounce | Complaint, delivery: Delivery) -> Outcome:
    kind: Outcome = "bounce" if isinstance(report, HardBounce) else "complaint"
    # Acting only once is what keeps a second run from undoing `sender suppress remove`.
    if count_responses(connection, delivery, kind):
        return "seen before"
    record_response(connection, delivery.delivery_id, kind)
    is_forgotten = delivery.email is None
    if not is_forgotten:
        suppress(connection, delivery.email, kind, delivery.customer_id)
    if isinstance(report, HardBounce):
        failure = {"status": FAILED, "reply": None if is_forgotten else report.reply}  # a reply quotes the address
        connection.execute(update(deliveries).where(deliveries.c.delivery_id == delivery.delivery_id), failure)
    return kind
