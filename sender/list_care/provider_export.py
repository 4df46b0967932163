"""Finds the addresses to suppress in a mail provider's export."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from sender.errors import PickpostError
from sender.list_care.suppression_list import ADDRESS
from sender.loading.files import file_format, text_lines
from sender.loading.headings import Headings, column_name
from sender.loading.readers import TextTable, read_text_table

EMAIL_SYNONYMS = (
    "email_address",
    "e_mail_address",
    "emailaddress",
    "e_mail_adresse",
    "recipient_email",
    "subscriber_email",
    "contact_email",
    "recipient",
    "subscriber",
    "address",
)
# Patterns for a column's name and for its values, both in lower case.
NAMES_A_STATUS = re.compile(r"statu|subscri|consent|opt(ed)?_?in$|accepts|newsletter")
NAMES_A_LEAVING = re.compile(r"unsub|opt(ed)?_?out|suppress|blacklist|blocklist")
NAMES_A_DETAIL = re.compile(r"reason|campaign|_id$")
SAYS_SUBSCRIBED = re.compile(r"subscribed|subscriber|active|enabled|confirmed|opt(ed)?.?in")
SAYS_LEFT = re.compile(r"unsub\w*|cleaned|(hard.?)?bounced?|complain\w*|spam|suppressed|blocked|5\d\d|5\.\d\.\d+")
IS_A_HASH = re.compile(r"[0-9a-f]{64}")
IS_A_MOMENT = re.compile(r".*\d\d.*")


@dataclass(frozen=True)
class Export:
    addresses: list[str]
    without_address: int  # chosen rows whose cell holds none
    left_out: Counter[str] = field(default_factory=Counter)  # rows that no `where` chose, by what they hold
    forgotten_hashes: frozenset[str] = frozenset()  # in a saved `sender suppress list`


def read_export(path: Path, *, column: str | None, where: Sequence[str], take_all: bool, encoding: str) -> Export:
    """`where` holds COLUMN=VALUE conditions, of which a row must meet one."""
    if take_all and where:
        raise PickpostError("--all and --where contradict each other; pass one of them.")
    if not (column or where) and _is_bare_list(path, encoding):
        return _addresses_in([line for line in text_lines(path, encoding) if line.strip()])
    email = column_name(column or "email")
    synonyms = {} if column else dict.fromkeys(EMAIL_SYNONYMS, email)
    headings = Headings([email], (), synonyms, "Name the one with the addresses in --column.")
    sheet = read_text_table(path, headings, encoding)
    cells = [row[email] for row in sheet.rows]
    if not (where or take_all):
        _refuse_if_some_may_be_subscribed(path, sheet, email)
    chosen, left_out = _choose_rows(sheet, where) if where else (range(len(cells)), Counter())
    forgotten = _forgotten_hashes(sheet)
    return replace(
        _addresses_in([cells[row] for row in chosen if cells[row] or row not in forgotten]),
        left_out=left_out,
        forgotten_hashes=frozenset(forgotten[row] for row in chosen if row in forgotten),
    )


def _forgotten_hashes(sheet: TextTable) -> dict[int, str]:
    """By row number."""
    if not {"cause", "address_hash"} <= set(sheet.names):
        return {}
    return {
        number: row["address_hash"] or ""
        for number, row in enumerate(sheet.rows)
        if row["cause"] == "forgotten" and IS_A_HASH.fullmatch(row["address_hash"] or "")
    }


def _is_bare_list(path: Path, encoding: str) -> bool:
    """One address a line, and no header."""
    if file_format(path) not in (".csv", ".txt", ""):
        return False
    lines = filter(None, (line.strip(' \t\n",;') for line in text_lines(path, encoding)))
    return bool(ADDRESS.fullmatch(next(lines, ""))) and not any(re.search("[,;\t|]", line) for line in lines)


def _addresses_in(cells: Sequence[str | None]) -> Export:
    """A cell may hold `Ann <ann@example.com>`, or several addresses."""
    found = [ADDRESS.findall(_without_formula_guard(unicodedata.normalize("NFC", cell or ""))) for cell in cells]
    return Export([address for addresses in found for address in addresses], found.count([]))


def _without_formula_guard(cell: str) -> str:
    """Takes off the apostrophe that `sender suppress list` and others put before a leading + or -."""
    return re.sub(r"^'(?=[-+=])", "", cell)


def _refuse_if_some_may_be_subscribed(path: Path, sheet: TextTable, email: str) -> None:
    """Many providers export the whole audience in one file, and suppressing that would end the shop's mail."""
    for name in sheet.names:
        values = {row[name] for row in sheet.rows}
        if name != email and _may_mark_subscribers(name, set(map(_comparable, values))):
            examples = sorted(value or "" for value in values)[:5]
            raise PickpostError(
                f"{path} may list people who are still subscribed: its column {name} holds "
                f"{', '.join(repr(example[:30]) for example in examples)}. "
                f"Choose rows with --where {name}=VALUE, or pass --all to suppress every row."
            )


def _may_mark_subscribers(name: str, values: set[str]) -> bool:
    if NAMES_A_DETAIL.search(name):
        return False
    if NAMES_A_LEAVING.search(name):
        return not all(SAYS_LEFT.fullmatch(value) or IS_A_MOMENT.fullmatch(value) for value in values)
    if NAMES_A_STATUS.search(name):
        return not all(map(SAYS_LEFT.fullmatch, values))
    is_mixed_flag = len(values) > 1 and values <= {"", "y", "n", "1", "0", "true", "false", "yes", "no"}
    return is_mixed_flag or any(map(SAYS_SUBSCRIBED.fullmatch, values))


def _choose_rows(sheet: TextTable, where: Sequence[str]) -> tuple[list[int], Counter[str]]:
    """The rows that meet a condition, and a count of what the others hold, so that a missed spelling shows."""
    conditions = [_condition(sheet, text) for text in where]
    columns = sorted({name for name, _ in conditions})
    chosen: list[int] = []
    left_out: Counter[str] = Counter()
    for number, row in enumerate(sheet.rows):
        cells = {name: _comparable(row[name]) for name in columns}
        if any(cells[name] != "" if wanted == "*" else cells[name] == wanted for name, wanted in conditions):
            chosen.append(number)
        else:
            left_out[" ".join(f"{name}={cell[:30]!r}" for name, cell in cells.items())] += 1
    return chosen, left_out


def _condition(sheet: TextTable, text: str) -> tuple[str, str]:
    heading, equals, wanted = text.partition("=")
    if not equals or column_name(heading) not in sheet.names:
        raise PickpostError(f"Write --where as COLUMN=VALUE, with one of {', '.join(sheet.names)}.")
    return column_name(heading), _comparable(wanted)


def _comparable(cell: str | None) -> str:
    return unicodedata.normalize("NFKC", cell or "").lower().strip(" .")
