"""Finds a large mailbox provider that refuses the shop's mail, while the others take it."""

import re
from collections import Counter
from collections.abc import Hashable

from sqlalchemy import ColumnElement, Connection, func, select

from sender.core.databases import stream
from sender.core.statuses import FAILED, MAY_HAVE_ARRIVED
from sender.ledger.tables import deliveries, responses

# By the first part of a domain, since most of them have one in each country.
PROVIDERS = {
    "Gmail": "gmail|googlemail",
    "Outlook": "outlook|hotmail|live|msn",
    "Yahoo": "yahoo|ymail|rocketmail|aol",
    "iCloud": "icloud|me|mac",
    "GMX": "gmx|web",
    "Orange": "orange|wanadoo",
}
REFUSED_SHARE = 0.2
# Any other domain may be one firm's, whose filter must not stop the mail to everybody else.
FEWEST_REFUSALS, FEWEST_AT_ANOTHER_DOMAIN = 5, 25

DOMAIN = func.lower(func.substr(deliveries.c.email, func.instr(deliveries.c.email, "@") + 1))
REFUSED = deliveries.c.delivery_id.in_(select(responses.c.delivery_id).where(responses.c.kind == "refusal"))


def refusing_provider(connection: Connection, *which: ColumnElement[bool]) -> tuple[str, str] | None:
    """How many of whose mails were refused, on one day or on all, and in which words."""

    def count(condition: ColumnElement[bool]) -> Counter[tuple[str, Hashable]]:
        query = select(DOMAIN.label("domain"), deliveries.c.push_day, func.count()).where(*which, condition)
        counts: Counter[tuple[str, Hashable]] = Counter()
        for domain, day, mails in stream(connection, query.group_by("domain", deliveries.c.push_day)):
            counts.update({(_provider(domain), day): mails, (_provider(domain), None): mails})
        return counts

    refused = {
        key: refusals
        for key, refusals in count(REFUSED).items()
        if key[0] and refusals >= (FEWEST_REFUSALS if key[0] in PROVIDERS else FEWEST_AT_ANOTHER_DOMAIN)
    }
    mailed = count(REFUSED | deliveries.c.status.in_((*MAY_HAVE_ARRIVED, FAILED))) if refused else Counter()
    for (provider, day), refusals in refused.items():
        if refusals > REFUSED_SHARE * mailed[provider, day]:
            replies = stream(connection, select(DOMAIN, deliveries.c.reply).where(*which, REFUSED))
            words = [reply for domain, reply in replies if _provider(domain) == provider][-1]
            return (
                f"{refusals:,} of the {mailed[provider, day]:,} mails to {provider}{f' of {day}' if day else ''}",
                words,
            )
    return None


def _provider(domain: str | None) -> str:
    """Empty for an address that has been erased."""
    matches = (
        name for name, first in PROVIDERS.items() if re.fullmatch(rf"({first})(\.\w{{2,3}}){{1,2}}", domain or "")
    )
    return next(matches, domain or "")
