"""Step 3: draws a mail's items: weighted, without replacement, and the same whatever the order of work."""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence, Set
from dataclasses import dataclass, field
from datetime import date
from hashlib import blake2b

from sender.core.delivery import Customer
from sender.core.markup import plain_text
from sender.core.tally import Skip
from sender.core.text import one_line
from sender.core.voice import Phrases
from sender.mail.mime import smtp_address
from sender.push.candidates import LEADING_TIERS, RANKED_TIERS, Candidate, Choice


@dataclass
class Draft:
    """A customer whom the push has reached, and what they could be sent."""

    customer: Customer
    recipient: str = ""  # empty if there will be no mail
    address_fault: str | None = None
    picks: list[Candidate] = field(default_factory=list)


@dataclass(frozen=True)
class Sampler:
    seed: str
    day: date
    picks: int
    favorite_picks: int
    # By item id, what a mail shows only once: its title and its product.
    marks_of: Callable[[str], Set[Hashable]] = lambda item_id: {item_id}

    def sample(
        self, customer_id: str, candidates: Sequence[Candidate], favorite_picks: int | None = None
    ) -> list[Candidate]:
        """Draws the leading items, then fills the favorite category's slots, then the others from all that is left."""
        mail: list[Candidate] = []
        self._draw(mail, self.picks, (each for each in candidates if each.tier in LEADING_TIERS), f"{customer_id}:lead")
        slots = self.favorite_picks if favorite_picks is None else favorite_picks
        up_to = min(slots + sum(not each.is_favorite for each in mail), self.picks)
        self._draw(mail, up_to, (each for each in candidates if each.is_favorite), f"{customer_id}:favorite")
        # Each draw has dice of its own: with the same ones, what lost one would be bound to lose again.
        self._draw(mail, self.picks, candidates, f"{customer_id}:any")
        return mail

    def are_twins(self, one: Candidate, other: Candidate) -> bool:
        return not self.marks_of(one.item_id).isdisjoint(self.marks_of(other.item_id))

    def _draw(self, mail: list[Candidate], up_to: int, candidates: Iterable[Candidate], dice: str) -> None:
        """A race in each tier: an item arrives after an exponential time with its weight as the rate."""
        if len(mail) >= up_to:
            return
        prefix = f"{self.seed}:{self.day}:{dice}:"

        def arrival(candidate: Candidate) -> tuple[int, float]:
            bits = int.from_bytes(blake2b((prefix + candidate.item_id).encode(), digest_size=6).digest(), "big")
            return candidate.tier, math.log(-math.log((bits + 0.5) / 2**48)) - math.log(candidate.weight)

        for candidate in sorted((each for each in candidates if each.weight > 0), key=arrival):
            if not any(self.are_twins(candidate, drawn) for drawn in mail):
                mail.append(candidate)
            if len(mail) == up_to:
                return


def draw(sampler: Sampler, customer: Customer, choice: Choice) -> Draft | Skip:
    """The holdout draws too, so that both groups have their turns alike."""
    picks = sampler.sample(customer.customer_id, choice.candidates, customer.variant.favorite_picks)
    if customer.kind.needs_picks and not picks and not choice.promotions:
        return Skip.NO_PICKS
    if customer.is_held_out:
        return Draft(customer)
    if not customer.email:
        return Draft(customer, address_fault="The shop has no address for this customer.")
    try:
        return Draft(customer, smtp_address(customer.email), picks=picks)
    except ValueError as error:
        return Draft(customer, address_fault=one_line(error))


def with_distinct_reasons(picks: Iterable[Candidate], phrases: Phrases, language: str) -> list[Candidate]:
    """A sentence that the mail has said gives way to another wording, or to none."""
    worded: list[Candidate] = []
    for pick in picks:
        reason, said = plain_text(pick.reason), {each.reason for each in worded}
        if reason in said:
            kinds = [pick.reason_kind, "other"] if pick.tier in RANKED_TIERS and pick.weight else [pick.reason_kind]
            others = (plain_text(text) for kind in kinds for text in phrases.reasons(language, kind, pick.reason_names))
            reason = next((each for each in others if each not in said), "")
        worded.append(pick._replace(reason=reason))
    return worded
