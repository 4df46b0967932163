"""Whose rows a push copies. A small question about a long list takes only those who can bear on the answer."""

from collections import Counter
from datetime import date, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, Date, Integer, column, func, or_, select, text

from sender.core.databases import stream
from sender.core.errors import PickpostError
from sender.core.tally import WAITING, Outcome, Skip
from sender.ledger.history import History
from sender.warehouse.connect import Warehouse

SHORT_LIST = 2000  # which is copied whole, whatever the question
ALWAYS_COPIED = 20  # due or not, so that a shop that is broken shows


class Scope(NamedTuple):
    segment: str | None = None
    as_if_unmailed: bool = False  # the mail that the build has counted holds nobody back, and puts nobody last
    first: int | None = None  # of a long list, only so many of those who may be due
    customer_ids: list[str] | None = None  # only these
    is_sample: bool = False  # `first` holds even if more than that may be due


class Chosen(NamedTuple):
    in_audience: list[ColumnElement[bool]]  # conditions on push_audience
    may_be_due: list[ColumnElement[bool]]  # narrower ones, if they leave out so many that it pays
    customer_ids: list[str] | None  # None for everyone
    is_anybody_due: bool
    not_copied: Counter[Outcome]
    cooldowns: tuple[int, int]  # the shortest and the longest
    last_mailed_on: date  # the day of the last mail that the build has counted


def choose(warehouse: Warehouse, history: History, scope: Scope, day: date) -> Chosen:
    """It may take in people who turn out not to be due, and never passes over one who is: verdicts.sql decides."""
    audience, connection = text(warehouse.table("push_audience")), warehouse.connection
    in_audience = [] if scope.segment is None else [column("segment") == scope.segment]
    due = [] if scope.as_if_unmailed else [or_(column("due_on").is_(None), column("due_on") <= day)]
    days, mailed_on = column("cooldown_days", Integer), column("last_mailed_on", Date)
    sizes = select(func.count(), func.min(days), func.max(days), func.max(mailed_on)).select_from(audience)
    size, shortest, longest, last_mailed_on = connection.execute(sizes.where(*in_audience)).one()
    if scope.segment is not None and not size:
        segments = ", ".join(sorted(connection.scalars(select(column("segment")).select_from(audience).distinct())))
        raise PickpostError(f"Nobody is in segment {scope.segment!r}; the audience has {segments or 'nobody'}.")
    of_the_due = select(func.count(), func.max(column("cooldown_began_on", Date))).select_from(audience)
    due_count, last_counted = connection.execute(of_the_due.where(*in_audience, *due)).one()
    narrower = [*in_audience, *due] if due_count < size / 2 else in_audience
    cooldowns = shortest or 1, longest or 1
    everyone = Chosen(in_audience, narrower, scope.customer_ids, True, Counter(), cooldowns, last_mailed_on or date.min)
    if scope.first is None or size <= SHORT_LIST:
        return everyone

    uncounted_since = max(day - timedelta(days=shortest - 1), (last_counted or date.min) + timedelta(days=1))
    resting = history.reached_since(min(day, uncounted_since)) if due_count else set()
    line = select(column("customer_id", Integer)).select_from(audience).where(*in_audience)
    line = line.order_by(column("value_order" if scope.as_if_unmailed else "send_order"))
    seen = [str(each) for (each,) in stream(connection, line.where(*due).limit(scope.first + len(resting)))]
    waiting = [each for each in seen if each not in resting]
    if due_count > len(seen) and not scope.is_sample:
        return everyone
    # The verdicts move these two groups down the line, so with any of them its head is not the build's.
    after_the_build = everyone.last_mailed_on + timedelta(days=1)
    if waiting and (history.reached_since(after_the_build) & {*waiting} or len([*history.stuck_customers()])):
        return everyone
    customer_ids = {*waiting[: scope.first], *map(str, connection.scalars(line.limit(ALWAYS_COPIED)))}
    more = due_count - len(seen) + len({*waiting} - customer_ids)
    not_copied = Counter[Outcome]({WAITING: more, Skip.COOLDOWN: size - len(customer_ids) - more})
    return everyone._replace(customer_ids=sorted(customer_ids), is_anybody_due=bool(waiting), not_copied=+not_copied)
