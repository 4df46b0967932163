"""Works out the columns that a file of purchases may do without."""

from collections.abc import Sequence

from sender.tools.loading.shapes import Column, Kind
from sender.tools.loading.sheet import Sheet

# Made of what a line is about, and not of its place in the file, so that it is the same in every export.
PURCHASE_ID = """
    concat_ws('-', of_order, of_item, row_number() over (
        partition by of_order, of_item order by purchased_at, customer_id, quantity, amount
    ))
"""
PARTS_OF_THE_ID = """
    left(md5(coalesce(order_id, concat(' ', customer_id, ' ', purchased_at))), 16) as of_order,
    coalesce(case when length(item_id) > 36 then md5(item_id) else item_id end, '') as of_item
"""
SORT_MEGABYTES = 256  # beyond this DuckDB sorts on disk


def complete_purchases(sheet: Sheet, columns: Sequence[Column], query: str) -> tuple[list[Column], str]:
    completed = list(columns)
    if "amount" not in sheet.names:
        completed.append(Column("amount", Kind.DECIMAL))
        query = f"select *, round(coalesce(quantity, 1) * unit_price::decimal(28, 4), 4) as amount from ({query})"
    if "purchase_id" not in sheet.names:
        sheet.scratch.database.execute(f"set memory_limit = '{SORT_MEGABYTES + 8 * sheet.longest_row() // 100}MB'")
        completed.insert(0, Column("purchase_id", Kind.ID))
        parts = f"select *, {PARTS_OF_THE_ID} from ({query})"
        query = f"select {PURCHASE_ID} as purchase_id, * exclude (of_order, of_item) from ({parts})"
    return completed, query
