"""Finds the addresses to suppress in a mail provider's export."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from sender.core.addresses import address_hash, visible_address
from sender.core.errors import PickpostError
from sender.list_care.suppression_list import ADDRESS, QUOTES, Entry
from sender.tools.loading.files import file_format, text_lines
from sender.tools.loading.headings import Headings, column_name
from sender.tools.loading.readers import TextTable, read_text_table
from sender.tools.loading.subscribers import EMAIL_HEADINGS
from sender.tools.suppression_import.who_left import comparable, refuse_unless_all_left

IS_A_HASH = re.compile(r"[0-9a-f]{64}")
CAUSES = ("unsubscribe", "bounce", "complaint", "manual", "import", "forgotten", "pause")

Row = dict[str, str | None]


@dataclass(frozen=True)
class Export:
    addresses: list[str]
    without_address: int  # chosen rows whose cell holds none
    left_out: Counter[str] = field(default_factory=Counter)  # rows that no `where` chose, by what they hold
    saved_entries: Sequence[Entry] = ()  # the rows of a saved `sender suppress list`, which keep their causes


def read_export(path: Path, *, column: str | None, where: Sequence[str], take_all: bool, encoding: str) -> Export:
    """`where` holds COLUMN=VALUE conditions, of which a row must meet one."""
    if take_all and where:
        raise PickpostError("--all and --where contradict each other; pass one of them.")
    if not (column or where) and _is_bare_list(path, encoding):
        return _addresses_in([line for line in text_lines(path, encoding) if line.strip()])
    email = column_name(column or "email")
    synonyms = {} if column else dict.fromkeys(EMAIL_HEADINGS, email)
    headings = Headings([email], (), synonyms, "Name the one with the addresses in --column.")
    sheet = read_text_table(path, headings, encoding)
    chosen, left_out = _choose_rows(sheet, where) if where else (sheet.rows, Counter[str]())
    if sheet.rows and all(map(_is_saved_entry, sheet.rows)):
        return Export([], 0, left_out, [_saved_entry(row, email) for row in chosen])
    if not (where or take_all):
        refuse_unless_all_left(path, sheet, email)
    return replace(_addresses_in([row[email] for row in chosen]), left_out=left_out)


def _is_saved_entry(row: Row) -> bool:
    return row.get("cause") in CAUSES and bool(IS_A_HASH.fullmatch(row.get("address_hash") or ""))


def _saved_entry(row: Row, email: str) -> Entry:
    address, customer_id = (_without_formula_guard(row.get(name) or "") or None for name in (email, "customer_id"))
    key = address_hash(address) if address else row["address_hash"] or ""
    until = None
    with suppress(ValueError):  # a spreadsheet may have written it anew, and then the pause begins again
        until = datetime.fromisoformat(row.get("until") or "")
    return Entry(key, row["cause"] or "", address, customer_id, until)


def _is_bare_list(path: Path, encoding: str) -> bool:
    """One address a line, and no header."""
    if file_format(path) not in (".csv", ".txt", ""):
        return False
    lines = filter(None, (visible_address(line).strip(f' \t",;{QUOTES}') for line in text_lines(path, encoding)))
    return bool(ADDRESS.fullmatch(next(lines, ""))) and not any(re.search("[,;\t|]", line) for line in lines)


def _addresses_in(cells: Sequence[str | None]) -> Export:
    found = [list(_addresses_in_cell(_without_formula_guard(visible_address(cell or "")))) for cell in cells]
    return Export([address for addresses in found for address in addresses], found.count([]))


def _addresses_in_cell(cell: str) -> Iterator[str]:
    """It may hold `Ann <ann@example.com>`, an address in quotes, or several."""
    for address in ADDRESS.findall(cell):
        if ADDRESS.fullmatch(bare := address.lstrip(f"|/{QUOTES}")):
            yield bare
        if address.startswith("'") and f"{address}'" not in cell:  # a Dutch name may begin so
            yield address


def _without_formula_guard(cell: str) -> str:
    """Takes off the apostrophe that `sender suppress list` and others put before a leading + or -."""
    return re.sub(r"^'(?=[-+=@])", "", cell)


def _choose_rows(sheet: TextTable, where: Sequence[str]) -> tuple[list[Row], Counter[str]]:
    """The rows that meet a condition, and a count of what the others hold, so that a missed spelling shows."""
    conditions = [_condition(sheet, text) for text in where]
    columns = sorted({name for name, _ in conditions})
    chosen: list[Row] = []
    left_out: Counter[str] = Counter()
    for row in sheet.rows:
        cells = {name: comparable(row[name]) for name in columns}
        if any(cells[name] != "" if wanted == "*" else cells[name] == wanted for name, wanted in conditions):
            chosen.append(row)
        else:
            left_out[" ".join(f"{name}={cell[:30]!r}" for name, cell in cells.items())] += 1
    return chosen, left_out


def _condition(sheet: TextTable, text: str) -> tuple[str, str]:
    heading, equals, wanted = text.partition("=")
    if not equals or column_name(heading) not in sheet.names:
        raise PickpostError(f"Write --where as COLUMN=VALUE, with one of {', '.join(sheet.names)}.")
    return column_name(heading), comparable(wanted)
