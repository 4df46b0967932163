"""Whose rows a push copies. A small question about a long list takes only those who can bear on the answer."""

import math
from collections import Counter
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import Boolean, ColumnElement, Date, Integer, Select, and_, column, func, or_, select, text

from sender.core.databases import stream
from sender.core.delivery import ORDINARY_KIND
from sender.core.errors import PickpostError
from sender.core.tally import WAITING, Outcome, Skip
from sender.ledger.history import History
from sender.warehouse.connect import Warehouse
from sender.warehouse.customers import is_customer
from sender.warehouse.rules import Rules

SHORT_LIST = 2000  # which is copied whole, whatever the question
ALWAYS_COPIED = 20  # due or not, so that a shop that is broken shows
WHO, IS_TIMELY = column("customer_id", Integer), column("is_timely", Boolean)


class Scope(NamedTuple):
    segment: str | None = None
    as_if_unmailed: bool = False  # the mail that the build has counted holds nobody back, and puts nobody last
    first: int | None = None  # of a long list, only so many of those who may be due
    customer_ids: list[str] | None = None  # only these
    is_sample: bool = False  # `first` holds even if more than that may be due
    has_all_contacts: bool = False  # every customer's address and wishes, whatever else is left out
    daily_limit: int | None = None
    kind: str | None = None  # only this one
    is_preview: bool = False  # a mail is shown whether or not it is due, and after a partial build too


class Chosen(NamedTuple):
    in_audience: list[ColumnElement[bool]]  # conditions on push_audience
    may_be_due: list[ColumnElement[bool]]  # narrower ones, if they leave out so many that it pays
    customer_ids: list[str] | None  # None for everyone
    is_anybody_due: bool
    not_copied: Counter[Outcome]
    cooldowns: tuple[int, int]  # the shortest and the longest
    last_mailed_on: date  # the day of the last mail that the build has counted


def choose(warehouse: Warehouse, history: History, scope: Scope, rules: Rules, now: datetime) -> Chosen:
    """It may take in people who turn out not to be due, and never passes over one who is: decide/ has the rules."""
    audience, connection, day = text(warehouse.table("push_audience")), warehouse.connection, now.date()
    in_audience = [] if scope.segment is None else [column("segment") == scope.segment]
    days, mailed_on = column("cooldown_days", Integer), column("last_mailed_on", Date)
    sizes = select(func.count(), func.min(days), func.max(days), func.max(mailed_on)).select_from(audience)
    size, shortest, longest, last_mailed_on = connection.execute(sizes.where(*in_audience)).one()
    if scope.segment is not None and not size:
        segments = ", ".join(sorted(connection.scalars(select(column("segment")).select_from(audience).distinct())))
        raise PickpostError(f"Nobody is in segment {scope.segment!r}; the audience has {segments or 'nobody'}.")
    if scope.kind is not None and scope.kind not in rules.kinds.split():
        raise PickpostError(f"The last build has no kind {scope.kind!r}; it has {', '.join(rules.kinds.split())}.")
    cooldowns = shortest or 1, longest or 1
    everyone = Chosen(
        in_audience, in_audience, scope.customer_ids, True, Counter(), cooldowns, last_mailed_on or date.min
    )
    if size <= SHORT_LIST or scope.customer_ids:
        return everyone

    line = select(WHO).select_from(audience).where(*in_audience)
    offers = select(WHO).select_from(text(warehouse.table("push_offers")))
    holds = column("not_before") <= now, column("not_after") > now, column("kind_due_on") <= day
    in_hours = offers.where(*(func.coalesce(each, True) for each in holds))
    in_hours = in_hours.where(WHO.in_(line)) if in_audience else in_hours
    due = [] if scope.as_if_unmailed or scope.is_preview else [or_(column("due_on").is_(None), column("due_on") <= day)]
    if scope.kind or not (scope.is_preview or ORDINARY_KIND in rules.kinds.split()):
        due.append(WHO.in_(offers.where(column("kind") == scope.kind) if scope.kind else in_hours.where(~IS_TIMELY)))
    timely = (
        _with_timely_offers(warehouse, history, rules, in_hours, day) if rules.has_hours and not scope.kind else set()
    )
    of_the_due = select(func.count(), func.max(column("cooldown_began_on", Date))).select_from(audience)
    due_count, last_counted = connection.execute(of_the_due.where(*in_audience, *due)).one()
    if due and due_count < size / 2 and len(timely) <= SHORT_LIST:
        has_timely_offer = is_customer(warehouse, timely, is_built=True)
        everyone = everyone._replace(may_be_due=[*in_audience, and_(*due) | has_timely_offer])
    if scope.first is None:
        return everyone

    resting = set[str]()
    if due_count and not scope.is_preview:
        uncounted_since = max(day - timedelta(days=shortest - 1), (last_counted or date.min) + timedelta(days=1))
        resting = history.reached_since(min(day, uncounted_since))
        if rules.has_hours:
            resting |= history.at_a_cap(rules.min_gap_hours, rules.max_mails_per_week, for_timely=False)
    line = line.order_by(column("value_order" if scope.as_if_unmailed else "send_order"))
    seen = [str(each) for (each,) in stream(connection, line.where(*due).limit(scope.first + len(resting)))]
    waiting = [*sorted(timely), *(each for each in seen if each not in resting and each not in timely)]
    may_send = room_today(scope, history, rules, now) != 0 and not rules.why_closed(now)
    if (due_count > len(seen) or len(waiting) > scope.first) and (
        _has_moved(history, everyone, waiting) if scope.is_sample else may_send
    ):
        return everyone
    customer_ids = {*waiting[: scope.first], *map(str, connection.scalars(line.limit(ALWAYS_COPIED)))}
    more = due_count - len(seen) + len({*waiting} - customer_ids)
    not_copied = Counter[Outcome]({WAITING: more, Skip.COOLDOWN: size - len(customer_ids) - more})
    return everyone._replace(customer_ids=sorted(customer_ids), is_anybody_due=bool(waiting), not_copied=+not_copied)


