"""A push to a file, which another mailer sends. ledger/exports.py says why a kill loses nobody."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from sender.core.errors import PickpostError
from sender.core.private_files import kept_private
from sender.core.profile import Profile
from sender.core.settings import Settings
from sender.core.spreadsheet import write_csv
from sender.core.statuses import DEFERRED, PROD, SENT
from sender.ledger.exports import WITHOUT_PICKS, draft_of, settle_export
from sender.ledger.journal import Journal
from sender.ledger.lock import lock_ledger
from sender.mail.contact_fields import ContactFields
from sender.push.lineup import Skip
from sender.push.plan import Plan
from sender.push.report import Report
from sender.push.send import follow_plan

ROWS_PER_COMMIT = 500


def export_picks(
    profile: Profile, settings: Settings, file: Path, *, limit: int | None = None, segment: str | None = None
) -> Report:
    """If nobody is due, the file has its header alone."""
    fields, file = ContactFields(settings), file.absolute()
    if os.path.lexists(file):
        raise PickpostError(f"{file} exists, and its customers would not be in a new one; send it, or name another.")

    def write(plan: Plan) -> None:
        try:
            _write_whole(file, draft_of(file, journal.push_id), plan, _rows(plan, journal, fields))
        except OSError as error:
            raise PickpostError(f"Cannot write {file}: {error.strerror}. Choose another place.") from None
        finally:
            ledger.connection.rollback()
            settle_export(ledger.connection, journal.push_id, file)

    with lock_ledger(profile.ledger_url) as ledger:
        journal = Journal(ledger, PROD, export_file=file)
        settings = settings.model_copy(update={"daily_limit": None})  # that is the relay's
        return follow_plan(profile, settings, ledger, journal, write, limit=limit, segment=segment)


def _rows(plan: Plan, journal: Journal, fields: ContactFields) -> Iterator[list[str]]:
    for wave in () if plan.day_off else plan.waves():
        while batch := list(islice(wave, ROWS_PER_COMMIT)):
            outcomes = [SENT if delivery.recipient else delivery.status for delivery in batch]
            for delivery in batch:
                delivery.link_key, delivery.status = fields.new_link_key(), DEFERRED
                if delivery.recipient and not delivery.picks:
                    delivery.reply = WITHOUT_PICKS
            admitted = set(journal.commit(plan.day, batch))
            for delivery, outcome in zip(batch, outcomes, strict=True):
                plan.settle(delivery, outcome if delivery in admitted else Skip.SUPPRESSED)
                if delivery in admitted and delivery.recipient:
                    yield fields.row(delivery, plan.rules.voice, plan.rules.picks)


def _write_whole(file: Path, draft: Path, plan: Plan, rows: Iterator[list[str]]) -> None:
    draft.unlink(missing_ok=True)  # of a push that a restore has lost
    with kept_private(draft), draft.open("x", encoding="utf-8", newline="") as written:
        write_csv(written, ContactFields.header(plan.rules.picks), rows)
        written.flush()
        os.fsync(written.fileno())
    os.link(draft, file)  # unlike a rename, it replaces nothing
    folder = os.open(file.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
