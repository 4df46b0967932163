"""The mail of one good customer, drawn as a push would draw it, under a made-up name."""

from contextlib import closing
from datetime import date
from numbers import Number
from typing import Any

from sender.core.delivery import WRITTEN_OUT_PICTURE, Customer, Delivery, Further, Item, Pick
from sender.core.markup import plain_text
from sender.core.statuses import SENDING
from sender.push.candidates import Candidate
from sender.push.copying import snapshot_of_items
from sender.push.draw import Sampler, with_distinct_reasons
from sender.warehouse.connect import Warehouse
from sender.warehouse.contract import Mart
from sender.warehouse.rules import Rules

MADE_UP_READER = "Alex Example"
MADE_UP_DAY = {"year": 2000, "month": 1, "day": 1}


def sample_delivery(warehouse: Warehouse, rules: Rules) -> Delivery | None:
    rows = warehouse.rows(f"select * from {warehouse.table('rpt_sample_mail')}")
    candidates = [Candidate(str(row["item_id"]), *(row[name] for name in Candidate._fields[1:-1])) for row in rows]
    with closing(snapshot_of_items(warehouse, rules, [row["item_id"] for row in rows])) as shop:
        sampler = Sampler(rules.seed, shop.day, rules.picks, rules.favorite_picks, shop.marks_of)
        drawn = sampler.sample("", [each for each in candidates if shop.is_for_sale(each.item_id, each.variant_id)])
        if not drawn:
            return None
        drawn = with_distinct_reasons(drawn, rules.phrases, rows[0]["language"])
        items = [_without_fetching(shop.item(each.item_id, each.variant_id, rows[0]["text_locale"])) for each in drawn]
    of_pick = _made_up_columns(warehouse, "push_candidates")
    of_reader = _made_up_columns(warehouse, "push_audience") + _made_up_columns(warehouse, "push_customers")
    segment, category = rows[0]["segment"], plain_text(rows[0]["favorite_category"])
    reader = Customer("0", MADE_UP_READER, "alex@example.com", None, segment, category, False, of_reader)
    reader = reader._replace(language=rows[0]["language"], locale=rows[0]["locale"])
    picks = tuple(Pick(item, each.reason_kind, each.reason, of_pick) for item, each in zip(items, drawn, strict=True))
    return Delivery(reader, SENDING, picks=picks)


def _without_fetching(item: Item) -> Item:
    return item if (item.image_url or "").startswith(WRITTEN_OUT_PICTURE) else item._replace(image_url=None)


def _made_up_columns(warehouse: Warehouse, model: str) -> Further:
    """The analyst's own columns may tell who a customer is. Each gets a value of its type that tells nothing."""
    mart = Mart(warehouse, model)
    return tuple(
        (name, type(value)(**MADE_UP_DAY) if isinstance(value, date) else _nothing_like(value))
        for row in list(mart.rows(limit=1))
        for name, value in mart.further_of(row)
    )


def _nothing_like(value: Any) -> Any:
    return type(value)() if isinstance(value, Number) else None
