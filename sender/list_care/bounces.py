"""Acts on the returned mails that are about a mail of ours."""

from collections import Counter
from collections.abc import Iterable

from sqlalchemy import Engine, func, select

from sender.core import clock
from sender.ledger.channels import LONGEST_SILENCE, MAILBOX, note_heard
from sender.ledger.tables import deliveries
from sender.list_care.feedback import Outcome, delivery_named, record
from sender.list_care.reports import read_reports

FEWEST_DAYS = 14


def days_to_read(ledger: Engine) -> int:
    """After a long break, the complaints about the last mail are older than usual."""
    with ledger.connect() as connection:
        last_day = connection.scalar(select(func.max(deliveries.c.push_day)))
    return max(FEWEST_DAYS, (clock.now().date() - last_day).days + 2 if last_day else 0)


def process_mails(ledger: Engine, mails: Iterable[bytes]) -> Counter[Outcome]:
    """Counts the mails by what came of them. Each is committed on its own, so a run that breaks off loses nothing."""
    return Counter(_process_mail(ledger, raw) for raw in mails)


def _process_mail(ledger: Engine, raw: bytes) -> Outcome:
    for report in read_reports(raw):
        with ledger.begin() as connection:
            if delivery := delivery_named(connection, report):
                outcome = record(connection, delivery, report)
                # An old report stays in the mailbox, and says nothing of whether new ones still get there.
                if outcome not in ("ignored", "seen before") or clock.stamp() - delivery.sent_at < LONGEST_SILENCE:
                    note_heard(connection, MAILBOX)
                if outcome != "ignored":
                    return outcome
    return "ignored"
