"""Pushes that reach no customer: to a folder, or as test copies."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path

from sender.core.delivery import Delivery
from sender.core.errors import PickpostError
from sender.core.profile import Profile
from sender.core.replies import Verdict
from sender.core.settings import Settings
from sender.core.statuses import PREPUB, SENT
from sender.core.text import printable
from sender.ledger.history import History, empty_history, history_if_any
from sender.ledger.journal import Journal
from sender.ledger.lock import lock_ledger
from sender.mail.compose import Composer
from sender.mail.mime import smtp_address
from sender.push.copying import take_snapshot
from sender.push.lineup import Skip
from sender.push.plan import Plan
from sender.push.rehearsal_folder import write_folder
from sender.push.report import Report
from sender.push.send import keep_make_believe_local
from sender.push.snapshot import Snapshot
from sender.smtp.connection import Connection
from sender.smtp.relay import Relay
from sender.warehouse.connect import open_warehouse

TEST_COPIES, MOST_TEST_COPIES = 3, 20
MAILS_PER_COMMIT, MAILS_TO_SAMPLE = 100, 200


@contextmanager
def preview(profile: Profile, settings: Settings, *, limit: int | None = None) -> Iterator[Plan]:
    """The plan that a push would follow now. It takes no lock, records nothing, and needs no ledger."""
    with take_snapshot(profile) as snapshot, history_if_any(profile) as history:
        yield Plan(snapshot, history, settings, limit=limit)


def sample_mails(profile: Profile, settings: Settings) -> Iterator[Delivery]:
    """The mail of a valuable customer, due or not, as each kind and variant that the audience holds."""
    with _as_if_nobody_was_mailed(profile, settings, limit=MAILS_TO_SAMPLE) as plan:
        if mail := max(plan.mails(), key=lambda each: len(each.picks), default=None):
            for kind, variant, has_picks in plan.kinds_and_variants():
                customer = mail.customer._replace(kind=kind, variant=variant)
                yield replace(mail, customer=customer, picks=mail.picks if has_picks else ())


def dry_run(
    profile: Profile, settings: Settings, folder: Path, *, limit: int | None = None, segment: str | None = None
) -> Report:
    composer = Composer(settings, is_rehearsal=True)
    with take_snapshot(profile) as snapshot, history_if_any(profile) as history:
        plan = Plan(snapshot, history, settings, limit=limit, segment=segment)
        composer.voice = plan.rules.voice
        with open_warehouse(profile) as warehouse:
            rows = warehouse.rows(
                f"select item_id, title, reason from {warehouse.table('items_set_aside')} order by 3, 1"
            )
        write_folder(folder, plan.mails(), composer, [tuple(row.values()) for row in rows])
        return Report.of(
            plan,
            history.unsoundness(snapshot.marks) or snapshot.stale_loads or plan.standstill(),
            _notes(plan, snapshot, len(rows)),
        )


def prepub(
    profile: Profile, settings: Settings, folder: Path, *, limit: int | None = None, segment: str | None = None
) -> Report:
    """Follows prepub's tasks, and records the mails in the folder as prepub's own."""
    composer = Composer(settings, is_rehearsal=True)
    with lock_ledger(profile.ledger_url) as ledger, take_snapshot(profile, PREPUB) as snapshot:
        plan = Plan(snapshot, History(ledger.connection, PREPUB), settings, limit=limit, segment=segment)
        composer.voice = plan.rules.voice
        journal = Journal(ledger, PREPUB)
        write_folder(folder, _recorded_mails(plan, journal, composer), composer)
        journal.finish(None)
        return Report.of(plan)


def send_test_copies(
    profile: Profile, settings: Settings, to: str, *, limit: int | None = None, segment: str | None = None
) -> int:
    """Sends the mails of the most valuable customers, due or not, to one address. Returns how many."""
    settings.require("smtp_url", "from_address")
    composer, relay = Composer(settings, is_rehearsal=True), Relay.from_settings(settings)
    try:
        recipient = smtp_address(to.strip())
    except ValueError as error:
        raise PickpostError(f"--to needs one mail address. {error}") from None
    limit = TEST_COPIES if limit is None else limit
    if limit > MOST_TEST_COPIES:
        raise PickpostError(f"--to sends at most {MOST_TEST_COPIES} copies; lower --limit, or use --dry-run.")
    with _as_if_nobody_was_mailed(profile, settings, limit=limit, segment=segment) as plan:
        keep_make_believe_local(plan.rules, relay)
        composer.voice = plan.rules.voice
        envelopes = [composer.envelope(mail, test_recipient=recipient) for mail in plan.mails()]
        if fault := plan.standstill():
            raise PickpostError(fault)
    for envelope in envelopes:
        with closing(Connection(relay)) as connection:
            reply = connection.send(envelope)
        if reply.verdict is not Verdict.ACCEPTED:
            raise PickpostError(f"The relay did not take a test copy ({reply.text}); check --to and from_address.")
    return len(envelopes)


@contextmanager
def _as_if_nobody_was_mailed(
    profile: Profile, settings: Settings, *, limit: int, segment: str | None = None
) -> Iterator[Plan]:
    with take_snapshot(profile, all_due=True) as snapshot, empty_history() as history:
        yield Plan(snapshot, history, settings.model_copy(update={"daily_limit": None}), limit=limit, segment=segment)


def _recorded_mails(plan: Plan, journal: Journal, composer: Composer) -> Iterator[Delivery]:
    for wave in plan.waves():
        while batch := list(islice(wave, MAILS_PER_COMMIT)):
            for delivery in batch:
                delivery.link_key = composer.new_link_key()
                if delivery.recipient:
                    composer.content(delivery)  # a broken template must fail before the mail is recorded
                    delivery.status = SENT
            admitted = journal.commit(plan.day, batch)
            for delivery in batch:
                plan.settle(delivery, delivery.status if delivery in admitted else Skip.SUPPRESSED)
            yield from (delivery for delivery in admitted if delivery.recipient)


def _notes(plan: Plan, snapshot: Snapshot, set_aside: int) -> Iterator[str]:
    if set_aside:
        yield f"Items that are never offered, such as fees and gift cards: {set_aside:,}. set-aside.csv says why."
    for what, item_ids in snapshot.unusable_addresses().items():
        if item_ids:
            yield (
                f"Items with a {what} that cannot be used, as it is no whole http(s) address: {len(item_ids):,}, "
                f"such as {', '.join(map(printable, item_ids[:3]))}."
            )
    if plan.day_off:
        yield plan.day_off
