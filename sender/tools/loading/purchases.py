"""Works out the columns that a file of purchases may do without."""

import re
from collections.abc import Sequence

from sender.core.errors import PickpostError
from sender.tools.loading.shapes import Column, Kind
from sender.tools.loading.sheet import PLACES_PER_PART, Sheet, quoted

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
QUANTITY = re.compile("qty|quant|cantidad|menge|anzahl|aantal|antal|ilość|(^|_)(units|count|pieces|pcs|qte|qté)$|数量")
# Two lines of one order can be alike, and a cut between the parts can fall just there.
MOST_ROWS_IN_TWO_PARTS = 5


def complete_purchases(sheet: Sheet, columns: Sequence[Column], query: str) -> tuple[list[Column], str]:
    completed = list(columns)
    if "quantity" not in sheet.names:
        if likely := next(filter(QUANTITY.search, (name for name in sheet.names if name != "payment_count")), None):
            raise PickpostError(
                f"{sheet.parts[0]} has no column quantity. If that is {likely}, pass --column quantity={likely}; "
                f"if each row is one unit, rename or remove {likely}."
            )
        completed.append(Column("quantity", Kind.INTEGER))
        query = f"select *, 1 as quantity from ({query})"
    if "amount" not in sheet.names:
        completed.append(Column("amount", Kind.DECIMAL))
        query = f"select *, round(coalesce(quantity, 1) * unit_price::decimal(28, 4), 4) as amount from ({query})"
    if "purchase_id" not in sheet.names:
        sheet.scratch.database.execute(f"set memory_limit = '{SORT_MEGABYTES + 8 * sheet.longest_row() // 100}MB'")
        _refuse_overlap(sheet)
        completed.insert(0, Column("purchase_id", Kind.ID))
        parts = f"select *, {PARTS_OF_THE_ID} from ({query})"
        query = f"select {PURCHASE_ID} as purchase_id, * exclude (of_order, of_item) from ({parts})"
    return completed, query


def _refuse_overlap(sheet: Sheet) -> None:
    """Without ids of their own, lines that two parts have would count twice."""
    row, part = f"hash({', '.join(map(quoted, sheet.names))})", f"_place // {PLACES_PER_PART}"
    twice = f"select max(_place) from sheet group by {row} having min({part}) < max({part}) order by 1 limit 100"
    places = sheet.scratch.database.execute(twice).fetchall() if sheet.parts[1:] else []
    if len(places) > MOST_ROWS_IN_TWO_PARTS:
        raise PickpostError(
            f"{sheet.where(places[0][0])} and others are in an earlier part too; export each order once."
        )
