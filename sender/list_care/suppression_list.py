"""The operator's changes to the list of suppressed addresses."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, TextIO

from sqlalchemy import Engine, delete, select, update

from sender.core.addresses import address_hash, address_key, spelling_hashes, visible_address
from sender.core.errors import PickpostError
from sender.core.spreadsheet import write_csv
from sender.ledger.suppressions import opt_out, suppress_all, suppress_hashes
from sender.ledger.tables import opt_outs, suppressions
from sender.list_care.forget import forget_again

# Looser than what a push will mail: suppressing an odd address does no harm, and missing one does.
ADDRESS = re.compile(r'[^\s<>()\[\],;:"@]{1,64}@[^\s<>()\[\],;:"@]{1,255}')


class Entry(NamedTuple):
    """A row of the list as it once was."""

    address_hash: str
    cause: str
    email: str | None = None
    customer_id: str | None = None  # who left at this address


def add_addresses(ledger: Engine, addresses: Sequence[str], cause: str) -> int:
    """Suppresses all of them or none, and returns how many were not suppressed before."""
    for address in addresses:
        if not ADDRESS.fullmatch(visible_address(address)):
            raise PickpostError(f"{address!r} is not a mail address; write it like ann@example.com.")
    with ledger.begin() as connection:
        return suppress_all(connection, addresses, cause)


def remove_address(ledger: Engine, address: str, owners: Callable[[], Collection[str]]) -> str:
    """Lets the address be mailed again, and returns why it was not. `owners` asks the shop whose it is now."""
    this_one = suppressions.c.address_hash.in_({address_hash(address), *spelling_hashes(address)})
    with ledger.begin() as connection:
        causes: Sequence[str] = connection.scalars(select(suppressions.c.cause).where(this_one)).all()
        if "forgotten" in causes:
            raise PickpostError("That address belongs to a customer who asked to be forgotten, so it stays suppressed.")
        # An address that is not on the list may be the new one of a customer who has left.
        theirs = opt_outs.c.address_hash == address_hash(address) if causes else opt_outs.c.customer_id.in_(owners())
        if not (causes := causes or connection.scalars(select(opt_outs.c.cause).where(theirs)).all()):
            raise PickpostError(f"{address!r} is not suppressed; `sender suppress list` shows who is.")
        connection.execute(delete(suppressions).where(this_one, suppressions.c.cause != "forgotten"))
        connection.execute(delete(opt_outs).where(theirs))
    return causes[0]


def bring_back(ledger: Engine, entries: Collection[Entry]) -> int:
    """Puts entries on the list again, each with its cause, and returns how many were missing."""
    missing = 0
    with ledger.begin() as connection:
        for cause in {entry.cause for entry in entries}:
            alike = [entry for entry in entries if entry.cause == cause]
            missing += suppress_all(connection, [entry.email for entry in alike if entry.email], cause)
            missing += suppress_hashes(connection, [entry.address_hash for entry in alike if not entry.email], cause)
        nameless = select(suppressions.c.address_hash).where(suppressions.c.email.is_(None))
        can_be_named: set[str] = set(connection.scalars(nameless.where(suppressions.c.cause != "forgotten")))
        for entry in entries:
            if entry.customer_id:
                cause = "complaint" if entry.cause == "complaint" else "unsubscribe"
                opt_out(connection, entry.customer_id, entry.address_hash, cause)
            if entry.email and entry.address_hash in can_be_named:
                this_one = suppressions.c.address_hash == entry.address_hash
                connection.execute(update(suppressions).where(this_one).values(email=address_key(entry.email)))
    if erased := {entry.address_hash for entry in entries if entry.cause == "forgotten"}:
        forget_again(ledger, erased)
    return missing


def write_list(ledger: Engine, file: TextIO) -> None:
    """A row per address, or one for each customer who left at it."""
    columns = [suppressions.c[name] for name in ("email", "cause", "suppressed_at", "address_hash")]
    listing = select(*columns, opt_outs.c.customer_id).outerjoin_from(
        suppressions, opt_outs, suppressions.c.address_hash == opt_outs.c.address_hash
    )
    with ledger.connect() as connection:
        # Fetched whole, so that a pager at the other end of the pipe holds nothing open in the ledger.
        rows = connection.execute(listing.order_by(suppressions.c.suppressed_at, suppressions.c.email)).all()
    write_csv(file, listing.selected_columns.keys(), rows)
