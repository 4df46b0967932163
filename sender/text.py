"""Tames text that comes from the shop or from a relay."""

import re

SPACE_OR_CONTROL = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")
WEB_ADDRESS = re.compile(r"https?://[^\s/?#\x00-\x1f]+([/?#][^\x00-\x1f\x7f]*)?", re.IGNORECASE)


def one_line(value: object) -> str:
    """The value as text without line breaks, control characters or padding. Null is empty."""
    return "" if value is None else SPACE_OR_CONTROL.sub(" ", str(value)).strip()


def web_address(value: object) -> str | None:
    """The value if it is an http(s) address: nothing else may become a link or an image."""
    address = str(value or "").strip()
    return address.replace(" ", "%20") if WEB_ADDRESS.fullmatch(address) else None
