"""Goes down the line of those who are due, as far as the budget reaches."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from sender.core.delivery import Delivery, Kind, Pick
from sender.core.markup import plain_text
from sender.core.profile import Profile
from sender.core.settings import Settings
from sender.core.statuses import DEFERRED, FAILED, HELD_OUT, SENDING, SENT, UNKNOWN
from sender.core.tally import WAITING, Outcome, Skip
from sender.core.web_addresses import with_parameters
from sender.ledger.history import History
from sender.push.allotment import Allotment
from sender.push.copying import take_snapshot
from sender.push.draw import KINDS_TIER, Candidate, Choice, Draft, Sampler, draw
from sender.push.scope import SHORT_LIST, Scope
from sender.push.snapshot import Snapshot
from sender.push.standstill import broken_shop
from sender.push.verdicts import choice_for, verdicts

SPARE_READERS = 200  # beyond its limit, for those whom a rehearsal will skip


def sampler_for(snapshot: Snapshot) -> Sampler:
    rules = snapshot.rules
    return Sampler(rules.seed, snapshot.day, rules.picks, rules.favorite_picks, snapshot.marks_of)


class Plan:
    """Yields deliveries in waves. Each must be settled before the next wave, which makes up for what did not go."""

    def __init__(self, snapshot: Snapshot, limit: int | None = None) -> None:
        self.snapshot, self._sampler = snapshot, sampler_for(snapshot)
        self._allotment = Allotment(snapshot, self._sampler) if snapshot.has_quotas else None
        self._line = verdicts(snapshot)
        self._taken_addresses = set[str | None]()
        counts = {Skip[skip] if skip else WAITING: count for skip, count, _ in snapshot.run("counts")}
        self._unreached = counts.get(WAITING, 0)
        self.tally = Counter[Outcome](counts) + snapshot.not_copied
        self.budget = self._unreached if limit is None else min(limit, self._unreached)

    @property
    def spent(self) -> int:
        """A deferred mail keeps its share of the budget, or a relay that defers all would be offered the whole list."""
        return self.tally[SENT] + self.tally[UNKNOWN] + self.tally[DEFERRED]

    def waves(self) -> Iterator[Iterator[Delivery]]:
        while self._unreached and self.spent < self.budget:
            cohort = self._cohort(self.budget - self.spent)
            if self._allotment is None:
                yield self._deliveries(draft for draft, _ in cohort)
                continue
            for draft, choice in cohort:
                self._allotment.add(draft, choice)
            # Mails that count toward a quota go first, so that the others are still there as reserves.
            while self._allotment.fill_needs():
                yield self._deliveries(self._allotment.take(counting=True))
            yield self._deliveries(self._allotment.take(counting=False))

    def settle(self, delivery: Delivery, outcome: Outcome) -> None:
        """Takes note of how a delivery ended."""
        if outcome in (HELD_OUT, FAILED) and not delivery.recipient:
            outcome = Skip.HELD_OUT if outcome == HELD_OUT else Skip.UNUSABLE_ADDRESS
        self._count(outcome)
        if self._allotment and outcome not in (SENT, UNKNOWN):
            self._allotment.give_back(delivery.customer.customer_id, [pick.item.item_id for pick in delivery.picks])

    def turns(self) -> Iterator[Delivery]:
        """The deliveries of a push in which the relay takes every mail."""
        for delivery in (each for wave in self.waves() for each in wave):
            self.settle(delivery, SENT if delivery.recipient else delivery.status)
            yield delivery

    def mails(self) -> Iterator[Delivery]:
        return (delivery for delivery in self.turns() if delivery.recipient)

    def _count(self, outcome: Outcome) -> None:
        self.tally[outcome] += 1
        self.tally[WAITING] -= 1

    def _cohort(self, mails: int) -> Iterator[tuple[Draft, Choice]]:
        """Goes down the line until it has found so many customers to mail."""
        while self._unreached and mails:
            verdict = next(self._line)
            self._unreached -= 1
            choice = choice_for(self.snapshot, verdict)
            is_taken = verdict.customer.address_hash in self._taken_addresses
            draft = Skip.SHARED_ADDRESS if is_taken else draw(self._sampler, verdict.customer, choice)
            if isinstance(draft, Skip):
                self._count(draft)
                continue
            if verdict.shares_address:
                self._taken_addresses.add(verdict.customer.address_hash)
            mails -= bool(draft.recipient)
            yield draft, choice

    def _deliveries(self, drafts: Iterable[Draft]) -> Iterator[Delivery]:
        for draft in drafts:
            customer, kind = draft.customer, draft.customer.kind
            if not draft.recipient:
                yield Delivery(customer, FAILED if draft.address_fault else HELD_OUT, reply=draft.address_fault)
                continue
            # A full cap may have taken the kind's items, or all that was left.
            has_lost_its_items = kind.has_items and all(each.tier != KINDS_TIER for each in draft.picks)
            customer = customer._replace(kind=Kind()) if has_lost_its_items else customer
            has_no_kind = has_lost_its_items and not kind.may_have_picks_instead
            if has_no_kind or (customer.kind.has_ordinary_picks and not draft.picks):
                self._count(Skip.NO_KIND if has_no_kind else Skip.NO_PICKS)
                if self._allotment:
                    self._allotment.give_back(customer.customer_id, [pick.item_id for pick in draft.picks])
                continue
            item = self.snapshot.item
            picks = sorted(draft.picks, key=lambda pick: (pick.tier != KINDS_TIER, item(pick.item_id).is_private))
            yield Delivery(customer, SENDING, draft.recipient, tuple(map(self._pick, picks)))

    def _pick(self, candidate: Candidate) -> Pick:
        item = self.snapshot.item(candidate.item_id, candidate.variant_id)
        if item.url:
            item = item._replace(url=with_parameters(item.url, self.snapshot.rules.link_parameters))
        further = self.snapshot.further("shortlists", candidate.further)
        return Pick(item, candidate.reason_kind, plain_text(candidate.reason), further)


@contextmanager
def open_plan(
    profile: Profile,
    settings: Settings,
    history: History,
    scope: Scope = Scope(),  # noqa: B008
    *,
    limit: int | None = None,
    daily_limit: int | None = None,
    is_rehearsal: bool = False,
) -> Iterator[Plan]:
    """Looks at the head of a long line first. That is enough to find that nobody is due, or to rehearse a few mails."""
    scope = scope._replace(is_sample=is_rehearsal and limit is not None)
    for first in (min(SHORT_LIST, SPARE_READERS + 2 * limit) if is_rehearsal and limit else SHORT_LIST, None):
        with take_snapshot(profile, settings, history, scope._replace(first=first)) as snapshot:
            left_today = None if daily_limit is None else max(0, daily_limit - history.mails_on(snapshot.day))
            most = min((each for each in (limit, left_today) if each is not None), default=None)
            if snapshot.is_whole or _is_enough(Plan(snapshot, most), most, is_rehearsal):
                yield Plan(snapshot, most)
                return


def _is_enough(trial: Plan, most: int | None, is_rehearsal: bool) -> bool:
    """A real mail is never sent from a part of the list, as any other customer's row may bear on it."""
    if broken_shop(trial.snapshot):
        return False
    if is_rehearsal and most:
        return sum(1 for _ in trial.mails()) == most or not trial.snapshot.not_copied[WAITING]
    return most == 0 or not (trial.snapshot.not_copied[WAITING] or next(trial.turns(), None))
