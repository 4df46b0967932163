"""Decides who gets which items, a few customers at a time. Real pushes and rehearsals follow the same plan."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import islice
from typing import NamedTuple

from sender.core.delivery import Customer, Delivery, Kind, Pick, Variant
from sender.core.errors import PickpostError
from sender.core.markup import plain_text
from sender.core.settings import Settings
from sender.core.statuses import DEFERRED, FAILED, HELD_OUT, SENDING, SENT, UNKNOWN
from sender.core.text import one_line
from sender.core.web_addresses import with_parameters
from sender.ledger.history import History
from sender.mail.mime import smtp_address
from sender.push.allotment import Allotment, Draft
from sender.push.lineup import Lineup, Skip, Standing
from sender.push.quotas import Quotas
from sender.push.sampling import KINDS_TIER, Candidate, Sampler
from sender.push.snapshot import Promotion, Snapshot
from sender.push.standstill import broken_shop, dry_catalog

CUSTOMERS_PER_QUERY = 100

# How a customer's turn ended: a status of the ledger, or a reason to skip.
Outcome = str | Skip


class _Options(NamedTuple):
    """What may be mailed to one customer."""

    customer: Customer
    candidates: list[Candidate]
    promotions: list[Promotion]
    has_a_kind: bool
    mailed_lately: set[str]


class Outlook(NamedTuple):
    """Today's draw for one customer, before any quota has its say."""

    promotions: list[Candidate]
    picks: list[Candidate]
    kind: str | None
    mailed_lately: set[str]


