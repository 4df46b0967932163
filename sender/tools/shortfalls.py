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
from sender.warehouse.rules import Rules, read_rules

STEP = timedelta(minutes=15)
NOTICE, SPARE_SHARE = timedelta(days=7), 0.1  # of a pool


def shortfalls(profile: Profile, settings: Settings) -> Iterator[tuple[str, str]]:
    with open_warehouse(profile) as warehouse:
        rules = read_rules(warehouse, settings)
        demand, coupons = Mart(warehouse, "push_demand").records(), Mart(warehouse, "push_coupons").records()
    now, waiting = clock.in_zone(rules.timezone), Counter[str]()
    with history_if_any(profile) as history:
        had = Counter((kind, occasion) for _, kind, occasion, *_ in history.occasions({row["kind"] for row in demand}))
        taken = {code.lower() for _, _, code, *_ in history.codes()}
    for row in (row for row in demand if not row["not_after"] or row["not_after"] > now):
        kind, readers = row["kind"], row["readers"] - had[row["kind"], row["occasion"]]
        waiting[kind] = readers
        if (
            row["not_after"]
            and (reach := _reach(rules, settings, max(now, row["not_before"]), row["not_after"])) < readers
        ):
            yield (
                "campaign",
                (
                    f"{kind} can reach {reach:,.0f} of its {readers:,} waiting readers; "
                    "give it more hours, or raise rate or daily_limit."
                ),
            )
        elif row["not_after"] and not row["readers"]:
            yield "campaign", f"{kind} has no readers; check its customers and its items."
    for kind in sorted({row["kind"] for row in coupons}):
        pool = [row for row in coupons if row["kind"] == kind]
        needed_on = next(
            (max(now, row["not_before"]) for row in demand if row["kind"] == kind and row["not_before"]), now + NOTICE
        )
        left = sum(
            row["code"].lower() not in taken and (row["expires_on"] or date.max) >= needed_on.date() for row in pool
        )
        if kind not in rules.kinds.split():
            yield "coupons", f"No kind or campaign is named {printable(kind)}, so its codes are not given."
        elif left < waiting[kind] or left <= SPARE_SHARE * len(pool):
            yield (
                "coupons",
                (
                    f"{kind} has {left:,} codes left that hold on {needed_on:%Y-%m-%d}, and {waiting[kind]:,} readers. "
                    "Without a code it waits, so load more."
                ),
            )


def _reach(rules: Rules, settings: Settings, start: datetime, end: datetime) -> float:
    moments = (start + step * STEP for step in range(math.ceil((end - start) / STEP)))
    by_day = Counter[date]()
    for moment in (each for each in moments if not rules.why_closed(each)):
        by_day[moment.date()] += min(STEP, end - moment).seconds
    most = math.inf if settings.daily_limit is None else settings.daily_limit
    return sum(min(seconds * (settings.rate or math.inf), most) for seconds in by_day.values())
