"""Holds picks against what customers went on to buy."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from sender.core.delivery import Delivery

Z_95 = 1.96


class Score(NamedTuple):
    precision: float
    low: float  # the ends of its 95% interval
    high: float
    items: int  # distinct, over all mails
    unmailed: int  # scored customers who got no mail


@dataclass
class KindScore:
    """Of one kind's mails, and of its picks to the readers who went on to buy anything."""

    mails: int = 0
    buyers: int = 0
    picks: int = 0
    bought: int = 0


def score_kinds(mails: Iterable[Delivery], bought_later: Mapping[str, set[str]]) -> dict[str, KindScore]:
    scores: dict[str, KindScore] = defaultdict(KindScore)
    for mail in mails:
        score = scores[mail.customer.kind.name]
        score.mails += 1
        if bought := bought_later.get(mail.customer.customer_id):
            score.buyers += 1
            score.picks += len(mail.picks)
            score.bought += sum(pick.item.item_id in bought for pick in mail.picks)
    return dict(scores)


def score(mails: Iterable[tuple[str, Collection[str]]], bought_later: Mapping[str, set[str]], picks: int) -> Score:
    """Scores (customer, items) over the customers of `bought_later`. A missing pick is a miss."""
    shares, items = {}, set[str]()
    for customer_id, item_ids in mails:
        items.update(item_ids)
        if customer_id in bought_later:
            shares[customer_id] = len(bought_later[customer_id].intersection(item_ids)) / picks
    unmailed = len(bought_later) - len(shares)
    return Score(*mean_with_interval([*shares.values(), *[0.0] * unmailed]), len(items), unmailed)


def mean_with_interval(shares: list[float]) -> tuple[float, float, float]:
    """The unit is the customer, as one customer's picks tend to hit or miss together."""
    mean, count = fmean(shares), len(shares)
    if count < 2:
        return mean, 0, 1
    margin = Z_95 * stdev(shares) / sqrt(count)
    # Where every pick hit or every pick missed there is no spread to go by, and the rule of three stands in.
    if mean in (0, 1):
        margin = 3 / count
    return mean, max(0, mean - margin), min(1, mean + margin)
