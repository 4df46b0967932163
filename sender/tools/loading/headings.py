"""Turns the cells of a header into column names."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sender.core.errors import PickpostError
from sender.core.text import printable

HEADER_WITHIN_LINES = 50
MAX_COLUMNS = 150
MAX_COLUMNS_WITH_UNUSED = 1000
UNUSED = "_unused"  # no heading gives this name


def column_name(heading: str) -> str:
    """`Unit Price ` becomes `unit_price`."""
    return "_".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", heading).lower()))


@dataclass(frozen=True)
class Headings:
    """The columns that a caller looks for. A row that names all of `required` is the header."""

    required: Sequence[str]
    optional: Sequence[str] = ()
    synonyms: Mapping[str, str] = field(default_factory=dict)
    advice: str = "Name the columns so in its header."
    chosen: Mapping[str, str] = field(default_factory=dict)  # the file's heading for a name, as the user has said
    stand_ins: Mapping[str, str] = field(default_factory=dict)  # by the required name that each can replace
    texts: Sequence[str] = ()  # the names of ids and words, in which a number keeps its spelling
    keeps_others: bool = True
    also_kept: re.Pattern[str] | None = None  # without that, the other names that are kept

    def names(self, header: Iterable[str]) -> list[str]:
        """The header's column names. `CustomerID` and `E-Mail` are known as `customer_id` and `email`."""
        known = {_bare(name): name for name in (*self.required, *self.optional)}
        by_heading = {_bare(heading): name for name, heading in self.chosen.items()}
        names = []
        for name in map(column_name, header):
            own = known.get(_bare(name), name)
            names.append(by_heading.get(_bare(name)) or (f"{own}_in_file" if own in self.chosen else own))
        for synonym, name in self.synonyms.items():
            if name not in names and synonym in names:
                names[names.index(synonym)] = name
        return names

    def missing_from(self, header: Iterable[str]) -> list[str]:
        names = self.names(header)
        wanted = dict.fromkeys([*self.required, *self.chosen])
        return [name for name in wanted if name not in names and self.stand_ins.get(name) not in names]

    def checked_names(self, path: Path, header: Sequence[str]) -> list[str]:
        if missing := self.missing_from(header):
            wanted = ", ".join(self.chosen.get(name, name) for name in missing)
            found = ", ".join(printable(heading)[:30] for heading in header[:20] if heading.strip())
            advice = self.advice.replace("OURS", missing[0])
            raise PickpostError(f"{path} has no column {wanted}. {advice} The file has: {found or 'nothing'}.")
        if len(header) > (limit := MAX_COLUMNS if self.keeps_others else MAX_COLUMNS_WITH_UNUSED):
            raise PickpostError(f"{path} has over {limit} columns; export fewer.")
        wanted_names = {*self.required, *self.optional}
        wanted_names.update(filter(self.also_kept.search, self.names(header)) if self.also_kept else ())
        return [name if self.keeps_others or name in wanted_names else UNUSED for name in self.names(header)]


def _bare(heading: str) -> str:
    return column_name(heading).replace("_", "")
