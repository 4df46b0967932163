"""The mail of one good customer, drawn as a push would draw it, under a made-up name."""

from datetime import date
from numbers import Number
from typing import Any

from sqlalchemy import column

from sender.core import clock
from sender.core.delivery import WRITTEN_OUT_PICTURE, Customer, Delivery, Further, Item, Pick
from sender.core.markup import plain_text
from sender.core.statuses import PROD, SENDING
from sender.push.draw import Candidate, Sampler, with_distinct_reasons
from sender.warehouse.connect import Warehouse
from sender.warehouse.contract import Mart
from sender.warehouse.rules import Rules

MADE_UP_READER = "Alex Example"
MADE_UP_DAY = {"year": 2000, "month": 1, "day": 1}


def sample_delivery(warehouse: Warehouse, rules: Rules) -> Delivery | None:
    rows = warehouse.rows(f"select * from {warehouse.table('rpt_sample_mail')}")
    items = _items(warehouse, [row["item_id"] for row in rows], rules.shop)
    candidates = [
        Candidate(item_id, *(row[name] for name in Candidate._fields[1:-1]))
        for row in rows
        if (item_id := str(row["item_id"])) in items
    ]
    day = clock.now().astimezone(rules.timezone).date()
    sampler = Sampler(rules.seed, day, rules.picks, rules.favorite_picks, lambda item_id: items[item_id].marks)
    if not (drawn := sampler.sample("", candidates)):
        return None
    of_pick = _made_up_columns(warehouse, "push_candidates")
    of_reader = _made_up_columns(warehouse, "push_audience") + _made_up_columns(warehouse, "push_customers")
    segment, category = rows[0]["segment"], plain_text(rows[0]["favorite_category"])
    reader = Customer("0", MADE_UP_READER, "alex@example.com", None, segment, category, False, of_reader)
    reader = reader._replace(language=rows[0]["language"], locale=rows[0]["locale"])
    drawn = with_distinct_reasons(drawn, rules.phrases, reader.language)
    picks = tuple(Pick(items[each.item_id], each.reason_kind, each.reason, of_pick) for each in drawn)
    return Delivery(reader, SENDING, picks=picks)


def _items(warehouse: Warehouse, item_ids: list[Any], shop: str) -> dict[str, Item]:
    """Without pictures that would have to be fetched."""
    mart, items = Mart(warehouse, "push_items"), {}
    for row in mart.rows(column("environment") == PROD, column("item_id").in_(item_ids)):
        item = Item.tidied(dict(zip(mart.types, row, strict=False)), mart.further_of(row), shop)
        is_written_out = (item.image_url or "").startswith(WRITTEN_OUT_PICTURE)
        items[item.item_id] = item if is_written_out else item._replace(image_url=None)
    return items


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
