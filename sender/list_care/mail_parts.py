"""Gets at the headers and the text of a mail that anyone may have written."""

from collections.abc import Iterator
from email.message import Message

from sender.core.text import one_line

ORIGINAL_PARTS = ("message/rfc822", "message/global", "text/rfc822-headers", "message/global-headers")


def children(part: Message) -> list[Message]:
    payload = part.get_payload() if part.is_multipart() else []
    return [child for child in payload if isinstance(child, Message)]


def field(fields: Message, name: str) -> str:
    """On one line, and read as UTF-8, in which reports give addresses that are not ASCII."""
    value = next((value for key, value in fields.raw_items() if key.lower() == name.lower()), "")
    return one_line(value.encode(errors="surrogateescape").decode(errors="replace"))


def own_parts(part: Message) -> Iterator[Message]:
    """The parts that hold content. A mail that is attached counts as one."""
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        for child in children(part):
            yield from own_parts(child)
    else:
        yield part


def text_of(part: Message) -> str:
    """Empty for a part that holds other parts."""
    content = part.get_payload(decode=True)
    if not isinstance(content, bytes):
        return ""
    try:
        return content.decode(part.get_content_charset() or "utf-8", errors="replace")
    except LookupError:  # such as unknown-8bit
        return content.decode(errors="replace")
