"""Reads CSV, JSON Lines and Parquet files into a sheet."""

import csv
import gzip
import json
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from sender.errors import PickpostError
from sender.loading.sheet import BATCH_ROWS, Headings, NumberedRow, Sheet, sheet_of_rows, tidy_cells

PARQUET = (".parquet", ".pq")
SEPARATORS = ",;\t|"
HEADER_WITHIN_LINES = 50
MAX_COLUMNS = 150
MAX_LINE = 1_000_000  # characters
MAX_UNPACKED = 2_000_000_000  # characters or bytes; a sheet is held in memory


def file_format(path: Path) -> str:
    """The extension in lower case, looking past `.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def read_sheet(path: Path, headings: Headings, encoding: str) -> Sheet:
    """Reads Parquet or CSV, as the file's name says."""
    if file_format(path) in (".xlsx", ".xls", ".ods", ".numbers", ".zip", ".json", ".jsonl", ".ndjson"):
        raise PickpostError(f"{path} is not CSV or Parquet; export or unpack it as CSV.")
    if file_format(path) in PARQUET:
        return _read_parquet(path, headings)
    return _read_csv(path, headings, encoding)


def text_lines(path: Path, encoding: str) -> Iterator[str]:
    """The lines of a plain or gzipped file, without a byte-order mark."""
    opener: Any = gzip.open if path.suffix.lower() == ".gz" else open
    size = 0
    try:
        with opener(path, "rt", encoding=encoding) as file:
            while line := file.readline(MAX_LINE + 1):
                size += len(line)
                if len(line) > MAX_LINE:
                    raise PickpostError(f"{path} has a line of over {MAX_LINE:,} characters; check what was exported.")
                if size > MAX_UNPACKED:
                    raise _too_large(path)
                yield line.removeprefix("\ufeff")
    except UnicodeError:
        raise PickpostError(
            f"{path} is not {encoding} text; save it as UTF-8, or name its encoding, "
            "such as --encoding cp1252 or --encoding utf-16."
        ) from None
    except LookupError:
        raise PickpostError(f"There is no encoding {encoding!r}; try utf-8, cp1252 or utf-16.") from None
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise PickpostError(f"{path} is cut short or is not gzip; export or copy it again.") from None
    except OSError as error:
        raise PickpostError(f"Cannot read {path}: {error.strerror}.") from None


def _too_large(path: Path) -> PickpostError:
    return PickpostError(f"{path} unpacks to over 2 GB; split a log, or import a table with the database's own tools.")


def _column_names(path: Path, header: Sequence[str], headings: Headings) -> list[str]:
    if missing := headings.missing_from(header):
        raise PickpostError(f"{path} has no column {', '.join(missing)}. {headings.advice}")
    if len(header) > MAX_COLUMNS:
        raise PickpostError(f"{path} has over {MAX_COLUMNS} columns; export fewer.")
    return headings.names(header)


def _read_csv(path: Path, headings: Headings, encoding: str) -> Sheet:
    lines = text_lines(path, encoding)
    top = list(islice(lines, HEADER_WITHIN_LINES))
    if not any(map(str.strip, top)):
        raise PickpostError(f"{path} is empty; export it again.")
    header_line, separator, header = _find_header(top, headings)
    names = _column_names(path, header, headings)
    while not names[-1]:
        names.pop()
    rows = _csv_rows(path, chain(top[header_line:], lines), header_line, separator, len(names))
    return sheet_of_rows(path, names, rows)


def _find_header(top: Sequence[str], headings: Headings) -> tuple[int, str, list[str]]:
    """The line and the separator that give the most of the wanted names. What is above that line is a title."""
    candidates = []
    for number, line in enumerate(top, start=1):
        for separator in SEPARATORS:
            with suppress(csv.Error):
                candidates.append(
                    (number, separator, next(csv.reader([line], delimiter=separator, skipinitialspace=True)))
                )
    return min(candidates, key=lambda candidate: len(headings.missing_from(candidate[2])), default=(1, ",", []))


def _csv_rows(path: Path, lines: Iterator[str], header_line: int, separator: str, width: int) -> Iterator[NumberedRow]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = header_line + 1
    try:
        for row in reader:
            if "".join(row).strip():
                if len(row) != width and (len(row) < width or "".join(row[width:]).strip()):
                    raise PickpostError(
                        f"{path}, line {number}: the header has {width} cells and this row has {len(row)}; "
                        f"complete or remove the line, or put quotes around a value that holds {separator!r}."
                    )
                yield number, row[:width]
            number = header_line + reader.line_num + 1
    except csv.Error as error:
        raise PickpostError(
            f"{path}, line {number}: {error}; look for a quote that is not closed or doubled."
        ) from None


def _read_parquet(path: Path, headings: Headings) -> Sheet:
    try:
        with path.open("rb") as source:
            file = pq.ParquetFile(source)
            names = _column_names(path, file.schema_arrow.names, headings)
            columns: list[list[pa.Array]] = [[] for _ in names]
            size = 0
            for batch in file.iter_batches(BATCH_ROWS):
                for chunks, values in zip(columns, batch.columns, strict=True):
                    chunks.append(_parquet_text(values))
                    size += chunks[-1].nbytes
                if size > MAX_UNPACKED:
                    raise _too_large(path)
    except pa.ArrowException as error:
        raise PickpostError(
            f"{path} cannot be read as Parquet; export it again. ({str(error).splitlines()[0]})"
        ) from None
    except OSError as error:
        raise PickpostError(f"Cannot read {path}: {error.strerror or 'it is damaged'}.") from None
    cells = tidy_cells(path, names, [pa.chunked_array(chunks, pa.string()) for chunks in columns])
    return Sheet(path, cells, pa.chunked_array([range(1, len(cells) + 1)], pa.int64()), place_word="row")


def _parquet_text(values: pa.Array) -> pa.Array:
    if pa.types.is_nested(values.type):
        return pa.array(map(_json_text, values.to_pylist()), pa.string())
    if pa.types.is_floating(values.type):
        # pandas writes a missing number as NaN, and a column of integers with a gap as floats.
        values = pc.if_else(pc.is_nan(values), None, values)
        with suppress(pa.ArrowInvalid):
            values = values.cast(pa.int64())
    return values.cast(pa.string())


def read_json_lines(path: Path, headings: Headings, encoding: str) -> Sheet:
    """Takes the wanted keys from one object a line. A line without the key `content` is its own content."""
    names = [*headings.required, *headings.optional]
    return sheet_of_rows(path, names, _json_rows(path, text_lines(path, encoding), names))


def _json_rows(path: Path, lines: Iterator[str], names: Sequence[str]) -> Iterator[NumberedRow]:
    for number, line in enumerate(lines, start=1):
        if line.isspace() or not line:
            continue
        try:
            record = {"content": line, **json.loads(line)}
            row = [_json_text(record.get(name)) for name in names]
        except (ValueError, TypeError, RecursionError):
            raise PickpostError(f"{path}, line {number} is not one JSON object; mend or remove the line.") from None
        yield number, row


def _json_text(value: object) -> str | None:
    if value is None:
        return None
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, sort_keys=True, default=str)
    # JSON can spell half of a surrogate pair, which no database stores.
    return text.encode(errors="backslashreplace").decode()
