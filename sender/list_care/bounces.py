"""Acts on the returned mails that are about a mail of ours."""

from collections import Counter
from collections.abc import Iterable

from sqlalchemy import Engine

from sender.ledger.channels import MAILBOX, note_heard
from sender.list_care.feedback import Outcome, delivery_named, record
from sender.list_care.reports import read_reports


def process_mails(ledger: Engine, mails: Iterable[bytes]) -> Counter[Outcome]:
    """Counts the mails by what came of them. Each is committed on its own, so a run that breaks off loses nothing."""
    return Counter(_process_mail(ledger, raw) for raw in mails)


def _process_mail(ledger: Engine, raw: bytes) -> Outcome:
    for report in read_reports(raw):
        with ledger.begin() as connection:
            if delivery := delivery_named(connection, report):
                note_heard(connection, MAILBOX)
                if (outcome := record(connection, delivery, report)) != "ignored":
                    return outcome
    return "ignored"
