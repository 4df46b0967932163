"""Carries a plan to the relay. Every decision and every write to the ledger is made on this one thread.

Each turn of the loop collects the replies that have come, picks a mail for every free connection, commits all of that
at once, and only then lets those mails go. So no connection ever has more than one mail whose fate is unrecorded.
"""

import heapq
import time
from collections.abc import Callable, Iterator

from sender.delivery import Delivery
from sender.errors import PickpostError
from sender.ledger.journal import Journal
from sender.ledger.tables import SENDING
from sender.mail.compose import Composer
from sender.push.brake import Brake
from sender.push.lineup import Skip
from sender.push.outcomes import Job, Outcomes
from sender.push.pacing import Pace, stop_on_signal
from sender.push.plan import Plan
from sender.settings import Settings
from sender.smtp.pool import Pool
from sender.smtp.relay import Relay

MOST_RETRIES_WAITING = 100  # past this the relay is in trouble, and is offered no new mail
MOST_RECORDS_PER_TURN = 200
LONGEST_NAP_SECONDS = 0.2


class Dispatcher:
    def __init__(
        self, plan: Plan, composer: Composer, journal: Journal, brake: Brake, relay: Relay, settings: Settings
    ) -> None:
        self._plan = plan
        self._composer = composer
        self._journal = journal
        self._outcomes = Outcomes(plan, journal, brake, settings)
        self._pool: Pool[Job] = Pool(relay, settings.connections, self._outcomes.back_off)
        self._pace = Pace(settings.rate)
        self._wave: Iterator[Delivery] = iter(())
        self._upcoming: Delivery | None = None

    def run(self, on_progress: Callable[[Plan], None]) -> str | None:
        """Sends until the plan is done, or returns why it stopped. Raises only if the ledger fails."""
        waves = self._plan.waves()
        try:
            while not self._outcomes.fault and (wave := next(waves, None)):
                self._wave, self._upcoming = wave, next(wave, None)
                with stop_on_signal(self._outcomes.stop):
                    while self._has_work() or not self._pool.is_idle:
                        self._turn()
                        on_progress(self._plan)
        finally:
            self._pool.close()
        self._outcomes.wind_up()
        return self._outcomes.fault

    def _turn(self) -> None:
        for job, reply in self._pool.collect(self._nap()):
            self._outcomes.conclude(job, reply)
        jobs, records = self._prepare()
        admitted = self._journal.commit(self._plan.day, [job.delivery for job in jobs] + records)
        for job in jobs:
            if job.delivery in admitted:
                self._pool.send(job, job.envelope)
            else:
                self._plan.settle(job.delivery, Skip.SUPPRESSED)
        for record in records:
            self._plan.settle(record, record.status if record in admitted else Skip.SUPPRESSED)

    def _has_work(self) -> bool:
        return not self._outcomes.fault and bool(self._upcoming or self._outcomes.retries)

    def _is_record_next(self) -> bool:
        """Whether the next delivery is one without a mail, which needs the ledger alone."""
        return self._upcoming is not None and not self._upcoming.picks

    def _may_start_new_mail(self) -> bool:
        return self._upcoming is not None and len(self._outcomes.retries) < MOST_RETRIES_WAITING

    def _nap(self) -> float:
        """How long to wait for news from the pool, before there is something else to do."""
        if self._has_work() and (self._is_record_next() or not self._pool.is_started):
            return 0
        if not (self._has_work() and self._pool.free):
            return LONGEST_NAP_SECONDS
        until_work = 0 if self._may_start_new_mail() else self._outcomes.retries[0].not_before - time.monotonic()
        return min(max(until_work, self._pace.wait()), LONGEST_NAP_SECONDS)

    def _prepare(self) -> tuple[list[Job], list[Delivery]]:
        """A job for each free connection, and the deliveries without a mail that stand in line between them."""
        jobs: list[Job] = []
        records: list[Delivery] = []
        while self._has_work() and len(records) < MOST_RECORDS_PER_TURN:
            if self._is_record_next():
                records.append(self._advance())
                continue
            self._pool.grow()
            self._outcomes.stop(self._pool.fault)
            if self._pool.fault or len(jobs) == self._pool.free or self._pace.wait() or not (job := self._next_job()):
                break
            self._pace.count()
            jobs.append(job)
        return jobs, records

    def _next_job(self) -> Job | None:
        retries = self._outcomes.retries
        if retries and retries[0].not_before <= time.monotonic():
            job = heapq.heappop(retries)
            job.delivery.status, job.delivery.reply = SENDING, None
            return job
        if not self._may_start_new_mail():
            return None
        delivery = self._advance()
        try:
            return Job(delivery, self._composer.envelope(delivery), self._outcomes.accepted)
        except PickpostError as error:
            self._outcomes.stop(str(error))
            return None

    def _advance(self) -> Delivery:
        assert self._upcoming
        delivery, self._upcoming = self._upcoming, next(self._wave, None)
        delivery.message_key = self._composer.new_message_key()
        return delivery
