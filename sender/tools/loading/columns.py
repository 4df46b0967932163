"""Gives each column of a sheet its type, and stops at the first cell that does not fit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from sender.core.errors import PickpostError
from sender.tools.loading.casts import DATE_ORDERS, DECIMAL_MARKS, Notation, cast_for, is_ambiguous
from sender.tools.loading.purchases import complete_purchases
from sender.tools.loading.shapes import PURCHASES, Column, Kind, Shape
from sender.tools.loading.sheet import PLACES_PER_PART, Sheet, quoted

# An id that a spreadsheet has rounded tells nothing apart.
FILLED_DOWN = """
    select * replace (
        last_value(case when not is_rounded_id("{column}") then "{column}" end ignore nulls)
        over (partition by "{within}" order by _place) as "{column}"
    )
    from sheet
    order by _place
"""
# Where two parts have the same order, it counts as the later one has it.
FROM_THE_LAST_PART = f"""
    from sheet
    qualify _place // {PLACES_PER_PART}
        >= max(case when "{{head}}" is not null then _place // {PLACES_PER_PART} else 0 end) over (partition by {{key}})
    order by _place
"""


@dataclass(frozen=True)
class TypedTable:
    columns: Sequence[Column]
    parquet: Path  # in the scratch folder
    row_count: int
    longest_row: int  # bytes


def type_sheet(sheet: Sheet, shape: Shape, notation: Notation) -> TypedTable:
    """The shape's columns in its order, then any others that the file has."""
    known = [column for column in shape.columns if column.name in sheet.names or shape.has_fixed_columns]
    known = [column for column in known if column.stands_for not in sheet.names]
    for name, word in ((quoted(each.name), word) for each in known for word in each.blanks):
        blanked = f"case when lower({name}) <> '{word}' then {name} end as {name}"
        sheet.narrow(f"select * replace ({blanked}) from sheet order by _place")
    others = [name for name in sheet.names if name not in {column.name for column in known}]
    amount_columns = [column.name for column in known if column.kind is Kind.DECIMAL and column.name in sheet.names]
    inferred = [_inferred(sheet, name, notation, amount_columns) for name in others]

    _refuse_row_of_totals(sheet, known)
    if shape.merged_by:
        _settle_orders(sheet, shape)
    typed = [_type_column(sheet, column, notation, amount_columns) for column in [*known, *inferred]]

    columns = [column for column, _ in typed]
    query = f"select {', '.join(f'{value} as {quoted(column.name)}' for column, value in typed)} from sheet"
    if shape is PURCHASES:
        columns, query = complete_purchases(sheet, columns, query)
    sheet.scratch.database.execute("set variable shop_timezone = ?", [notation.timezone])
    row_count = sheet.scratch.store("typed", query)
    return TypedTable(columns, sheet.scratch.file("typed"), row_count, sheet.longest_row())


def _settle_orders(sheet: Sheet, shape: Shape) -> None:
    if shape.told_apart_by in sheet.names:
        sheet.narrow(FILLED_DOWN.format(column=shape.told_apart_by, within=shape.merged_by))
    if not shape.headed_by:
        return
    headless = (
        f'select min(_place) from sheet group by _place // {PLACES_PER_PART} having count("{shape.headed_by}") = 0'
    )
    for (place,) in sheet.scratch.database.execute(headless).fetchall():
        raise PickpostError(
            f"{sheet.parts[place // PLACES_PER_PART]} has no {shape.headed_by} in any row, as in an export of "
            f"abandoned checkouts; {shape.table} takes orders alone."
        )
    first_order = f'"{shape.merged_by}" = (select arg_min("{shape.merged_by}", _place) from sheet)'
    has_head = f'select count("{shape.headed_by}") > 0 from sheet where {first_order}'
    sheet.refuse(
        str(shape.merged_by),
        {f"{first_order} and not ({has_head})": "is an order without its first row; give all parts to one command"},
    )
    if sheet.parts[1:]:
        key = ", ".join(quoted(name) for name in sheet.names if name in (shape.merged_by, shape.told_apart_by))
        sheet.narrow(FROM_THE_LAST_PART.format(head=shape.headed_by, key=key))


def _inferred(sheet: Sheet, name: str, notation: Notation, amount_columns: Sequence[str]) -> Column:
    """Nothing needs this column, so it stays text rather than stop the load with a question."""
    column = Column(name, _infer_kind(sheet, name), integer_if_whole=True)
    return Column(name, Kind.TEXT) if is_ambiguous(sheet, column, notation, amount_columns) else column


def _refuse_row_of_totals(sheet: Sheet, columns: Sequence[Column]) -> None:
    for column in columns:
        if (name := column.name) not in sheet.names or not (column.kind is Kind.ID or name == "handle"):
            continue
        is_last_and_total = f"_place = (select max(_place) from sheet) and is_total({quoted(name)})"
        is_last_and_total += " and handle <> lower(handle)" if name == "handle" else ""  # a real one has no capitals
        sheet.refuse(name, {is_last_and_total: "marks a row of totals; remove the row"})


def _infer_kind(sheet: Sheet, name: str) -> Kind:
    """The narrowest kind that holds every value of a column that Pickpost does not know."""
    cell = quoted(name)
    if name == "id" or name.endswith("_id") or sheet.holds_for_all(name, f"{cell} is null"):
        return Kind.TEXT
    if any(sheet.holds_for_all(name, f"is_quantity({cell}, '{mark}')") for mark in DECIMAL_MARKS):
        return Kind.DOUBLE
    if sheet.holds_for_all(name, f"read_boolean({cell}) is not null"):
        return Kind.BOOLEAN
    if any(sheet.holds_for_all(name, f"is_timestamp({cell}, '{order}')") for order in DATE_ORDERS):
        return Kind.DATE if sheet.holds_for_all(name, f"not contains(in_ascii({cell}), ':')") else Kind.TIMESTAMP
    return Kind.TEXT


def _type_column(sheet: Sheet, column: Column, notation: Notation, amount_columns: Sequence[str]) -> tuple[Column, str]:
    """The column as it will be stored, and the SQL for its value."""
    if column.name not in sheet.names:
        return column, "null::varchar"
    cell = quoted(column.name)
    if column.needs_value:
        sheet.refuse(
            column.name, {f"{cell} is null": "is empty; fill it in, or remove the row if it is a total or note"}
        )
    cast = cast_for(sheet, column, notation, amount_columns)
    if cast.faults:
        sheet.refuse(column.name, {f"{cell} is not null and {fault}": words for fault, words in cast.faults.items()})
    may_be_integer = column.integer_if_whole and column.kind in (Kind.DECIMAL, Kind.DOUBLE)
    if may_be_integer and sheet.holds_for_all(column.name, f"{cast.value} % 1 = 0"):
        return replace(column, kind=Kind.INTEGER), f"{cast.value}::bigint"
    return column, cast.value
