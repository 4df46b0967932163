"""Reads a refusal's codes and words by the table in meanings.yml."""

import re
from enum import Enum
from fnmatch import fnmatchcase
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import yaml

from sender.core.text import one_line

LONGEST_TEXT = 4000
ENHANCED_CODE = re.compile(r"(?<![\w.])[45]\.\d{1,3}\.\d{1,3}(?!\.?\d)")
# Elsewhere, three digits may be a port, a size or part of an id.
REPLY_CODE = re.compile(r"(?:^|[:;] )([45]\d\d)(?=[ :-]|$)")
# A reply of several lines repeats its codes in the middle of its sentences.
REPEATED_CODES = re.compile(r" [45]\d\d[ -](?:[45]\.\d{1,3}\.\d{1,3} )?| [45]\.\d{1,3}\.\d{1,3} ")
# Anyone may be called spam@ or live at mx.antispam.example.
NAMES = re.compile(
    r"https?://\S+|(?<![\w.+=-])(?:[\w.+=-]+@[\w.-]+|(?!storedrv|resolver)(?:[\w-]+\.)+[a-z]{2,}\b)", re.ASCII
)
BLOCK_LIST = re.compile(
    r"spamhaus|spamcop|sorbs|uceprotect|barracudacentral|senderscore|abuseat|abusix|spamrats|mailspike|invaluement"
    r"|\b((dns|r|s|x|p|uri|sur)bl|(black|block|de)list\w*)\b"
)
STILL_TRYING = re.compile(r"delay|warning|will (be )?(retr|keep|continue|try)|still|(not|n't) yet|遅延|verzögert", re.I)
GAVE_UP = re.compile(r"permanent (error|failure|fatal)|given up|giving up|not going to try again|no further", re.I)


class Meaning(Enum):
    SENDER = "sender"
    POLICY = "policy"
    NOT_THIS_MAIL = "not this mail"
    PASSING = "passing"
    DEAD_DOMAIN = "dead domain"
    DEAD_MAILBOX = "dead mailbox"
    UNCLEAR = "unclear"


DEAD = (Meaning.DEAD_DOMAIN, Meaning.DEAD_MAILBOX)


class _Row(NamedTuple):
    meaning: Meaning
    codes: list[str]
    words: re.Pattern[str]
    even_after_the_message: bool

    def fits(self, codes: set[str], words: str) -> bool:
        has_code = not self.codes or any(fnmatchcase(code, pattern) for code in codes for pattern in self.codes)
        return has_code and bool(self.words.search(words))


def meaning_of(text: str, status: str = "", *, after_the_message: bool = False) -> Meaning:
    """`text` is what the refusing server said, and `status` the code that whoever reports it has put on it."""
    text = one_line(text[:LONGEST_TEXT]).lower()
    codes, words = _codes(text, status), one_line(NAMES.sub(_in_place_of, REPEATED_CODES.sub(" ", text)))
    for row in _table():
        is_barred = after_the_message and row.meaning is Meaning.DEAD_MAILBOX and not row.even_after_the_message
        if not is_barred and row.fits(codes, words):
            return row.meaning
    return Meaning.UNCLEAR


def is_delay(text: str) -> bool:
    """Whether a notice says that the server will go on trying, whatever has held the mail up."""
    return bool(STILL_TRYING.search(text)) and not GAVE_UP.search(text)


def _in_place_of(name: re.Match[str]) -> str:
    is_link = "://" in name[0]
    if (is_link or "@" not in name[0]) and BLOCK_LIST.search(name[0]):
        return "blocklist"
    return "<link>" if is_link else "@"


def _codes(text: str, status: str) -> set[str]:
    own, reported = set(ENHANCED_CODE.findall(text)), set(ENHANCED_CODE.findall(status))
    if own - {"5.0.0", "5.1.0"}:  # Sendmail reports any 550 as 5.1.1
        reported.discard("5.1.1")
    return own | reported | set(REPLY_CODE.findall(text))


@cache
def _table() -> list[_Row]:
    return [
        _Row(
            Meaning(row["means"]),
            row.get("codes", []),
            re.compile(f"(?<![a-z])(?:{'|'.join(row.get('words', []))})"),
            row.get("even_after_the_message", False),
        )
        for row in yaml.safe_load(files("sender.core").joinpath("meanings.yml").read_bytes())
    ]
