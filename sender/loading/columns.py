"""Gives each column of a sheet its type. What a single cell leaves open, the other cells often settle."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import tzinfo
from functools import partial
from itertools import chain

import pyarrow as pa
import pyarrow.compute as pc

from sender.loading import values
from sender.loading.shapes import Column, Kind, Shape
from sender.loading.sheet import Sheet

ARROW_TYPES = {
    Kind.BOOLEAN: pa.bool_(),
    Kind.INTEGER: pa.int64(),
    Kind.UNIX_TIME: pa.int64(),
    Kind.DECIMAL: pa.decimal128(18, 4),
    Kind.DOUBLE: pa.float64(),
    Kind.DATE: pa.date32(),
    Kind.TIMESTAMP: pa.timestamp("s"),
}
PLAIN_PARSERS: dict[Kind, Callable[[str], object]] = {
    Kind.ID: values.parse_id,
    Kind.LABEL: values.parse_label,
    Kind.TEXT: values.parse_text,
    Kind.VERBATIM: str,
    Kind.BOOLEAN: values.parse_boolean,
    Kind.LOG_DAY: values.parse_log_day,
    Kind.UNIX_TIME: values.parse_unix_time,
}
TOTALS = re.compile(r"(grand )?totals?:?|sum:?", re.IGNORECASE)
# Postcodes, phone numbers, barcodes and article codes, which would lose something as numbers.
CODE_OF_DIGITS = re.compile(r"\(?0\d.*|\+.*|\d{16,}|\d+[eE]\d+")


@dataclass(frozen=True)
class Notation:
    """How the file writes numbers and dates; None where that is not known."""

    timezone: tzinfo
    decimal_mark: str | None = None
    date_order: str | None = None


@dataclass(frozen=True)
class TypedTable:
    columns: Sequence[Column]
    rows: pa.Table


def type_sheet(sheet: Sheet, shape: Shape, notation: Notation) -> TypedTable:
    """The shape's columns in its order, then any others that the file has."""
    in_file = sheet.cells.column_names
    known = [column for column in shape.columns if column.name in in_file or shape.is_log]
    others = [] if shape.is_log else [name for name in in_file if name not in {column.name for column in known}]
    number_columns = [column.name for column in known if column.kind is Kind.DECIMAL]

    _refuse_row_of_totals(sheet, known)
    typed = []
    for column in known:
        if column.name not in in_file:
            typed.append((column, pa.nulls(len(sheet.cells), pa.string())))
            continue
        if column.needs_value and sheet.cells[column.name].null_count:
            raise sheet.complain(column.name, None, "is empty; fill it in, or remove the row if it is a total or note")
        typed.append(_type_column(sheet, column, notation, number_columns))
    for name in others:
        column = Column(name, _infer_kind(sheet, name), integer_if_whole=True)
        typed.append(_type_column(sheet, column, notation, number_columns))
    return TypedTable([column for column, _ in typed], pa.table({column.name: cells for column, cells in typed}))


def _refuse_row_of_totals(sheet: Sheet, columns: Sequence[Column]) -> None:
    for name in (column.name for column in columns if column.kind is Kind.ID and len(sheet.cells)):
        last = sheet.cells[name][-1].as_py()
        if last and TOTALS.fullmatch(last):
            raise sheet.complain(name, last, "marks a row of totals; remove the row")


def _infer_kind(sheet: Sheet, name: str) -> Kind:
    """The narrowest kind that holds every value of a column that Pickpost does not know."""

    def holds_for_all(test: Callable[[str], object]) -> bool:
        return all(map(test, sheet.distinct(name)))

    cells = sheet.cells[name]
    if name == "id" or name.endswith("_id") or cells.null_count == len(cells):
        return Kind.TEXT
    if any(holds_for_all(partial(_is_quantity, decimal_mark=mark)) for mark in values.DECIMAL_MARKS):
        return Kind.DOUBLE
    if holds_for_all(lambda text: text.lower() in values.BOOLEANS):
        return Kind.BOOLEAN
    if any(holds_for_all(partial(values.read_timestamp, date_order=order)) for order in values.DATE_ORDERS):
        return Kind.DATE if holds_for_all(lambda text: ":" not in text) else Kind.TIMESTAMP
    return Kind.TEXT


