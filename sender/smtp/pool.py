"""Keeps several connections to the relay open, a thread for each. It knows nothing of customers or the ledger."""

import time
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import Generic, NamedTuple, TypeVar

from sender.core.delivery import Envelope
from sender.core.errors import PickpostError
from sender.core.replies import Reply
from sender.smtp.connection import Connection
from sender.smtp.relay import Relay, RelayBusyError, RelayStalledError, RelayUnreachableError

Ticket = TypeVar("Ticket")
GOODBYE_SECONDS = 2
LINGER_SECONDS = 0.001  # for further replies, as one write to the ledger then serves them all


class _Opened(NamedTuple):
    pass


class _Answered(NamedTuple):
    job: int
    reply: Reply
    is_still_open: bool


class Pool(Generic[Ticket]):
    """Takes a mail only when a connection is `free` to send it at once. For use by one thread."""

    def __init__(self, relay: Relay, size: int, back_off: Sequence[float]) -> None:
        self.free = 0
        self.fault: str | None = None  # why there is no point in offering more mail
        self._relay = relay
        self._size = size
        self._back_off = back_off
        self._jobs: SimpleQueue[tuple[int, Envelope] | None] = SimpleQueue()
        self._events: SimpleQueue[_Opened | _Answered | Exception] = SimpleQueue()
        self._in_flight: dict[int, Ticket] = {}
        self._threads: list[Thread] = []
        self._given_up = 0
        self._has_connected = False
        self._closing = Event()

    @property
    def is_idle(self) -> bool:
        return not self._in_flight

    def start(self) -> None:
        """Opens connections; one alone at first, so that a wrong password is not tried on each."""
        while len(self._threads) < (self._size if self._has_connected else 1):
            self._threads.append(Thread(target=self._work, daemon=True))
            self._threads[-1].start()

    def send(self, ticket: Ticket, envelope: Envelope) -> None:
        self.free -= 1
        self._in_flight[id(ticket)] = ticket
        self._jobs.put((id(ticket), envelope))

    def collect(self, timeout: float) -> list[tuple[Ticket, Reply]]:
        """Waits for something to happen, then returns all the replies that have come."""
        try:
            events = [self._events.get(timeout=timeout)]
        except Empty:
            return []
        last_call = time.monotonic() + LINGER_SECONDS
        with suppress(Empty):
            while len(events) < len(self._in_flight) or not self._events.empty():
                events.append(self._events.get(timeout=max(0, last_call - time.monotonic())))
        replies = []
        for event in events:
            if isinstance(event, _Opened):
                self._has_connected = True
                self.free += 1
                self.start()
            elif isinstance(event, _Answered):
                self.free += event.is_still_open
                replies.append((self._in_flight.pop(event.job), event.reply))
            else:
                self._lose_connection(event)
        return replies

    def close(self) -> None:
        """Lets the mails in flight finish."""
        while not self.is_idle:
            self.collect(timeout=1)
        self._closing.set()
        for _ in self._threads:
            self._jobs.put(None)
        deadline = time.monotonic() + GOODBYE_SECONDS
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))

    def _lose_connection(self, error: Exception) -> None:
        if not isinstance(error, PickpostError):
            self._in_flight.clear()  # a bug in a thread: its reply will never come
            raise error
        self._given_up += 1
        # A relay may allow fewer connections than we ask for. The others carry on.
        may_pass = isinstance(error, RelayBusyError | RelayStalledError | RelayUnreachableError)
        if not may_pass or self._given_up == len(self._threads):
            self.fault = self.fault or str(error)

    def _work(self) -> None:
        try:
            while connection := self._connect():
                self._events.put(_Opened())
                while connection.is_open:
                    if (job := self._jobs.get()) is None:
                        return connection.close()
                    reply = connection.send(job[1])
                    self._events.put(_Answered(job[0], reply, connection.is_open))
                if not connection.has_delivered and self._back_off:
                    self._closing.wait(self._back_off[0])
        except Exception as error:
            self._events.put(error)

    def _connect(self) -> Connection | None:
        """A new connection, or None if the pool closes first."""
        waits = iter(self._back_off)
        while not self._closing.is_set():
            try:
                return Connection(self._relay)
            except (RelayBusyError, RelayUnreachableError) as error:
                is_wrong_address = isinstance(error, RelayUnreachableError) and not self._has_connected
                if is_wrong_address or (wait := next(waits, None)) is None:
                    raise
                self._closing.wait(wait)
        return None
