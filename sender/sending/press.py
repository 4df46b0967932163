"""Turns deliveries into mails. For a long push at full speed a second process does so, as it is a third of the work."""

import multiprocessing
import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from multiprocessing.connection import Connection

from sender.core.delivery import Delivery, Envelope
from sender.core.errors import PickpostError
from sender.core.settings import Settings
from sender.core.voice import Voice
from sender.mail.compose import Composer

# Below either of these, one process keeps up.
MANY_MAILS, HIGH_RATE = 2000, 500
MAILS_PER_ORDER = 256

# Yields each delivery with its mail, if it has one, in their order. It raises where a mail cannot be made.
Press = Callable[[Iterator[Delivery]], Iterator[tuple[Delivery, Envelope | None]]]


@contextmanager
def open_press(composer: Composer, settings: Settings, mails: int) -> Iterator[Press]:
    if mails < MANY_MAILS or 0 < settings.rate < HIGH_RATE:
        yield partial(_press_here, composer)
        return
    # Not a fork, which would hold on to the ledger's lock if the push were killed.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    renderer = context.Process(target=_fill_orders, args=(theirs, settings, composer.voice))
    with ours, theirs:
        renderer.start()
        theirs.close()  # or its death would go unnoticed
        try:
            yield partial(_press_elsewhere, ours)
        finally:
            renderer.kill()
            renderer.join()


def _press_here(composer: Composer, deliveries: Iterable[Delivery]) -> Iterator[tuple[Delivery, Envelope | None]]:
    for delivery in deliveries:
        delivery.link_key = composer.new_link_key()
        yield delivery, composer.envelope(delivery) if delivery.recipient else None


def _press_elsewhere(pipe: Connection, deliveries: Iterator[Delivery]) -> Iterator[tuple[Delivery, Envelope | None]]:
    """Each order is drawn while the one before it is rendered, so that the other process never waits for the draw."""
    ordered = list(islice(deliveries, MAILS_PER_ORDER))
    if ordered:
        with _blamed_on_the_process():
            pipe.send(ordered)
    while batch := ordered:
        ordered = list(islice(deliveries, MAILS_PER_ORDER))
        with _blamed_on_the_process():
            made, fault = pipe.recv()
            if ordered and not fault:
                pipe.send(ordered)
        for delivery, (link_key, envelope) in zip(batch, made, strict=False):
            delivery.link_key = link_key
            yield delivery, envelope
        if fault:
            raise PickpostError(fault)


@contextmanager
def _blamed_on_the_process() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        raise PickpostError("The process that renders the mails has ended; push again.") from None


def _fill_orders(pipe: Connection, settings: Settings, voice: Voice) -> None:
    """Ends by itself if the push is killed. Any other signal is for the push to deal with."""
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, signal.SIG_IGN)
    composer = Composer(settings, is_rehearsal=False)
    composer.voice = voice
    with suppress(EOFError, OSError):
        while True:
            made, fault = [], None
            try:
                for delivery, envelope in _press_here(composer, pipe.recv()):
                    made.append((delivery.link_key, envelope))
            except PickpostError as error:
                fault = str(error)
            pipe.send((made, fault))
