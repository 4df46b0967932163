"""The time, from this machine or from PICKPOST_NOW, as dbt's `shop_now` macro reads it."""

import os
from datetime import datetime, timezone, tzinfo
from functools import cache

from dateutil.parser import isoparse

from sender.core.errors import PickpostError


def now() -> datetime:
    """The present moment in UTC. A PICKPOST_NOW without an offset is taken as UTC."""
    simulated = os.environ.get("PICKPOST_NOW")
    return _simulated_moment(simulated) if simulated else datetime.now(timezone.utc)


@cache
def _simulated_moment(simulated: str) -> datetime:
    try:
        moment = isoparse(simulated)
    except ValueError:
        raise PickpostError(
            f"PICKPOST_NOW is {simulated!r}; write it like 2027-01-31T09:00:00Z, or unset it."
        ) from None
    return moment.astimezone(timezone.utc) if moment.tzinfo else moment.replace(tzinfo=timezone.utc)


def is_simulated() -> bool:
    return bool(os.environ.get("PICKPOST_NOW"))


def stamp() -> datetime:
    """The present moment as the ledger stores it: UTC, without a zone."""
    return now().replace(tzinfo=None, microsecond=0)


def in_zone(zone: tzinfo, moment: datetime | None = None) -> datetime:
    """What a clock in this zone shows now, or showed at a moment that the ledger has stored."""
    return (moment or stamp()).replace(tzinfo=timezone.utc).astimezone(zone).replace(tzinfo=None)
