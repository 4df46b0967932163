"""The method of docs/ranking.md, worked out apart from the models."""

from collections import Counter, defaultdict
from functools import cache
from math import log, sqrt

import numpy as np

DEFAULTS = {
    "short_trend": 0.4,
    "long_trend": 0,
    "all_time_buyers": -0.1,
    "near_latest_items": 0.8,
    "bought_together": 0.7,
    "category_share": 0.4,
}


def best(scores, count):
    return sorted(scores, key=lambda item: (-float(f"{scores[item]:.9g}"), item))[:count]


class Signals:
    """From lines of (customer, item, moment), in the order of their ids. Each item has one category."""

    def __init__(self, lines, now, category_of):
        self.category_of, self.now, self.first, self.last, last_line = category_of, now, {}, {}, {}
        for number, (customer, item, moment) in enumerate(lines):
            key = customer, item
            self.first[key] = min(self.first.get(key, moment), moment)
            self.last[key], last_line[key] = max(self.last.get(key, moment), moment), number
        self.timelines, self.buyers = defaultdict(list), defaultdict(list)
        for customer, item in sorted(self.last, key=lambda key: (self.last[key], last_line[key]), reverse=True):
            self.timelines[customer].append(item)
        for customer, item in sorted(self.last, key=lambda key: (now - self.last[key], key)):
            self.buyers[item].append(customer)
        self.in_shop = Counter(category_of(item) for _, item in self.last)
        self.neighbors, self.trend = cache(self._neighbors), cache(self._trend)

    def _trend(self, item, half_life=7, floor=0.001):
        ages = [(self.now.date() - self.first[each, item].date()).days for each in self.buyers[item]]
        return sum(floor + 0.5 ** (age / half_life) for age in ages)

    def _neighbors(self, item):
        votes = defaultdict(float)
        for customer in self.buyers[item][:100]:
            here = self.timelines[customer].index(item)
            for there, other in enumerate(self.timelines[customer]):
                if 0 < abs(here - there) <= 30:
                    direction = 0.25 if self.last[customer, other] < self.last[customer, item] else 1
                    votes[other] += direction / abs(here - there) ** 0.35 / sqrt(len(self.buyers[item][:100]))
        fresh = {other: vote * (self.trend(other) / len(self.buyers[other])) ** 0.6 for other, vote in votes.items()}
        return [(other, votes[other]) for other in best(fresh, 30)]

    def of(self, customer, favorite):
        """By candidate, its signals in the order of DEFAULTS."""
        timeline, votes = self.timelines[customer], defaultdict(list)
        for steps, own in enumerate(timeline[:100], start=1):
            for closeness, (item, vote) in enumerate(self.neighbors(own)[: int(30 / sqrt(steps))], start=1):
                votes[item].append((steps, closeness, vote))
        votes = {
            item: each
            for item, each in votes.items()
            if len(each) > 2 or min(steps**2 * closeness for steps, closeness, _ in each) <= 16 * len(each) ** 2
        }
        trends = {item: self.trend(item) for item in self.buyers}
        in_favorite = {item: trend for item, trend in trends.items() if self.category_of(item) == favorite}
        had = Counter(map(self.category_of, timeline))

        def signals(item):
            category, own_votes = self.category_of(item), votes.get(item, [])
            expected = len(timeline) * self.in_shop[category] / self.in_shop.total()
            latest = sum(vote / sqrt(steps) for steps, _, vote in own_votes if steps <= 6)
            values = trends[item], self.trend(item, 28, 0), len(self.buyers[item]), latest / 2
            return [log(1 + x) for x in (*values, 2 * sum(v for *_, v in own_votes), had[category] / (1 + expected))]

        return {item: signals(item) for item in {*votes, *best(trends, 5), *best(in_favorite, 4)}}


def fitted_weights(examples):
    """From each customer's (signals, was bought), by NumPy's least squares with the defaults as further rows."""
    centered = np.vstack([np.array([x for x, _ in own]) - np.mean([x for x, _ in own], axis=0) for own in examples])
    bought = np.array([y for own in examples for _, y in own], float)
    pull = np.diag(np.sqrt(50 * max(1, 600 / bought.sum()) / bought.sum() * (centered**2).sum(axis=0)))
    target = np.concatenate([bought / bought.mean(), pull @ np.array(list(DEFAULTS.values()))])
    return dict(zip(DEFAULTS, np.linalg.lstsq(np.vstack([centered, pull]), target, rcond=None)[0], strict=True))
