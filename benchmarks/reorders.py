"""How many of the reorder mail's picks are bought within 28 days, by the readers who order anything in that time.

python -m benchmarks.reorders DATA_FOLDER
"""

from collections import Counter, defaultdict
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.splits import Mails, Split, folders_named
from sender.core.text import aligned

REORDER_FLOORS = {"online-retail": 0.33, "grocery": 0.42}
DAYS = 28


class Reorders(NamedTuple):
    all_picks: Mails
    items_due: Mails  # without the ordinary picks in the free slots


def reorder_mails(split: Split, folder: Path) -> Reorders:
    had, mails = {sale[:2] for sale in split.earlier_sales}, Reorders(defaultdict(list), defaultdict(list))
    for row in split.build_shop(folder, mails=["reorder"]).dry_run():
        mails.all_picks[row["customer_id"]].append(row["item_id"])
        if (row["customer_id"], row["item_id"]) in had:
            mails.items_due[row["customer_id"]].append(row["item_id"])
    return mails


def most_often_bought(split: Split) -> Mails:
    """By the days on which the customer bought each item, and then the latest."""
    days: dict[str, Counter[str]] = defaultdict(Counter)
    for _, customer, item in sorted({(at[:10], customer, item) for customer, item, at in split.earlier_sales})[::-1]:
        days[customer][item] += 1
    return {customer: [item for item, _ in counts.most_common(split.picks)] for customer, counts in days.items()}


def share_bought(split: Split, mails: Mails) -> tuple[float, int]:
    """With the number of readers who ordered."""
    end, bought = str(date.fromisoformat(split.cutoff) + timedelta(days=DAYS)), defaultdict(set)
    for customer, item, moment in split.later_sales:
        if moment < end and customer in mails:
            bought[customer].add(item)
    hits = [item in items for customer, items in bought.items() for item in mails[customer]]
    return sum(hits) / len(hits), len(bought)


def main() -> None:
    for split in map(Split, folders_named(list(REORDER_FLOORS), __doc__)):
        with TemporaryDirectory() as folder:
            ours, often = reorder_mails(split, Path(folder)), most_often_bought(split)
        methods = {
            "reorder, the items that are due": ours.items_due,
            "reorder, with the ordinary picks in its free slots": ours.all_picks,
            "most often bought, for the same readers": {customer: often[customer] for customer in ours.all_picks},
            "most often bought, for everyone": often,
        }
        scores = {name: share_bought(split, mails) for name, mails in methods.items()}
        rows = [(name, f"{share:.3f}", f"{readers:,}") for name, (share, readers) in scores.items()]
        print(f"{split.folder.name}, cut at {split.cutoff}")
        print(*aligned([("method", "bought", "readers"), *rows], "  "), "", sep="\n", flush=True)


if __name__ == "__main__":
    main()
