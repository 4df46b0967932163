"""Pickpost's picks beside those of well-known recommenders, on the same splits of two public data sets.

    pip install --group benchmarks
    python -m benchmarks.pick_quality DATA_FOLDER

DATA_FOLDER holds online-retail/ and movielens/, each with the input tables as TABLE.csv.gz. Pickpost runs with its
defaults. ALS and EASE are each shown at the best of three settings, chosen on the very split that scores them.
"""

import argparse
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import numpy as np
from implicit.als import AlternatingLeastSquares
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from threadpoolctl import threadpool_limits

from benchmarks.splits import CUTOFFS, PICKS, Mails, Split, dry_runs
from sender.core.text import aligned
from sender.tools.backtest.scoring import mean_with_interval

HALF_LIFE_DAYS = 14
ALS_SETTINGS = ((32, 0.1, 1), (64, 10, 5), (128, 50, 10))  # factors, regularization, alpha
EASE_SETTINGS = (100, 500, 2000)  # regularization

Matrix = NDArray[np.float32]


class Peers:
    """Each method scores every item for every customer, from who bought what before the cutoff."""

    def __init__(self, split: Split) -> None:
        customers, items, moments = zip(*split.earlier_sales, strict=True)
        self._customers, rows = np.unique(customers, return_inverse=True)
        self._items, columns = np.unique(items, return_inverse=True)
        cutoff = datetime.fromisoformat(split.cutoff)
        days_ago = np.array([(cutoff - datetime.fromisoformat(moment)).total_seconds() / 86400 for moment in moments])
        self._freshness = np.zeros((len(self._customers), len(self._items)))
        np.maximum.at(self._freshness, (rows, columns), 0.5 ** (days_ago / HALF_LIFE_DAYS))
        self._bought = np.zeros(self._freshness.shape, np.float32)
        self._bought[rows, columns] = 1

    def best_sellers(self) -> Mails:
        return self._top(self._bought.sum(axis=0))

    def trending(self) -> Mails:
        return self._top(self._freshness.sum(axis=0))

    def als(self, factors: int, regularization: float, alpha: float) -> Mails:
        with threadpool_limits(1, "blas"):
            model = AlternatingLeastSquares(factors, regularization, alpha, use_gpu=False, random_state=1)
            model.fit(csr_matrix(self._bought), show_progress=False)
        return self._top(model.user_factors @ model.item_factors.T)

    def ease(self, regularization: float) -> Mails:
        """Steck's closed form. By the Woodbury identity, the inverse is taken over customers and not over items."""
        bought = self._bought
        kernel = bought @ bought.T + regularization * np.eye(len(bought), dtype=np.float32)
        solved = np.linalg.solve(kernel, bought)
        diagonal = (1 - (bought * solved).sum(axis=0)) / regularization
        return self._top(bought - solved / diagonal)

    def _top(self, scores: Matrix) -> Mails:
        best = np.argpartition(np.where(self._bought > 0, np.inf, -scores), PICKS, axis=1)[:, :PICKS]
        return dict(zip(self._customers.tolist(), self._items[best].tolist(), strict=True))


def measure(split: Split, runs: list[Mails]) -> tuple[float, float, float, float]:
    """Precision with its interval over customers, and the distinct items mailed to them; averaged over the runs."""
    shares = [
        fmean(len(wanted.intersection(mails.get(customer, ()))) / PICKS for mails in runs)
        for customer, wanted in split.bought_later.items()
    ]
    items = fmean(len({item for customer in split.bought_later for item in mails.get(customer, ())}) for mails in runs)
    return *mean_with_interval(shares), items


def methods(split: Split) -> Iterator[tuple[str, list[Mails]]]:
    with TemporaryDirectory() as folder:
        yield "Pickpost, five seeds", dry_runs(split.build_shop(Path(folder)))
    peers = Peers(split)
    yield "best sellers", [peers.best_sellers()]
    yield "trending", [peers.trending()]
    als = {f"implicit ALS {setting}": [peers.als(*setting)] for setting in ALS_SETTINGS}
    ease = {f"EASE ({setting})": [peers.ease(setting)] for setting in EASE_SETTINGS}
    for tried in als, ease:
        yield max(tried.items(), key=lambda method: measure(split, method[1]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data_folder", type=Path)
    folders = [parser.parse_args().data_folder / name for name in CUTOFFS]
    if absent := [folder for folder in folders if not folder.is_dir()]:
        parser.error(f"{absent[0]} is not a folder")
    for split in map(Split, folders):
        rows = [("method", "precision", "95% interval", "items")]
        for name, runs in methods(split):
            precision, low, high, items = measure(split, runs)
            rows.append((name, f"{precision:.4f}", f"{low:.4f} to {high:.4f}", f"{items:.0f}"))
        print(f"{split.folder.name}, cut at {split.cutoff}: {len(split.bought_later):,} customers scored")
        print(*aligned(rows, "  "), "", sep="\n", flush=True)


if __name__ == "__main__":
    main()
