"""How a push ended, in words."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from sender.core.statuses import DEFERRED, FAILED, SENT, UNKNOWN
from sender.push.lineup import Skip
from sender.push.plan import Outcome, Plan

NOT_SENT = {
    UNKNOWN: "unknown: may have arrived, and will not be resent (`sender ledger list`)",
    FAILED: "failed: refused for good (`sender ledger list`)",
    DEFERRED: "deferred: not taken by the relay, and still due",
}


@dataclass(frozen=True)
class Report:
    tally: Counter[Outcome]
    waiting: int  # due, and not reached
    fault: str | None = None  # why somebody due was left waiting, a limit aside
    notes: tuple[str, ...] = ()

    @classmethod
    def of(cls, plan: Plan, fault: str | None = None, notes: Iterable[str] = ()) -> "Report":
        return cls(+plan.tally, plan.waiting, fault, tuple(notes))

    @property
    def sent(self) -> int:
        return self.tally[SENT]

    def lines(self, what_was_done: str = "mailed") -> list[str]:
        """How many were mailed, and how many were not for each reason."""
        counts = [(self.tally[status], words) for status, words in NOT_SENT.items()]
        counts += [(self.tally[skip], f"skipped: {skip.value}") for skip in Skip]
        counts.append((self.waiting, "still due: not reached" if self.fault else "still due: over the limit"))
        shown = [(self.sent, what_was_done), *((count, words) for count, words in counts if count)]
        width = max(len(f"{count:,}") for count, _ in shown)
        return [*(f"{count:>{width},} {words}" for count, words in shown), *self.notes]
