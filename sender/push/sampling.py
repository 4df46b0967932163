"""Draws a customer's picks: weighted, without replacement, and the same whatever the order of work."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from hashlib import blake2b
from typing import Any, NamedTuple

KINDS_TIER = 0  # the items that a kind of mail is about


class Candidate(NamedTuple):
    item_id: str
    weight: float  # 0 for a promotion, which is never drawn
    is_favorite: bool
    reason_kind: str
    reason: str
    tier: int = 2
    further: tuple[Any, ...] = ()  # the values of the analyst's own columns


@dataclass(frozen=True)
class Sampler:
    seed: str
    day: date
    picks: int
    favorite_picks: int
    title_of: Callable[[str], str] = str  # by item id; a mail shows a title once

    def sample(
        self, customer_id: str, candidates: Sequence[Candidate], favorite_picks: int | None = None
    ) -> list[Candidate]:
        """Draws the kind's items, then fills the favorite category's slots, then the others from all that is left."""
        mail: dict[str, Candidate] = {}
        self._draw(mail, self.picks, (each for each in candidates if each.tier == KINDS_TIER), f"{customer_id}:kind")
        favorite_picks = self.favorite_picks if favorite_picks is None else favorite_picks
        favorites = (each for each in candidates if each.is_favorite)
        self._draw(mail, min(favorite_picks, self.picks), favorites, f"{customer_id}:favorite")
        # Each draw has dice of its own: with the same ones, what lost one would be bound to lose again.
        self._draw(mail, self.picks, candidates, f"{customer_id}:any")
        return list(mail.values())

    def _draw(self, mail: dict[str, Candidate], up_to: int, candidates: Iterable[Candidate], dice: str) -> None:
        """A race in each tier: an item arrives after an exponential time with its weight as the rate."""
        if len(mail) >= up_to:
            return
        prefix = f"{self.seed}:{self.day}:{dice}:"

        def arrival(candidate: Candidate) -> tuple[int, float]:
            bits = int.from_bytes(blake2b((prefix + candidate.item_id).encode(), digest_size=6).digest(), "big")
            return candidate.tier, math.log(-math.log((bits + 0.5) / 2**48)) - math.log(candidate.weight)

        for candidate in sorted((each for each in candidates if each.weight > 0), key=arrival):
            mail.setdefault(self.title_of(candidate.item_id), candidate)
            if len(mail) == up_to:
                return
