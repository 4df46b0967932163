"""A random token that says how far the ledger has got. The warehouse keeps copies, so an older ledger shows."""

from datetime import datetime
from typing import NamedTuple


class Checkpoint(NamedTuple):
    token: str
    kind: str
    made_at: datetime
