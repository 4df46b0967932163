"""Turns the cells of a header into column names."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sender.core.errors import PickpostError

MAX_COLUMNS = 150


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

    def names(self, header: Iterable[str]) -> list[str]:
        """The header's column names. `CustomerID` and `E-Mail` are known as `customer_id` and `email`."""
        known = {name.replace("_", ""): name for name in (*self.required, *self.optional)}
        names = [known.get(name.replace("_", ""), name) for name in map(column_name, header)]
        for synonym, name in self.synonyms.items():
            if name not in names and synonym in names:
                names[names.index(synonym)] = name
        return names

    def missing_from(self, header: Iterable[str]) -> list[str]:
        names = self.names(header)
        return [name for name in self.required if name not in names]

    def checked_names(self, path: Path, header: Sequence[str]) -> list[str]:
        if missing := self.missing_from(header):
            raise PickpostError(f"{path} has no column {', '.join(missing)}. {self.advice}")
        if len(header) > MAX_COLUMNS:
            raise PickpostError(f"{path} has over {MAX_COLUMNS} columns; export fewer.")
        return self.names(header)
