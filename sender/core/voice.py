"""How a shop speaks to its readers."""

from typing import NamedTuple


class Voice(NamedTuple):
    language: str = "en"
    currency: str = ""  # an ISO code, or a sign
