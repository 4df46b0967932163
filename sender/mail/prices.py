"""Writes an amount of money for a reader."""

import re
from decimal import Decimal
from functools import lru_cache

from babel.numbers import format_currency, is_currency

from sender.core.delivery import Customer, Item
from sender.core.voice import Voice, locale_of

# A note that names a phrase, as a platform cannot know the reader's language.
PERIOD = re.compile(r"per_(day|week|month|year)|every_(day|week|month|year)s \d+")


@lru_cache(maxsize=10_000)
def price_text(amount: Decimal | None, currency: str, language: str) -> str:
    """An ISO code is written as the language has it. Any other `currency` is a sign, and stands in front."""
    if amount is None:
        return ""
    if not is_currency(currency.upper()):
        return f"{currency}{amount:,.2f}"
    return format_currency(amount, currency.upper(), locale=locale_of(language))


def price_and_note(item: Item, voice: Voice, reader: Customer) -> tuple[str, str]:
    """Such as `from €5.00` and `a month`."""
    language = reader.language or voice.language
    price = price_text(item.price, voice.currency, reader.locale or voice.locale)
    if price and item.has_price_range:
        price = voice.phrases.say(language, "price_from", price=price)
    if PERIOD.fullmatch(item.price_note):
        phrase, _, count = item.price_note.partition(" ")
        return price, voice.phrases.say(language, f"price_{phrase}", count=count)
    return price, item.price_note
