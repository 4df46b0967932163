"""Sees ahead that a campaign will not reach its readers in time, or that a pool of coupons will run out."""

import math
from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime, timedelta

from sender.core import clock
from sender.core.profile import Profile
from sender.core.settings import Settings
from sender.core.text import printable
from sender.ledger.history import history_if_any
from sender.warehouse.connect import open_warehouse
from sender.warehouse.contract import Mart
from sender.warehouse.rules import QUARTER, Rules, read_rules

NOTICE, SPARE_SHARE = timedelta(days=7), 0.1  # of a pool


def shortfalls(profile: Profile, settings: Settings) -> Iterator[tuple[str, str]]:
    with open_warehouse(profile) as warehouse:
        rules, coupons = read_rules(warehouse, settings), Mart(warehouse, "push_coupons").records()
    now, campaigns = clock.in_zone(rules.timezone), [row["kind"] for row in rules.demand if row["occasion"]]
    with history_if_any(profile) as history:
        had = Counter(tuple(row[1:3]) for row in history.occasions(campaigns))
        taken, used_today = {row[2].lower() for row in history.codes()}, history.mails_on(now.date())
    for kind in sorted({row["kind"] for row in coupons} - {*rules.kinds.split()}):
        yield "coupons", f"No kind or campaign that is on is named {printable(kind)}, so its codes are not given."
    for row in (row for row in rules.demand if (row["not_after"] or datetime.max) > now):
        kind, readers = row["kind"], row["readers"] - had[row["kind"], row["occasion"]]
        start = max(now, row["not_before"] or now + NOTICE)
        if row["not_after"] and not row["readers"]:
            yield "campaign", f"{kind} has no readers; check its customers."
        elif row["is_sold_out"]:
            yield "campaign", f"{kind} has no item that can be bought now, so it waits; check its items."
        elif (
            row["not_after"]
            and (reach := _reach(rules, settings, start, row["not_after"], {now.date(): used_today})) < readers
        ):
            advice = "give it more hours within send_hours, or raise rate or daily_limit"
            yield "campaign", f"{kind} can reach {reach:,.0f} of its {readers:,} waiting readers; {advice}."
        pool = [each for each in coupons if each["kind"] == kind]
        left = sum(
            each["code"].lower() not in taken and (each["expires_on"] or date.max) >= start.date() for each in pool
        )
        if (pool or row["needs_code"]) and left < max(readers, 0 if row["not_after"] else SPARE_SHARE * len(pool) + 1):
            advice = "Without a code it waits: load more, or list it in the var without_coupons"
            yield (
                "coupons",
                f"{kind} has {left:,} codes left that last until {start:%Y-%m-%d}, "
                f"and had {readers:,} readers at the build. {advice}.",
            )


def _reach(rules: Rules, settings: Settings, start: datetime, end: datetime, used: dict[date, int]) -> float:
    mails: dict[date, float] = {}
    for moment in rules.open_quarters(start, end):
        mails[moment.date()] = mails.get(moment.date(), 0) + min(QUARTER, end - moment).seconds * (
            settings.rate or math.inf
        )
    most = math.inf if settings.daily_limit is None else settings.daily_limit
    return sum(max(0, min(count, most - used.get(day, 0))) for day, count in mails.items())
