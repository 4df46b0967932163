"""Reads a returned mail: a bounce (RFC 3464, or in prose), a complaint or an opt-out (RFC 5965), or none of those."""

import re
from collections.abc import Iterator, Sequence
from email import message_from_bytes
from email.errors import MessageError
from email.message import Message

from sender.core.links import KEY_HEADER, key_in
from sender.core.meanings import Meaning, is_delay
from sender.list_care.feedback import Feedback, Kind, failure
from sender.list_care.mail_parts import ORIGINAL_PARTS, children, field
from sender.list_care.prose import addresses_in, is_from_a_mail_server, meaning_in, notice_of, quoted_key

# The same format also carries `not-spam`, and DMARC's `auth-failure`.
FEEDBACK_TYPES: dict[str, Kind] = {"abuse": "complaint", "fraud": "complaint", "opt-out": "unsubscribe"}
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
    original = next(_field_groups(mail, ORIGINAL_PARTS), Message())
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
    # A server that only ever puts a missing mailbox off has said so for days by now.
    meaning = meaning_in(notice, *(re.sub(r"\b(450 )?4\.1\.1\b", "5.1.1", each) for each in (words, status)))
    if meaning is Meaning.UNCLEAR and not re.search(r"[^\W\d]", words):  # the server's words are in the text alone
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


def _field_groups(mail: Message, content_types: Sequence[str]) -> Iterator[Message]:
    """The paragraphs of `Name: value` lines in the mail's own parts of these types, not in a mail that it forwards."""
    for part in children(mail) if mail.get_content_maintype() == "multipart" else []:
        if part.get_content_type() in content_types:
            # The parser has made messages of a message/* part, and left a text/* part whole.
            content = b"\n".join(inner.as_bytes() for inner in children(part)) or part.get_payload(decode=True)
            if isinstance(content, bytes):
                yield from map(message_from_bytes, re.split(rb"(?:\r?\n){2,}", content.strip()))
        else:
            yield from _field_groups(part, content_types)


def _address(recipient_field: str) -> str:
    """`rfc822; <ann@example.com>` holds `ann@example.com`."""
    return recipient_field.rpartition(";")[2].strip(" <>")
