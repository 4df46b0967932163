"""How each kind of column is read, and what is said of a cell that does not fit. The macros are in values.sql."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sender.tools.loading.shapes import MAX_ID, MAX_LABEL, Column, Kind
from sender.tools.loading.sheet import PLACES_PER_PART, Sheet, quoted

DECIMAL_MARKS = (".", ",")
DATE_ORDERS = ("dmy", "mdy")


@dataclass(frozen=True)
class Notation:
    """How the file writes numbers and dates; None where that is not known."""

    timezone: str
    decimal_mark: str | None = None  # one of DECIMAL_MARKS
    date_order: str | None = None  # one of DATE_ORDERS


@dataclass(frozen=True)
class Cast:
    value: str  # SQL
    faults: Mapping[str, str] = field(default_factory=dict)  # a condition on a filled cell: what is wrong, and the fix


def cast_for(sheet: Sheet, column: Column, notation: Notation, amount_columns: Sequence[str]) -> Cast:
    cell = quoted(column.name)
    match column.kind:
        case Kind.ID:
            return _id_cast(sheet, column.name)
        case Kind.DECIMAL | Kind.DOUBLE | Kind.INTEGER:
            mark = notation.decimal_mark or _decimal_mark_in(sheet, [column.name, *amount_columns])
            return _number_cast(sheet, column, mark)
        case Kind.DATE | Kind.TIMESTAMP:
            return _time_cast(column, notation.date_order or _date_order_in(sheet, column.name))
        case Kind.LABEL:
            too_long = f"is longer than {MAX_LABEL} characters; shorten it"
            return Cast(f"read_text({cell})", {f"length(read_text({cell})) > {MAX_LABEL}": too_long})
        case Kind.TEXT:
            return Cast(f"read_text({cell})")
        case Kind.VERBATIM:
            return Cast(cell)
        case Kind.BOOLEAN:
            return _or_else(f"read_flag({cell})", "is neither true nor false; write 1 or 0, true or false, yes or no")
        case Kind.STOCK:
            return _or_else(f"read_stock({cell})", "is neither true nor false; write 1 or 0, true or false, yes or no")
        case Kind.LOG_DAY:
            return _or_else(f"read_log_day({cell})", "is not a day; write it like 20270131")
        case Kind.UNIX_TIME:
            problem = "is not in Unix seconds; write it like 1801387800, and not in milliseconds"
            return _or_else(f"read_unix_time({cell})", problem)


def is_ambiguous(sheet: Sheet, column: Column, notation: Notation, amount_columns: Sequence[str]) -> bool:
    """Whether some of its numbers or dates can be read in two ways, and nothing settles which."""
    name = column.name
    if column.kind is Kind.DOUBLE and not (notation.decimal_mark or _decimal_mark_in(sheet, [name, *amount_columns])):
        return bool(sheet.find(name, {_is_ambiguous_number(quoted(name)): "is"}))
    if column.kind in (Kind.DATE, Kind.TIMESTAMP) and not (notation.date_order or _date_order_in(sheet, name)):
        return bool(sheet.find(name, {f"is_ambiguous_date({quoted(name)})": "is"}))
    return False


def _is_ambiguous_number(cell: str) -> str:
    return f"read_number({cell}, '.') != read_number({cell}, ',')"


def _or_else(value: str, problem: str) -> Cast:
    return Cast(value, {f"{value} is null": problem})


def _id_cast(sheet: Sheet, name: str) -> Cast:
    cell = quoted(name)
    # pandas writes 17850.0 in a file where the column has a gap, as guests leave in customer_id.
    part, is_float = f"_place // {PLACES_PER_PART}", f"ends_with({cell}, '.0') and is_integer_as_float({cell})"
    parts = sheet.scratch.database.execute(
        f"select {part} from sheet group by 1 having bool_and({is_float})"
    ).fetchall()
    are_integers = parts and sheet.holds_for_all(name, f"{is_float} or is_integer_as_float({cell} || '.0')")
    value = f"if({part} in {[number for (number,) in parts]}, {cell}[:-3], {cell})" if are_integers else cell
    faults = {
        f"length({value}) > {MAX_ID}": f"is longer than the {MAX_ID} characters of an id; export a shorter key",
        f"is_rounded_id({cell})": "is an id that a spreadsheet has rounded; export the column as text",
    }
    return Cast(value, faults)


def _number_cast(sheet: Sheet, column: Column, known_mark: str | None) -> Cast:
    cell, mark = quoted(column.name), known_mark or "."
    number = f"read_number({cell}, '{mark}')"
    faults = {}
    if signed := sheet.find(column.name, {f"currency_of({cell}) is not null": "has a sign"}):
        first_currency = f"(select currency_of({cell}) from sheet where _place = {signed.place})"
        faults[f"currency_of({cell}) != {first_currency}"] = "is in a second currency; convert the column to one"
    if not known_mark:
        faults[_is_ambiguous_number(cell)] = (
            "may have decimals or thousands; pass --decimal-mark point or --decimal-mark comma"
        )
    faults[f"{number} is null"] = f"is not a number like 1234{mark}5; mend the cell or empty it"
    if column.kind is not Kind.DECIMAL:
        return Cast(number, faults)
    faults[f"abs({number}) > 1e14 - 1"] = "has more than 14 digits; mend the cell"
    return Cast(f"read_decimal({cell}, '{mark}')", faults)


def _time_cast(column: Column, known_order: str | None) -> Cast:
    cell, order = quoted(column.name), known_order or "dmy"
    faults = {}
    if not known_order:
        faults[f"is_ambiguous_date({cell})"] = (
            "may start with the day or the month; pass --date-order dmy or --date-order mdy"
        )
    in_order = f" in the order {known_order}" if known_order else ""
    faults[f"not is_timestamp({cell}, '{order}')"] = (
        f"is not a date{in_order}; write it like 2027-01-31 or 2027-01-31 09:30:00"
    )
    value = f"read_timestamp({cell}, '{order}')"
    return Cast(f"{value}::date" if column.kind is Kind.DATE else value, faults)


def _decimal_mark_in(sheet: Sheet, names: Sequence[str]) -> str | None:
    """The mark of the first number that can be read with just one: 12,50 settles it, 1,234 does not."""
    for name in dict.fromkeys(names):
        if cell := sheet.find(name, {f"needs_mark({quoted(name)}, '{mark}')": mark for mark in DECIMAL_MARKS}):
            return cell.finding
    return None


def _date_order_in(sheet: Sheet, name: str) -> str | None:
    """The order of the first date that can be read in just one: 31/01/2027 settles it, 01/02/2027 does not."""
    cell = sheet.find(name, {f"needs_order({quoted(name)}, '{order}')": order for order in DATE_ORDERS})
    return cell.finding if cell else None
