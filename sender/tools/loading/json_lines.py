"""Reads a log of one JSON object a line. DuckDB's own parser would refuse malformed text that a log must keep."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from sender.core.errors import PickpostError
from sender.tools.loading.files import text_lines
from sender.tools.loading.headings import Headings
from sender.tools.loading.scratch import Scratch
from sender.tools.loading.sheet import Sheet, sheet_from_raw, store_raw


def read_json_lines(scratch: Scratch, path: Path, headings: Headings, encoding: str) -> Sheet:
    """Takes the wanted keys from each object. A line without the key `content` is its own content."""
    names = [*headings.required, *headings.optional]
    store_raw(scratch, len(names), _rows(path, encoding, names))
    return sheet_from_raw(scratch, path, names)


def _rows(path: Path, encoding: str, names: Sequence[str]) -> Iterator[list[object]]:
    for number, line in enumerate(text_lines(path, encoding), start=1):
        if line.isspace() or not line:
            continue
        try:
            record = {"content": line, **json.loads(line)}
            cells = [_as_text(record.get(name)) for name in names]
        except (ValueError, TypeError, RecursionError):
            raise PickpostError(f"{path}, line {number} is not one JSON object; mend or remove the line.") from None
        yield [number, *cells]


def _as_text(value: object) -> str | None:
    if value is None:
        return None
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, sort_keys=True)
    # JSON can spell half of a surrogate pair, which no database stores.
    return text.encode(errors="backslashreplace").decode()
