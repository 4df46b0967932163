"""What a push goes by: the vars as the last build published them, under the settings that override them."""

from datetime import date
from typing import NamedTuple
from zoneinfo import ZoneInfo

from sender.core.delivery import Variant
from sender.core.providers import COMPLAINT_LIMITS, provider_of
from sender.core.settings import Settings
from sender.core.voice import Phrases, Voice
from sender.warehouse.connect import Warehouse
from sender.warehouse.contract import Mart

FROM_SETTINGS = ("shop_url", "currency", "favorite_picks", "max_complaint_rate", "seed", "link_parameters")


class Rules(NamedTuple):
    contract: int
    marts: str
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
    seed: str
    link_parameters: str
    phrases: Phrases
    days_off: frozenset[date]
    variants: dict[str | None, Variant]

    @property
    def voice(self) -> Voice:
        return Voice(self.phrases, self.language, self.locale, self.currency, self.shop_url)


def read_rules(warehouse: Warehouse, settings: Settings) -> Rules:
    [row, *_] = Mart(warehouse, "push_settings").records()
    row["timezone"] = ZoneInfo(row["timezone"])
    row["max_complaint_rate"] = min(row["max_complaint_rate"], COMPLAINT_LIMITS.get(provider_of(settings), 1))
    return Rules(
        **row | settings.model_dump(include=set(FROM_SETTINGS), exclude_none=True),
        phrases=Phrases(Mart(warehouse, "push_phrases").records()),
        days_off=frozenset(day for day, *_ in Mart(warehouse, "push_days_off").rows()),
        variants={row[1]: Variant(*row[:5]) for row in Mart(warehouse, "push_variants").rows()},
    )
