"""The public data sets cut in two at a day, and a Pickpost shop that holds the earlier part."""

import argparse
import csv
import gzip
import shutil
import zlib
from collections import defaultdict
from pathlib import Path
from typing import Any

from tests.support.shop import Shop

CUTOFFS = {"beauty": "2016-01-01", "online-retail": "2011-11-10", "movielens": "2016-01-01", "grocery": "2017-06-01"}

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


def write(path: Path, rows: list[dict[str, str]]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


class Split:
    def __init__(self, folder: Path, is_half_sold_out: bool = False, cutoff: str = "", until: str = "9999") -> None:
        self.folder, self.cutoff, self.is_half_sold_out = folder, cutoff or CUTOFFS[folder.name], is_half_sold_out
        # In `beauty` each buys one item more, and the published figures are the share who had it among ten picks.
        self.picks, self.full_marks = (10, 1) if folder.name == "beauty" else (3, 3)
        lines, self.items = read(folder / "purchases.csv.gz"), read(folder / "items.csv.gz")
        merchandise = {item["item_id"] for item in self.items if item["is_available"] == "1"}
        for row in self.items:
            if is_half_sold_out and zlib.crc32(row["item_id"].encode()) % 2 == 0:
                row["is_available"] = "0"
        available = {item["item_id"] for item in self.items if item["is_available"] == "1"}
        self.earlier_lines = [line for line in lines if line["purchased_at"] < self.cutoff]
        # (customer, item, moment), without guests, refunds and what cannot be mailed
        sales = [
            (line["customer_id"], line["item_id"], line["purchased_at"])
            for line in lines
            if line["customer_id"] and float(line["quantity"]) > 0 and line["item_id"] in merchandise
        ]
        listed = folder / "item_categories.csv.gz"
        self.categories = [(row["item_id"], row["category"]) for row in read(listed)] if listed.exists() else []
        self.later_sales = [sale for sale in sales if self.cutoff <= sale[2] < until]
        self.earlier_sales = [sale for sale in sales if sale[2] < self.cutoff]
        had, bought_later = defaultdict(set), defaultdict(set)
        for customer, item, _ in self.earlier_sales:
            had[customer].add(item)
        for customer, item, _ in self.later_sales:
            if customer in had and item in available and item not in had[customer]:
                bought_later[customer].add(item)
        self.bought_later = dict(bought_later)

    def build_shop(self, folder: Path, server: Any = None, **variables: object) -> Shop:
        """Brings the files in with `sender load`, and builds."""
        shop = Shop(folder, server, picks=self.picks, **variables)
        shop.set(now=self.cutoff)
        if server:
            server.execute(f"grant select, insert, create, drop, alter, index on {shop.shop_schema}.* to {shop.schema}")
        for table, rows in ("purchases", self.earlier_lines), ("items", self.items):
            shop.sender("load", table, write(folder / f"{table}.csv", rows))
        for table in "customers", "item_categories":
            if (path := self.folder / f"{table}.csv.gz").exists():
                shop.sender("load", table, path.resolve())
        shop.build("+exposure:sender_push")
        return shop


def dry_runs(shop: Shop, seeds: range) -> list[Mails]:
    """The picks.csv of `sender push --dry-run`, for each seed."""
    runs = []
    for seed in seeds:
        shop.set(seed=seed)
        mails = defaultdict(list)
        for row in shop.dry_run():
            mails[row["customer_id"]].append(row["item_id"])
        shutil.rmtree(shop.preview)
        runs.append(dict(mails))
    return runs
