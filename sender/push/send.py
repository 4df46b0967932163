"""The real push."""

from collections import Counter
from collections.abc import Callable
from urllib.parse import urlsplit

from sender.core import clock
from sender.core.errors import PickpostError
from sender.core.hosts import is_loopback
from sender.core.profile import Profile
from sender.core.settings import Settings
from sender.core.statuses import PROD
from sender.ledger.history import History
from sender.ledger.journal import Journal
from sender.ledger.lock import LockedLedger, lock_ledger
from sender.ledger.soundness import require_sound
from sender.mail.compose import Composer
from sender.push.brake import Brake
from sender.push.copying import take_snapshot
from sender.push.dispatch import Dispatcher
from sender.push.plan import Plan
from sender.push.press import open_press
from sender.push.report import Report
from sender.smtp.relay import Relay
from sender.warehouse.marks import leave_mark
from sender.warehouse.rules import Rules

REAL_MAIL_PORTS = (25, 465, 587)  # on loopback too, where the machine's own mail server listens


def push(
    profile: Profile,
    settings: Settings,
    *,
    limit: int | None = None,
    segment: str | None = None,
    reset_brake: bool = False,
    on_progress: Callable[[Plan], None] = lambda plan: None,
) -> Report:
    """Mails everyone who is due. A fault that comes once sending has begun is in the report; others are raised."""
    composer = Composer(settings, is_rehearsal=False)
    relay = Relay.from_settings(settings)

    def may_start(rules: Rules) -> None:
        keep_make_believe_local(rules, relay)
        require_reachable_links(composer, relay)

    def dispatch(plan: Plan) -> str | None:
        composer.voice = plan.rules.voice
        if reset_brake:
            journal.reset_brake()
        if plan.day_off:
            return None
        brake = Brake(ledger.connection, plan.day, settings.max_bounce_rate, plan.rules.max_complaint_rate)
        with open_press(composer, settings, plan.budget) as press:
            return Dispatcher(plan, press, journal, brake, relay, settings).run(on_progress)

    with lock_ledger(profile.ledger_url) as ledger:
        journal = Journal(ledger, PROD)
        return follow_plan(profile, settings, ledger, journal, dispatch, may_start, limit=limit, segment=segment)


def follow_plan(
    profile: Profile,
    settings: Settings,
    ledger: LockedLedger,
    journal: Journal,
    carry_out: Callable[[Plan], str | None],
    may_start: Callable[[Rules], None] = lambda rules: None,
    *,
    limit: int | None,
    segment: str | None,
) -> Report:
    """All that a push and an export share. `carry_out` returns why it stopped early, and mails nobody on a day off."""
    try:
        with take_snapshot(profile) as snapshot:
            may_start(snapshot.rules)
            require_sound(ledger.connection, snapshot.marks)
            plan = Plan(snapshot, History(ledger.connection, PROD), settings, limit=limit, segment=segment)
            journal.note_language(plan.rules.language)
            if fault := snapshot.stale_loads or plan.standstill():
                raise PickpostError(fault)
            if plan.budget and not plan.day_off:
                leave_mark(profile, journal.checkpoint())
            fault = carry_out(plan)
            if plan.day_off:
                journal.finish_without_trying()
                return Report(Counter(), 0, notes=(plan.day_off,))
            if plan.spent:
                leave_mark(profile, journal.checkpoint())  # a backup from the middle of the push has the first
            report = Report.of(plan, fault or plan.standstill())
    except PickpostError as error:
        journal.finish(str(error))
        raise
    journal.finish(report.fault)
    return report


def keep_make_believe_local(rules: Rules, relay: Relay) -> None:
    if clock.is_simulated() and (not relay.is_local or relay.port in REAL_MAIL_PORTS):
        raise PickpostError(
            f"PICKPOST_NOW is set, and mail with a made-up date must not reach a real relay such as {relay}; unset it."
        )
    if rules.shop == "sample" and not relay.is_local:
        raise PickpostError(
            f"The marts hold the sample shop, which is only sent to loopback, not to {relay}; build your own shop."
        )


def require_reachable_links(composer: Composer, relay: Relay) -> None:
    if is_loopback(urlsplit(composer.public_url).hostname or "") and not relay.is_local:
        raise PickpostError(
            "Setting public_url points at this machine, so no reader could unsubscribe; make it public."
        )
