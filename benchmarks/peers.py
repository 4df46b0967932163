"""Well-known recommenders, to hold Pickpost's picks against. Each scores every item for every customer."""

from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
from implicit.als import AlternatingLeastSquares
from lightgbm import LGBMRanker
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from threadpoolctl import threadpool_limits

from benchmarks.splits import Mails

MOST_ITEMS = 4000  # those that sell best lately
EASE_RIDGE = 300
TIMED_EASE_SETTINGS = list(product((0, 0.5), (7, 28), (0, 0.3, 0.6, 1)))  # recency power, half-life, trend power
CANDIDATES_PER_SOURCE, NEIGHBORS, LATEST_ITEMS, STEPS_AROUND = 40, 30, 50, 30
LIGHTGBM_SETTINGS: dict[str, Any] = {
    "n_estimators": 200,
    "num_leaves": 15,
    "learning_rate": 0.02,
    "min_child_samples": 200,
    "colsample_bytree": 0.5,
}

Matrix = NDArray[np.float32]
Sale = tuple[str, str, str]  # customer, item, moment


class Peers:
    def __init__(self, sales: Sequence[Sale], categories: Sequence[tuple[str, str]], picks: int) -> None:
        self._picks = picks
        self._sales, self._categories = sorted(sales, key=lambda sale: sale[2]), categories
        customers, items, moments = zip(*self._sales, strict=True)
        self._days = np.array([datetime.fromisoformat(moment).toordinal() for moment in moments])
        names, columns = np.unique(items, return_inverse=True)
        lately = np.bincount(columns, 0.5 ** ((self._days[-1] - self._days) / 28))
        self._items = np.sort(names[np.argsort(-lately, kind="stable")[:MOST_ITEMS]])
        self._customers, rows = np.unique(customers, return_inverse=True)
        kept = np.flatnonzero(np.isin(items, self._items))
        cells = rows[kept], np.searchsorted(self._items, np.array(items)[kept])
        shape = len(self._customers), len(self._items)
        last_line, self._first_age = np.full(shape, -1, np.int32), np.full(shape, -1, np.float32)
        np.maximum.at(last_line, cells, kept)
        np.maximum.at(self._first_age, cells, self._days[-1] - self._days[kept])
        self._bought = (last_line >= 0).astype(np.float32)
        self._timelines = np.argsort(-last_line, axis=1).astype(np.int16)
        self._steps_back = (np.argsort(self._timelines, axis=1) + 1).astype(np.float32)
        self._buyers = self._bought.sum(axis=0)

    def best_sellers(self) -> Mails:
        return self._top(self._buyers)

    def als(self, factors: int, regularization: float, alpha: float) -> Mails:
        with threadpool_limits(1, "blas"):
            model = AlternatingLeastSquares(factors, regularization, alpha, use_gpu=False, random_state=1)
            model.fit(csr_matrix(self._bought), show_progress=False)
        return self._top(model.user_factors @ model.item_factors.T)

    def ease(self) -> Mails:
        return self._top(self._ease_scores[0])

    def timed_ease(self) -> Mails:
        """EASE with recency and trend, at the setting that does best on the latest of the earlier purchases."""
        earlier, wanted = self._earlier_split

        def hits(setting: tuple[float, int, float]) -> float:
            scores = np.where(earlier._bought > 0, -np.inf, earlier._timed_ease_scores(*setting))
            return float(np.take_along_axis(wanted, _best(scores, self._picks), axis=1).sum())

        return self._top(self._timed_ease_scores(*max(TIMED_EASE_SETTINGS, key=hits)))

    def reranked(self) -> Mails:
        """Candidates from several sources, ranked by LightGBM as trained on the latest of the earlier purchases."""
        earlier, wanted = self._earlier_split
        rows, columns, features = earlier._candidates()
        came_back = wanted.sum(axis=1)[rows] > 0
        ranker = LGBMRanker(**LIGHTGBM_SETTINGS, random_state=1, verbose=-1)
        groups = np.unique(rows[came_back], return_counts=True)[1]
        ranker.fit(features[came_back], wanted[rows, columns][came_back], group=groups)
        rows, columns, features = self._candidates()
        scores = np.full(self._bought.shape, -np.inf, np.float32)
        scores[rows, columns] = ranker.booster_.predict(features)
        return self._top(scores)

    @cached_property
    def _earlier_split(self) -> tuple["Peers", NDArray[np.int8]]:
        """Without the latest tenth of the lines, at most 28 days; and which new items were bought in those."""
        known = max(len(self._sales) * 9 // 10, int(np.searchsorted(self._days, self._days[-1] - 27)))
        earlier = Peers(self._sales[:known], self._categories, self._picks)
        row_of, column_of = ({name: n for n, name in enumerate(each)} for each in (earlier._customers, earlier._items))
        wanted = np.zeros(earlier._bought.shape, np.int8)
        for customer, item, _ in self._sales[known:]:
            if customer in row_of and item in column_of:
                wanted[row_of[customer], column_of[item]] = 1
        return earlier, np.where(earlier._bought > 0, np.int8(0), wanted)

    def _new_buyers(self, half_life: int) -> Matrix:
        buyers: Matrix = (self._bought * (0.001 + 0.5 ** (self._first_age / half_life))).sum(axis=0)
        return buyers

    @cached_property
    def _ease_scores(self) -> dict[float, Matrix]:
        """Steck's closed form, by the power with which a customer's earlier items count less."""
        inverse = np.linalg.inv(self._bought.T @ self._bought + EASE_RIDGE * np.eye(len(self._items), dtype=np.float32))
        weights = -inverse / np.diag(inverse)
        np.fill_diagonal(weights, 0)
        return {power: (self._bought / self._steps_back**power) @ weights for power in (0, 0.5)}

    def _timed_ease_scores(self, recency: float, half_life: int, trend: float) -> Matrix:
        scores: Matrix = self._ease_scores[recency] * (self._new_buyers(half_life) / self._buyers) ** trend
        return scores

    def _nearness(self) -> Matrix:
        """Between items, by how close they lie on their buyers' timelines."""
        together, lengths = np.zeros((len(self._items),) * 2, np.float32), self._bought.sum(axis=1)
        for steps in range(1, STEPS_AROUND + 1):
            rows, places = np.nonzero(np.arange(lengths.max()) + steps < lengths[:, None])
            later, earlier = self._timelines[rows, places], self._timelines[rows, places + steps]
            np.add.at(together, (earlier, later), steps**-0.5)
            np.add.at(together, (later, earlier), 0.25 * steps**-0.5)
        nearness: Matrix = together / self._buyers[:, None]
        return nearness

    def _category_share(self) -> Matrix:
        column_of = {item: n for n, item in enumerate(self._items)}
        pairs = [(column_of[item], category) for item, category in self._categories if item in column_of]
        number_of = {category: n for n, category in enumerate(sorted({category for _, category in pairs}))}
        member = np.zeros((len(self._items), len(number_of)), np.float32)
        for column, category in pairs:
            member[column, number_of[category]] = 1
        counts = self._bought @ member
        shares: Matrix = counts / (1 + counts.sum(axis=1, keepdims=True)) @ member.T / np.maximum(member.sum(axis=1), 1)
        return shares

    def _candidates(self) -> tuple[NDArray[np.intp], NDArray[np.intp], Matrix]:
        """Their rows and columns, and for each signal its value and its rank among the customer's."""
        cosine = self._bought.T @ self._bought / (np.sqrt(np.outer(self._buyers, self._buyers)) + 10)
        np.fill_diagonal(cosine, 0)
        short, rising = self._new_buyers(7), (self._new_buyers(7) / self._buyers) ** 0.6
        nearness = self._nearness()
        near, together = _closest(nearness, nearness * rising), _closest(cosine, cosine)
        latest, longer = (self._bought * (self._steps_back <= count) for count in (6, LATEST_ITEMS))
        votes = [(latest / self._steps_back**0.5) @ near, (longer / self._steps_back**0.5) @ near, longer @ together]
        is_candidate = np.zeros(self._bought.shape, bool)
        for source in short, votes[0] * rising, votes[1] * rising, votes[2]:
            best = _best(np.where(self._bought > 0, -np.inf, source), CANDIDATES_PER_SOURCE)
            np.put_along_axis(is_candidate, best, True, axis=1)
        rows, columns = np.nonzero(is_candidate)
        signals = [self._buyers, short, self._new_buyers(28), *votes, self._category_share()]
        features = []
        for signal in *signals, *self._ease_scores.values():
            values = np.broadcast_to(signal, self._bought.shape)[rows, columns]
            features += [values, np.argsort(np.lexsort((-values, rows))) - np.searchsorted(rows, rows)]
        return rows, columns, np.column_stack(features).astype(np.float32)

    def _top(self, scores: Matrix) -> Mails:
        best = _best(np.where(self._bought > 0, -np.inf, scores), self._picks)
        return dict(zip(self._customers.tolist(), self._items[best].tolist(), strict=True))


def _best(scores: Matrix, count: int) -> NDArray[np.intp]:
    return np.argpartition(-scores, count, axis=1)[:, :count].copy()


def _closest(links: Matrix, ranked_by: Matrix) -> csr_matrix:
    kept, best = np.zeros_like(links), _best(ranked_by, NEIGHBORS)
    np.put_along_axis(kept, best, np.take_along_axis(links, best, axis=1), axis=1)
    return csr_matrix(kept)
