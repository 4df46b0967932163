"""Tells a push that mails nobody because nobody is due from one that mails nobody because something is broken."""

from collections import Counter

from sender.mail.mime import smtp_address
from sender.push.lineup import Skip
from sender.push.snapshot import Snapshot

NEARLY_ALL = 0.8

ACTIVE_AUDIENCE = "from audience inner join customers using (customer_id) where is_active"
NOT_BARRED = "customer_id not in barred and coalesce(address_hash, '') not in suppressed"


def broken_shop(snapshot: Snapshot) -> str | None:
    """Looks at the whole list, due or not. It needs the lineup's tables."""

    def exists(rows: str) -> bool:
        return snapshot.database.execute(f"select 1 {rows}").fetchone() is not None

    advice = "check the shop's tables, or the last import, and run `dbt build`."
    if not exists("from customers"):
        return f"The shop has no customers; {advice}"
    if not exists("from customers where is_active"):
        return f"None of the shop's customers is active; {advice}"
    if not exists("from items"):
        return f"The shop has no available items; {advice}"
    if not exists(ACTIVE_AUDIENCE):
        if exists(f"from customers where is_active and left_out_as is null and {NOT_BARRED}"):
            return f"None of the shop's active customers is in the audience of the last build; {advice}"
        return None  # they have all left
    if not any(_is_usable(email) for (email,) in snapshot.database.execute(f"select email {ACTIVE_AUDIENCE}")):
        return f"No customer of the audience has a usable address; {advice}"
    return None


def dry_catalog(snapshot: Snapshot, tally: Counter[str | Skip]) -> str | None:
    """For a push that has reached everyone due, and mailed nobody. A few who have had everything are no fault."""
    dry = tally[Skip.NO_PICKS]
    (resting,) = snapshot.database.execute(
        "select count(*) from standings where skip in ('PAUSED', 'COOLDOWN', 'NO_KIND') and not is_held_out"
    ).fetchone()
    if dry and dry >= NEARLY_ALL * (dry + resting):
        return (
            f"No item is left to offer the {dry:,} customers who are due: they have bought or "
            "been mailed all that is available. Add items, or lower the var repeat_after_days, and run `dbt build`."
        )
    return None


def _is_usable(email: str | None) -> bool:
    try:
        return bool(email and smtp_address(email))
    except ValueError:
        return False
