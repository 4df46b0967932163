"""What a file's name says of its format, and its lines of text."""

import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sender.core.errors import PickpostError

PARQUET = (".parquet", ".pq")
MAX_LINE = 1_000_000  # characters
MAX_UNPACKED = 2_000_000_000  # characters; a small gzip file could otherwise fill the disk


def file_format(path: Path) -> str:
    """The extension in lower case, looking past `.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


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
                    raise PickpostError(
                        f"{path} unpacks to over 2 GB; split a log, or import a table with the database's own tools."
                    )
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
