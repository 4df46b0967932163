"""What a push must know of earlier ones. Long answers are streamed; each is read to its end before the next."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from datetime import date, datetime, timedelta
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    Table,
    case,
    create_engine,
    exists,
    func,
    null,
    or_,
    select,
    true,
    union_all,
)

from sender.core import clock
from sender.core.checkpoint import Checkpoint
from sender.core.databases import stream
from sender.core.profile import Profile, moved_ledger_url
from sender.core.statuses import DEFERRED, FAILED, HELD_OUT, PROD, SENT
from sender.ledger.checkpoints import LOST_PUSH
from sender.ledger.connect import NoLedgerError, open_ledger
from sender.ledger.exports import relayed_by_day
from sender.ledger.returns import Return, still_returned
from sender.ledger.soundness import unsoundness
from sender.ledger.tables import (
    HAS_PERHAPS_ARRIVED,
    checkpoints,
    deliveries,
    forgotten,
    metadata,
    offers,
    opt_outs,
    pauses,
    picks,
    suppressions,
)

Rows = Iterable[Sequence[Any]]

_IS_A_TURN = deliveries.c.status != DEFERRED
_IS_TIMELY = func.coalesce(deliveries.c.is_timely, 0) == 1
_WITH_OFFERS = offers.outerjoin(deliveries, offers.c.delivery_id == deliveries.c.delivery_id)
_IS_LOST = offers.c.delivery_id.is_(None)
_WITH_PICKS = deliveries.join(picks, picks.c.delivery_id == deliveries.c.delivery_id)


class History:
    """The deliveries of one environment. Suppressions hold for both."""

    def __init__(self, connection: Connection, environment: str) -> None:
        self.environment = environment
        self._connection = connection
        self._is_ours = deliveries.c.environment == environment
        self._customer_ids: Sequence[str] | None = None
        self._address_hashes: Sequence[str] = ()

    def narrowed_to(self, customer_ids: Sequence[str], address_hashes: Sequence[str]) -> "History":
        """Lists these customers and these addresses alone, which an index finds in a ledger of any size."""
        narrow = History(self._connection, self.environment)
        narrow._customer_ids, narrow._address_hashes = customer_ids, address_hashes
        return narrow

    def unsoundness(self, marks: Iterable[Checkpoint]) -> str | None:
        """Why a push would refuse this ledger."""
        return unsoundness(self._connection, marks)

    def suppression(self) -> tuple[str, datetime] | None:
        """Why and since when a narrowed history's address is suppressed, or one of its customers has left."""
        of_address = select(suppressions.c.cause, suppressions.c.suppressed_at).where(self._by_address(suppressions))
        of_customer = select(opt_outs.c.cause, opt_outs.c.opted_out_at).where(self._by_customer(opt_outs))
        row = self._connection.execute(of_address).first() or self._connection.execute(of_customer).first()
        return (row[0], row[1]) if row else None

    def turns(self, since: date) -> Rows:
        """(customer_id, address_hash, whether it failed, kind, push_day, whether it was timely, hours ago)"""
        failed, now = deliveries.c.status == FAILED, clock.stamp()
        whose = deliveries.c.customer_id, deliveries.c.address_hash
        query = select(*whose, failed, deliveries.c.mail_kind, deliveries.c.push_day, _IS_TIMELY, deliveries.c.sent_at)
        query = query.where(or_(self._by_customer(deliveries), self._by_address(deliveries)))
        rows = stream(self._connection, query.where(self._is_ours, _IS_A_TURN, deliveries.c.push_day >= since))
        return ((*row[:-1], (now - row[-1]) / timedelta(hours=1)) for row in rows)

    def occasions(self, kinds: Iterable[str]) -> Rows:
        """(customer_id, kind, occasion, address_hash, push_day) of all turns, failed ones too."""
        had = offers.c.customer_id, offers.c.kind, offers.c.occasion, deliveries.c.address_hash
        query = select(*had, deliveries.c.push_day).select_from(_WITH_OFFERS)
        query = query.where(or_(self._by_customer(offers), self._by_address(deliveries)), offers.c.kind.in_(kinds))
        is_had = _IS_LOST | (self._is_ours & _IS_A_TURN)
        return stream(self._connection, query.where(offers.c.occasion.is_not(None), is_had))

    def codes(self) -> Rows:
        """(customer_id, kind, code, expires_on, whether it may have arrived) of all that are taken."""
        taken = offers.c.customer_id, offers.c.kind, offers.c.code, offers.c.expires_on, _IS_LOST | HAS_PERHAPS_ARRIVED
        query = select(*taken).select_from(_WITH_OFFERS).where(offers.c.code.is_not(None), _IS_LOST | self._is_ours)
        return stream(self._connection, query)

    def last_lost_push(self) -> datetime | None:
        query = select(func.max(checkpoints.c.made_at)).where(checkpoints.c.kind == LOST_PUSH)
        return self._connection.scalar(query) if self.environment == PROD else None

    def stuck_customers(self) -> Rows:
        """Those who have been left deferred twice since their last turn."""
        later = deliveries.alias()
        has_had_a_turn = exists().where(
            later.c.customer_id == deliveries.c.customer_id,
            later.c.environment == self.environment,
            later.c.status != DEFERRED,
            later.c.push_day >= deliveries.c.push_day,
        )
        query = select(deliveries.c.customer_id).where(self._is_ours, self._by_customer(deliveries))
        query = query.where(deliveries.c.status == DEFERRED, ~has_had_a_turn)
        return stream(self._connection, query.group_by(deliveries.c.customer_id).having(func.count() >= 2))

    def returns(self, rows: Iterable[Mapping[str, Any]]) -> list[Return]:
        return still_returned(self._connection, rows)

    def suppressed_addresses(self, but_for: Iterable[Return] = ()) -> Rows:
        lifted = {each.address_hash for each in but_for if not each.customer_id}
        rows = stream(self._connection, select(suppressions.c.address_hash).where(self._by_address(suppressions)))
        return (row for row in rows if row[0] not in lifted)

    def leavers(self, but_for: Iterable[Return] = ()) -> Rows:
        """The ids of those who have unsubscribed, complained or been forgotten."""
        lifted = {(each.customer_id, each.address_hash) for each in but_for}
        left = select(opt_outs.c.customer_id, opt_outs.c.address_hash).where(self._by_customer(opt_outs))
        erased = select(forgotten.c.customer_id, null()).where(self._by_customer(forgotten))
        return (row[:1] for row in stream(self._connection, union_all(left, erased)) if tuple(row) not in lifted)

    def is_forgotten(self, customer_ids: Sequence[str]) -> bool:
        return bool(self._connection.scalar(select(exists().where(forgotten.c.customer_id.in_(customer_ids)))))

    def reached_since(self, day: date, *, or_timely: bool = False) -> set[str]:
        """The customers who have had a turn that holds them back at any address."""
        return set(self._connection.scalars(self._reached_since(day).where(true() if or_timely else ~_IS_TIMELY)))

    def at_a_cap(self, gap_hours: int, mails_per_week: int, *, for_timely: bool) -> set[str]:
        """The customers whom min_gap_hours or max_mails_per_week holds back at any address."""
        now, sent_at = clock.stamp(), deliveries.c.sent_at
        last = func.max(sent_at if for_timely else case((_IS_TIMELY, sent_at)))
        week = self._reached_since(now.date() - timedelta(days=9)).where(sent_at > now - timedelta(days=7))
        is_capped = (last > now - timedelta(hours=gap_hours)) | (last.is_not(None) & (func.count() >= mails_per_week))
        return set(self._connection.scalars(week.group_by(deliveries.c.customer_id).having(is_capped)))

    def _reached_since(self, day: date) -> Select[Any]:
        had_a_turn = self._is_ours, deliveries.c.status.not_in((DEFERRED, FAILED)), deliveries.c.push_day >= day
        return select(deliveries.c.customer_id).where(*had_a_turn)

    def pauses(self) -> Rows:
        """(customer_id, address_hash, paused_until) of those that are running."""
        query = select(pauses.c.customer_id, pauses.c.address_hash, pauses.c.paused_until)
        is_theirs = or_(self._by_customer(pauses), self._by_address(pauses))
        return stream(self._connection, query.where(is_theirs, pauses.c.paused_until > clock.stamp()))

    def mails_on(self, day: date) -> int:
        """Those that went to the relay."""
        return relayed_by_day(self._connection, self._is_ours, deliveries.c.push_day == day)[day]

    def has_last_mail_gone(self) -> bool:
        query = select(deliveries.c.status).where(self._is_ours, deliveries.c.status != HELD_OUT)
        return self._connection.scalar(query.order_by(deliveries.c.delivery_id.desc()).limit(1)) in (SENT, None)

    def was_last_refused(self, address_hash: str | None, before: date) -> bool:
        """Whether the latest mail to the address before that day got a 5xx."""
        query = select(deliveries.c.reply).where(self._is_ours, deliveries.c.address_hash == address_hash)
        query = query.where(deliveries.c.push_day < before).order_by(deliveries.c.delivery_id.desc())
        return (self._connection.scalar(query.limit(1)) or "").startswith("5")

    def items_mailed(self, first_day: date, last_day: date) -> Rows:
        """(customer_id, item_id, push_day)"""
        query = (
            select(deliveries.c.customer_id, picks.c.item_id, deliveries.c.push_day)
            .select_from(_WITH_PICKS)
            .where(self._by_customer(deliveries), deliveries.c.push_day.between(first_day, last_day))
            .where(self._is_ours, HAS_PERHAPS_ARRIVED)
        )
        return stream(self._connection, query)

    def picks_after(self, delivery_id: int) -> Rows:
        """(delivery_id, push_day, customer_id, item_id)"""
        query = (
            select(deliveries.c.delivery_id, deliveries.c.push_day, deliveries.c.customer_id, picks.c.item_id)
            .select_from(_WITH_PICKS)
            .where(self._is_ours, HAS_PERHAPS_ARRIVED, deliveries.c.delivery_id > delivery_id)
        )
        return stream(self._connection, query)

    def _by_customer(self, table: Table) -> ColumnElement[bool]:
        return true() if self._customer_ids is None else table.c.customer_id.in_(self._customer_ids)

    def _by_address(self, table: Table) -> ColumnElement[bool]:
        return true() if self._customer_ids is None else table.c.address_hash.in_(self._address_hashes)


@contextmanager
def empty_history() -> Iterator[History]:
    """As if nobody had ever been mailed."""
    engine = create_engine("sqlite://")
    try:
        with engine.connect() as connection:
            metadata.create_all(connection)
            yield History(connection, PROD)
    finally:
        engine.dispose()


@contextmanager
def history_if_any(profile: Profile) -> Iterator[History]:
    """Production's history, for a reader that sends nothing and so can do without a ledger."""
    with ExitStack() as stack:
        try:
            if profile.engine == "trino" and not moved_ledger_url():
                raise NoLedgerError
            engine = stack.enter_context(open_ledger(profile.ledger_url))
            history = History(stack.enter_context(engine.connect()), PROD)
        except NoLedgerError:
            history = stack.enter_context(empty_history())
        yield history
