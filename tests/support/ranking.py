"""The method of docs/ranking.md, worked out apart from the models."""

import re
from collections import Counter, defaultdict
from datetime import datetime
from functools import cache
from math import log, sqrt
from statistics import fmean
from typing import NamedTuple

import numpy as np

DEFAULTS = {
    "short_trend": 0.4,
    "long_trend": 0,
    "all_time_buyers": -0.1,
    "near_latest_items": 0.8,
    "bought_together": 0.7,
    "category_share": 0.4,
    "title_words": 0.35,
    "same_brand": 1.5,
    "newly_added": 0.5,
}


def best(scores, count):
    return sorted(scores, key=lambda item: (-float(f"{scores[item]:.9g}"), item))[:count]


class Item(NamedTuple):
    title: str
    category: str
    brand: str | None
    is_available: bool
    added_at: datetime | None


class Signals:
    """From lines of (customer, item, moment), in the order of their ids, and a catalog of items by id."""

    def __init__(self, lines, now, catalog, items_per_customer):
        self.catalog, self.now, self.first, self.last, last_line = catalog, now, {}, {}, {}
        for number, (customer, item, moment) in enumerate(lines):
            key = customer, item
            self.first[key] = min(self.first.get(key, moment), moment)
            self.last[key], last_line[key] = max(self.last.get(key, moment), moment), number
        self.timelines, self.buyers = defaultdict(list), {item: [] for item in catalog}
        for customer, item in sorted(self.last, key=lambda key: (self.last[key], last_line[key]), reverse=True):
            self.timelines[customer].append(item)
        for customer, item in sorted(self.last, key=lambda key: (now - self.last[key], key)):
            self.buyers[item].append(customer)
        self.in_shop = Counter(catalog[item].category for _, item in self.last)
        self.asked = max(30, int(1500 / items_per_customer))
        self.sold = [item for item in catalog if self.buyers[item]]
        self.on_sale = [item for item in catalog if catalog[item].is_available]
        self.neighbors, self.trend, self.lookalikes = (
            cache(self._neighbors),
            cache(self._trend),
            cache(self._lookalikes),
        )
        usual = fmean(map(self.trend, self.sold))
        self.appeal = {item: self.trend(item) + 2 * usual * self.newness(item) for item in self.on_sale}

    def _trend(self, item, half_life=7, floor=0.001):
        ages = [(self.now.date() - self.first[each, item].date()).days for each in self.buyers[item]]
        return sum(floor + 0.5 ** (age / half_life) for age in ages)

    def newness(self, item):
        if not (added_at := self.catalog[item].added_at):
            return 0
        since = min([added_at, *(self.first[each, item] for each in self.buyers[item])])
        return 0.5 ** ((self.now.date() - since.date()).days / 14)

    def _neighbors(self, item):
        """Each with its vote and its lasting vote."""
        near, shared, asked = defaultdict(float), Counter(), self.buyers[item][: self.asked]
        for customer in asked:
            here = self.timelines[customer].index(item)
            for there, other in enumerate(self.timelines[customer]):
                if 0 < abs(here - there) <= 40 and self.catalog[other].is_available:
                    direction = 0.25 if self.last[customer, other] < self.last[customer, item] else 1
                    near[other] += direction / abs(here - there) ** 0.25
                    shared[other] += 1
        fresh = {other: near[other] * (self.trend(other) / len(self.buyers[other])) ** 0.6 for other in near}
        discount = {other: (len(self.buyers[other]) * len(self.sold) / len(self.last) + 0.25) ** 0.25 for other in near}
        return {
            other: (
                near[other] / len(asked) ** 0.35 / discount[other],
                shared[other] / sqrt(len(asked)) / discount[other],
            )
            for other in best(fresh, 30)
        }

    def _lookalikes(self, item):
        """Each with its cosine. The catalog must be so small that every title with a word is compared."""
        words = {each: set(re.findall("[a-z]{3,}", listed.title.lower())) for each, listed in self.catalog.items()}
        titles_with = Counter(word for own in words.values() for word in own)
        squares = {word: log(len(words) / count) ** 2 for word, count in titles_with.items()}
        cosines = {
            other: sum(squares[word] for word in words[item] & words[other] if titles_with[word] <= len(words) / 5)
            / sqrt(sum(map(squares.get, words[item])) * sum(map(squares.get, words[other])))
            for other in self.on_sale
            if other != item
        }
        alike = {
            other: cosine * (self.appeal[other] + 0.5) ** 0.4 for other, cosine in cosines.items() if cosine >= 0.25
        }
        return {other: cosines[other] for other in best(alike, 20)}

    def of_its_brand(self, item):
        brand = self.catalog[item].brand
        return best(
            {other: self.appeal[other] for other in self.on_sale if brand and self.catalog[other].brand == brand}, 20
        )

    def of(self, customer, favorite):
        """By candidate, its signals in the order of DEFAULTS."""
        timeline, sums, votes, nearest = self.timelines[customer], defaultdict(Counter), Counter(), {}

        def link(item, how_far, **values):
            sums[item].update(values)
            nearest[item] = min(nearest.get(item, how_far), how_far)

        for steps, own in enumerate(timeline[:100], start=1):
            for place, (item, (vote, lasting)) in enumerate(self.neighbors(own).items(), start=1):
                if place**2 * steps <= 30**2:
                    link(item, steps * sqrt(place) / 4, lasting=lasting, latest=(steps <= 6) * vote / sqrt(steps))
                    votes[item] += 1
            for place, (item, cosine) in enumerate(self.lookalikes(own).items(), start=1):
                link(item, steps * place / 6, words=cosine)
            for place, item in enumerate(self.of_its_brand(own), start=1):
                if steps <= 6 and item != own:
                    link(item, steps * place / 12, brand=1 / steps)
        kept = {item: sums[item] for item in sums if votes[item] > 2 or nearest[item] <= max(votes[item], 1)}
        selling = {item: appeal for item, appeal in self.appeal.items() if appeal}
        in_favorite = {item: appeal for item, appeal in selling.items() if self.catalog[item].category == favorite}
        had = Counter(self.catalog[item].category for item in timeline)

        def signals(item):
            category, own = self.catalog[item].category, kept.get(item, Counter())
            liking = had[category] / (1 + len(timeline) * self.in_shop[category] / self.in_shop.total())
            values = self.trend(item), self.trend(item, 28, 0), len(self.buyers[item])
            values += own["latest"] / 2, own["lasting"], liking, 3 * own["words"]
            return [*(log(1 + each) for each in values), own["brand"], self.newness(item)]

        return {item: signals(item) for item in {*kept, *best(selling, 5), *best(in_favorite, 4)}}


def fitted_weights(examples):
    """From each customer's (signals, was bought), by NumPy's least squares with the defaults as further rows."""
    centered = np.vstack([np.array([x for x, _ in own]) - np.mean([x for x, _ in own], axis=0) for own in examples])
    bought = np.array([y for own in examples for _, y in own], float)
    pull = np.diag(np.sqrt(25 * max(1, 1200 / bought.sum()) / bought.sum() * (centered**2).sum(axis=0).clip(1e-6)))
    target = np.concatenate([bought / bought.mean(), pull @ np.array(list(DEFAULTS.values()))])
    return dict(zip(DEFAULTS, np.linalg.lstsq(np.vstack([centered, pull]), target, rcond=None)[0], strict=True))
