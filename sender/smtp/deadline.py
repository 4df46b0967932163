"""Gives each step with the relay an end. A socket's own timeout starts afresh with every byte that drips in."""

import io
import math
import smtplib
import socket
import time
from contextlib import suppress
from typing import Any

LOOK_UP_SECONDS = 0.25  # how soon a wait learns that it has been cut short
MOST_BYTES_PER_STEP = 1_000_000


class StalledError(Exception):
    """Not an OSError, which smtplib would report as a dropped link."""


class Patience:
    """How long a step may take. All connections share it, so that one call can end every wait."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.ends_at = math.inf

    def run_out_in(self, seconds: float) -> None:
        self.ends_at = min(self.ends_at, time.monotonic() + seconds)


class Deadline:
    """That of one connection's present step."""

    def __init__(self, patience: Patience) -> None:
        self.patience = patience
        self.start_step()

    def start_step(self, times_as_long: float = 1) -> None:
        self._started_at = time.monotonic()
        self._ends_at = self._started_at + times_as_long * self.patience.seconds
        self.bytes_read = 0

    def left(self) -> float:
        """Seconds, if there are any."""
        now = time.monotonic()
        if (seconds := min(self._ends_at, self.patience.ends_at) - now) <= 0 or self.bytes_read > MOST_BYTES_PER_STEP:
            raise StalledError(f"no whole answer in {now - self._started_at:.0f} seconds")
        return seconds


class _Replies(io.RawIOBase):
    def __init__(self, link: socket.socket, deadline: Deadline) -> None:
        self._link = link
        self._deadline = deadline

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while True:
            self._link.settimeout(min(self._deadline.left(), LOOK_UP_SECONDS))
            with suppress(TimeoutError):
                count = self._link.recv_into(buffer)
                self._deadline.bytes_read += count
                self._link.settimeout(self._deadline.patience.seconds)  # for the next write or handshake
                return count


class Session(smtplib.SMTP):
    """Reads its replies under a deadline."""

    def __init__(self, deadline: Deadline, host: str, port: int, **options: Any) -> None:
        self.deadline = deadline
        self.last_refusal: tuple[int, bytes] | None = None  # if the latest reply was one
        super().__init__(host, port, timeout=deadline.left(), **options)

    def getreply(self) -> tuple[int, bytes]:
        if self.file is None and self.sock:  # at first, and after STARTTLS
            self.file = io.BufferedReader(_Replies(self.sock, self.deadline))
        try:
            reply = super().getreply()
        except StalledError:
            self.close()
            raise
        self.last_refusal = reply if reply[0] >= 400 else None
        return reply


class TlsSession(Session, smtplib.SMTP_SSL):
    pass
