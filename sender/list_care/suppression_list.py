"""The operator's changes to the list of suppressed addresses."""

import re
from collections.abc import Sequence
from typing import TextIO

from sqlalchemy import Engine, delete, select

from sender.addresses import address_hash
from sender.errors import PickpostError
from sender.ledger.suppressions import suppress_all
from sender.ledger.tables import suppressions
from sender.spreadsheet import write_csv

# Looser than what a push will mail: suppressing an odd address does no harm, and missing one does.
ADDRESS = re.compile(r'[^\s<>()\[\],;:"@]{1,64}@[^\s<>()\[\],;:"@]{1,255}')


def add_addresses(ledger: Engine, addresses: Sequence[str], cause: str) -> int:
    """Suppresses all of them or none, and returns how many were not suppressed before."""
    for address in addresses:
        if not ADDRESS.fullmatch(address.strip()):
            raise PickpostError(f"{address!r} is not a mail address; write it like ann@example.com.")
    with ledger.begin() as connection:
        return suppress_all(connection, addresses, cause)


def remove_address(ledger: Engine, address: str) -> str:
    """Lets the address be mailed again, and returns why it was suppressed."""
    this_one = suppressions.c.address_hash == address_hash(address)
    with ledger.begin() as connection:
        cause: str | None = connection.scalar(select(suppressions.c.cause).where(this_one))
        if cause is None:
            raise PickpostError(f"{address!r} is not suppressed; `sender suppress list` shows who is.")
        if not connection.execute(delete(suppressions).where(this_one, suppressions.c.cause != "forgotten")).rowcount:
            raise PickpostError("That address belongs to a customer who asked to be forgotten, so it stays suppressed.")
    return cause


def write_list(ledger: Engine, file: TextIO) -> None:
    header = ["email", "cause", "suppressed_at", "address_hash"]
    listing = select(*(suppressions.c[name] for name in header))
    with ledger.connect() as connection:
        # Fetched whole, so that a pager at the other end of the pipe holds nothing open in the ledger.
        rows = connection.execute(listing.order_by(suppressions.c.suppressed_at, suppressions.c.email)).all()
    write_csv(file, header, rows)
