"""The operator's changes to the list of suppressed addresses."""

import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple, TextIO

from sqlalchemy import Engine, Row, delete, func, literal, null, select, union_all, update

from sender.core import clock
from sender.core.addresses import address_hash, address_key, spelling_hashes, visible_address
from sender.core.errors import PickpostError
from sender.core.spreadsheet import write_csv
from sender.ledger.pauses import PAUSE, pause, paused_until
from sender.ledger.suppressions import opt_out, suppress_all, suppress_hashes
from sender.ledger.tables import deliveries, later_causes, opt_outs, pauses, suppressions
from sender.list_care.forget import forget_again

QUOTES = "'`«»\u2018\u2019\u201a\u201c\u201d\u201e"
# Looser than what a push will mail: suppressing an odd address does no harm, and missing one does.
ADDRESS = re.compile(rf'[^\s<>()\[\],;:"@]{{1,64}}@[^\s<>()\[\],;:"@|/?{QUOTES}]{{1,255}}')
# No reader has asked for these. An imported list, though, is of people who have left.
NO_WISHES = ("manual", "bounce")


class Entry(NamedTuple):
    """A row of the list as it once was."""

    address_hash: str
    cause: str
    email: str | None = None
    customer_id: str | None = None  # who left at this address
    paused_until: datetime | None = None


def add_addresses(ledger: Engine, addresses: Sequence[str], cause: str) -> int:
    """Suppresses all of them or none, and returns how many were not suppressed before."""
    for address in addresses:
        if not ADDRESS.fullmatch(visible_address(address)):
            raise PickpostError(f"{address!r} is not a mail address; write it like ann@example.com.")
    with ledger.begin() as connection:
        return suppress_all(connection, addresses, cause)


def remove_address(ledger: Engine, address: str, owners: Callable[[], Collection[str]]) -> tuple[list[str], list[str]]:
    """Lifts the operator's own entry and a bounce, or where there is neither, the reader's wish.

    Returns the causes that are lifted and those that are kept. `owners` asks the shop whose address it is now.
    """
    hashes = {address_hash(address), *spelling_hashes(address)}
    with ledger.begin() as connection:
        run = connection.execute
        held: list[Row[Any]] = [
            row
            for table in (suppressions, later_causes)
            for row in run(
                select(table.c.cause, table.c.suppressed_at).where(table.c.address_hash.in_(hashes)).with_for_update()
            )
        ]
        causes = list(dict.fromkeys(row.cause for row in held))
        if "forgotten" in causes:
            raise PickpostError("That address belongs to a customer who asked to be forgotten, so it stays suppressed.")
        own, wishes = (
            [each for each in causes if each in NO_WISHES],
            [row for row in held if row.cause not in NO_WISHES],
        )
        if own and wishes:
            run(update(suppressions).where(suppressions.c.address_hash.in_(hashes)).values(wishes[0]._asdict()))
            gone = later_causes.c.cause.in_([*own, wishes[0].cause])
            run(delete(later_causes).where(later_causes.c.address_hash.in_(hashes), gone))
            return own, [row.cause for row in wishes]
        # An address that is not on the list may be the new one of a customer who has left.
        theirs = opt_outs.c.address_hash.in_(hashes) if causes else opt_outs.c.customer_id.in_(owners())
        if not (causes := causes or list(connection.scalars(select(opt_outs.c.cause).where(theirs).distinct()))):
            raise PickpostError(f"{address!r} is not suppressed; `sender suppress list` shows who is, and who pauses.")
        for table in (suppressions, later_causes):
            run(delete(table).where(table.c.address_hash.in_(hashes)))
        run(delete(opt_outs).where(theirs))
    with suppress(PickpostError), ledger.connect() as connection:  # they may also have left at an earlier address
        elsewhere = select(opt_outs.c.cause).where(opt_outs.c.customer_id.in_(owners())).distinct()
        return causes, list(connection.scalars(elsewhere))
    return causes, []


def bring_back(ledger: Engine, entries: Collection[Entry]) -> int:
    """Puts entries on the list again, each with its cause, and returns how many were missing."""
    missing = 0
    with ledger.begin() as connection:
        for cause in dict.fromkeys(entry.cause for entry in entries if entry.cause != PAUSE):
            alike = [entry for entry in entries if entry.cause == cause]
            missing += suppress_all(connection, [entry.email for entry in alike if entry.email], cause)
            missing += suppress_hashes(connection, [entry.address_hash for entry in alike if not entry.email], cause)
        nameless = select(suppressions.c.address_hash).where(suppressions.c.email.is_(None))
        can_be_named: set[str] = set(connection.scalars(nameless.where(suppressions.c.cause != "forgotten")))
        for entry in entries:
            if entry.cause == PAUSE:
                if entry.customer_id and not paused_until(connection, entry.customer_id, entry.address_hash):
                    pause(connection, entry.customer_id, entry.address_hash, entry.paused_until)
            elif entry.customer_id:
                cause = "complaint" if entry.cause == "complaint" else "unsubscribe"
                opt_out(connection, entry.customer_id, entry.address_hash, cause)
            if entry.email and entry.address_hash in can_be_named:
                this_one = suppressions.c.address_hash == entry.address_hash
                connection.execute(update(suppressions).where(this_one).values(email=address_key(entry.email)))
    if erased := {entry.address_hash for entry in entries if entry.cause == "forgotten"}:
        forget_again(ledger, erased)
    return missing


def write_list(ledger: Engine, file: TextIO) -> None:
    """A row for each cause of each address, or for each customer who left by it, and one for each running pause."""
    first, later = suppressions.c, later_causes.c
    causes = union_all(
        select(first.email, first.cause, first.suppressed_at, first.address_hash, literal(1).label("place")),
        select(first.email, later.cause, later.suppressed_at, later.address_hash, literal(2)).where(
            first.address_hash == later.address_hash
        ),
    ).subquery()
    is_theirs = (opt_outs.c.cause == causes.c.cause) | (causes.c.cause == "forgotten")
    suppressed = (
        select(
            causes.c.email,
            causes.c.cause,
            causes.c.suppressed_at,
            causes.c.address_hash,
            opt_outs.c.customer_id,
            null().label("until"),
        )
        .outerjoin_from(causes, opt_outs, (causes.c.address_hash == opt_outs.c.address_hash) & is_theirs)
        .order_by(causes.c.suppressed_at, causes.c.email, causes.c.place)
    )
    email = select(func.max(deliveries.c.email)).where(deliveries.c.address_hash == pauses.c.address_hash)
    paused = select(
        email.scalar_subquery(),
        literal(PAUSE),
        pauses.c.paused_at,
        pauses.c.address_hash,
        pauses.c.customer_id,
        pauses.c.paused_until,
    )
    with ledger.connect() as connection:
        # Fetched whole, so that a pager at the other end of the pipe holds nothing open in the ledger.
        rows = [
            *connection.execute(suppressed),
            *connection.execute(paused.where(pauses.c.paused_until > clock.stamp())),
        ]
    write_csv(file, suppressed.selected_columns.keys(), rows)
