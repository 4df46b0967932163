"""Looks at everything that the next push depends on, and changes nothing."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from functools import cached_property, partial
from http.client import HTTPException
from itertools import islice, product
from typing import Literal, NamedTuple
from urllib.request import urlopen

from sqlalchemy import delete, false, func, insert, select, update

from sender import __version__
from sender.core import clock
from sender.core.delivery import Delivery, Variant
from sender.core.errors import PickpostError
from sender.core.profile import Profile
from sender.core.settings import Settings
from sender.core.statuses import PROD, UNKNOWN
from sender.ledger.connect import describe, open_ledger
from sender.ledger.history import history_if_any
from sender.ledger.lock import is_locked
from sender.ledger.soundness import require_sound
from sender.ledger.tables import deliveries, metadata, picks, pushes
from sender.mail.compose import REQUIRED_TO_SEND, Composer
from sender.push.opening import open_plan
from sender.push.rehearse import as_if_nobody_was_mailed
from sender.push.scope import Scope
from sender.push.standstill import broken_shop, dry_catalog
from sender.sending.brake import Brake, require_feedback
from sender.sending.guards import keep_make_believe_local, require_reachable_links
from sender.smtp.connection import Connection
from sender.smtp.relay import Relay
from sender.tools.shortfalls import shortfalls
from sender.tools.telling import check_telling, is_telling
from sender.warehouse.builds import usable_build
from sender.warehouse.closures import closure
from sender.warehouse.connect import open_warehouse
from sender.warehouse.loads import stale_loads
from sender.warehouse.marks import read_marks
from sender.warehouse.rules import read_rules
from sender.warehouse.shop_copy import copied_database, open_shop_database

HEALTH_SECONDS = 10
LAST_PUSH = select(pushes).where(pushes.c.environment == PROD).order_by(pushes.c.push_id.desc()).limit(1)


class Finding(NamedTuple):
    subject: str
    verdict: Literal["ok", "warn", "FAIL"]
    words: str


class NextPush(NamedTuple):
    first_mail: list[Delivery]  # empty if nobody is due
    fault: str | None


class Checks:
    """Each check returns what it saw, or raises what is wrong."""

    def __init__(self, profile: Profile, settings: Settings, max_push_age: timedelta) -> None:
        self._profile = profile
        self._settings = settings
        self._max_push_age = max_push_age

    def run(self) -> Iterator[Finding]:
        checks: dict[str, Callable[[], str]] = {
            "settings": self._mail_settings,
            "marts": self._marts,
            "version": self._version,
            "ledger": self._ledger,
            "last push": self._last_push,
            "brake": self._brake,
            "relay": self._relay,
            "public_url": self._public_url,
        }
        missing = [name for name in REQUIRED_TO_SEND if not getattr(self._settings, name)]
        if missing and self._last_exported():
            unused = {"settings", *("relay" if name == "smtp_url" else name for name in missing)}
            checks = {subject: check for subject, check in checks.items() if subject not in unused}
            if self._settings.smtp_url:  # for the report, or because the shop is about to send for itself
                yield Finding("settings", "warn", f"Enough to export. To send, set {', '.join(missing)} too.")
        with suppress(PickpostError):  # the marts have their own line
            if is_telling(self._profile):
                checks["telling"] = partial(check_telling, self._profile, self._settings)
        if copied_database(self._profile, self._settings):
            checks["shop"] = self._shop_database
        for subject, check in checks.items():
            try:
                yield Finding(subject, "ok", check())
            except PickpostError as error:
                yield Finding(subject, "FAIL", str(error))
        with suppress(PickpostError), open_warehouse(self._profile) as warehouse:  # the marts have their own line
            if closed := closure(warehouse):
                yield Finding("shop", "FAIL", closed)
            if too_old := stale_loads(warehouse):
                yield Finding("loads", "FAIL", too_old)
            elif ageing := stale_loads(warehouse, or_soon=True):
                yield Finding("loads", "warn", ageing)
        with suppress(PickpostError):
            for subject, words in shortfalls(self._profile, self._settings):
                yield Finding(subject, "warn", words)

    def _last_exported(self) -> bool:
        with suppress(PickpostError), open_ledger(self._profile.ledger_url) as engine, engine.connect() as connection:
            return any(push.export_file for push in connection.execute(LAST_PUSH).all())
        return False  # the ledger has its own line

    def _mail_settings(self) -> str:
        composer = Composer(self._settings, is_rehearsal=False)
        require_reachable_links(composer.public_url, Relay.from_settings(self._settings))
        mails = list[Delivery]()
        with suppress(PickpostError):  # the marts have their own line
            with open_warehouse(self._profile) as warehouse:
                rules = read_rules(warehouse, self._settings)
            with suppress(PickpostError):  # a preview needs less of them than a push
                mails += self._next_push.first_mail
            for kind in sorted({*rules.kinds.split()} - {mail.customer.kind.name for mail in mails}):
                scope = Scope(kind=kind, is_preview=True)
                with as_if_nobody_was_mailed(self._profile, self._settings, 1, scope) as plan:
                    mails += islice(plan.mails(), 1)
        if not mails:
            return "complete; the templates are tried once the marts hold a mail"
        composer.voice = rules.voice
        for mail, variant in product(mails, rules.variants.values() or [Variant()]):
            composer.content(replace(mail, customer=mail.customer._replace(variant=variant)))
        return "complete, and the templates render"

    def _marts(self) -> str:
        with open_warehouse(self._profile) as warehouse:
            build = usable_build(warehouse, self._settings)
        if self._next_push.fault:
            raise PickpostError(self._next_push.fault)
        return f"fit to mail from, built {build.built_at:%Y-%m-%d %H:%M} UTC"

    @cached_property
    def _next_push(self) -> NextPush:
        with (
            history_if_any(self._profile) as history,
            open_plan(self._profile, self._settings, history, limit=1, is_rehearsal=True) as plan,
        ):
            first_mail = list(islice(plan.mails(), 1))
            return NextPush(first_mail, broken_shop(plan.snapshot) or dry_catalog(plan.snapshot, plan.tally))

    def _version(self) -> str:
        with open_warehouse(self._profile) as warehouse:
            rules = read_rules(warehouse, self._settings)
        if self._settings.smtp_url:
            keep_make_believe_local(rules.shop, Relay.from_settings(self._settings))
        return f"sender {__version__} and the marts follow contract {rules.contract}"

    def _ledger(self) -> str:
        url, marks = self._profile.ledger_url, []
        with suppress(PickpostError), open_warehouse(self._profile) as warehouse:  # the marts have their own line
            marks = read_marks(warehouse)
        with open_ledger(url) as engine, engine.connect() as connection:
            # Statements that touch no row still need their grants.
            for table in metadata.tables.values():
                connection.execute(insert(table).from_select(table.c.keys(), select(table).where(false())))
            for table in (pushes, deliveries):
                connection.execute(update(table).where(false()).values(environment=PROD))
            for table in (deliveries, picks):
                connection.execute(delete(table).where(false()))
            connection.rollback()
            require_sound(connection, marks)
            unknown = connection.scalar(select(func.count()).where(deliveries.c.status == UNKNOWN))
        return f"{describe(url)} is writable" + (f"; {unknown:,} unknown (`sender ledger list`)" if unknown else "")

    def _last_push(self) -> str:
        with open_ledger(self._profile.ledger_url) as engine, engine.connect() as connection:
            is_running = is_locked(connection)
            last = connection.execute(LAST_PUSH).first()
        if last is None:
            return "none yet"
        started = f"{last.started_at:%Y-%m-%d %H:%M} UTC"
        if clock.stamp() - last.started_at > self._max_push_age:
            raise PickpostError(f"It started {started}, over {self._max_push_age.days} days ago; check the schedule.")
        if last.fault:
            raise PickpostError(f"The push of {started} left customers waiting: {last.fault}")
        if not (last.finished_at or is_running):
            raise PickpostError(f"The push of {started} never finished; run `sender push` to go on.")
        return f"started {started}" + ("" if last.finished_at else ", still running")

    def _brake(self) -> str:
        rules = None
        with suppress(PickpostError), open_warehouse(self._profile) as warehouse:
            rules = read_rules(warehouse, self._settings)
        limits = self._settings.max_bounce_rate, rules.max_complaint_rate if rules else 1
        with open_ledger(self._profile.ledger_url) as engine, engine.connect() as connection:
            if fault := Brake(connection, clock.now().date(), *limits).fault():
                raise PickpostError(fault)
            heard = require_feedback(connection)
        within = "bounces and complaints are within their limits" if rules else "bounces are within their limit"
        return f"{within}; {heard}"

    def _shop_database(self) -> str:
        url = copied_database(self._profile, self._settings)
        assert url
        with open_shop_database(url):
            return f"{describe(url)} takes the login"

    def _relay(self) -> str:
        relay = Relay.from_settings(self._settings)
        Connection(relay).close()
        return f"{relay} " + ("takes the login" if relay.login else "answers")

    def _public_url(self) -> str:
        self._settings.require("public_url")
        url = Composer(self._settings, is_rehearsal=True).public_url.rstrip("/") + "/health"
        try:
            with urlopen(url, timeout=HEALTH_SECONDS) as response:
                # Mailbox providers follow no redirect when they unsubscribe a reader.
                is_ours = response.url == url and response.read(100).strip() == b"pickpost"
        except (OSError, HTTPException, ValueError) as error:
            raise PickpostError(f"{url} does not answer ({error}); start `sender serve` and check the proxy.") from None
        if not is_ours:
            raise PickpostError(f"{url} is not answered by `sender serve`, or only after a redirect; check the proxy.")
        return f"{url} answers"
