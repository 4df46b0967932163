"""Step 4: the real push, and what it shares with an export."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

from sender.core import clock
from sender.core.delivery import Delivery
from sender.core.errors import PickpostError
from sender.core.profile import Profile
from sender.core.settings import Settings
from sender.core.statuses import FAILED, PROD, SENT
from sender.core.tally import WAITING, Report, Skip
from sender.ledger.history import History
from sender.ledger.journal import Journal
from sender.ledger.lock import LockedLedger, lock_ledger
from sender.ledger.soundness import require_sound
from sender.mail.compose import Composer
from sender.push.opening import open_plan
from sender.push.plan import Plan
from sender.push.scope import Scope
from sender.push.standstill import broken_shop, dry_catalog
from sender.sending.brake import Brake
from sender.sending.dispatch import Dispatcher
from sender.sending.guards import keep_make_believe_local, require_reachable_links
from sender.sending.outcomes import Outcomes
from sender.sending.press import open_press
from sender.smtp.relay import Relay
from sender.warehouse.marks import leave_mark
from sender.warehouse.shop_copy import refresh_shop_copy

TURNS_PER_COMMIT = 500


def push(
    profile: Profile,
    settings: Settings,
    *,
    limit: int | None = None,
    segment: str | None = None,
    reset_brake: bool = False,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> Report:
    """Mails everyone who is due. A fault that comes once sending has begun is in the report; others are raised."""
    composer, relay = Composer(settings, is_rehearsal=False), Relay.from_settings(settings)

    def may_start(plan: Plan) -> None:
        keep_make_believe_local(plan.snapshot.rules.shop, relay)
        require_reachable_links(composer.public_url, relay)
        if reset_brake:
            journal.reset_brake()

    def dispatch(plan: Plan) -> str | None:
        day, rules, history = plan.snapshot.day, plan.snapshot.rules, History(ledger.connection, PROD)

        def may_go(delivery: Delivery) -> bool:
            if is_closed := rules.why_closed(clock.in_zone(rules.timezone)):
                plan.stop()
            return not is_closed and plan.is_in_time(delivery.customer.kind)

        composer.voice = rules.voice
        brake = Brake(ledger.connection, day, settings.max_bounce_rate, rules.max_complaint_rate)
        outcomes = Outcomes(plan.settle, plan.tally, journal, brake, history, day, settings)
        with open_press(composer, settings, plan.budget) as press:
            dispatcher = Dispatcher(outcomes, journal, day, relay, settings.connections, settings.rate, may_go)
            return dispatcher.run(
                map(press, plan.waves()),
                lambda: on_progress(plan.spent, min(plan.budget, plan.spent + plan.tally[WAITING])),
            )

    with lock_ledger(profile.ledger_url) as ledger:
        journal = Journal(ledger, PROD)
        scope = Scope(segment, daily_limit=settings.daily_limit)
        return follow_plan(profile, settings, ledger, journal, scope, limit, dispatch, may_start)


def follow_plan(
    profile: Profile,
    settings: Settings,
    ledger: LockedLedger,
    journal: Journal,
    scope: Scope,
    limit: int | None,
    carry_out: Callable[[Plan], str | None],
    may_start: Callable[[Plan], None] = lambda plan: None,
) -> Report:
    """`carry_out` returns why it stopped early. While the shop is closed to mail, its plan has no budget."""
    history = History(ledger.connection, PROD)
    try:
        refresh_shop_copy(profile, settings)
        with open_plan(profile, settings, history, scope, limit=limit) as plan:
            snapshot, has_hours = plan.snapshot, plan.snapshot.rules.has_hours
            may_start(plan)
            require_sound(ledger.connection, snapshot.marks)
            journal.note_language(snapshot.rules.language)
            if fault := snapshot.hindrance or broken_shop(snapshot):
                raise PickpostError(fault)
            journal.lift(snapshot.returns)
            if note := snapshot.rules.why_closed(snapshot.began_at):
                carry_out(Plan(snapshot, limit=0))
                journal.finish_without_trying()
                return Report(Counter(), notes=(note,), is_one_of_many=has_hours)
            if plan.budget:
                leave_mark(profile, journal.checkpoint())
            fault = carry_out(plan)
            if plan.spent:
                leave_mark(profile, journal.checkpoint())  # a backup from the middle of the push has the first
            report = Report(plan.tally, fault or dry_catalog(snapshot, plan.tally), is_one_of_many=has_hours)
    except PickpostError as error:
        journal.finish(str(error))
        raise
    if report.is_routine and not history.has_last_mail_gone():
        journal.finish_without_trying()
    else:
        journal.finish(report.fault)
    return report


def recorded_mails(plan: Plan, journal: Journal, prepare: Callable[[Delivery], None]) -> Iterator[Delivery]:
    """For mail that goes to a file. `prepare` gives each delivery its key, and the status to record."""
    for wave in plan.waves():
        while batch := list(islice(wave, TURNS_PER_COMMIT)):
            outcomes = [SENT if delivery.recipient else delivery.status for delivery in batch]
            for delivery in batch:
                prepare(delivery)
            admitted = set(journal.commit(plan.snapshot.day, batch))
            for delivery, outcome in zip(batch, outcomes, strict=True):
                outcome = FAILED if outcome == SENT and not delivery.recipient else outcome  # `prepare` left it out
                plan.settle(delivery, outcome if delivery in admitted else Skip.SUPPRESSED)
            yield from (delivery for delivery in batch if delivery in admitted and delivery.recipient)
