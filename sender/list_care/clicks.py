"""Records clicks on a thread of their own, so that no reader waits for the ledger on their way to the shop."""

import logging
import time
from contextlib import suppress
from datetime import datetime
from queue import Empty, Full, Queue
from threading import Event, Thread
from typing import NamedTuple

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from sender.core import clock
from sender.core.databases import first_line
from sender.core.links import Click
from sender.ledger.suppressions import record_response
from sender.list_care.deliveries import count_responses, find_delivery, lock_delivery

MAX_CLICKS_PER_PICK = 10  # so that replaying a link cannot fill the ledger
MOST_WAITING, MOST_PER_COMMIT = 20_000, 100
READER_SECONDS = 0.5  # a working ledger has the click before the reader moves on
RETRY_SECONDS = 1

log = logging.getLogger(__name__)


class _Waiting(NamedTuple):
    message_key: str
    position: int
    clicked_at: datetime
    is_recorded: Event


class ClickRecorder:
    def __init__(self, ledger: Engine) -> None:
        self._ledger = ledger
        self._waiting: Queue[_Waiting] = Queue(MOST_WAITING)
        self._is_held_up = False
        Thread(target=self._work, daemon=True).start()

    def note(self, click: Click) -> None:
        waiting = _Waiting(click.message_key, click.position, clock.stamp(), Event())
        try:
            self._waiting.put_nowait(waiting)
        except Full:
            return log.error("A click was not recorded: too many are waiting for the ledger.")
        if not self._is_held_up and not waiting.is_recorded.wait(READER_SECONDS):
            self._is_held_up = True

    def _work(self) -> None:
        while True:
            batch = [self._waiting.get()]
            with suppress(Empty):
                while len(batch) < MOST_PER_COMMIT:
                    batch.append(self._waiting.get_nowait())
            self._commit(batch)
            self._is_held_up = False
            for click in batch:
                click.is_recorded.set()

    def _commit(self, batch: list[_Waiting]) -> None:
        """Keeps trying until the ledger is back."""
        has_failed = False
        while True:
            try:
                with self._ledger.begin() as connection:
                    for click in batch:
                        _record(connection, click)
                return
            except DBAPIError as error:
                if not has_failed:
                    log.error("Clicks are waiting for the ledger: %s", first_line(error))
                has_failed = True
                time.sleep(RETRY_SECONDS)


def _record(connection: Connection, click: _Waiting) -> None:
    # A restore may have lost it. An export shortens a long link even for a reader who is not tracked.
    if (delivery := find_delivery(connection, click.message_key)) and delivery.is_tracked != 0:
        lock_delivery(connection, delivery)
        if count_responses(connection, delivery, "click", click.position) < MAX_CLICKS_PER_PICK:
            record_response(connection, delivery.delivery_id, "click", click.position, click.clicked_at)
