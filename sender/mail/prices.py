"""Writes an amount of money for a reader."""

from decimal import Decimal
from functools import lru_cache

from babel.numbers import format_currency, is_currency

from sender.core.voice import locale_of


@lru_cache(maxsize=10_000)
def price_text(amount: Decimal | None, currency: str, language: str) -> str:
    """An ISO code is written as the language has it. Any other `currency` is a sign, and stands in front."""
    if amount is None:
        return ""
    if not is_currency(currency.upper()):
        return f"{currency}{amount:,.2f}"
    return format_currency(amount, currency.upper(), locale=locale_of(language))
