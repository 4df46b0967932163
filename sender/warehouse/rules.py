"""What a push goes by: the vars as the last build published them, under the settings that override them."""

import math
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from operator import itemgetter
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from sender.core.delivery import Variant
from sender.core.providers import COMPLAINT_LIMITS, provider_of
from sender.core.settings import Settings
from sender.core.voice import Phrases, Voice
from sender.warehouse.connect import Warehouse
from sender.warehouse.contract import Mart

QUARTER = timedelta(minutes=15)
FROM_SETTINGS = ("shop_url", "currency", "favorite_picks", "max_complaint_rate", "seed", "link_parameters")


class Rules(NamedTuple):
    contract: int
    marts: str
    var_marks: str | None
    shop: str
    timezone: ZoneInfo
    shop_url: str
    language: str
    locale: str
    currency: str
    picks: int
    favorite_picks: int
    promoted_picks: int
    repeat_after_days: int
    max_build_age_days: int
    max_complaint_rate: float
    tie_break: str
    max_days_lapsed: int | None
    kinds: str
    has_hours: bool
    opens_at_minute: int
    open_minutes: int
    min_gap_hours: int
    max_mails_per_week: int
    seed: str
    link_parameters: str
    phrases: Phrases
    days_off: frozenset[date]
    demand: list[dict[str, Any]]
    variants: dict[str | None, Variant]

    @property
    def voice(self) -> Voice:
        return Voice(self.phrases, self.language, self.locale, self.currency, self.shop_url)

    def why_closed(self, moment: datetime) -> str | None:
        """Says so, if no real mail may go at this time of the shop's."""
        if moment.date() in self.days_off:
            return f"{moment.date()} is in days_without_mail, so a push sends nothing."
        if (60 * moment.hour + moment.minute - self.opens_at_minute) % (24 * 60) >= self.open_minutes:
            return f"{moment:%H:%M} is outside send_hours, so a push sends nothing."
        return None

    def open_quarters(self, start: datetime, end: datetime) -> Iterator[datetime]:
        """The quarters of an hour from `start` at which mail may go."""
        moments = (start + step * QUARTER for step in range(math.ceil((end - start) / QUARTER)))
        return (moment for moment in moments if not self.why_closed(moment))


def read_rules(warehouse: Warehouse, settings: Settings) -> Rules:
    [row, *_] = Mart(warehouse, "push_settings").records()
    row["timezone"] = ZoneInfo(row["timezone"])
    row["max_complaint_rate"] = min(row["max_complaint_rate"], COMPLAINT_LIMITS.get(provider_of(settings), 1))
    return Rules(
        **row | settings.model_dump(include=set(FROM_SETTINGS), exclude_none=True),
        phrases=Phrases(Mart(warehouse, "push_phrases").records()),
        days_off=frozenset(day for day, *_ in Mart(warehouse, "push_days_off").rows()),
        demand=sorted(Mart(warehouse, "push_demand").records(), key=itemgetter("kind")),
        variants={row[1]: Variant(*row[:5]) for row in Mart(warehouse, "push_variants").rows()},
    )
