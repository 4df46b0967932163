"""The report's intervals on Online Retail, where nobody was mailed: how often they claim a lift, and how wide they are.

python -m benchmarks.intervals DATA_FOLDER
"""

from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.splits import folders_named, read
from tests.support.looks import MODELS, Looks
from tests.support.shop import Shop

START, WEEKS, TRIALS = date(2011, 6, 10), 26, 200


def main() -> None:
    [folder] = folders_named(["online-retail"], __doc__)
    lines = [line for line in read(folder / "purchases.csv.gz") if line["customer_id"]]
    days = np.array([(date.fromisoformat(line["purchased_at"][:10]) - START).days for line in lines])
    amounts = np.array([float(line["amount"]) for line in lines])
    names, who = np.unique([line["customer_id"] for line in lines], return_inverse=True)
    earlier, is_known = (np.bincount(who, each * (days < 0)) for each in (amounts, 1))
    by_day, is_during = np.zeros((7 * WEEKS, len(names))), (days >= 0) & (days < 7 * WEEKS)
    np.add.at(by_day, (days[is_during], who[is_during]), amounts[is_during])
    revenue, orders = (each.cumsum(axis=0)[6::7, is_known > 0] for each in (by_day, by_day > 0))
    earlier = earlier[is_known > 0]
    with TemporaryDirectory() as project:
        shop = Shop(Path(project), holdout=0.1)  # without one, the report has no intervals
        shop.dbt("compile", "--select", *MODELS)
        looks = Looks(shop)

    print(f"{len(earlier):,} customers who had bought before {START}; {TRIALS} trials of {WEEKS} weekly looks")
    dice = np.random.default_rng(1)
    for holdout in 0.1, 0.5:
        claimed, narrowed = [], []
        for _ in range(TRIALS):
            is_mailed = dice.random(len(earlier)) >= holdout
            adjusted = looks.differences(is_mailed, {"revenue": (revenue, earlier, orders)})
            plain = looks.differences(is_mailed, {"revenue": (revenue[-1:], 0, orders[-1:])})
            claimed.append(bool({"more", "less"} & set(adjusted["verdict"])))
            narrowed.append(1 - (adjusted["high"][-1] - adjusted["low"][-1]) / (plain["high"][0] - plain["low"][0]))
        print(
            f"  holdout {holdout}: a lift or loss was ever claimed in {np.mean(claimed):.1%}; "
            f"earlier spend narrows the last interval by {np.median(narrowed):.0%} (median)"
        )


if __name__ == "__main__":
    main()
