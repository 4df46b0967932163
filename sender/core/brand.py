"""The shop's name and color, as the mail and the reader's pages show them."""

import re
from email.utils import unquote
from typing import NamedTuple

from sender.core.text import one_line

NAME_AND_ADDRESS = re.compile(r"(?P<name>.*)<(?P<address>[^<>]*)>")
WHITE, INK = "#ffffff", "#22201d"
READABLE_CONTRAST = 4.5  # WCAG's, for text


class Colors(NamedTuple):
    accent: str
    on_accent: str  # for the words on a button
    accent_text: str  # the accent itself, if that can be read on white


def name_and_address(mailbox: str) -> tuple[str, str]:
    """The parts of `Müller & Co. <a@shop.example>`. The name needs no quotes, and may have them."""
    if not (parts := NAME_AND_ADDRESS.fullmatch(one_line(mailbox))):
        return "", one_line(mailbox)
    name = parts["name"].strip()
    return unquote(name) if name.startswith('"') else name, parts["address"].strip()


def colors_of(accent: str) -> Colors:
    digits = accent.removeprefix("#")
    accent = "#" + (digits if len(digits) == 6 else "".join(2 * digit for digit in digits))
    on_accent = max(WHITE, INK, key=lambda text: _contrast(text, accent))
    return Colors(accent, on_accent, accent if _contrast(accent, WHITE) >= READABLE_CONTRAST else INK)


def _contrast(one: str, other: str) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(color: str) -> float:
    red, green, blue = (
        part / 255 / 12.92 if part <= 10 else float(((part / 255 + 0.055) / 1.055) ** 2.4)
        for part in bytes.fromhex(color[1:])
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
