"""Reads a returned mail: a bounce (RFC 3464, or in prose), a complaint or an opt-out (RFC 5965), or none of those."""

import re
from collections.abc import Iterator, Sequence
from email import message_from_bytes
from email.errors import MessageError
from email.message import Message

from sender.core.links import KEY_HEADER, key_in
from sender.core.meanings import Meaning, is_delay, meaning_of
from sender.list_care.feedback import Feedback, Kind, failure
from sender.list_care.mail_parts import ORIGINAL_PARTS, children, field, own_parts
from sender.list_care.prose import addresses_in, is_from_a_mail_server, meaning_in, notice_of, quoted_key

# The same format also carries `not-spam`, and DMARC's `auth-failure`.
COMPLAINTS = ("abuse", "fraud", "virus", "other")
FEEDBACK_TYPES: dict[str, Kind] = {**dict.fromkeys(COMPLAINTS, "complaint"), "opt-out": "unsubscribe"}
PUT_OFF = re.compile(r"\b(450 )?4\.1\.1\b")
UNAVAILABLE = re.compile("unavailable|not available", re.IGNORECASE)  # with a code of 4, only for now
STATUS_PARTS = ("message/delivery-status", "message/global-delivery-status")
FEEDBACK_PARTS = ("message/feedback-report",)
OUTLOOK_COMPLAINT = "X-HmXmrOriginalRecipient"  # on the mail that Outlook.com's own kind of report returns


def read_reports(raw: bytes) -> list[Feedback]:
    """Empty for an automatic reply, a reader's own answer, a broken mail, and any that lacks a key."""
    try:
        return list(_reports(message_from_bytes(raw)))
    except (MessageError, RecursionError, ValueError):  # anyone can write to this mailbox
        return []


def _reports(mail: Message) -> Iterator[Feedback]:
    original = _original(mail)
    # Some relays overwrite Message-ID, and some reports drop headers that they do not know, so either will do.
    key = key_in(field(original, KEY_HEADER), field(original, "Message-ID")) or quoted_key(mail)
    if not key:
        return
    notice = notice_of(mail)
    if recipients := [fields for fields in _field_groups(mail, STATUS_PARTS) if field(fields, "Action")]:
        yield from (_delivery_status(notice, key, fields) for fields in recipients)
    elif types := [field(fields, "Feedback-Type").lower() for fields in _field_groups(mail, FEEDBACK_PARTS)]:
        yield Feedback(FEEDBACK_TYPES.get(types[0], "nothing"), key)
    elif field(original, OUTLOOK_COMPLAINT) and field(mail, "Subject").lower().startswith("complaint about message"):
        yield Feedback("complaint", key)
    elif is_from_a_mail_server(mail):
        yield _prose(mail, notice, key)


def _delivery_status(notice: str, key: str, fields: Message) -> Feedback:
    named = (_address(field(fields, name)) for name in ("Original-Recipient", "Final-Recipient"))
    recipients = tuple(filter(None, named))
    if not field(fields, "Action").lower().startswith("fail"):
        return Feedback("nothing", key, recipients)
    status, diagnosis = field(fields, "Status"), field(fields, "Diagnostic-Code")
    words = re.sub(r"^[\w-]+ ?; ?", "", diagnosis)
    # A server that only ever puts a missing mailbox off has said so for days by now. The code alone does not show
    # that: a gateway gives it while the server behind it is down.
    has_words = re.search(r"[^\W\d]", words)  # or else the server's are in the text alone
    said = PUT_OFF.sub("", words if has_words else notice)
    is_missing = meaning_of(UNAVAILABLE.sub("", said)) is Meaning.DEAD_MAILBOX
    meaning = meaning_in(notice, *(PUT_OFF.sub("5.1.1", each) if is_missing else each for each in (words, status)))
    if meaning is Meaning.UNCLEAR and not has_words:
        meaning = meaning_in(notice, status=status)
    return Feedback(failure(meaning), key, recipients, words or status)


def _prose(mail: Message, notice: str, key: str) -> Feedback:
    # A reader whose address is postmaster@ writes from it; a server that has no such mailbox does not.
    named = addresses_in(f"{field(mail, 'X-Failed-Recipients')} {notice}") - addresses_in(field(mail, "From"))
    meaning = meaning_in(notice)
    # With no field to say that the mail failed for good, words that the table does not know prove nothing.
    is_in_doubt = meaning is Meaning.UNCLEAR and not field(mail, "X-Failed-Recipients")
    is_in_doubt |= meaning is Meaning.PASSING or (failure(meaning) == "refusal" and is_delay(notice))
    return Feedback("nothing" if is_in_doubt else failure(meaning), key, tuple(sorted(named)), notice)


def _original(mail: Message) -> Message:
    """The mail that came back, of which only the headers are read."""
    for part in _parts(mail, ORIGINAL_PARTS):
        return next(filter(len, children(part)), None) or message_from_bytes(_content(part))
    return Message()


def _field_groups(mail: Message, content_types: Sequence[str]) -> Iterator[Message]:
    """The paragraphs of `Name: value` lines."""
    for part in _parts(mail, content_types):
        yield from map(message_from_bytes, re.split(rb"(?:\r?\n){2,}", _content(part)))


def _parts(mail: Message, content_types: Sequence[str]) -> Iterator[Message]:
    """The mail's own, and not those of a mail that it forwards."""
    return (part for part in own_parts(mail) if part.get_content_type() in content_types)


def _content(part: Message) -> bytes:
    """The parser has made messages of a message/* part, without decoding it first."""
    if inner := children(part):
        encoding = f"Content-Transfer-Encoding: {field(part, 'Content-Transfer-Encoding')}\n\n"
        part = message_from_bytes(encoding.encode() + b"\n".join(each.as_bytes() for each in inner))
    content = part.get_payload(decode=True)
    return content.strip() if isinstance(content, bytes) else b""


def _address(recipient_field: str) -> str:
    """`rfc822; <ann@example.com>` holds `ann@example.com`."""
    return recipient_field.rpartition(";")[2].strip(" <>")
