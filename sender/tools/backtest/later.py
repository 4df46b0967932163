"""What customers bought from the cutoff on, read from the whole of the shop's purchases."""

from collections import defaultdict
from datetime import date

from sqlalchemy import text

from sender.core.databases import stream
from sender.core.errors import PickpostError
from sender.warehouse.connect import Warehouse

MODELS = ("input_purchases", "shop_items")

FIRST_PURCHASES = """
    select purchases.customer_id, purchases.item_id, min(purchases.purchased_at) as bought_at
    from {input_purchases} as purchases
    inner join {shop_items} as items on purchases.item_id = items.item_id
    where items.is_available and purchases.customer_id is not null
        and purchases.quantity > 0 and coalesce(purchases.amount, 0) >= 0 and not purchases.is_cancelled
    group by purchases.customer_id, purchases.item_id
"""
NEW_TO_KNOWN_CUSTOMERS = """
    select customer_id, item_id
    from (select firsts.*, min(bought_at) over (partition by customer_id) as known_since from ({firsts}) as firsts) as t
    where known_since < {cutoff} and bought_at >= {cutoff}
"""


def bought_later(warehouse: Warehouse, cutoff: date) -> dict[str, set[str]]:
    """For each customer who bought an available item before the cutoff, those that were new to them after it."""
    firsts = FIRST_PURCHASES.format(**{model: warehouse.table(model) for model in MODELS})
    query = NEW_TO_KNOWN_CUSTOMERS.format(firsts=firsts, cutoff=f"timestamp '{cutoff} 00:00:00'")
    bought = defaultdict(set)
    for customer_id, item_id in stream(warehouse.connection, text(query)):
        bought[str(customer_id)].add(str(item_id))
    if not bought:
        raise PickpostError(_why_nobody_is_scored(warehouse, cutoff))
    return dict(bought)


def available_items(warehouse: Warehouse) -> int:
    return int(warehouse.rows(f"select count(*) as n from {warehouse.table('shop_items')} where is_available")[0]["n"])


def _why_nobody_is_scored(warehouse: Warehouse, cutoff: date) -> str:
    [span] = warehouse.rows(
        f"select min(purchased_at) as earliest, max(purchased_at) as latest from {warehouse.table('input_purchases')} "
        "where quantity > 0 and customer_id is not null"
    )
    if span["earliest"] is None:
        return "The shop has no customer's purchases to test on; check the vars shop and shop_schema."
    earliest, latest = span["earliest"].date(), span["latest"].date()
    if cutoff <= earliest:
        cause = f"Nothing was bought before {cutoff}"
    elif cutoff > latest:
        cause = f"Nothing was bought on or after {cutoff}"
    else:
        cause = f"Nobody who bought before {cutoff} went on to buy an available item that was new to them"
    return f"{cause}; purchases run from {earliest} to {latest}, so choose a --cutoff well between the two."
