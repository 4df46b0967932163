"""Pickpost's picks beside those of well-known recommenders, on the same splits of four public data sets.

    pip install --group benchmarks
    python -m benchmarks.pick_quality DATA_FOLDER

DATA_FOLDER holds beauty/, online-retail/, movielens/ and grocery/, each with the input tables as TABLE.csv.gz. ALS is
shown at the best of three settings, chosen on the very split that scores it; the other peers are fitted on an
earlier one. They need about 10 GB of memory.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import starmap
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from benchmarks.peers import Peers
from benchmarks.splits import CUTOFFS, Mails, Split, dry_runs, folders_named
from sender.core.text import aligned
from sender.tools.backtest.scoring import mean_with_interval

ALS_SETTINGS = ((32, 0.1, 1), (64, 10, 5), (128, 50, 10))  # factors, regularization, alpha


def precision(split: Split, runs: list[Mails]) -> tuple[float, float, float]:
    """With its interval over customers, averaged over the runs."""
    shares = [
        fmean(len(wanted.intersection(mails.get(customer, ()))) / split.full_marks for mails in runs)
        for customer, wanted in split.bought_later.items()
    ]
    return mean_with_interval(shares)


def variety(split: Split, runs: list[Mails]) -> tuple[float, float]:
    """The distinct items mailed to the scored customers, and the share of their mails that hold the commonest."""
    counts = [Counter(item for customer in split.bought_later for item in mails.get(customer, ())) for mails in runs]
    return fmean(map(len, counts)), fmean(max(each.values()) for each in counts) / len(split.bought_later)


def methods(split: Split) -> Iterator[tuple[str, list[Mails]]]:
    with TemporaryDirectory() as folder:
        shop = split.build_shop(Path(folder))
        kept = shop.value("select favorite_picks from push_settings")
        seeds = range(1, 2) if len(split.bought_later) > 10_000 else range(1, 6)  # so many customers even out one draw
        yield f"Pickpost, with {kept} slots for the favorite", dry_runs(shop, seeds)
    if split.is_half_sold_out:  # the peers know nothing of stock
        return
    peers = Peers(split.earlier_sales, split.categories, split.picks)
    yield "EASE with recency and trend", [peers.timed_ease()]
    yield "reranked by LightGBM", [peers.reranked()]
    yield "EASE", [peers.ease()]
    als = {f"implicit ALS {setting}": [peers.als(*setting)] for setting in ALS_SETTINGS}
    yield max(als.items(), key=lambda method: precision(split, method[1]))
    yield "best sellers", [peers.best_sellers()]


def main() -> None:
    beauty, *others = folders_named(list(CUTOFFS), __doc__)
    for split in starmap(Split, [(beauty, False), (beauty, True), *((each, False) for each in others)]):
        rows = [("method", "precision" if split.full_marks > 1 else "hit rate", "95% interval", "items", "commonest")]
        for name, runs in methods(split):
            (mean, low, high), (items, commonest) = precision(split, runs), variety(split, runs)
            rows.append((name, f"{mean:.4f}", f"{low:.4f} to {high:.4f}", f"{items:.0f}", f"{commonest:.0%}"))
        name = f"{split.folder.name}, half sold out" if split.is_half_sold_out else split.folder.name
        print(f"{name}, cut at {split.cutoff}: {len(split.bought_later):,} customers scored")
        print(*aligned(rows, "  "), "", sep="\n", flush=True)


if __name__ == "__main__":
    main()
