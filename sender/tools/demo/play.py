"""Plays the weeks: `dbt build`, a push, and what customers do next."""

from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path

from pydantic import SecretStr

from sender.core import clock
from sender.core.errors import PickpostError
from sender.core.links import Links
from sender.core.profile import Profile, load_profile
from sender.core.settings import Settings, load_settings
from sender.ledger.connect import init_ledger, open_ledger
from sender.list_care.web import create_app
from sender.push.send import push
from sender.tools.dbt_runner import run_dbt
from sender.tools.demo.customers import Customers, leave_carts, sell_popcorn, set_clock
from sender.tools.demo.folder import CARTS, MAILS, REPORT, inside, prepare
from sender.tools.demo.inboxes import receiving
from sender.tools.loading.load import FileOptions, load_files
from sender.tools.report.page import write_report

FIRST_PUSH = datetime(2025, 12, 29, 9)  # the Monday after the sample's last rental
WEEK = timedelta(weeks=1)
NO_PAPERWORK = {"DBT_LOG_LEVEL_FILE": "none", "DBT_WRITE_JSON": "false"}  # dbt is quicker without


def play(folder: Path, weeks: int, say: Callable[[str], None]) -> None:
    end = FIRST_PUSH + weeks * WEEK
    prepare(folder, FIRST_PUSH.date(), end.date() - timedelta(days=1))
    say(f"Playing the sample shop in {folder}. Each week begins with a `dbt build`.")
    with inside(folder):
        today = clock.stamp()
        sell_popcorn(until=FIRST_PUSH)
        profile, settings = load_profile(), load_settings()
        assert settings.public_url and settings.secret
        init_ledger(profile.ledger_url)
        leave_carts(CARTS, FIRST_PUSH + timedelta(days=1))
        load_files(profile, "carts", [CARTS], FileOptions())
        with open_ledger(profile.ledger_url) as ledger:
            web = create_app(ledger, Links(settings.public_url, settings.secret.get_secret_value()))
            customers = Customers(web.test_client())
            for week in range(1, weeks + 1):
                monday = FIRST_PUSH + (week - 1) * WEEK
                inboxes = {monday: MAILS / f"week-{week}"}
                inboxes |= {monday + timedelta(days=2): MAILS / "campaign-and-carts"} if week == 1 else {}
                set_clock(monday)
                run_dbt("build", "--exclude", "tag:reporting", environment=NO_PAPERWORK)
                sent = sum(_push(profile, settings, *each) for each in inboxes.items())
                done = customers.live_a_week(monday, inboxes)
                say(f"Week {week} of {weeks}: {sent} mails, {done['clicks']} clicks, {done['rentals']} rentals")
        say("Building the report.")
        # At the real time, or the commands that the user tries next would find the marts too old.
        set_clock(max(today, end))
        run_dbt("build", "--exclude", "tag:reporting", environment=NO_PAPERWORK)
        set_clock(end)  # so that the last week is one with mail
        run_dbt("build", "--select", "tag:reporting", environment=NO_PAPERWORK)
        write_report(profile, settings, REPORT)


def _push(profile: Profile, settings: Settings, moment: datetime, inboxes: Path) -> int:
    set_clock(moment)
    with receiving(inboxes) as smtp_url:
        report = push(profile, settings.model_copy(update={"smtp_url": SecretStr(smtp_url)}))
    if report.fault:
        raise PickpostError(report.fault)
    return report.sent
