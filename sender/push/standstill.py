"""Tells a push that mails nobody because nobody is due from one that mails nobody because something is broken."""

from collections import Counter

from sender.core.statuses import DEFERRED, SENT, UNKNOWN
from sender.core.tally import WAITING, Outcome, Skip
from sender.push.snapshot import Snapshot

NEARLY_ALL = 0.8
RESTING = ("PAUSED", "COOLDOWN", "FEW_ITEMS", "TOO_SOON", "FULL_WEEK", "MAKES_WAY", "NO_CODE", "NO_KIND")


def broken_shop(snapshot: Snapshot) -> str | None:
    [(fault,)] = snapshot.run("faults")
    return f"{fault}; check the shop's tables, or the last import, and run `dbt build`." if fault else None


def dry_catalog(snapshot: Snapshot, tally: Counter[Outcome]) -> str | None:
    """If a push has reached everyone due, and mailed nobody. A few who have had everything are no fault."""
    dry = tally[Skip.NO_PICKS]
    if not dry or any(tally[each] for each in (WAITING, SENT, UNKNOWN, DEFERRED)):
        return None
    resting = sum(mailable for skip, _, mailable in snapshot.run("counts") if skip in RESTING)
    if dry < NEARLY_ALL * (dry + resting + snapshot.not_copied[Skip.COOLDOWN]):
        return None
    return (
        f"No item is left to offer the {dry:,} customers who are due: they have bought or "
        "been mailed all that is available. Add items, or unset the var repeat_after_days, and run `dbt build`."
    )
