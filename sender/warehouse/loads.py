"""How old the loaded copies of the shop's consent and stock are."""

from datetime import timedelta

from sender.core import clock
from sender.warehouse.connect import Warehouse
from sender.warehouse.contract import Mart

WARNING_DAYS = 3


def stale_loads(warehouse: Warehouse, *, or_soon: bool = False) -> str | None:
    """Says which tables are too old to mail from, or will be in a few days."""
    stale = []
    for load in sorted(Mart(warehouse, "push_loads").records(), key=lambda each: each["table_name"]):
        age, days = clock.stamp() - load["loaded_at"], load["max_age_days"]
        if age > timedelta(max(days - WARNING_DAYS, days / 2) if or_soon else days):
            stale.append(f"{load['table_name']} was loaded {age.days:,} days ago")
    if not stale:
        return None
    advice = "`sender load` a fresh export"
    advice += ", or run `sender pull`" if any(each.startswith("shopify") for each in stale) else ""
    advice += ", with --final if the mailer is gone" if any(each.startswith("subscribers") for each in stale) else ""
    return (
        f"The table {', and '.join(stale)}. Nobody is mailed from consent or stock that is over {days} days old "
        f"(the var max_load_age_days), so {advice}."
    )
