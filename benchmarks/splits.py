"""The public data sets cut in two at a day, and a Pickpost shop that holds the earlier part."""

import argparse
import csv
import gzip
from collections import defaultdict
from pathlib import Path
from typing import Any

from tests.support.shop import Shop

CUTOFFS = {"online-retail": "2011-11-10", "movielens": "2016-01-01", "grocery": "2017-06-01"}
PICKS = 3
SEEDS = range(1, 6)

Mails = dict[str, list[str]]  # items by customer


def read(path: Path) -> list[dict[str, str]]:
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def folders_named(names: list[str], description: str | None) -> list[Path]:
    """Within the folder that the command line gives."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data_folder", type=Path)
    folders = [parser.parse_args().data_folder / name for name in names]
    if absent := [folder for folder in folders if not folder.is_dir()]:
        parser.error(f"{absent[0]} is not a folder")
    return folders


class Split:
    def __init__(self, folder: Path) -> None:
        self.folder, self.cutoff = folder, CUTOFFS[folder.name]
        lines = read(folder / "purchases.csv.gz")
        available = {item["item_id"] for item in read(folder / "items.csv.gz") if item["is_available"] == "1"}
        self.earlier_lines = [line for line in lines if line["purchased_at"] < self.cutoff]
        # (customer, item, moment), without guests, refunds and what cannot be mailed
        sales = [
            (line["customer_id"], line["item_id"], line["purchased_at"])
            for line in lines
            if line["customer_id"] and float(line["quantity"]) > 0 and line["item_id"] in available
        ]
        listed = folder / "item_categories.csv.gz"
        self.categories = [(row["item_id"], row["category"]) for row in read(listed)] if listed.exists() else []
        self.later_sales = [sale for sale in sales if sale[2] >= self.cutoff]
        self.earlier_sales = [sale for sale in sales if sale[2] < self.cutoff]
        had, bought_later = defaultdict(set), defaultdict(set)
        for customer, item, _ in self.earlier_sales:
            had[customer].add(item)
        for customer, item, _ in sales:
            if customer in had and item not in had[customer]:
                bought_later[customer].add(item)
        self.bought_later = dict(bought_later)

    def build_shop(self, folder: Path, server: Any = None, **variables: object) -> Shop:
        """Brings the files in with `sender load`, and builds."""
        shop = Shop(folder, server, **variables)
        shop.set(now=self.cutoff)
        if server:
            server.execute(f"grant select, insert, create, drop, alter, index on {shop.shop_schema}.* to {shop.schema}")
        with (folder / "purchases.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(self.earlier_lines[0]))
            writer.writeheader()
            writer.writerows(self.earlier_lines)
        shop.sender("load", "purchases", folder / "purchases.csv")
        for table in "customers", "items", "item_categories":
            if (path := self.folder / f"{table}.csv.gz").exists():
                shop.sender("load", table, path.resolve())
        shop.build("+exposure:sender_push")
        return shop


def dry_runs(shop: Shop, favorite_picks: int | None = None) -> list[Mails]:
    """The picks.csv of `sender push --dry-run`, for each seed."""
    runs = []
    for seed in SEEDS:
        shop.set(seed=seed, favorite_picks="" if favorite_picks is None else favorite_picks)
        mails = defaultdict(list)
        for row in shop.dry_run():
            mails[row["customer_id"]].append(row["item_id"])
        runs.append(dict(mails))
    return runs
