"""Carries a plan to the relay. Every decision and every write to the ledger is made on this one thread.

Each turn of the loop collects the replies that have come, picks a mail for every free connection, commits all of that
at once, and only then lets those mails go. So no connection ever has more than one mail whose fate is unrecorded.
While they travel, the next mails are rendered.
"""

import heapq
import time
from collections import deque
from collections.abc import Callable, Iterator
from datetime import date
from itertools import islice

from sender.core.delivery import Delivery, Envelope
from sender.core.errors import PickpostError
from sender.core.statuses import SENDING
from sender.core.tally import Skip
from sender.ledger.journal import Journal
from sender.sending.outcomes import Job, Outcomes
from sender.sending.pacing import Pace, stop_on_signal
from sender.smtp.pool import Pool
from sender.smtp.relay import Relay

MOST_RETRIES_WAITING = 100  # past this the relay is in trouble, and is offered no new mail
LONGEST_NAP_SECONDS = 0.2
GRACE_SECONDS = 10  # for the mails in flight, after a signal or a stall


class Dispatcher:
    def __init__(
        self,
        outcomes: Outcomes,
        journal: Journal,
        day: date,
        relay: Relay,
        connections: int,
        rate: float,
        may_go: Callable[[Delivery], bool],
    ) -> None:
        self._outcomes, self._journal, self._day, self._may_go = outcomes, journal, day, may_go
        self._pool: Pool[Job] = Pool(relay, connections, outcomes.back_off)
        self._patience = relay.patience
        self._pace = Pace(rate)
        # In send order. A bare delivery has no mail, and needs the ledger alone.
        self._ready: deque[Job | Delivery] = deque()
        self._ready_size = 2 * connections

    def run(
        self, waves: Iterator[Iterator[tuple[Delivery, Envelope | None]]], on_progress: Callable[[], None]
    ) -> str | None:
        """Sends until the plan is done, or returns why it stopped. Raises only if the ledger fails."""
        try:
            while not self._outcomes.fault and (wave := next(waves, None)):
                with stop_on_signal(self._stop_soon):
                    self._render_ahead(wave)
                    while self._has_work() or not self._pool.is_idle:
                        self._collect_replies()
                        self._commit_and_send(*self._choose())
                        self._render_ahead(wave)
                        on_progress()
        finally:
            self._pool.close()
        self._outcomes.wind_up()
        return self._outcomes.fault

    def _stop_soon(self, fault: str | None) -> None:
        self._outcomes.stop(fault)
        self._patience.run_out_in(GRACE_SECONDS)

    def _has_work(self) -> bool:
        return not self._outcomes.fault and bool(self._ready or self._outcomes.retries)

    def _is_record_next(self) -> bool:
        return bool(self._ready) and isinstance(self._ready[0], Delivery)

    def _may_start_new_mail(self) -> bool:
        return bool(self._ready) and len(self._outcomes.retries) < MOST_RETRIES_WAITING

    def _render_ahead(self, wave: Iterator[tuple[Delivery, Envelope | None]]) -> None:
        try:
            for delivery, envelope in islice(wave, self._ready_size - len(self._ready)):
                self._ready.append(Job(delivery, envelope) if envelope else delivery)
        except PickpostError as error:
            self._outcomes.stop(str(error))

    def _collect_replies(self) -> None:
        nap = LONGEST_NAP_SECONDS
        if self._has_work():
            if self._is_record_next():
                nap = 0
            elif self._pool.free:
                until_work = (
                    0 if self._may_start_new_mail() else self._outcomes.retries[0].not_before - time.monotonic()
                )
                nap = min(nap, max(until_work, self._pace.wait()))
            else:
                self._pool.start()
        for job, reply in self._pool.collect(nap):
            self._outcomes.conclude(job, reply)
        if self._outcomes.has_relay_stalled:
            self._patience.run_out_in(GRACE_SECONDS)
        if self._has_work():
            self._outcomes.stop(self._pool.fault)

    def _choose(self) -> tuple[list[Job], list[Delivery]]:
        """A job for each free connection, and the deliveries without a mail that stand in line between them."""
        jobs: list[Job] = []
        records: list[Delivery] = []
        retries = self._outcomes.retries
        while self._has_work():
            may_send = len(jobs) < self._pool.free and not self._pace.wait()
            if may_send and retries and retries[0].not_before <= time.monotonic():
                chosen: Job | Delivery = heapq.heappop(retries)
            elif self._is_record_next() or (may_send and self._may_start_new_mail()):
                chosen = self._ready.popleft()
            else:
                break
            if isinstance(chosen, Delivery):
                records.append(chosen)
            elif not self._may_go(chosen.delivery):
                self._outcomes.settle(chosen.delivery, Skip.TOO_LATE)
            else:
                chosen.delivery.status, chosen.delivery.reply = SENDING, None
                self._pace.count()
                jobs.append(chosen)
        return jobs, records

    def _commit_and_send(self, jobs: list[Job], records: list[Delivery]) -> None:
        admitted = self._journal.commit(self._day, [job.delivery for job in jobs] + records)
        for job in jobs:
            if job.delivery in admitted:
                self._pool.send(job, job.envelope)
            else:
                self._outcomes.settle(job.delivery, Skip.SUPPRESSED)
        for record in records:
            self._outcomes.settle(record, record.status if record in admitted else Skip.SUPPRESSED)
