"""A private copy of one build's marts, so that builds can go on and memory does not grow with the list."""

import pickle
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, timedelta
from functools import cache, lru_cache
from importlib.resources import files
from itertools import repeat
from typing import Any

from sender.core.checkpoint import Checkpoint
from sender.core.delivery import Further, Item, Kind
from sender.core.tally import Outcome
from sender.core.web_addresses import with_parameters
from sender.ledger.returns import Return
from sender.mail.mime import is_usable
from sender.push.candidates import KINDS_TIER, Candidate, Promotion
from sender.warehouse.rules import Rules

OPTIONS = "pragma journal_mode = off; pragma cache_size = -16000; pragma temp_store = file;"
# A push may have been running during the build since the day before it, and the shop's day may differ by one.
BEFORE_THE_BUILD = timedelta(days=2)


def private_database(tables: str) -> sqlite3.Connection:
    """With no name, SQLite makes a file that only this process can see and that not even a kill leaves behind."""
    database = sqlite3.connect("")
    database.executescript(OPTIONS + tables)
    return database


@cache
def sql(name: str) -> str:
    return files("sender.push").joinpath(f"{name}.sql").read_text(encoding="utf-8")


class Snapshot:
    """The tables of tables.sql, which `copying` fills."""

    def __init__(self, rules: Rules, built_on: date, began_at: datetime) -> None:
        self.rules = rules
        self.built_on = built_on
        self.began_at, self.day = began_at, began_at.date()  # on the shop's clock
        self.marks: list[Checkpoint] = []
        self.hindrance: str | None = None  # why nobody may be mailed from the shop as it is
        self.returns: list[Return] = []
        self.has_quotas = False
        self.is_whole = True
        self.not_copied: Counter[Outcome] = Counter()  # if it is not, how many more are resting, or may be due
        self.further_names: dict[str, list[str]] = {}  # by table
        self._database = private_database(sql("tables"))
        self._database.row_factory = sqlite3.Row
        self._database.create_function("is_usable", 1, is_usable)
        self.item = lru_cache(maxsize=5000)(self._item)
        self.marks_of = lru_cache(maxsize=5000)(lambda item_id: self.item(item_id).marks)
        self.is_for_sale = lru_cache(maxsize=100_000)(lambda item_id, variant_id: bool(self._row(item_id, variant_id)))

    def close(self) -> None:
        self._database.close()

    def run(self, name: str, **parameters: Any) -> Iterator[sqlite3.Row]:
        """The query in this folder's NAME.sql. Of several, the last one's rows."""
        return [self._database.execute(statement, parameters) for statement in sql(name).split(";\n")][-1]

    def columns(self, table: str) -> list[str]:
        return [name for name, *_ in self._database.execute(f"select * from {table}").description]

    def fill(self, table: str, rows: Iterable[Sequence[Any]], if_there: str = "") -> None:
        marks = ", ".join("?" * len(self.columns(table)))
        self._database.executemany(f"insert into {table} values ({marks}) {if_there}", rows)

    def rows(self, table: str, customer_id: str | None = None) -> Iterator[sqlite3.Row]:
        """All of them, or this customer's."""
        if customer_id is None:
            return self._database.execute(f"select * from {table}")
        return self._database.execute(f"select * from {table} where customer_id = ?", [customer_id])

    def names(self, table: str) -> tuple[list[str], list[str]]:
        """The ids and the address hashes by which the ledger may know the audience, and the customers in this table."""
        ids = {row["customer_id"] for each in ("audience", table) for row in self.rows(each)}
        hashes = {row["address_hash"] for who in ids for row in self.rows("customers", who)}
        hashes |= {spelling for who, spelling in self.rows("spellings") if who in ids}
        ids |= {row["linked_id"] for row in self.rows("people") if row["person_id"] in ids}
        return sorted(ids), sorted(hashes - {None})

    def candidates(self, customer_id: str) -> list[Candidate]:
        found: list[Candidate] = []
        for _, pack in self.rows("shortlists", customer_id):
            columns, known = pickle.loads(pack), len(Candidate._fields) - 1
            typed = map(str, columns[0]), map(float, columns[1]), map(bool, columns[2]), *columns[3:known]
            found += map(Candidate, *typed, zip(*columns[known:], strict=True) if columns[known:] else repeat(()))
        return found

    def offer_items(self, customer_id: str, kind: Kind) -> list[Candidate]:
        return [
            self._candidate("offer_items", row, row["weight"], bool(row["is_favorite"]), row["variant_id"])
            for row in self.rows("open_items", customer_id)
            if (row["kind"], row["occasion"] or None) == (kind.name, kind.occasion)
        ]

    def promotions(self, customer_id: str) -> list[Promotion]:
        return [
            Promotion(self._candidate("promotions", row), bool(row["is_allotted"]), row["promotion_order"])
            for row in (self.rows("promotions", customer_id) if self.has_quotas else ())
        ]

    def further(self, table: str, values: bytes | Sequence[Any] | None) -> Further:
        """A row's further columns, by name."""
        values = pickle.loads(values) if isinstance(values, bytes) else values
        return tuple(zip(self.further_names[table], values, strict=True)) if values else ()

    def _candidate(
        self, table: str, row: sqlite3.Row, weight: float = 0, is_favorite: bool = False, variant_id: str | None = None
    ) -> Candidate:
        further = tuple(map(dict(self.further(table, row["further"])).get, self.further_names["shortlists"]))
        tier = KINDS_TIER if table == "offer_items" else Candidate._field_defaults["tier"]
        return Candidate(
            row["item_id"], weight, is_favorite, row["reason_kind"], row["reason"], tier, variant_id, None, further
        )

    def _row(self, item_id: str, variant_id: str | None) -> dict[str, Any]:
        """The item, with what is shown of its variant in place of its own. Empty if either is sold out."""
        item = self._database.execute("select * from items where item_id = ?", [item_id]).fetchone()
        if not (item and variant_id):
            return dict(item or {})
        query = "select * from item_variants where item_id = ? and variant_id = ?"
        variant = self._database.execute(query, [item_id, variant_id]).fetchone()
        return {**item, **variant, "has_price_range": False} if variant else {}

    def _item(
        self, item_id: str, variant_id: str | None = None, locale: str | None = None, parameters: str = ""
    ) -> Item:
        """`parameters` are added to its link."""
        row, query = self._row(item_id, variant_id), "select * from item_texts where item_id = ? and locale = ?"
        if locale and (texts := self._database.execute(query, [item_id, locale]).fetchone()):
            if texts["title"]:  # a variant's title has its product's in it
                row["title"] = row["title"].replace(self._row(item_id, None)["title"], texts["title"], 1)
            row |= {name: texts[name] for name in ("description", "url") if texts[name]}
        item = Item.tidied(row, self.further("items", row["further"]), self.rules.shop)
        return item._replace(url=item.url and with_parameters(item.url, parameters))
