"""Draws a customer's picks: weighted, without replacement, and the same whatever the order of work."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from hashlib import blake2b
from typing import Any, NamedTuple


class Candidate(NamedTuple):
    item_id: str
    weight: float  # 0 for a promotion, which is never drawn
    is_favorite: bool
    reason_kind: str
    reason: str
    tier: int = 1
    further: tuple[Any, ...] = ()  # the values of the analyst's own columns


@dataclass(frozen=True)
class Sampler:
    seed: str
    day: date
    picks: int
    favorite_picks: int

    def sample(self, customer_id: str, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Fills the favorite category's slots, then the other slots from everything that is left."""
        slots = min(self.favorite_picks, self.picks)
        favorites = self._draw(slots, (each for each in candidates if each.is_favorite), f"{customer_id}:favorite")
        taken = {each.item_id for each in favorites}
        # The second draw has dice of its own: with the same ones, what lost the first would be bound to lose again.
        left = (each for each in candidates if each.item_id not in taken)
        return favorites + self._draw(self.picks - len(favorites), left, f"{customer_id}:any")

    def _draw(self, count: int, candidates: Iterable[Candidate], dice: str) -> list[Candidate]:
        """A race in each tier: an item arrives after an exponential time with its weight as the rate."""
        if count == 0:
            return []
        prefix = f"{self.seed}:{self.day}:{dice}:"

        def arrival(candidate: Candidate) -> tuple[int, float]:
            bits = int.from_bytes(blake2b((prefix + candidate.item_id).encode(), digest_size=6).digest(), "big")
            return candidate.tier, math.log(-math.log((bits + 0.5) / 2**48)) - math.log(candidate.weight)

        runners = {candidate.item_id: candidate for candidate in candidates if candidate.weight > 0}
        return sorted(runners.values(), key=arrival)[:count]
