"""Pushes that reach no customer: to a folder, or as test copies."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

from sender.core.delivery import Delivery
from sender.core.errors import PickpostError
from sender.core.profile import Profile
from sender.core.settings import Settings
from sender.core.statuses import PREPUB, SENT
from sender.core.tally import Report
from sender.core.text import printable
from sender.ledger.history import History, empty_history, history_if_any
from sender.ledger.journal import Journal
from sender.ledger.lock import lock_ledger
from sender.mail.compose import Composer
from sender.push.opening import open_plan
from sender.push.plan import Plan
from sender.push.rehearsal_folder import write_folder
from sender.push.scope import Scope
from sender.push.send import recorded_mails
from sender.push.snapshot import Snapshot
from sender.push.standstill import broken_shop, dry_catalog
from sender.sending.own_mail import address_given, send_own_mail
from sender.warehouse.connect import open_warehouse
from sender.warehouse.shop_copy import refresh_shop_copy

TEST_COPIES, MOST_TEST_COPIES = 3, 20
NO_MAIL = "That customer has no mail to show; `sender explain` says why."


def dry_run(profile: Profile, settings: Settings, folder: Path, scope: Scope, limit: int | None = None) -> Report:
    """The plan that a push would follow now. It takes no lock, records nothing, and needs no ledger."""
    composer = Composer(settings, is_rehearsal=True)
    scope = scope._replace(daily_limit=None if scope.is_preview else settings.daily_limit)
    with (
        history_if_any(profile) as history,
        open_plan(profile, settings, history, scope, limit=limit, is_rehearsal=True) as plan,
    ):
        snapshot, composer.voice = plan.snapshot, plan.snapshot.rules.voice
        with open_warehouse(profile) as warehouse:
            rows = warehouse.rows(
                f"select item_id, title, reason from {warehouse.table('items_set_aside')} order by 3, 1"
            )

        @cache  # first asked once the mails are written
        def report() -> Report:
            fault = history.unsoundness(snapshot.marks) or snapshot.hindrance or _standstill(plan, scope)
            return Report(plan.tally, fault, tuple(_notes(snapshot, len(rows))))

        def outcome() -> list[str]:
            ended = report()
            return [*ended.lines("would be mailed"), *([f"A push would fail: {ended.fault}"] if ended.fault else [])]

        changed = write_folder(folder, plan.mails(), composer, outcome, [tuple(row.values()) for row in rows])
        return replace(ended := report(), notes=(*ended.notes, *changed))


def prepub(
    profile: Profile, settings: Settings, folder: Path, *, limit: int | None = None, segment: str | None = None
) -> Report:
    """Follows prepub's tasks, and records the mails in the folder as prepub's own."""
    composer, scope = Composer(settings, is_rehearsal=True), Scope(segment, True, daily_limit=settings.daily_limit)

    def prepare(delivery: Delivery) -> None:
        delivery.link_key = composer.new_link_key()
        if delivery.recipient:
            composer.content(delivery)  # a broken template must fail before the mail is recorded
            delivery.status = SENT

    with lock_ledger(profile.ledger_url) as ledger:
        refresh_shop_copy(profile, settings)
        history = History(ledger.connection, PREPUB)
        with open_plan(profile, settings, history, scope, limit=limit) as plan:
            composer.voice, journal = plan.snapshot.rules.voice, Journal(ledger, PREPUB)
            write_folder(folder, recorded_mails(plan, journal, prepare), composer, Report(plan.tally).lines)
            journal.finish(None)
            return Report(plan.tally)


def send_test_copies(profile: Profile, settings: Settings, to: str, scope: Scope, limit: int | None = None) -> int:
    """Sends the mails of the most valuable customers, due or not, to one address. Returns how many."""
    settings.require("smtp_url", "from_address")
    composer, recipient = Composer(settings, is_rehearsal=True), address_given(to)
    limit = TEST_COPIES if limit is None else limit
    if limit > MOST_TEST_COPIES:
        raise PickpostError(f"--to sends at most {MOST_TEST_COPIES} copies; lower --limit, or use --dry-run.")
    with as_if_nobody_was_mailed(profile, settings, limit, scope) as plan:
        composer.voice = plan.snapshot.rules.voice
        envelopes = [composer.envelope(mail, test_recipient=recipient) for mail in plan.mails()]
        if fault := _standstill(plan, scope):
            raise PickpostError(fault)
        if scope.customer_ids and not envelopes:
            raise PickpostError(NO_MAIL)
    send_own_mail(settings, plan.snapshot.rules.shop, envelopes)
    return len(envelopes)


@contextmanager
def as_if_nobody_was_mailed(
    profile: Profile,
    settings: Settings,
    limit: int | None = None,
    scope: Scope = Scope(),  # noqa: B008
) -> Iterator[Plan]:
    scope = scope._replace(as_if_unmailed=True)
    with (
        empty_history() as history,
        open_plan(profile, settings, history, scope, limit=limit, is_rehearsal=True) as plan,
    ):
        yield plan


def _standstill(plan: Plan, scope: Scope) -> str | None:
    """One customer tells nothing about the shop."""
    return None if scope.customer_ids else broken_shop(plan.snapshot) or dry_catalog(plan.snapshot, plan.tally)


def _notes(snapshot: Snapshot, set_aside: int) -> Iterator[str]:
    if set_aside:
        yield f"Items that are never offered, such as fees and gift cards: {set_aside:,}. set-aside.csv says why."
    for what, field in ("link", "url"), ("picture", "image_url"):
        given = [row["item_id"] for row in snapshot.rows("items") if (row[field] or "").strip()]
        if item_ids := [item_id for item_id in given if not getattr(snapshot.item(item_id), field)]:
            yield (
                f"Items with a {what} that cannot be used, as it is no whole http(s) address: {len(item_ids):,}, "
                f"such as {', '.join(map(printable, item_ids[:3]))}."
            )
    yield from filter(None, [snapshot.rules.why_closed(snapshot.began_at)])
