"""Cuts a long text to the room that a mail has for it."""

from itertools import accumulate
from unicodedata import east_asian_width

LONGEST_WORD = 20


def shorten(text: str, width: int) -> str:
    """Wide signs count twice. Jinja's `truncate` goes back to the last space, which in Chinese may drop it all."""
    if text.isascii() and len(text) <= width:
        return text
    widths = accumulate(2 if east_asian_width(sign) in "WF" else 1 for sign in text[: width + 1])
    fitting = sum(each <= width for each in widths)
    if fitting == len(text):
        return text
    space = text.rfind(" ", max(1, fitting - LONGEST_WORD), fitting + 1)
    return text[: fitting if space < 0 else space].rstrip(" ,.;:") + "\N{HORIZONTAL ELLIPSIS}"
