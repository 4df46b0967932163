"""Makes one sheet of an export that comes in several files, or zipped."""

import gzip
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import BadZipFile, ZipFile

from sender.core.errors import PickpostError
from sender.core.text import printable
from sender.tools.loading.files import MAX_UNPACKED, PARQUET, file_format
from sender.tools.loading.scratch import Scratch, exact_path, open_scratch
from sender.tools.loading.sheet import PLACES_PER_PART, Sheet

MAX_PARTS = 200
DESKTOP_LITTER = ("__macosx", "thumbs.db", "desktop.ini")
TOO_LARGE = "unpacks to over 2 GB with the other parts; split a log, or import a table with the database's own tools."
Reader = Callable[[Scratch, Path], Sheet]


def read_parts(scratch: Scratch, paths: Sequence[Path], read: Reader) -> Sheet:
    if len(paths) == 1 and paths[0].suffix.lower() != ".zip":
        return read(scratch, paths[0])
    parts, sheets = _unpacked(paths, scratch.folder), []
    if len({file_format(copy) in PARQUET for copy in parts}) > 1:
        raise PickpostError("Some parts are Parquet and some are not; export them all in one format.")
    for copy, name in parts.items():
        with open_scratch(within=scratch) as own:
            try:
                sheets.append(replace(read(own, copy), parts=[name]))
            except PickpostError as error:
                raise PickpostError(str(error).replace(str(copy), name)) from None
            own.file("sheet").replace(copy)
    return _joined(scratch, sheets, list(parts))


def _joined(scratch: Scratch, sheets: Sequence[Sheet], files: Sequence[Path]) -> Sheet:
    first, selects, open_ends = sheets[0], [], []
    for number, sheet in enumerate(sheets):
        if unlike := ", ".join(sorted({*first.names} ^ {*sheet.names})):
            raise PickpostError(
                f"{first.parts[0]} and {sheet.parts[0]} are no parts of one export, as only one of them has {unlike}."
            )
        scratch.database.read_parquet(exact_path(files[number]), hive_partitioning=False).create_view(f"part_{number}")
        selects.append(f"select * replace (_place + {number * PLACES_PER_PART} as _place) from part_{number}")
        open_ends += [(place + number * PLACES_PER_PART, column) for place, column in sheet.open_ends]
    row_count = scratch.store("sheet", " union all by name ".join(selects))
    names = [sheet.parts[0] for sheet in sheets]
    return replace(first, scratch=scratch, parts=names, row_count=row_count, open_ends=open_ends)


def _unpacked(paths: Sequence[Path], folder: Path) -> dict[Path, str]:
    """A plain copy of each part, and its name. One that comes twice, as beside its own zip, is taken once."""
    parts, digests, room = {}, set(), MAX_UNPACKED
    for number, (name, packed) in enumerate(part for path in paths for part in _opened(path)):
        if number == MAX_PARTS:
            raise PickpostError(f"There are over {MAX_PARTS} parts; join some of them.")
        copy, digest = folder / f"part-{number}-{_stem(name)}{file_format(Path(name))}", sha256()
        with copy.open("wb") as written:
            file = gzip.GzipFile(fileobj=packed) if name.lower().endswith(".gz") else packed
            for chunk in _chunks(name, file.read):
                if (room := room - written.write(chunk)) < 0:
                    raise PickpostError(f"{name} {TOO_LARGE}")
                digest.update(chunk)
        if digest.digest() not in digests:
            digests.add(digest.digest())
            parts[copy] = name
    return parts


def _stem(name: str) -> str:
    """Some mailers say only in a file's name whom it lists."""
    return re.sub(r"\W", "_", PurePosixPath(name).stem, flags=re.ASCII)[:100]


def _opened(path: Path) -> Iterator[tuple[str, IO[bytes]]]:
    with _blamed_on(str(path)), path.open("rb") as file:
        if path.suffix.lower() != ".zip":
            yield str(path), file
            return
        archive = ZipFile(file)
        members = [each for each in archive.infolist() if not (each.is_dir() or _is_litter(each.filename))]
        if not members:
            raise PickpostError(f"{path} holds no file; export it again.")
        if sum(member.file_size for member in members) > MAX_UNPACKED:
            raise PickpostError(f"{path} {TOO_LARGE}")
        for member in sorted(members, key=lambda each: each.filename):
            yield f"{path}/{printable(member.filename)}", archive.open(member)


def _chunks(name: str, read: Callable[[int], bytes]) -> Iterator[bytes]:
    with _blamed_on(name):
        yield from iter(lambda: read(2**20), b"")


def _is_litter(name: str) -> bool:
    path = PurePosixPath(name.lower().replace("\\", "/"))
    return path.name.startswith((".", "~$")) or any(part in DESKTOP_LITTER for part in path.parts)


@contextmanager
def _blamed_on(name: str) -> Iterator[None]:
    try:
        yield
    except (BadZipFile, gzip.BadGzipFile, EOFError, zlib.error, RuntimeError, ValueError):
        raise PickpostError(f"{name} is cut short, damaged or has a password; export or copy it again.") from None
    except OSError as error:
        raise PickpostError(f"Cannot read {name}: {error.strerror or 'it is damaged'}.") from None
