"""Whom an operator means, by an id or by an address."""

from contextlib import suppress

from sqlalchemy import select

from sender.core.addresses import address_hash
from sender.core.errors import PickpostError
from sender.core.profile import Profile
from sender.ledger.connect import NoLedgerError, open_ledger
from sender.ledger.tables import deliveries
from sender.warehouse.connect import open_warehouse
from sender.warehouse.customers import addresses_of, owners_of


class StrangerError(PickpostError):
    """No customer has the address, or had it."""


def customers_meant(profile: Profile, given: str) -> list[str]:
    """The customers who have this address in the shop, or else those who were mailed at it. An id stands for itself."""
    given = given.encode(errors="replace").decode()  # an argument can hold bytes that are not text
    if "@" not in given:
        return [given]
    with open_warehouse(profile) as warehouse:
        if addresses_of(warehouse, given):  # some shops use the address as the id
            return [given]
        if owners := owners_of(warehouse, given):
            return sorted(set(owners))
    mailed = select(deliveries.c.customer_id).where(
        (deliveries.c.address_hash == address_hash(given)) | (deliveries.c.customer_id == given)
    )
    with suppress(NoLedgerError), open_ledger(profile.ledger_url) as ledger, ledger.connect() as connection:
        if owners := list(connection.scalars(mailed.distinct())):
            return sorted(owners)
    raise StrangerError(f"The shop has no customer with the address {given!r}, and nobody was mailed at it.")
