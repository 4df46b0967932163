"""Puts the figures, the charts and a sample mail on one page."""

from datetime import date
from decimal import Decimal
from functools import partial
from itertools import cycle
from pathlib import Path

from babel.numbers import get_currency_symbol, is_currency
from jinja2 import Environment, PackageLoader, StrictUndefined

from sender.core.errors import PickpostError
from sender.core.markup import plain_text
from sender.core.profile import Profile
from sender.core.settings import Settings
from sender.mail.compose import Composer
from sender.tools.report import charts
from sender.tools.report.figures import Figures, read_figures
from sender.warehouse.connect import open_warehouse

NO_VALUE = "\N{EN DASH}"


def write_report(profile: Profile, settings: Settings, file: Path) -> None:
    try:
        if file.is_file() and file.suffix.lower() not in (".html", ".htm"):
            raise PickpostError(f"{file} exists and is not an HTML page; name a file like report.html.")
        with open_warehouse(profile) as warehouse:
            figures = read_figures(warehouse, settings)
        file.write_text(render(figures, settings), encoding="utf-8")
    except OSError as error:
        raise PickpostError(f"Cannot write {file}: {error.strerror}. Choose another place.") from None


def render(figures: Figures, settings: Settings) -> str:
    jinja = Environment(
        loader=PackageLoader("sender.tools.report", "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.filters.update(number=_number, percent=_percent, day=_day, money=partial(_money, figures.voice.currency))
    jinja.filters.update(plain=plain_text)
    jinja.globals.update(charts=charts)
    # Without the secret, so that the page holds nothing that is signed with it. No logo would be fetched.
    composer = Composer(settings.model_copy(update={"secret": None, "logo_url": None}), is_rehearsal=True)
    composer.voice = figures.voice
    return jinja.get_template("page.html").render(
        **vars(figures),
        colors=dict(zip((row["segment"] for row in figures.segments), cycle(charts.SEGMENT_COLORS))),
        mail=composer.content(figures.sample) if figures.sample else None,
    )


def _number(value: float | None, digits: int = 0) -> str:
    return NO_VALUE if value is None else f"{value:,.{digits}f}"


def _percent(share: float | None, digits: int = 2) -> str:
    return NO_VALUE if share is None else f"{share:.{digits}%}"


def _money(currency: str, amount: float | Decimal | None, digits: int = 2) -> str:
    if amount is None:
        return NO_VALUE
    sign = "\N{MINUS SIGN}" if amount < 0 else ""
    symbol = get_currency_symbol(currency.upper(), "en") if is_currency(currency.upper()) else currency
    return f"{sign}{symbol}{abs(float(amount)):,.{digits}f}"


def _day(day: date) -> str:
    return f"{day.day} {day:%b %Y}"