class Plan:
    """Yields deliveries in waves. Each must be settled before the next wave, which makes up for what did not go."""

    def __init__(
        self,
        snapshot: Snapshot,
        history: History,
        settings: Settings,
        *,
        limit: int | None = None,
        segment: str | None = None,
    ) -> None:
        self.day = snapshot.day
        self._snapshot = snapshot
        self._history = history
        self._link_parameters = settings.link_parameters
        _check_segment(snapshot, segment)
        self._lineup = Lineup(snapshot, history, segment)
        self.rules = snapshot.rules.under(settings)
        self._sampler = Sampler(settings.seed, self.day, self.rules.picks, self.rules.favorite_picks, snapshot.marks_of)
        self._allotment = Allotment(snapshot, Quotas(snapshot, history), self._sampler) if snapshot.quotas else None
        self._line = self._options(self._lineup.due())
        self._unreached = self._lineup.due_count
        self.tally: Counter[Outcome] = Counter(self._lineup.skipped.elements())
        self._audience_count = self._unreached + self.tally.total()
        left_today = None if settings.daily_limit is None else max(0, settings.daily_limit - history.mails_on(self.day))
        self.budget = min(each for each in (limit, left_today, self._unreached) if each is not None)

    @property
    def waiting(self) -> int:
        """How many customers are due and have not had their turn."""
        return self._audience_count - self.tally.total()

    @property
    def spent(self) -> int:
        """A deferred mail keeps its share of the budget, or a relay that defers all would be offered the whole list."""
        return self.tally[SENT] + self.tally[UNKNOWN] + self.tally[DEFERRED]

    @property
    def day_off(self) -> str | None:
        """Says so, if no real mail may go today."""
        return (
            f"{self.day} is in days_without_mail, so a push sends nothing." if self.day in self.rules.days_off else None
        )

    def standstill(self) -> str | None:
        """What is broken in the shop, if that stops the mail. Ask before the first wave, and after the last."""
        is_over_in_vain = not self._unreached and not self.spent
        return broken_shop(self._snapshot) or (dry_catalog(self._snapshot, self.tally) if is_over_in_vain else None)

    def waves(self) -> Iterator[Iterator[Delivery]]:
        while self._unreached and self.spent < self.budget:
            cohort = self._cohort(self.budget - self.spent)
            if self._allotment is None:
                yield self._deliveries(draft for draft, _ in cohort)
                continue
            for draft, options in cohort:
                self._allotment.add(draft, options.candidates, options.promotions)
            # Mails that count toward a quota go first, so that the others are still there as reserves.
            while self._allotment.fill_needs():
                yield self._deliveries(self._allotment.take(counting=True))
            yield self._deliveries(self._allotment.take(counting=False))

    def settle(self, delivery: Delivery, outcome: Outcome) -> None:
        """Takes note of how a delivery ended."""
        if outcome in (HELD_OUT, FAILED) and not delivery.recipient:
            outcome = Skip.HELD_OUT if outcome == HELD_OUT else Skip.UNUSABLE_ADDRESS
        self.tally[outcome] += 1
        if self._allotment and outcome not in (SENT, UNKNOWN):
            self._allotment.give_back(delivery.customer.customer_id, [pick.item.item_id for pick in delivery.picks])

    def was_refused_before(self, delivery: Delivery) -> bool:
        return self._history.was_last_refused(delivery.customer.address_hash, before=self.day)

    def mails(self) -> Iterator[Delivery]:
        """The mails of a push in which the relay takes every one."""
        for wave in self.waves():
            for delivery in wave:
                self.settle(delivery, SENT if delivery.recipient else delivery.status)
                if delivery.recipient:
                    yield delivery

    def kinds_and_variants(self) -> list[tuple[Kind, Variant, bool]]:
        """Those that anybody in the audience has, and whether such a mail has picks."""
        query = (
            "select distinct kind, variant, has_ordinary_picks or kind_has_items from audience where kind is not null"
        )
        rows = self._snapshot.database.execute(query)
        return [(Kind(kind), self.rules.variants.get(variant) or Variant(), picks) for kind, variant, picks in rows]

    def standing(self, customer_id: str) -> Standing:
        """Why a customer would get no mail from this push, budget aside. For a plan that has not been started."""
        standing = self._lineup.standing(customer_id)
        if standing.skip:
            return standing
        customer = next(each for each in self._lineup.due() if each.customer_id == customer_id)
        first = next(each for each in self._lineup.due() if each.address_hash == customer.address_hash)
        if customer.address_hash and first != customer:
            return Standing(Skip.SHARED_ADDRESS)
        draft = self._draft(next(self._options(iter([customer]))))
        if isinstance(draft, Skip):
            return Standing(draft)
        if not draft.recipient:
            return Standing(Skip.UNUSABLE_ADDRESS if draft.address_fault else Skip.HELD_OUT)
        return standing

    def outlook(self, customer_id: str) -> Outlook:
        """For any customer, due or not."""
        stranger = Customer(customer_id, "", None, None, "", "", is_held_out=False)
        customer = next((each for each in self._lineup.due() if each.customer_id == customer_id), stranger)
        options = next(self._options(iter([customer])))
        promotions = [each.candidate for each in options.promotions]
        draft = self._with_picks(options)
        picks, kind = (draft.picks, draft.customer.kind.name) if isinstance(draft, Draft) else ([], None)
        return Outlook(promotions, picks, kind, options.mailed_lately)

    def _options(self, customers: Iterator[Customer]) -> Iterator[_Options]:
        """SQL has left out what was mailed lately. This leaves out the mail that the build has not counted."""
        first_day = max(1, self.day.toordinal() - self.rules.repeat_after_days + 1)
        while batch := list(islice(customers, CUSTOMERS_PER_QUERY)):
            by_day, mailed = defaultdict(list), defaultdict(set)
            for customer_id, counted_through in self._snapshot.mail_counted_through(
                [each.customer_id for each in batch]
            ):
                by_day[max(first_day, counted_through + 1)].append(customer_id)
            for since, customer_ids in by_day.items():
                for customer_id, item_id in self._history.items_mailed(customer_ids, date.fromordinal(since)):
                    mailed[customer_id].add(item_id)
            for customer in batch:
                yield self._options_of(customer, mailed[customer.customer_id])

    def _options_of(self, customer: Customer, mailed: set[str]) -> _Options:
        product_of = self._snapshot.product_of
        ruled_out = set(map(product_of, mailed | self._snapshot.bought_since_build(customer.customer_id)))

        def is_open(candidate: Candidate) -> bool:
            return self._snapshot.can_be_bought(candidate) and product_of(candidate.item_id) not in ruled_out

        candidates = [each for each in self._snapshot.candidates(customer.customer_id) if is_open(each)]
        promotions = [each for each in self._snapshot.promotions(customer.customer_id) if is_open(each.candidate)]
        fitting = _with_fitting_kind(customer, candidates)
        kind = (fitting or customer).kind
        allowed = [
            each for each in candidates if (kind.has_items if each.tier == KINDS_TIER else kind.has_ordinary_picks)
        ]
        return _Options(
            fitting or customer, allowed, promotions if kind.has_ordinary_picks else [], bool(fitting), mailed
        )

    def _cohort(self, mails: int) -> Iterator[tuple[Draft, _Options]]:
        """Goes down the line until it has found so many customers to mail."""
        while self._unreached and mails:
            options = next(self._line)
            self._unreached -= 1
            draft = self._draft(options)
            if isinstance(draft, Skip):
                self.tally[draft] += 1
                continue
            self._lineup.take_address(options.customer)
            mails -= bool(draft.recipient)
            yield draft, options

    def _draft(self, options: _Options) -> Draft | Skip:
        customer = options.customer
        if self._lineup.is_address_taken(customer):
            return Skip.SHARED_ADDRESS
        draft = self._with_picks(options)
        if isinstance(draft, Skip):
            return draft
        if customer.is_held_out:
            return Draft(draft.customer)
        if not customer.email:
            return Draft(draft.customer, address_fault="The shop has no address for this customer.")
        try:
            return Draft(draft.customer, smtp_address(customer.email), picks=draft.picks)
        except ValueError as error:
            return Draft(draft.customer, address_fault=one_line(error))

    def _with_picks(self, options: _Options) -> Draft | Skip:
        customer = options.customer
        if not options.has_a_kind:
            return Skip.NO_KIND
        picks = self._sampler.sample(customer.customer_id, options.candidates, customer.variant.favorite_picks)
        if customer.kind.has_ordinary_picks and not picks and not options.promotions:
            return Skip.NO_PICKS
        return Draft(customer, picks=picks)

    def _deliveries(self, drafts: Iterable[Draft]) -> Iterator[Delivery]:
        for draft in drafts:
            if not draft.recipient:
                yield Delivery(draft.customer, FAILED if draft.address_fault else HELD_OUT, reply=draft.address_fault)
                continue
            # A full cap may have taken the kind's items, or all that was left.
            customer = _with_fitting_kind(draft.customer, draft.picks)
            if customer and (draft.picks or not customer.kind.has_ordinary_picks):
                item = self._snapshot.item
                picks = sorted(draft.picks, key=lambda pick: (pick.tier != KINDS_TIER, item(pick.item_id).is_private))
                yield Delivery(customer, SENDING, draft.recipient, tuple(map(self._pick, picks)))
                continue
            self.tally[Skip.NO_PICKS if customer else Skip.NO_KIND] += 1
            if self._allotment:
                self._allotment.give_back(draft.customer.customer_id, [pick.item_id for pick in draft.picks])

    def _pick(self, candidate: Candidate) -> Pick:
        item = self._snapshot.item(candidate.item_id, candidate.variant_id)
        further = self._snapshot.further("shortlists", candidate.further)
        if item.url:
            item = item._replace(url=with_parameters(item.url, self._link_parameters))
        return Pick(item, candidate.reason_kind, plain_text(candidate.reason), further)


def _with_fitting_kind(customer: Customer, candidates: list[Candidate]) -> Customer | None:
    """A kind that is about certain items needs one of them."""
    if customer.kind.has_items and not any(each.tier == KINDS_TIER for each in candidates):
        return customer.without_their_kind()
    return customer


def _check_segment(snapshot: Snapshot, segment: str | None) -> None:
    if segment is not None and segment not in (segments := snapshot.segments()):
        raise PickpostError(f"Nobody is in segment {segment!r}; the audience has {', '.join(segments) or 'nobody'}.")
