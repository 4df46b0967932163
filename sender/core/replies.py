"""What a relay's reply means for one mail. The codes and words are in meanings.yml."""

from enum import Enum, auto
from typing import NamedTuple

from sender.core.meanings import Meaning, meaning_of
from sender.core.text import one_line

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
    DEAD_DOMAIN = auto()  # which is also what a relay says when it has lost its DNS
    AGAINST_POLICY = auto()
    REFUSED = auto()
    UNSENDABLE = auto()  # the relay cannot carry this address, so it was never asked
    SENDER_FAULT = auto()
    BLAMES_SENDER = auto()  # once a recipient was named, so it may be that recipient's server speaking


VERDICTS = {
    Meaning.SENDER: Verdict.BLAMES_SENDER,
    Meaning.POLICY: Verdict.AGAINST_POLICY,
    Meaning.DEAD_MAILBOX: Verdict.DEAD_ADDRESS,
    Meaning.DEAD_DOMAIN: Verdict.DEAD_DOMAIN,
}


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
    if step in (Step.GREETING, Step.MAIL):
        return Verdict.SENDER_FAULT
    if code == 552 and (text.startswith("5.5.3") or "too many recipients" in text.lower()):  # RFC 5321 says so
        return Verdict.TRY_LATER
    return VERDICTS.get(meaning_of(f"{code} {text}", after_the_message=step is Step.DATA), Verdict.REFUSED)