def room_today(scope: Scope, history: History, rules: Rules, now: datetime) -> int | None:
    """Under the daily limit. Until the day's first campaign begins, room is kept for its readers."""
    if scope.daily_limit is None:
        return None
    todays = [row for row in rules.demand if row["not_after"] and row["not_after"] > now]
    todays = [row for row in todays if row["not_before"].date() <= now.date()]
    kept = 0 if any(row["not_before"] <= now for row in todays) else sum(row["readers"] for row in todays)
    return max(0, scope.daily_limit - history.mails_on(now.date()) - kept)


def _has_moved(history: History, chosen: Chosen, waiting: list[str]) -> bool:
    """The verdicts move two groups down the line, so with any of them its head is not the build's."""
    reached = history.reached_since(chosen.last_mailed_on + timedelta(days=1), or_timely=True)
    return bool(reached & {*waiting} or [*history.stuck_customers()])


def _with_timely_offers(
    warehouse: Warehouse, history: History, rules: Rules, in_hours: Select[Any], day: date
) -> set[str]:
    query = in_hours.add_columns(*map(column, ("kind", "occasion", "min_days_apart"))).where(IS_TIMELY)
    offers = {(str(who), kind, occasion): days for who, kind, occasion, days in stream(warehouse.connection, query)}
    days_ago: dict[tuple[str, str], float] = {}
    for who, kind, occasion, _, had_on in history.occasions({kind for _, kind, _ in offers}):
        offers.pop((who, kind, occasion), None)
        days_ago[who, kind] = min(days_ago.get((who, kind), math.inf), (day - (had_on or date.min)).days)
    readers = {who for (who, kind, _), days in offers.items() if days_ago.get((who, kind), math.inf) >= (days or 0)}
    if len(readers) > SHORT_LIST / 2:
        readers -= history.at_a_cap(rules.min_gap_hours, rules.max_mails_per_week, for_timely=True)
    return readers
