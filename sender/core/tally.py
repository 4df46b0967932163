"""How the turns of a push have ended, and that in words."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum

from sender.core.statuses import DEFERRED, FAILED, SENT, UNKNOWN


class Skip(Enum):
    """Why a customer gets no mail, in the order of the checks."""

    NOT_IN_AUDIENCE = "not in the audience of the last build"
    INACTIVE = "no longer active in the shop"
    MARKETPLACE = "with a marketplace's relay address"
    NEVER_MAIL = "left out by the var never_mail"
    SUPPRESSED = "suppressed or forgotten"
    PAUSED = "pausing at their own wish"
    COOLDOWN = "within the cooldown"
    FEW_ITEMS = "written to less often, as they have lately seen nearly all of the catalog"
    TOO_SOON = "too soon after another mail"
    FULL_WEEK = "at max_mails_per_week"
    MAKES_WAY = "waiting for a timely mail that is about to begin"
    NO_CODE = "waiting for a coupon"
    NO_KIND = "whom no kind of mail fits today"
    HAD_IT = "had already"
    LAPSED = "about something that is bought or gone"
    TOO_EARLY = "before its hours"
    TOO_LATE = "past its hours"
    SHARED_ADDRESS = "sharing an address with an earlier customer"
    NO_PICKS = "with no item left to offer"
    HELD_OUT = "in the holdout"
    UNUSABLE_ADDRESS = "without a usable address"


WAITING = "waiting"  # due, and not reached
Outcome = str | Skip  # that, a status of the ledger, or a reason to skip

NOT_SENT = {
    UNKNOWN: "unknown: may have arrived, and will not be resent (`sender ledger list`)",
    FAILED: "failed: refused for good (`sender ledger list`)",
    DEFERRED: "deferred: not taken by the relay, and still due",
}


@dataclass(frozen=True)
class Report:
    tally: Counter[Outcome]
    fault: str | None = None  # why somebody due was left waiting, a limit aside
    notes: tuple[str, ...] = ()
    is_one_of_many: bool = False  # the shop pushes all day

    @property
    def is_routine(self) -> bool:
        """It had nothing to do, as most such pushes have."""
        return self.is_one_of_many and not (self.fault or any(self.tally[each] for each in (SENT, *NOT_SENT)))

    @property
    def sent(self) -> int:
        return self.tally[SENT]

    def lines(self, what_was_done: str = "mailed") -> list[str]:
        """How many were mailed, and how many were not for each reason."""
        counts = [(self.tally[status], words) for status, words in NOT_SENT.items()]
        counts += [(self.tally[skip], f"skipped: {skip.value}") for skip in Skip]
        counts.append((self.tally[WAITING], "still due: not reached" if self.fault else "still due: over the limit"))
        shown = [(self.sent, what_was_done), *((count, words) for count, words in counts if count)]
        width = max(len(f"{count:,}") for count, _ in shown)
        return [*(f"{count:>{width},} {words}" for count, words in shown), *self.notes]
