"""The items that a mail may be drawn from, as the marts give them."""

from typing import Any, NamedTuple

KINDS_TIER = 0  # the items that a kind of mail is about
LEADING_TIERS = (KINDS_TIER, 1)  # they go before the favorite category's slots
RANKED_TIERS = (2, 3)


class Candidate(NamedTuple):
    item_id: str
    weight: float  # 0 for a promotion, which is never drawn
    is_favorite: bool
    reason_kind: str
    reason: str
    tier: int = 2
    variant_id: str | None = None
    reason_names: str | None = None
    further: tuple[Any, ...] = ()  # the values of the analyst's own columns


class Promotion(NamedTuple):
    candidate: Candidate
    is_allotted: bool
    order: int


class Choice(NamedTuple):
    candidates: list[Candidate]
    promotions: list[Promotion]
