"""What a relay's reply means for one mail. docs/sending.md has the same policy as a table."""

import re
from enum import Enum, auto
from typing import NamedTuple

from sender.core.text import one_line

ENHANCED_STATUS = re.compile(r"5\.\d{1,3}\.\d{1,3}\b")
DEAD_ADDRESS_STATUSES = ("5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10")
# A bad sender address (two ways), Gmail's daily quota, and Office 365's.
SENDER_FAULT_STATUSES = ("5.1.7", "5.1.8", "5.4.5", "5.2.0")
LOGIN_CODES = (530, 535)
LONGEST_REPLY = 500


class Step(Enum):
    GREETING = auto()  # EHLO, STARTTLS and AUTH too
    MAIL = auto()
    RCPT = auto()
    DATA = auto()


class Verdict(Enum):
    ACCEPTED = auto()
    TRY_LATER = auto()
    HUNG_UP = auto()  # a connection that had worked was closed, as some relays do every few mails
    UNKNOWN = auto()
    STALLED = auto()  # a deadline passed before the final dot
    UNCONFIRMED = auto()  # or after it
    DEAD_ADDRESS = auto()
    AGAINST_POLICY = auto()
    REFUSED = auto()
    UNSENDABLE = auto()  # the relay cannot carry this address, so it was never asked
    SENDER_FAULT = auto()


class Reply(NamedTuple):
    verdict: Verdict
    text: str


def quote(code: int, words: bytes) -> str:
    """The reply as one line that is safe to store and print."""
    return one_line(f"{code} {words.decode(errors='replace')}")[:LONGEST_REPLY]


def refusal(step: Step, code: int, words: bytes) -> Reply:
    """Reads a reply that was not the go-ahead."""
    return Reply(_verdict(step, code, words.decode(errors="replace")), quote(code, words))


def _verdict(step: Step, code: int, text: str) -> Verdict:
    if not 500 <= code < 600:
        return Verdict.TRY_LATER
    status = match[0] if (match := ENHANCED_STATUS.match(text)) else ""
    if step in (Step.GREETING, Step.MAIL) or code in LOGIN_CODES or status in SENDER_FAULT_STATUSES:
        return Verdict.SENDER_FAULT
    if code == 552 and (status == "5.5.3" or "too many recipients" in text.lower()):
        return Verdict.TRY_LATER
    if status.startswith("5.7."):
        return Verdict.AGAINST_POLICY
    if step is Step.RCPT and status in DEAD_ADDRESS_STATUSES:
        return Verdict.DEAD_ADDRESS
    return Verdict.REFUSED
