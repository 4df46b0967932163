"""Renders the reader's pages. The phrases come from the project's folder, as `sender serve` opens no warehouse."""

import csv
from datetime import date
from functools import partial
from itertools import product
from pathlib import Path

from babel.dates import format_date
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from sender.core import clock
from sender.core.brand import colors_of, name_and_address
from sender.core.errors import PickpostError
from sender.core.release import DBT_PROJECT, TEMPLATES
from sender.core.settings import Settings
from sender.core.template_faults import blamed_on
from sender.core.voice import Phrases, direction_of, language_tag, locale_of
from sender.ledger.pauses import PAUSE_DAYS

TEMPLATE, PHRASES = "page.html", Path("seeds/phrases.csv")
PAGES = ("confirm", "done", "already", "paused", "undone", "rehearsal", "unknown", "unavailable")
# Lies over the answer to a tap for a moment, and takes a second tap that would land on whatever is drawn there now.
# It is added to the template's output, and needs no script, so that it holds however a shop has edited the page.
TAP_SHIELD = (
    "<style>@keyframes pickpost-shield { from, to { visibility: visible } }</style>"
    '<div style="position:fixed;inset:0;z-index:2147483647;visibility:hidden;animation:pickpost-shield 1.5s!important">'
    "</div>"
)


class Pages:
    """Tries every page as it starts, so that no reader who wants to leave meets a broken one."""

    def __init__(self, settings: Settings) -> None:
        self.shop_language = ""
        rows = [*_read_phrases(DBT_PROJECT / PHRASES), *_read_phrases(PHRASES)]
        # A gap in a translation fails the build. It must not also keep readers from leaving.
        languages = {row["language"] for row in rows}
        stand_ins = [row | {"language": each} for row in rows if row["language"] == "en" for each in languages]
        self._phrases = Phrases([*stand_ins, *rows])
        name, address = name_and_address(settings.from_address or "")
        self._shop = {
            "shop_name": name or address.partition("@")[2],
            "write_to": name_and_address(settings.reply_to or address)[1],
            "logo_url": settings.logo_url or "",
            "colors": colors_of(settings.accent_color),
        }
        loader = FileSystemLoader([Path("templates"), TEMPLATES], encoding="utf-8-sig")
        with blamed_on(TEMPLATE):
            jinja = Environment(loader=loader, undefined=StrictUndefined, autoescape=True, auto_reload=False)
            self._template = jinja.get_template(TEMPLATE)
            for language, page, can_undo in product(self._phrases.languages, PAGES, (False, True)):
                until = clock.now().date() if can_undo or page == "paused" else None
                self.render(page, language, email="ann@example.com" * can_undo, until=until, can_undo=can_undo)
        if "One-Click" not in self.render("confirm"):
            raise PickpostError(f"Template {TEMPLATE} leaves out the form that unsubscribes; put it back.")

    def render(
        self,
        page: str,
        language: str | None = None,
        *,
        email: str | None = None,
        until: date | None = None,
        can_undo: bool = False,
    ) -> str:
        shop_tag = language_tag(self.shop_language)
        broad, script = shop_tag.partition("-")[0], locale_of(shop_tag).script or ""
        choices = (language or "", shop_tag, f"{broad}-{script.lower()}", broad, "en")
        spoken = next(each for each in choices if each in self._phrases.languages)
        words = {
            "address": masked(email or ""),
            "date": format_date(until, "long", locale_of(spoken)) if until else "",
            "days": PAUSE_DAYS,
        }
        return self._template.render(
            **self._shop,
            **words,
            page=page,
            can_undo=can_undo,
            language=spoken,
            direction=direction_of(spoken),
            phrase=partial(self._phrases.say, spoken, shop=self._shop["shop_name"], **words),
        )


def masked(email: str) -> str:
    """Enough for a reader to know their own address, and too little for a link scanner to learn it."""
    mailbox, _, domain = email.rpartition("@")
    return f"{mailbox[:1]}***@{domain[:1]}***.{domain.rpartition('.')[2]}" if "." in domain else "***"


def _read_phrases(path: Path) -> list[dict[str, str]]:
    if not path.exists():
        return []
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file, restval=""))
        return [row for row in rows if row["language"] and row["phrase"] and row["text"].strip()]
    except (OSError, UnicodeError, csv.Error, KeyError):
        raise PickpostError(
            f"{path} must be in UTF-8, with commas between the columns language, phrase and text."
        ) from None
