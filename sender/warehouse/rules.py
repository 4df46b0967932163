"""The dbt project's vars that the sender obeys, as the last build published them in push_settings."""

from typing import NamedTuple
from zoneinfo import ZoneInfo

from sender.core.settings import Settings
from sender.core.voice import Voice
from sender.warehouse.connect import Warehouse
from sender.warehouse.contract import Mart, require_contract

OVERRIDDEN_BY_SETTINGS = ("currency", "favorite_picks", "max_complaint_rate")


class Rules(NamedTuple):
    contract: int
    shop: str
    timezone: ZoneInfo
    language: str
    currency: str
    picks: int
    favorite_picks: int
    promoted_picks: int
    repeat_after_days: int
    max_build_age_days: int
    max_complaint_rate: float
    tie_break: str
    max_days_lapsed: int | None

    @property
    def voice(self) -> Voice:
        return Voice(self.language, self.currency)

    def under(self, settings: Settings) -> "Rules":
        return self._replace(**settings.model_dump(include=set(OVERRIDDEN_BY_SETTINGS), exclude_none=True))


def read_rules(warehouse: Warehouse) -> Rules:
    require_contract(warehouse)
    [row, *_] = Mart(warehouse, "push_settings").records()
    return Rules(**row | {"timezone": ZoneInfo(row["timezone"])})
