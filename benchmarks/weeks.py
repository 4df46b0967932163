"""Mails the customers of Online Retail for 20 weeks, and shows how the picks hold from week to week.

    python -m benchmarks.weeks DATA_FOLDER

Each week's picks are held against what was first bought in the next 28 days. Nobody saw these mails, so the
purchases go on as they really did.
"""

import csv
from collections import Counter, defaultdict
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from benchmarks.splits import Mails, Split, folders_named, write
from sender.mail.contact_fields import NOTHING
from tests.support.shop import Shop

FIRST_DAY, WEEKS, DAYS_TO_BUY = date(2011, 6, 23), 20, 28


def exported(shop: Shop, path: Path) -> Mails:
    """An export is recorded in the ledger as a push is."""
    shop.sender("push", "--export", path)
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {
            row["customer_id"]: [row[f"pick_{n}_item_id"].replace(NOTHING, "") for n in (1, 2, 3)]
            for row in csv.DictReader(file)
        }


def main() -> None:
    [folder] = folders_named(["online-retail"], __doc__)
    shown = defaultdict[str, set[str]](set)
    print("week  day         scored  precision  items  commonest  shown before")
    with TemporaryDirectory() as name:
        for week in range(WEEKS):
            day = FIRST_DAY + timedelta(weeks=week)
            split = Split(folder, cutoff=str(day), until=str(day + timedelta(DAYS_TO_BUY)))
            if week == 0:
                shop = split.build_shop(Path(name), max_load_age_days=365)
                shop.use_relay(SimpleNamespace(url="smtp://127.0.0.1:1"))
                shop.sender("ledger", "init")
            else:
                shop.set(now=day)
                shop.sender("load", "purchases", write(shop.folder / "purchases.csv", split.earlier_lines))
                shop.build("+exposure:sender_push")
            mails, scored = exported(shop, shop.folder / f"{day}.csv"), split.bought_later
            hits = sum(len(new.intersection(mails.get(customer, ()))) for customer, new in scored.items())
            counts = Counter(item for customer in scored for item in mails.get(customer, ()))
            again = sum(len(shown[customer].intersection(picks)) for customer, picks in mails.items())
            for customer, picks in mails.items():
                shown[customer].update(picks)
            figures = f"{hits / 3 / len(scored):9.4f}  {len(counts):5}  {max(counts.values()) / len(scored):9.0%}"
            print(f"{week + 1:4}  {day}  {len(scored):6,}  {figures}  {again:12}", flush=True)


if __name__ == "__main__":
    main()
