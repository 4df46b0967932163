"""The page of a rehearsal: what the push would do, what looks wrong, and a list of all readers to search."""

import csv
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from jinja2 import Environment, PackageLoader

from sender.core.delivery import Delivery, Item
from sender.core.text import printable

FILTERS = ("kind", "language", "segment", "variant")
MOST_READERS, MOST_ITEMS, MOST_EXAMPLES = 200_000, 10, 3
Mails = dict[str, tuple[str, list[str]]]  # by customer, their kind and their items' ids


class Preview:
    def __init__(self) -> None:
        self._readers: list[tuple[str, ...]] = []
        self._counts: dict[str, Counter[str]] = {name: Counter() for name in FILTERS}
        self._items = Counter[str]()
        self._titles: dict[str, str] = {}
        self._flawed = defaultdict[str, dict[str, str]](dict)

    def add(self, file_name: str, mail: Delivery, subject: str, shops_language: str) -> None:
        customer = mail.customer
        facts = customer.kind.name, customer.language or shops_language, customer.segment, customer.variant.name or ""
        if len(self._readers) < MOST_READERS:
            self._readers.append((file_name, customer.name, customer.email or "", subject, *facts))
        for name, value in zip(FILTERS, facts, strict=True):
            self._counts[name][value] += 1
        for item, *_ in mail.picks:
            self._items[item.item_id] += 1
            self._titles.setdefault(item.item_id, item.title)
            for flaw in _flaws(item):
                self._flawed[flaw][item.item_id] = item.title

    def page(self, lines: Sequence[str], most_pages: int) -> str:
        template = Environment(loader=PackageLoader("sender.push", "."), autoescape=True).get_template("index.html")
        return template.render(
            lines=lines,
            readers=self._readers,
            counts=self._counts,
            commonest=[(self._titles[item_id], count) for item_id, count in self._items.most_common(MOST_ITEMS)],
            flawed={flaw: [*titles.values()] for flaw, titles in self._flawed.items()},
            most_pages=most_pages,
        )


def _flaws(item: Item) -> list[str]:
    found = {
        "no picture": not item.image_url,
        "no link": not item.url,
        "no price": item.price is None,
        "a price of 0": item.price == 0,
    }
    return [flaw for flaw, is_so in found.items() if is_so]


def mails_in(picks: Path) -> Mails | None:
    """None unless there is such a file as a rehearsal writes."""
    mails: Mails = {}
    try:
        with picks.open(encoding="utf-8-sig", newline="") as file:
            for row in csv.DictReader(file):
                mails.setdefault(row["customer_id"], (row["kind"], []))[1].append(row["item_id"] or "")
    except (OSError, KeyError, ValueError, csv.Error):
        return None
    return mails


def changes(before: Mails, now: Mails) -> list[str]:
    """How an edit of the SQL has changed the mails, with examples."""
    found = defaultdict[str, list[str]](list)
    for who in before | now:
        if who not in now or who not in before:
            found["with a mail now" if who in now else "without a mail now"].append(who)
        elif before[who][0] != now[who][0]:
            found["with another kind"].append(f"{who} ({before[who][0]} to {now[who][0]})")
        elif {*before[who][1]} != {*now[who][1]}:
            found["with other items"].append(f"{who} ({' '.join(before[who][1])} to {' '.join(now[who][1])})")
    lines = [
        f"Readers {what}: {len(readers):,}, such as {', '.join(map(printable, readers[:MOST_EXAMPLES]))}."
        for what, readers in sorted(found.items())
    ]
    return ["Since the last rehearsal in this folder:", *(lines or ["Every reader has the same kind and items."])]
