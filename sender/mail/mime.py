"""Lays out a text-and-HTML message.

The standard library encodes each header and part. Its message classes are left out: every mail has this one shape,
they would take most of a push's time, and they encode a long List-Unsubscribe so that mail clients ignore it.
"""

import base64
import quopri
import re
from collections.abc import Mapping
from email.header import Header
from email.utils import formataddr

from email_validator import validate_email

BOUNDARY = "=_pickpost"  # neither encoding of a part can hold "=_"
BASE64_GROWTH = 1.4
LONGEST_PLAIN_HEADER = 200
LONGEST_ENCODED_WORD = 75  # RFC 2047
LINE_BREAK = re.compile(r"\r\n?")


def smtp_address(email: str) -> str:
    """The address as a relay wants it, in ASCII where that is possible. Raises ValueError with the reason."""
    parsed = validate_email(email, check_deliverability=False, test_environment=True)
    return parsed.ascii_email or f"{parsed.local_part}@{parsed.ascii_domain}"


def text_header(text: str, name: str = "Subject") -> str:
    """One line of text as the value of a header."""
    return text if _is_plain(text) else _encoded(text, name)


def address_header(name: str, address: str) -> str:
    if _is_plain(name) and address.isascii():
        return formataddr((name, address))
    # On a line of its own, as one with an encoded word may have only 76 characters.
    return f"{_encoded(name[:LONGEST_PLAIN_HEADER], 'Reply-To')}\r\n <{address}>".lstrip()


def build_message(headers: Mapping[str, str], text: str, html: str) -> bytes:
    """The values of `headers` are written as they are."""
    head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    head += f'MIME-Version: 1.0\r\nContent-Type: multipart/alternative; boundary="{BOUNDARY}"\r\n'
    return head.encode() + _part("plain", text) + _part("html", html) + f"\r\n--{BOUNDARY}--\r\n".encode()


def _part(subtype: str, content: str) -> bytes:
    written = LINE_BREAK.sub("\n", content).encode()
    encoding, body = "quoted-printable", quopri.encodestring(written)
    if len(body) > BASE64_GROWTH * len(written):  # as in Chinese or Russian, where it takes three times the room
        encoding, body = "base64", base64.encodebytes(written.replace(b"\n", b"\r\n"))
    head = (
        f"\r\n--{BOUNDARY}\r\n"
        f'Content-Type: text/{subtype}; charset="utf-8"\r\n'
        f"Content-Transfer-Encoding: {encoding}\r\n\r\n"
    )
    return head.encode() + body.replace(b"\n", b"\r\n")


def _encoded(text: str, header_name: str) -> str:
    return Header(text, "utf-8", LONGEST_ENCODED_WORD, header_name).encode(linesep="\r\n")


def _is_plain(text: str) -> bool:
    # A reader would decode "=?" as the start of an encoded word.
    return text.isascii() and text.isprintable() and "=?" not in text and len(text) <= LONGEST_PLAIN_HEADER


def is_usable(email: str | None) -> bool:
    try:
        return bool(email and smtp_address(email))
    except ValueError:
        return False
