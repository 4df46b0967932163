"""Reads one cell. Each parser raises `BadValue` rather than guess."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime, tzinfo
from decimal import ROUND_HALF_UP, Decimal

from dateutil import parser as date_parser

MAX_ID, MAX_LABEL = 64, 500
BOOLEANS = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}

DECIMAL_MARKS = (".", ",")
CURRENCY_SIGN = re.compile("[$€£¥₹₩₽₺]")
CURRENCY_AT_AN_END = re.compile(rf"^([-+(]?){CURRENCY_SIGN.pattern} ?| ?{CURRENCY_SIGN.pattern}([-)]?)$")
NEGATIVE = re.compile(r"-(.+)|(.+)-|\((.+)\)")
UNSIGNED_NUMBER = {
    mark: re.compile(
        rf"(?P<whole>[0-9]*|[1-9][0-9]{{0,2}}(?:[{thousands} '\u2019][0-9]{{3}})+)"
        rf"(?:[{mark}](?P<fraction>[0-9]+))?(?P<exponent>[eE][-+]?[0-9]{{1,3}})?"
    )
    for mark, thousands in ((".", ","), (",", "."))
}

DATE_ORDERS = ("dmy", "mdy")
TIME_OF_DAY = r"(?:(?:T|,? +)\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AP]M)?(?: ?(?:Z|UTC|GMT|[-+]\d\d(?::?\d\d)?))?)?"
PLAIN_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d:\d\d)?")
YEAR_FIRST = re.compile(rf"(?:\d{{4}}[-/.](?P<month>\d\d?)[-/.]\d\d?|(?:19|20)\d{{6}}){TIME_OF_DAY}", re.I)
YEAR_LAST = re.compile(rf"(?P<first>\d\d?)(?:[-/.]\d\d?[-/.]\d{{4}}|[/.]\d\d?[/.]\d\d){TIME_OF_DAY}", re.I)
DOTTED_DATE = re.compile(r"\d\d?\.")  # those who write dates so put the day first
MONTH_NAMED = re.compile(
    r"(?:[a-z]{3,9}, )?"  # a weekday
    r"(?:\d\d?[- ](?P<month>[a-z]{3,9})[- ](?:\d\d)?\d\d|(?P<leading_month>[a-z]{3,9})\.? \d\d?,? \d{4})" + TIME_OF_DAY,
    re.I,
)


class BadValue(Exception):
    """The message goes on from the cell's text: what is wrong with it, then the fix."""


def parse_id(text: str) -> str:
    if len(text) > MAX_ID:
        raise BadValue(f"is longer than the {MAX_ID} characters of an id; export a shorter key")
    if "+" in text and re.fullmatch(r"\d([.,]\d+)?[eE]\+\d+", text):
        raise BadValue("is an id that a spreadsheet has rounded; export the column as text")
    return text


def parse_text(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ")


def parse_label(text: str) -> str:
    label = parse_text(text)
    if len(label) > MAX_LABEL:
        raise BadValue(f"is longer than {MAX_LABEL} characters; shorten it")
    return label


def parse_boolean(text: str) -> bool:
    try:
        return BOOLEANS[text.lower().removesuffix(".0")]
    except KeyError:
        raise BadValue("is neither true nor false; write 1 or 0, true or false, yes or no") from None


def parse_number(text: str, decimal_mark: str | None) -> Decimal:
    """Without a decimal mark, only a number that needs none, or reads the same with either."""
    readings = {read_number(text, mark) for mark in ([decimal_mark] if decimal_mark else DECIMAL_MARKS)}
    numbers = [number for number in readings if number is not None]
    if len(numbers) > 1:
        raise BadValue("may have decimals or thousands; pass --decimal-mark point or --decimal-mark comma")
    if not numbers:
        raise BadValue(f"is not a number like 1234{decimal_mark or '.'}5; mend the cell or empty it")
    return numbers[0]


def read_number(text: str, decimal_mark: str) -> Decimal | None:
    plain = CURRENCY_AT_AN_END.sub(r"\1\2", unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-"))
    negative = NEGATIVE.fullmatch(plain)
    unsigned = "".join(negative.groups("")) if negative else plain.removeprefix("+")
    match = UNSIGNED_NUMBER[decimal_mark].fullmatch(unsigned)
    if not match or not (match["whole"] or match["fraction"]):
        return None
    whole = re.sub(r"\D", "", match["whole"])
    return Decimal(f"{'-' if negative else ''}{whole}.{match['fraction'] or ''}{match['exponent'] or ''}")


def parse_decimal(text: str, decimal_mark: str | None) -> Decimal:
    """A number that fits decimal(18, 4)."""
    number = parse_number(text, decimal_mark)
    if abs(number) > 10**14 - 1:
        raise BadValue("has more than 14 digits; mend the cell")
    return number.quantize(Decimal("0.0001"), ROUND_HALF_UP)


def parse_timestamp(text: str, date_order: str | None, timezone: tzinfo) -> datetime:
    """The time on the shop's clock, to the second. Without a date order, only a date that needs none."""
    if not date_order and DOTTED_DATE.match(text):
        date_order = "dmy"
    readings = {read_timestamp(text, order) for order in ([date_order] if date_order else DATE_ORDERS)}
    moments = [moment for moment in readings if moment is not None]
    if len(moments) > 1:
        raise BadValue("may start with the day or the month; pass --date-order dmy or --date-order mdy")
    if not moments:
        order = f" in the order {date_order}" if date_order else ""
        raise BadValue(f"is not a date{order}; write it like 2027-01-31 or 2027-01-31 09:30:00")
    moment = moments[0].astimezone(timezone) if moments[0].tzinfo else moments[0]
    return moment.replace(tzinfo=None, microsecond=0)


def read_timestamp(text: str, date_order: str) -> datetime | None:
    with suppress(ValueError, OverflowError):
        if PLAIN_ISO.fullmatch(text):
            moment = datetime.fromisoformat(text)
        else:
            moment = _read_spelled_timestamp(unicodedata.normalize("NFKC", text), date_order)
        if 1000 < moment.year < 9999:  # what MySQL stores, in any time zone
            return moment
    return None


def _read_spelled_timestamp(text: str, date_order: str) -> datetime:
    """dateutil fills in missing parts and swaps day and month to make a date fit, so its answer is checked."""
    if match := YEAR_FIRST.fullmatch(text):
        moment = date_parser.parse(text.upper(), yearfirst=True)
        is_as_written = moment.month == int(match["month"] or moment.month)
    elif match := YEAR_LAST.fullmatch(text):
        day_first = date_order == "dmy"
        moment = date_parser.parse(text.upper(), dayfirst=day_first)
        is_as_written = int(match["first"]) == (moment.day if day_first else moment.month)
    elif match := MONTH_NAMED.fullmatch(text):
        moment = date_parser.parse(text.upper(), dayfirst=True)
        is_as_written = moment.month == date_parser.parserinfo().month(match["month"] or match["leading_month"])
    else:
        is_as_written = False
    if not is_as_written:
        raise ValueError(text)
    return moment


def parse_log_day(text: str) -> str:
    with suppress(ValueError):
        if match := re.fullmatch(r"([0-9]{4})-?([0-9]{2})-?([0-9]{2})", text):
            date(*map(int, match.groups()))
            return "".join(match.groups())
    raise BadValue("is not a day; write it like 20270131")


def parse_unix_time(text: str) -> int:
    if match := re.fullmatch(r"([0-9]{1,10})(\.[0-9]+)?", text):
        return int(match[1])
    raise BadValue("is not in Unix seconds; write it like 1801387800, and not in milliseconds")
