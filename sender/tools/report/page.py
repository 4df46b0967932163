"""Puts the figures, the charts and a sample mail on one page."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from functools import partial
from itertools import cycle
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from sqlalchemy import RowMapping

from sender.core.delivery import Customer, Delivery, Item, Pick
from sender.core.errors import PickpostError
from sender.core.profile import Profile
from sender.core.settings import Settings
from sender.core.statuses import SENDING
from sender.core.text import one_line, web_address
from sender.mail.compose import Composer
from sender.mail.templates import Content
from sender.tools.report import charts
from sender.tools.report.figures import Figures, read_figures
from sender.warehouse.connect import open_warehouse

MADE_UP_READER = "Alex Example"
NO_VALUE = "\N{EN DASH}"


def write_report(profile: Profile, settings: Settings, file: Path) -> None:
    try:
        if file.is_file() and file.suffix.lower() not in (".html", ".htm"):
            raise PickpostError(f"{file} exists and is not an HTML page; name a file like report.html.")
        with open_warehouse(profile) as warehouse:
            figures = read_figures(warehouse)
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
    jinja.filters.update(number=_number, percent=_percent, day=_day, money=partial(_money, settings.currency))
    jinja.globals.update(charts=charts)
    return jinja.get_template("page.html").render(
        **vars(figures),
        colors=dict(zip((row["segment"] for row in figures.segments), cycle(charts.SEGMENT_COLORS))),
        mail=_sample_mail(figures.sample_picks, settings) if figures.sample_picks else None,
    )


def _sample_mail(rows: Sequence[RowMapping], settings: Settings) -> Content:
    def pick(row: RowMapping) -> Pick:
        item_id, title, description = (one_line(row[name]) for name in ("item_id", "title", "description"))
        item = Item(item_id, title or item_id, description, row["price"], web_address(row["url"]), image_url=None)
        return Pick(item, row["reason_kind"], one_line(row["reason"]))

    segment, category = rows[0]["segment"], one_line(rows[0]["favorite_category"])
    reader = Customer("0", MADE_UP_READER, None, None, segment, category, is_held_out=False)
    # Without the secret, so that the page holds nothing that is signed with it.
    composer = Composer(settings.model_copy(update={"secret": None}), is_rehearsal=True)
    return composer.content(Delivery(reader, SENDING, picks=tuple(map(pick, rows))))


def _number(value: float | None, digits: int = 0) -> str:
    return NO_VALUE if value is None else f"{value:,.{digits}f}"


def _percent(share: float | None, digits: int = 2) -> str:
    return NO_VALUE if share is None else f"{share:.{digits}%}"


def _money(currency: str, amount: float | Decimal | None, digits: int = 2) -> str:
    if amount is None:
        return NO_VALUE
    sign = "\N{MINUS SIGN}" if amount < 0 else ""
    return f"{sign}{currency}{abs(float(amount)):,.{digits}f}"


def _day(day: date) -> str:
    return f"{day.day} {day:%b %Y}"