def _is_quantity(text: str, decimal_mark: str) -> bool:
    if CODE_OF_DIGITS.fullmatch(text) or values.CURRENCY_SIGN.search(text):
        return False
    number = values.read_number(text, decimal_mark)
    return number is not None and abs(number) < 10**15


def _type_column(
    sheet: Sheet, column: Column, notation: Notation, number_columns: Sequence[str]
) -> tuple[Column, pa.ChunkedArray]:
    cells = _convert(sheet, column, _parser(sheet, column, notation, number_columns))
    if column.integer_if_whole and column.kind in (Kind.DECIMAL, Kind.DOUBLE):
        with suppress(pa.ArrowInvalid):  # raised if a fraction would be lost
            return replace(column, kind=Kind.INTEGER), cells.cast(pa.int64())
    return column, cells


def _parser(sheet: Sheet, column: Column, notation: Notation, number_columns: Sequence[str]) -> Callable[[str], object]:
    if column.kind in (Kind.DECIMAL, Kind.DOUBLE):
        _refuse_mixed_currencies(sheet, column)
        evidence: Iterable[str] = chain.from_iterable(map(sheet.distinct, [column.name, *number_columns]))
        mark = notation.decimal_mark or _only_reading(evidence, values.read_number, values.DECIMAL_MARKS)
        if column.kind is Kind.DOUBLE:
            return lambda text: float(values.parse_number(text, mark))
        return lambda text: values.parse_decimal(text, mark)
    if column.kind in (Kind.DATE, Kind.TIMESTAMP):
        evidence = filter(values.YEAR_LAST.fullmatch, sheet.distinct(column.name))
        order = notation.date_order or _only_reading(evidence, values.read_timestamp, values.DATE_ORDERS)
        return lambda text: values.parse_timestamp(text, order, notation.timezone)
    if column.kind is Kind.ID and pc.all(pc.match_substring_regex(sheet.cells[column.name], r"^\d+\.0$")).as_py():
        # pandas writes integers so when the column has a gap, as guests leave in customer_id.
        return lambda text: values.parse_id(text.removesuffix(".0"))
    return PLAIN_PARSERS[column.kind]


def _only_reading(texts: Iterable[str], read: Callable[[str, str], object], notations: Sequence[str]) -> str | None:
    """The notation of the first text that can be read in just one: 31/01/2027 settles it, 01/02/2027 does not."""
    for text in texts:
        fitting = [notation for notation in notations if read(text, notation) is not None]
        if len(fitting) == 1:
            return fitting[0]
    return None


def _refuse_mixed_currencies(sheet: Sheet, column: Column) -> None:
    signs = set()
    for text in sheet.distinct(column.name):
        signs.update(values.CURRENCY_SIGN.findall(text))
        if len(signs) > 1:
            raise sheet.complain(column.name, text, "is in a second currency; convert the column to one")


def _convert(sheet: Sheet, column: Column, parse: Callable[[str], object]) -> pa.ChunkedArray:
    """Parses each distinct text of a batch once."""
    arrow_type = ARROW_TYPES.get(column.kind, pa.string())
    chunks = []
    for chunk in sheet.cells[column.name].chunks:
        encoded = chunk.dictionary_encode()
        parsed = []
        for text in encoded.dictionary.to_pylist():
            try:
                parsed.append(parse(text))
            except values.BadValue as problem:
                raise sheet.complain(column.name, text, str(problem)) from None
        chunks.append(pa.array(parsed, arrow_type).take(encoded.indices))
    return pa.chunked_array(chunks, arrow_type)
