"""A private copy of one build's marts, so that builds can go on and memory does not grow with the list."""

import pickle
import sqlite3
from collections.abc import Hashable, Iterator, Sequence
from datetime import date
from functools import lru_cache
from itertools import repeat
from typing import Any, NamedTuple

from sender.core.checkpoint import Checkpoint
from sender.core.delivery import Further, Item
from sender.push.sampling import Candidate
from sender.warehouse.rules import Rules

OPTIONS = "pragma journal_mode = off; pragma cache_size = -16000; pragma temp_store = file"


class QuotaRow(NamedTuple):
    """A row of push_quotas."""

    environment: str
    task_id: int
    quota_id: int
    starts_on: date
    ends_on: date
    remaining: float
    share: float
    is_cap: bool
    is_for_everyone: bool
    counted_through: int

    def covers(self, day: date) -> bool:
        return self.starts_on <= day <= self.ends_on


class Promotion(NamedTuple):
    candidate: Candidate
    is_allotted: bool
    order: int


class Snapshot:
    """`copying` fills it. The lineup and the allotment keep their working tables in `database` too."""

    def __init__(self, rules: Rules, day: date, built_on: date) -> None:
        self.rules = rules
        self._built_on = built_on  # in UTC
        self.day = day  # in the shop's timezone, when the push started
        self.quotas: list[QuotaRow] = []  # those whose period holds the day
        self.quota_items: list[dict[str, Any]] = []
        self.marks: list[Checkpoint] = []
        self.stale_loads: str | None = None
        self.further_names: dict[str, list[str]] = {}  # by table
        # With no name, SQLite makes a file that only this process can see and that not even a kill leaves behind.
        self.database = sqlite3.connect("")
        self.database.executescript(OPTIONS)
        self.product_of = lru_cache(maxsize=100_000)(self._product_of)
        self.item = lru_cache(maxsize=5000)(self._item)
        self.marks_of = lru_cache(maxsize=5000)(lambda item_id: self.item(item_id).marks)

    def close(self) -> None:
        self.database.close()

    def candidates(self, customer_id: str) -> list[Candidate]:
        found: list[Candidate] = []
        for (pack,) in self.database.execute("select candidates from shortlists where customer_id = ?", [customer_id]):
            item_ids, weights, are_favorite, reason_kinds, reasons, tiers, variants, *further = pickle.loads(pack)
            typed = map(str, item_ids), map(float, weights), map(bool, are_favorite), reason_kinds, reasons, tiers
            found += map(Candidate, *typed, variants, zip(*further, strict=True) if further else repeat(()))
        return found

    def promotions(self, customer_id: str) -> list[Promotion]:
        if not self.quotas:
            return []
        columns = "item_id, reason_kind, reason, is_allotted, promotion_order, further"
        rows = self.database.execute(f"select {columns} from promotions where customer_id = ?", [customer_id])
        promotions = []
        for item_id, reason_kind, reason, is_allotted, order, packed in rows:
            further = tuple(map(dict(self.further("promotions", packed)).get, self.further_names["shortlists"]))
            candidate = Candidate(item_id, 0, False, reason_kind, reason, further=further)
            promotions.append(Promotion(candidate, bool(is_allotted), order))
        return promotions

    def bought_since_build(self, customer_id: str) -> set[str]:
        rows = self.database.execute(
            "select item_id from new_purchases where customer_id = :id union select item_id from new_purchases "
            "where address_hash = (select address_hash from customers where customer_id = :id)",
            {"id": customer_id},
        )
        return {item_id for (item_id,) in rows}

    def can_be_bought(self, candidate: Candidate) -> bool:
        if candidate.variant_id and not self._variant(candidate.item_id, candidate.variant_id):
            return False
        return self.product_of(candidate.item_id) is not None

    def _variant(self, item_id: str, variant_id: str) -> dict[str, Any]:
        """What is shown in place of the item's own values. Empty if the variant is sold out."""
        names = "title", "price", "regular_price", "price_note"
        query = f"select {', '.join(names)} from variants where item_id = ? and variant_id = ?"
        row = self.database.execute(query, [item_id, variant_id]).fetchone()
        return dict(zip(names, row, strict=True), has_price_range=False) if row else {}

    def mail_counted_through(self, customer_ids: Sequence[str]) -> Iterator[tuple[str, int]]:
        """For each customer, the ordinal of the last day of which the build has surely seen all their mail."""
        query = (
            f"select customer_id, last_mailed_on from audience where customer_id in ({'?, ' * len(customer_ids)}null)"
        )
        last_mailed_on = dict(self.database.execute(query, customer_ids))
        # A push may have been running during the build since the day before it, and the shop's day may differ by one.
        before_the_build = self._built_on.toordinal() - 3
        return ((each, min(last_mailed_on.get(each) or 0, before_the_build)) for each in customer_ids)

    def tasks_of(self, customer_id: str) -> frozenset[int]:
        """The tasks that list this customer in their audience."""
        rows = self.database.execute("select task_id from task_customers where customer_id = ?", [customer_id])
        return frozenset(task_id for (task_id,) in rows)

    def segments(self) -> list[str]:
        return [segment for (segment,) in self.database.execute("select distinct segment from audience order by 1")]

    def unusable_addresses(self) -> dict[str, list[str]]:
        """The items that have a `link`, or a `picture`, which no mail can show."""
        rows = self.database.execute("select item_id, trim(url) <> '', trim(image_url) <> '' from items")
        unusable: dict[str, list[str]] = {"link": [], "picture": []}
        for item_id, has_link, has_picture in rows:
            if has_link and not self.item(item_id).url:
                unusable["link"].append(item_id)
            if has_picture and not self.item(item_id).image_url:
                unusable["picture"].append(item_id)
        return unusable

    def further(self, table: str, values: bytes | Sequence[Any] | None) -> Further:
        """A row's further columns, by name."""
        names = self.further_names[table]
        values = pickle.loads(values) if isinstance(values, bytes) else values
        return tuple(zip(names, values or (), strict=True))

    def _product_of(self, item_id: str) -> Hashable:
        """What all variants of the item have in common. None if the item is not available."""
        row = self.database.execute("select product_id from items where item_id = ?", [item_id]).fetchone()
        return row and (item_id if row[0] is None else ("product", row[0]))

    def _item(self, item_id: str, variant_id: str | None = None) -> Item:
        # Prepub's own version of an item comes later than production's.
        found = self.database.execute("select * from items where item_id = ? order by rowid desc", [item_id])
        row = dict(zip((name for name, *_ in found.description), found.fetchone(), strict=True))
        row |= self._variant(item_id, variant_id) if variant_id else {}
        return Item.tidied(row, self.further("items", row["further"]), self.rules.shop)
