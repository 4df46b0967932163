"""Renders the report's templates, which read the reporting models themselves."""

from dataclasses import replace
from datetime import date
from decimal import Decimal
from functools import partial
from pathlib import Path

from babel.numbers import get_currency_symbol, is_currency
from jinja2 import Environment, PackageLoader, StrictUndefined
from sqlalchemy import RowMapping

from sender.core.delivery import Variant
from sender.core.errors import PickpostError
from sender.core.markup import plain_text
from sender.core.profile import Profile
from sender.core.settings import Settings
from sender.mail.compose import Composer
from sender.mail.templates import HTML, SUBJECT, TEXT, Content
from sender.sending.own_mail import address_given, send_own_mail
from sender.tools.report import charts
from sender.tools.report.sample_mail import sample_delivery
from sender.warehouse.connect import Warehouse, open_warehouse
from sender.warehouse.rules import Rules, read_rules
from sender.warehouse.weights import read_weights

NO_VALUE = "\N{EN DASH}"


def write_report(profile: Profile, settings: Settings, file: Path) -> None:
    try:
        if file.is_file() and file.suffix.lower() not in (".html", ".htm"):
            raise PickpostError(f"{file} exists and is not an HTML page; name a file like report.html.")
        with open_warehouse(profile) as warehouse:
            page = _page(warehouse, settings)
        file.write_text(page, encoding="utf-8")
    except OSError as error:
        raise PickpostError(f"Cannot write {file}: {error.strerror}. Choose another place.") from None


def mail_report(profile: Profile, settings: Settings, to: str) -> None:
    settings.require("smtp_url", "from_address")
    recipient, composer = address_given(to), Composer(settings, is_rehearsal=True)
    with open_warehouse(profile) as warehouse:
        rules = read_rules(warehouse, settings)
        as_html = _templates(warehouse, rules)
        as_text = as_html.overlay(autoescape=False)
        subject, text = (as_text.get_template(name).render() for name in (SUBJECT, TEXT))
        content = Content(subject, text, as_html.get_template(HTML).render())
    send_own_mail(settings, rules.shop, [composer.notice(recipient, content)])


def _page(warehouse: Warehouse, settings: Settings) -> str:
    rules = read_rules(warehouse, settings)
    # Without the secret, so that the page holds nothing that is signed with it. No logo would be fetched.
    composer = Composer(settings.model_copy(update={"secret": None, "logo_url": None}), is_rehearsal=True)
    composer.voice, sample = rules.voice, sample_delivery(warehouse, rules)

    def sample_mail(variant: str | None = None) -> Content | None:
        if not sample:
            return None
        reader = sample.customer._replace(variant=rules.variants.get(variant, Variant()))
        return composer.content(replace(sample, customer=reader))

    page = _templates(warehouse, rules).get_template("page.html")
    return page.render(charts=charts, signals=read_weights(warehouse), sample=sample, sample_mail=sample_mail)


def _templates(warehouse: Warehouse, rules: Rules) -> Environment:
    [headline] = warehouse.rows(f"select * from {warehouse.table('rpt_headline')}")

    def read(model: str, clauses: str = "") -> list[RowMapping]:
        """A report that is off has no rows, whatever a table of its name may hold from earlier."""
        is_off = model.startswith("rpt_") and model not in headline["reports"].split()
        return [] if is_off else warehouse.rows(f"select * from {warehouse.table(model)} {clauses}")

    jinja = Environment(
        loader=PackageLoader("sender.tools.report", "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.filters.update(number=_number, percent=_percent, day=_day, plain=plain_text)
    jinja.filters.update(money=partial(_money, rules.currency))
    jinja.globals.update(read=read, headline=headline, rules=rules)
    return jinja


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
