"""What customers bought from the cutoff on, read from the whole of the shop's purchases."""

from collections import defaultdict
from datetime import date

from sqlalchemy import text

from sender.core.databases import stream
from sender.core.errors import PickpostError
from sender.warehouse.connect import Warehouse

MODELS = ("rpt_first_purchases", "push_settings", "push_phrases")


def bought_later(warehouse: Warehouse, cutoff: date) -> dict[str, set[str]]:
    """For each customer who bought an available item before the cutoff, those that were new to them after it."""
    midnight = f"timestamp '{cutoff} 00:00:00'"
    query = (
        f"select customer_id, item_id from {warehouse.table('rpt_first_purchases')} "
        f"where customer_since < {midnight} and first_bought_at >= {midnight}"
    )
    bought = defaultdict(set)
    for customer_id, item_id in stream(warehouse.connection, text(query)):
        bought[str(customer_id)].add(str(item_id))
    if not bought:
        raise PickpostError(_why_nobody_is_scored(warehouse, cutoff))
    return dict(bought)


def bought_at_all_later(warehouse: Warehouse, cutoff: date) -> dict[str, set[str]]:
    """For each customer, the available items that they bought from the cutoff on, whether new to them or not."""
    table, bought = warehouse.table("rpt_first_purchases"), defaultdict(set)
    query = f"select customer_id, item_id from {table} where last_bought_at >= timestamp '{cutoff} 00:00:00'"
    for customer_id, item_id in stream(warehouse.connection, text(query)):
        bought[str(customer_id)].add(str(item_id))
    return dict(bought)


def available_items(warehouse: Warehouse) -> int:
    return int(warehouse.rows(f"select count(*) as n from {warehouse.table('shop_items')} where is_available")[0]["n"])


def _why_nobody_is_scored(warehouse: Warehouse, cutoff: date) -> str:
    [span] = warehouse.rows(
        "select min(first_bought_at) as earliest, max(first_bought_at) as latest "
        f"from {warehouse.table('rpt_first_purchases')}"
    )
    if span["earliest"] is None:
        return "No customer has bought an available item; check the vars shop and shop_schema."
    earliest, latest = span["earliest"].date(), span["latest"].date()
    if cutoff <= earliest:
        cause = f"Nothing was bought before {cutoff}"
    elif cutoff > latest:
        cause = f"Nothing new was bought on or after {cutoff}"
    else:
        cause = f"Nobody who bought before {cutoff} went on to buy an available item that was new to them"
    return f"{cause}; purchases run from {earliest} to {latest}, so choose a --cutoff well between the two."
