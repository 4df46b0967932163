"""Reads a returned mail: a bounce (RFC 3464), a complaint (RFC 5965), or neither."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from email import message_from_bytes
from email.errors import MessageError
from email.message import Message

from sender.core.links import KEY_HEADER, KEY_PATTERN
from sender.core.replies import DEAD_ADDRESS_STATUSES, LONGEST_REPLY
from sender.core.text import one_line

STATUS_CODE = re.compile(r"(?<![\d.])[245]\.\d{1,3}\.\d{1,3}(?![\d.])")
COMPLAINTS = ("abuse", "fraud")  # the same format also carries `not-spam`, and DMARC's `auth-failure`

STATUS_PARTS = ("message/delivery-status", "message/global-delivery-status")
FEEDBACK_PARTS = ("message/feedback-report",)
ORIGINAL_PARTS = ("message/rfc822", "message/global", "text/rfc822-headers", "message/global-headers")


@dataclass(frozen=True)
class HardBounce:
    message_key: str
    recipients: Sequence[str]  # as first given, and after any forwarding
    reply: str


@dataclass(frozen=True)
class Complaint:
    message_key: str


def read_reports(raw: bytes) -> list[HardBounce | Complaint]:
    """Empty for all else: a delay, a full mailbox, a refusal on policy, an automatic reply, a broken mail."""
    try:
        return list(_reports(message_from_bytes(raw)))
    except (MessageError, RecursionError, ValueError):  # anyone can write to this mailbox
        return []


def _reports(mail: Message) -> Iterator[HardBounce | Complaint]:
    message_key = _key_of_original(mail)
    if not message_key:
        return
    for fields in _field_groups(mail, STATUS_PARTS):
        if _field(fields, "Action").lower().startswith("failed") and _status(fields) in DEAD_ADDRESS_STATUSES:
            recipients = [_address(_field(fields, name)) for name in ("Original-Recipient", "Final-Recipient")]
            reply = _field(fields, "Diagnostic-Code").partition(";")[2].strip() or _status(fields)
            yield HardBounce(message_key, list(filter(None, recipients)), reply[:LONGEST_REPLY])
    if any(_field(fields, "Feedback-Type").lower() in COMPLAINTS for fields in _field_groups(mail, FEEDBACK_PARTS)):
        yield Complaint(message_key)


def _key_of_original(mail: Message) -> str | None:
    """Some relays overwrite Message-ID, and some reports drop headers that they do not know, so either will do."""
    headers = next(_field_groups(mail, ORIGINAL_PARTS), Message())
    for name in (KEY_HEADER, "Message-ID"):
        if match := re.fullmatch(rf"<?({KEY_PATTERN})(@.*)?", _field(headers, name)):
            return match[1]
    return None


def _field_groups(mail: Message, content_types: Sequence[str]) -> Iterator[Message]:
    """The paragraphs of `Name: value` lines in the mail's own parts of these types, not in a mail that it forwards."""
    for part in _children(mail) if mail.get_content_maintype() == "multipart" else []:
        if part.get_content_type() in content_types:
            # The parser has made messages of a message/* part, and left a text/* part whole.
            content = b"\n".join(inner.as_bytes() for inner in _children(part)) or part.get_payload(decode=True)
            if isinstance(content, bytes):
                yield from map(message_from_bytes, re.split(rb"(?:\r?\n){2,}", content.strip()))


def _children(part: Message) -> list[Message]:
    payload = part.get_payload() if part.is_multipart() else []
    return [child for child in payload if isinstance(child, Message)]


def _field(fields: Message, name: str) -> str:
    """On one line, and read as UTF-8, in which reports give addresses that are not ASCII."""
    value = next((value for key, value in fields.raw_items() if key.lower() == name.lower()), "")
    return one_line(value.encode(errors="surrogateescape").decode(errors="replace"))


def _status(fields: Message) -> str:
    """The code in Status; Exim and others write 5.0.0 there, and leave the real one in the server's reply."""
    codes = STATUS_CODE.findall(f"{_field(fields, 'Status')} {_field(fields, 'Diagnostic-Code')}")
    return next((code for code in codes if code != "5.0.0"), "")


def _address(recipient_field: str) -> str:
    """`rfc822; <ann@example.com>` holds `ann@example.com`."""
    return recipient_field.rpartition(";")[2].strip(" <>")
