"""Goes down the line of those who are due, as far as the budget reaches."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date, datetime

from sender.core import clock
from sender.core.delivery import Customer, Delivery, Kind, Pick
from sender.core.statuses import DEFERRED, FAILED, HELD_OUT, SENDING, SENT, UNKNOWN
from sender.core.tally import WAITING, Outcome, Skip
from sender.core.web_addresses import parameters_for
from sender.push.allotment import Allotment
from sender.push.candidates import KINDS_TIER, Candidate, Choice
from sender.push.draw import Draft, Sampler, draw, with_distinct_reasons
from sender.push.snapshot import Snapshot
from sender.push.verdicts import Verdict, choice_for, verdicts


class Plan:
    """Yields deliveries in waves. Each must be settled before the next wave, which makes up for what did not go."""

    def __init__(self, snapshot: Snapshot, limit: int | None = None) -> None:
        self.snapshot, rules = snapshot, snapshot.rules
        self._sampler = Sampler(rules.seed, snapshot.day, rules.picks, rules.favorite_picks, snapshot.marks_of)
        self._allotment = Allotment(snapshot, self._sampler) if snapshot.has_quotas else None
        self._line = verdicts(snapshot)
        self._second_tries = deque[Verdict]()
        self._codes = Counter[str]()  # by kind, the place of the last that was taken
        self._readers_by_address: dict[str | None, str] = {}  # where several share one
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

    def is_in_time(self, kind: Kind) -> bool:
        """Asked again just before a mail goes, as a long push outlasts the hours in which it began."""
        if not (kind.not_after or kind.expires_on):
            return True
        now = clock.in_zone(self.snapshot.rules.timezone)
        return now < (kind.not_after or datetime.max) and now.date() <= (kind.expires_on or date.max)

    def stop(self) -> None:
        self._unreached = 0

    def first_draft(self, verdict: Verdict) -> tuple[Draft, Choice] | Skip:
        """Of their first offer that can be made into a mail. Call it in send order."""
        customer, skip = verdict.customer, Skip.NO_KIND
        if self._readers_by_address.get(customer.address_hash, customer.customer_id) != customer.customer_id:
            return Skip.SHARED_ADDRESS
        for kind in (kind for kind, hindrance in verdict.offers if not hindrance and self.is_in_time(kind)):
            choice = choice_for(self.snapshot, verdict, kind)
            draft = draw(self._sampler, customer._replace(kind=kind), choice)
            if isinstance(draft, Draft) and draft.recipient and kind.needs_code:
                draft = self._with_code(draft)
            if isinstance(draft, Draft):
                if verdict.shares_address:
                    self._readers_by_address[customer.address_hash] = customer.customer_id
                return draft, choice
            skip = draft
        return skip

    def _with_code(self, draft: Draft) -> Draft | Skip:
        customer, name = draft.customer, draft.customer.kind.name
        rows = self.snapshot.run("next_code", customer_id=customer.customer_id, kind=name, last_taken=self._codes[name])
        for place, code, last_day, is_from_the_pool in rows:
            self._codes[name] = place if is_from_the_pool else self._codes[name]
            kind = customer.kind._replace(code=code, expires_on=last_day and date.fromordinal(last_day))
            return replace(draft, customer=customer._replace(kind=kind))
        return Skip.NO_CODE

    def _cohort(self, mails: int) -> Iterator[tuple[Draft, Choice]]:
        """Goes down the line until it has found so many customers to mail."""
        while self._unreached and mails:
            self._unreached -= 1
            found = self.first_draft(self._second_tries.popleft() if self._second_tries else next(self._line))
            if isinstance(found, Skip):
                self._count(found)
                continue
            mails -= bool(found[0].recipient)
            yield found

    def _deliveries(self, drafts: Iterable[Draft]) -> Iterator[Delivery]:
        for draft in drafts:
            customer, kind, item = draft.customer, draft.customer.kind, self.snapshot.item
            has_lost_its_items = kind.has_items and all(each.tier != KINDS_TIER for each in draft.picks)
            if not draft.recipient:
                yield Delivery(customer, FAILED if draft.address_fault else HELD_OUT, reply=draft.address_fault)
            elif has_lost_its_items or (kind.needs_picks and not draft.picks):
                self._try_the_next_offer(draft, Skip.NO_KIND if has_lost_its_items else Skip.NO_PICKS)
            else:
                picks = sorted(draft.picks, key=lambda pick: (pick.tier != KINDS_TIER, item(pick.item_id).is_private))
                picks = with_distinct_reasons(picks, self.snapshot.rules.phrases, customer.language)
                yield Delivery(customer, SENDING, draft.recipient, tuple(self._pick(each, customer) for each in picks))

    def _try_the_next_offer(self, draft: Draft, skip: Skip) -> None:
        """A full cap has taken the kind's items, or all that was left."""
        customer_id, lost = draft.customer.customer_id, draft.customer.kind
        if self._allotment:
            self._allotment.give_back(customer_id, [pick.item_id for pick in draft.picks])
        [verdict] = verdicts(self.snapshot, customer_id)
        place = [(kind.name, kind.occasion) for kind, _ in verdict.offers].index((lost.name, lost.occasion))
        if later := [offer for offer in verdict.offers[place + 1 :] if not offer[1]]:
            self._second_tries.append(verdict._replace(offers=later))
            self._unreached += 1
        else:
            self._count(skip)

    def _pick(self, candidate: Candidate, customer: Customer) -> Pick:
        kind, parameters = customer.kind, self.snapshot.rules.link_parameters
        parameters = parameters_for(parameters, kind.name) if kind.is_timely else parameters
        item = self.snapshot.item(candidate.item_id, candidate.variant_id, customer.text_locale, parameters)
        further = self.snapshot.further("shortlists", candidate.further)
        return Pick(item, candidate.reason_kind, candidate.reason, further)
