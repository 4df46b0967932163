"""When the next mail may start: at the set rate, and not after a signal to stop."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

# A late start is made up for over this span at most, so a pause is never followed by a burst.
CATCH_UP_SECONDS = 0.02
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


class Pace:
    """Spaces mails evenly. A rate of 0 is unlimited."""

    def __init__(self, rate: float, now: Callable[[], float] = time.monotonic) -> None:
        self._gap = 1 / rate if rate else 0
        self._now = now
        self._next_start = now()

    def wait(self) -> float:
        """Seconds until the next mail may start."""
        return max(0, self._next_start - self._now())

    def count(self) -> None:
        self._next_start = max(self._next_start, self._now() - CATCH_UP_SECONDS) + self._gap


@contextmanager
def stop_on_signal(stop: Callable[[str], None]) -> Iterator[None]:
    """Turns Ctrl-C and SIGTERM into a request to stop. A second Ctrl-C ends the process at once."""

    def handle(number: int, _: FrameType | None) -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        stop(f"Stopped by {signal.Signals(number).name}; push again to go on.")

    before = {number: signal.signal(number, handle) for number in STOP_SIGNALS}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
