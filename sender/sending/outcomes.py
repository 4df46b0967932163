"""What follows from each reply: a status in the ledger, a retry, a suppression, or the end of the push."""

import heapq
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date

from sender.core.delivery import Delivery, Envelope
from sender.core.replies import Reply, Verdict
from sender.core.settings import Settings
from sender.core.statuses import DEFERRED, FAILED, SENT, UNKNOWN
from sender.core.tally import Outcome
from sender.ledger.history import History
from sender.ledger.journal import Journal
from sender.sending.brake import Brake
from sender.sending.refusals import SENDER_ADVICE, Answer, Refusals

GIVEN_UP_IN_A_ROW = 10
SPARE_UNKNOWNS_IN_A_ROW = 2  # beyond one per connection, which a restart of the relay can cost
STALLS_IN_A_ROW = 2  # one may be about its recipient, whom the relay tries to verify
MAILS_PER_BRAKE_CHECK = 100
DEAD = (Verdict.DEAD_ADDRESS, Verdict.DEAD_DOMAIN)


@dataclass(order=True)
class Job:
    """A mail on its way to the relay."""

    delivery: Delivery = field(compare=False)
    envelope: Envelope = field(compare=False)
    retries: int = field(default=0, compare=False)
    accepted_before: int | None = field(default=None, compare=False)  # by the relay, when it first put this one off
    not_before: float = 0


class Outcomes:
    def __init__(
        self,
        settle: Callable[[Delivery, Outcome], None],
        tally: Counter[Outcome],
        journal: Journal,
        brake: Brake,
        history: History,
        day: date,
        settings: Settings,
    ) -> None:
        self.back_off = [settings.retry_wait * 2**retry for retry in range(settings.retries)]
        self.retries: list[Job] = []  # a heap, soonest first
        self._accepted = 0
        self.fault = brake.fault()  # the first reason to stop
        self.settle, self._tally, self._day = settle, tally, day
        self._journal = journal
        self._brake = brake
        self._refusals = Refusals(lambda mail: history.was_last_refused(mail.customer.address_hash, before=day))
        self._most_unknowns = settings.connections + SPARE_UNKNOWNS_IN_A_ROW
        self._unknowns_in_a_row = 0
        self._given_up_in_a_row = 0
        self._stalls: list[Reply] = []  # since the last mail was accepted
        self._mishap: Reply | None = None  # the latest that no dead address explains

    @property
    def has_relay_stalled(self) -> bool:
        return len(self._stalls) >= STALLS_IN_A_ROW

    def stop(self, fault: str | None) -> None:
        self.fault = self.fault or fault

    def conclude(self, job: Job, reply: Reply) -> None:
        delivery = job.delivery
        if reply.verdict not in (*DEAD, Verdict.TRY_LATER, Verdict.HUNG_UP):
            self._mishap = reply
        match reply.verdict:
            case Verdict.STALLED | Verdict.UNCONFIRMED:
                self._end(delivery, DEFERRED if reply.verdict is Verdict.STALLED else UNKNOWN, reply)
                self._stalls.append(reply)
                if self.has_relay_stalled:
                    self._stop_for_stall()
            case Verdict.ACCEPTED:
                self._accept(delivery, reply)
            case verdict if verdict in (*DEAD, Verdict.AGAINST_POLICY, Verdict.BLAMES_SENDER, Verdict.REFUSED):
                self._journal.amend(delivery, DEFERRED, reply.text)  # until the refusal is believed
                self.settle(delivery, FAILED)
                self._believe(self._refusals.note(Answer(delivery, reply)))
            case Verdict.TRY_LATER if job.retries < len(self.back_off):
                job.accepted_before = job.accepted_before if job.retries else self._accepted
                job.not_before = time.monotonic() + self.back_off[job.retries]
                job.retries += 1
                self._retry(job, reply)
            case Verdict.TRY_LATER:
                self._give_up(job, reply)
            case Verdict.HUNG_UP:
                self._retry(job, reply)
            case Verdict.UNSENDABLE:
                self._end(delivery, FAILED, reply)
            case Verdict.UNKNOWN:
                self._end(delivery, UNKNOWN, reply)
                self._unknowns_in_a_row += 1
                if self._unknowns_in_a_row > self._most_unknowns:
                    self.stop("The relay keeps hanging up without saying whether it took the mail; check its log.")
            case Verdict.SENDER_FAULT:
                self._end(delivery, DEFERRED, reply)
                self.stop(f"The relay refuses this sender ({reply.text}); {SENDER_ADVICE}.")

    def wind_up(self) -> None:
        """Settles what is still open, once no mail is in flight."""
        for job in self.retries:
            self.settle(job.delivery, DEFERRED)
        self._believe(self._refusals.close())
        self._journal.commit(self._day)
        still_due = len(self._refusals.in_doubt)
        self._tally.update({FAILED: -still_due, DEFERRED: still_due})
        if self._stalls and not self._accepted:
            self._stop_for_stall()
        if self._tally[DEFERRED]:
            self.stop("The relay put off some mails; push again later, or see `sender ledger list --status deferred`.")
        if self._mishap and not self._accepted:
            self.stop(f"No mail is known to have gone out ({self._mishap.text}); see `sender ledger list`.")

    def _stop_for_stall(self) -> None:
        self.stop(f"{self._stalls[-1].text}; check the relay, or raise smtp_timeout if it is only slow.")

    def _end(self, delivery: Delivery, status: str, reply: Reply) -> None:
        self._journal.amend(delivery, status, reply.text)
        self.settle(delivery, status)

    def _accept(self, delivery: Delivery, reply: Reply) -> None:
        self._end(delivery, SENT, reply)
        self._accepted += 1
        self._unknowns_in_a_row = self._given_up_in_a_row = 0
        self._stalls.clear()
        self._brake.count_mail()
        self._believe(self._refusals.note(Answer(delivery, reply)))
        if self._accepted % MAILS_PER_BRAKE_CHECK == 0:
            self.stop(self._brake.fault())

    def _retry(self, job: Job, reply: Reply) -> None:
        self._journal.amend(job.delivery, DEFERRED, reply.text)
        heapq.heappush(self.retries, job)

    def _give_up(self, job: Job, reply: Reply) -> None:
        self._end(job.delivery, DEFERRED, reply)
        # If other mail got through in the meantime, the trouble is with this recipient and not with the relay.
        self._given_up_in_a_row += job.accepted_before in (None, self._accepted)
        if self._given_up_in_a_row >= GIVEN_UP_IN_A_ROW:
            self.stop(f"The relay keeps putting off every mail ({reply.text}); push again later.")

    def _believe(self, refusals: list[Answer]) -> None:
        self.stop(self._refusals.fault)
        for delivery, reply in refusals:
            self._journal.amend(delivery, FAILED, reply.text)
            if self._refusals.has_evidence and reply.verdict in (*DEAD, Verdict.REFUSED):
                self._journal.bounce(delivery, is_dead=reply.verdict in DEAD)
                self._journal.commit(self._day)
                self.stop(self._brake.fault())
