"""Reads the one sheet of an Excel workbook that has the wanted header."""

import posixpath
import re
import zlib
from collections.abc import Container, Iterator, Sequence
from datetime import date
from itertools import islice
from pathlib import Path
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum

from sender.core.errors import PickpostError
from sender.tools.loading.headings import HEADER_WITHIN_LINES, Headings
from sender.tools.loading.scratch import Scratch
from sender.tools.loading.sheet import Sheet, sheet_from_raw, store_raw

MAX_UNPACKED_MEGABYTES = 500  # a sheet is held in memory whole
EXACT_DIGITS = 15
# The reader makes room for each cell up to the furthest, filled or not, and ends the program if there is none.
MAX_CELLS, MAX_SPARSE_CELLS = 40_000_000, 2_000_000
FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Z]{1,3})(\d{1,9})[^>]*(?<!/)>(?!</)""")
HIDDEN_ROW = re.compile(rb"""hidden=["'](?:1|true)[^>]*(?<!/)>(?:<(?:\w+:)?c\s[^>]*/>)*""" + FILLED_CELL.pattern)
# A program that writes a formula leaves its value to the spreadsheet. A formula that gives empty text has t="str".
BARE_FORMULA = re.compile(rb"""<c r="(\w+)"(?![^>]*\bt="str")[^>]*><f\b[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>""")


def read_workbook(scratch: Scratch, path: Path, headings: Headings) -> Sheet:
    try:
        with ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 10**6:
                raise PickpostError(f"{path} unpacks to over {MAX_UNPACKED_MEGABYTES} MB; save it as CSV.")
            doubts = {name.lower(): _vet_cells(path, archive, name) for name in archive.namelist()}
            doubts_by_sheet = {sheet: doubts.get(member) for sheet, member in _sheet_members(archive)}
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
        worksheets = [each.name for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        sheets = [book.get_sheet_by_name(name) for name in worksheets]
    except (BadZipFile, CalamineError, EOFError, LookupError, ElementTree.ParseError, RuntimeError, zlib.error):
        raise PickpostError(f"{path} is damaged, has a password, or is no Excel workbook; save it again.") from None
    except OSError as error:
        raise PickpostError(f"Cannot read {path}: {error.strerror}.") from None

    headers = [(sheet, *_header(sheet, headings)) for sheet in sheets if sheet.height]
    if not headers:
        raise PickpostError(f"{path} is empty; export it again.")
    if len(fitting := [sheet.name for sheet, _, header in headers if not headings.missing_from(header)]) > 1:
        raise PickpostError(f"{path} has the columns on several sheets ({', '.join(fitting)}); put them on one.")
    sheet, header_row, header = min(headers, key=lambda found: len(headings.missing_from(found[2])))
    if doubt := doubts_by_sheet[sheet.name]:
        raise PickpostError(f"The sheet {sheet.name} of {path} {doubt}.")
    names = headings.checked_names(path, header)
    for (top, _), (bottom, _) in sheet.merged_cell_ranges or ():
        if header_row <= top < bottom:
            raise PickpostError(
                f"{path}, row {top + 1}: a cell is merged over several rows; give each row its own value."
            )
    rows = list(islice(_rows(sheet), header_row))
    texts = {place for place, name in enumerate(names) if name in headings.texts}
    below = islice(_rows(sheet, texts), header_row, None)
    store_raw(scratch, len(names), ([number, *cells] for number, cells in below if any(map(str.strip, cells))))
    titles = [" ".join(cells) for number, cells in rows if number < header_row]
    return sheet_from_raw(scratch, path, names, place_word="row", title_lines=titles)


def _sheet_members(archive: ZipFile) -> Iterator[tuple[str, str]]:
    """Each sheet's name, and its file in the archive, in lower case."""
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    members = {link.attrib["Id"]: posixpath.join("/xl", link.attrib["Target"])[1:].lower() for link in links}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet"):
        yield from ((sheet.attrib["name"], members[link]) for key, link in sheet.items() if key.endswith("}id"))


def _vet_cells(path: Path, archive: ZipFile, member: str) -> str | None:
    """Refuses cells that lie too far out. Tells what would mislead, should this be the sheet with the columns."""
    columns, height, filled, rest, doubt = set[bytes](), 0, 0, b"", None
    with archive.open(member) as file:
        while chunk := file.read(2**22):
            # A tag that the chunk cuts is in the overlap.
            if not doubt and (hidden := HIDDEN_ROW.search(rest + chunk)):
                doubt = f"hides row {hidden[2].decode()}; delete hidden rows, or show them"
            if not doubt and (formula := BARE_FORMULA.search(rest + chunk)):
                doubt = f"has a formula without its value in {formula[1].decode()}; save it from a spreadsheet"
            cells, rest = FILLED_CELL.findall(rest + chunk), chunk[-500:]
            columns.update(column for column, _ in cells)
            height, filled = max([height, *map(int, {row for _, row in cells})]), filled + len(cells)
    last_column = max(columns, key=lambda letters: (len(letters), letters), default=b"")
    width = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(last_column)))
    if width * height > min(MAX_CELLS, MAX_SPARSE_CELLS + 20 * filled):
        raise PickpostError(
            f"{path} has cells as far out as {last_column.decode()}{height}; "
            "delete whatever lies outside the table, or save the table as CSV."
        )
    return doubt


def _header(sheet: CalamineSheet, headings: Headings) -> tuple[int, Sequence[str]]:
    return min(islice(_rows(sheet), HEADER_WITHIN_LINES), key=lambda row: len(headings.missing_from(row[1])))


def _rows(sheet: CalamineSheet, texts: Container[int] = ()) -> Iterator[tuple[int, list[str]]]:
    for number, row in enumerate(sheet.iter_rows(), start=1):
        yield number, [_as_text(value, may_be_amount=place not in texts) for place, value in enumerate(row)]


def _as_text(value: object, *, may_be_amount: bool) -> str:
    """As a CSV file would have it, so that it passes the same checks."""
    if isinstance(value, date):
        return value.isoformat()
    if not isinstance(value, float):
        return str(value)
    text = f"{value:.{EXACT_DIGITS}g}"
    # 1.234 could be over a thousand.
    return f"{text}0" if may_be_amount and len(text.partition(".")[2]) == 3 and "e" not in text else text
