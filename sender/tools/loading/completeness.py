"""Tells a whole export from a part of one, or from a download that broke off, by the table that it would replace."""

import re
from decimal import Decimal

from sqlalchemy import text

from sender.core.databases import stream
from sender.core.errors import PickpostError
from sender.tools.loading.shapes import Shape
from sender.tools.loading.sheet import Sheet, quoted
from sender.warehouse.connect import Warehouse

USUAL_LOSS, FEW_ROWS = 0.1, 2
SAMPLE = 100  # rows, of which another export of the same shop has some
# Each of these endings is also the start of a longer one.
WHOLE_ADDRESS = re.compile(r".+@.+\.(?!(co|ne|or|in|inf|ed|go|bi)$)\w{2,}", re.IGNORECASE)
IF_TRUE = "Give all parts to one command. If the shop really has lost so many, pass --fewer."
IF_EMPTY = "export it again, or pass --fewer if there really are none."
FEW_LINES = 50


class Earlier:
    """The table as the last load left it. Before the first, it has no rows."""

    def __init__(self, warehouse: Warehouse, schema: str, shape: Shape, *, exists: bool) -> None:
        self._warehouse, self._shape = warehouse, shape
        self._table = warehouse.table(shape.table, schema)
        self._columns = warehouse.columns(shape.table, schema) if exists else []

    def refuse_loss(self, sheet: Sheet) -> None:
        shape, files = self._shape, " with ".join(sheet.parts[:2])
        if not self._columns or not (shape.lists or (shape.table == "purchases" and not sheet.row_count)):
            return
        had = self._warehouse.rows(f"select count(*) as n from {self._table}")[0]["n"]
        if not sheet.row_count and had:
            raise PickpostError(f"{files} has no rows, and would empty the table {shape.table}; {IF_EMPTY}")
        if had - sheet.row_count > min(max(USUAL_LOSS * had, FEW_ROWS), had / 2):
            raise PickpostError(
                f"{files} would shrink {shape.table} from {had:,} rows to {sheet.row_count:,}. {IF_TRUE}"
            )
        if had >= SAMPLE and not any(self._has_any_again(sheet, key) for key in shape.lists if key in sheet.names):
            raise PickpostError(f"{files} has other rows than {shape.table} has now, as another part would. {IF_TRUE}")

    def refuse_gap(self, sheet: Sheet) -> None:
        """Orders that reach as far back and as far on as before, but are fewer. The build judges any other loss."""
        if self._shape.table != "purchases" or not self._columns:
            return
        span = f"select count(*), min(purchased_at), max(purchased_at) from {self._table}"
        [(had, first, last)] = stream(self._warehouse.connection, text(span))
        counts = "select count(*) filter (purchased_at <= $last), min(purchased_at), max(purchased_at) from typed"
        [(has, new_first, new_last)] = sheet.scratch.database.execute(counts, {"last": last}).fetchall()
        if has and new_first <= first and new_last >= last and had - has > max(USUAL_LOSS * had, FEW_LINES):
            raise PickpostError(
                f"{sheet.parts[0]} has {has:,} lines for the time in which purchases has {had:,}. {IF_TRUE}"
            )

    def cut_rows(self, sheet: Sheet) -> list[int]:
        """Many programs write no line end after the last row, so it takes a sign in its last cell too."""
        known = {column.name for column in self._shape.columns}
        return [place for place, column in sheet.open_ends if column in known and self._is_cut(sheet, place, column)]

    def _has_any_again(self, sheet: Sheet, key: str) -> bool:
        rows = self._warehouse.rows(
            f"select {key} from {self._table} where {key} is not null order by md5({key}) limit {SAMPLE}"
        )
        found = f"from sheet where {key} in (select unnest($sample::text[])) limit 1"
        return bool(sheet.scratch.database.execute(found, {"sample": [row[key] for row in rows]}).fetchone())

    def _is_cut(self, sheet: Sheet, place: int, column: str) -> bool:
        run = sheet.scratch.database.execute
        row = dict(
            zip(["_place", *sheet.names], run(f"from sheet where _place = {place}").fetchone() or (), strict=False)
        )
        cell, keys = row.get(column) or "", [*self._shape.lists, "purchase_id"]
        key = next((each for each in keys if each != column and row.get(each) and each in self._columns), None)
        if key and column in self._columns:
            query = f"select * from {self._table} where {key} = :key"
            values = [_as_text(each[column]) for each in self._warehouse.rows(query, key=row[key])]
            if {cell, _as_text(cell)} & set(values):
                return False
            if (cell or column == "email") and any(
                value.startswith((cell, cell.replace(",", "."))) for value in values
            ):
                return True
        if column != "email" or not cell:
            return False
        domain = cell.lower().partition("@")[2]
        longer = (
            f"select distinct lower(split_part({quoted(column)}, '@', 2)) as domain from sheet where _place <> {place}"
        )
        alike = {each for (each,) in run(f"from ({longer}) where starts_with(domain, ?)", [domain]).fetchall()}
        return domain not in alike and (bool(alike) or not WHOLE_ADDRESS.fullmatch(cell))


def _as_text(value: object) -> str:
    """A number without the zeros that end its decimals."""
    is_number = isinstance(value, Decimal) or re.fullmatch(r"\d+[.,]\d+", str(value))
    return str(value).replace(",", ".").rstrip("0").rstrip(".") if is_number else "" if value is None else str(value)
