"""A push to a file, which another mailer sends. ledger/exports.py says why a kill loses nobody."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from sender.core.delivery import Delivery
from sender.core.errors import PickpostError
from sender.core.private_files import kept_private
from sender.core.profile import Profile
from sender.core.settings import Settings
from sender.core.spreadsheet import write_csv
from sender.core.statuses import DEFERRED, PROD
from sender.core.tally import Report
from sender.ledger.exports import WITHOUT_PICKS, draft_of, settle_export
from sender.ledger.journal import Journal
from sender.ledger.lock import lock_ledger
from sender.mail.contact_fields import ContactFields, Layout
from sender.push.plan import Plan
from sender.push.scope import Scope
from sender.push.send import follow_plan, recorded_mails

KLAVIYOS_BYTES = 50_000_000


def export_picks(
    profile: Profile, settings: Settings, file: Path, scope: Scope, limit: int | None = None, layout: Layout = "plain"
) -> Report:
    """If nobody is due, the file has its header alone."""
    fields, file = ContactFields(settings, layout), file.absolute()
    if os.path.lexists(file):
        raise PickpostError(f"{file} exists, and its customers would not be in a new one; send it, or name another.")

    def prepare(delivery: Delivery) -> None:
        delivery.link_key, delivery.status = fields.new_link_key(), DEFERRED
        if delivery.recipient and (cause := fields.why_left_out(delivery)):
            delivery.recipient, delivery.reply, delivery.picks = "", cause, ()
        elif delivery.recipient and not delivery.picks:
            delivery.reply = WITHOUT_PICKS

    def write(plan: Plan) -> None:
        rules = plan.snapshot.rules
        header = fields.header(rules.picks, has_links=rules.has_hours, has_codes="push_coupons" in rules.marts.split())
        rows = (fields.row(mail, rules.voice, header) for mail in recorded_mails(plan, journal, prepare))
        try:
            _write_whole(file, draft_of(file, journal.push_id), header, rows)
        except OSError as error:
            raise PickpostError(f"Cannot write {file}: {error.strerror}. Choose another place.") from None
        finally:
            ledger.connection.rollback()
            settle_export(ledger.connection, journal.push_id, file)

    with lock_ledger(profile.ledger_url) as ledger:
        journal = Journal(ledger, PROD, export_file=file)
        report = follow_plan(profile, settings, ledger, journal, scope, limit, write)
    notes = [*report.notes]
    if fields.links_left_out:
        notes.append(f"Links and pictures left out, as a mailer would cut them: {fields.links_left_out:,}.")
    if file.stat().st_size > KLAVIYOS_BYTES:
        notes.append("The file has over 50 MB. For Klaviyo, split it, and from now on export in turns with --limit.")
    return replace(report, notes=tuple(notes))


def _write_whole(file: Path, draft: Path, header: Sequence[str], rows: Iterable[list[str]]) -> None:
    draft.unlink(missing_ok=True)  # of a push that a restore has lost
    with kept_private(draft), draft.open("x", encoding="utf-8", newline="") as written:
        write_csv(written, header, rows)
        written.flush()
        os.fsync(written.fileno())
    os.link(draft, file)  # unlike a rename, it replaces nothing
    folder = os.open(file.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
