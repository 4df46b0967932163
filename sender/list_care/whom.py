"""Whom an operator means, by an id or by an address."""

from collections.abc import Callable, Iterator, Sequence, Set
from contextlib import contextmanager, suppress
from typing import NamedTuple

from sqlalchemy import select

from sender.core.addresses import address_hash
from sender.core.errors import PickpostError
from sender.core.profile import Profile
from sender.core.text import printable
from sender.ledger.connect import NoLedgerError, open_ledger
from sender.ledger.history import history_if_any
from sender.ledger.tables import deliveries
from sender.warehouse.connect import open_warehouse
from sender.warehouse.customers import addresses_of, owners_of
from sender.warehouse.people import hashes_of_person, ids_of_person, require_unchanged


class StrangerError(PickpostError):
    """No customer has the address, or had it."""


class Person(NamedTuple):
    """What is surely one person's, and so may be disclosed to them or erased."""

    ids: list[str]
    addresses: list[str | None]  # in the shop, one for each of its rows
    is_anothers: Callable[[str], bool]  # whether somebody else has this address now
    hashes: Set[str] = frozenset()  # of all addresses that have been theirs alone


def named(ids: Sequence[str]) -> str:
    """Such as `7 (also known as 3, guest-9)`."""
    return printable(ids[0] + (f" (also known as {', '.join(ids[1:])})" if ids[1:] else ""))


def people_meant(profile: Profile, given: str, *, with_pooled: bool = True) -> list[list[str]]:
    """The ids of each person who may be meant, with the one that they go by first."""
    customer_ids = _customers_meant(profile, given)
    with open_warehouse(profile) as warehouse:
        return list(
            map(
                list,
                dict.fromkeys(tuple(ids_of_person(warehouse, each, with_pooled=with_pooled)) for each in customer_ids),
            )
        )


@contextmanager
def one_person(profile: Profile, given: str) -> Iterator[Person]:
    ids, *others = people_meant(profile, given, with_pooled=False)
    with open_warehouse(profile) as warehouse, history_if_any(profile) as history:
        if not history.is_forgotten(ids):  # or it is the erasure that has changed them
            require_unchanged(warehouse, ids)
        if others:
            some = ", ".join(theirs[0] for theirs in [ids, *others][:10])
            raise PickpostError(f"{len(others) + 1:,} people have or had that address, such as {some}; give an id.")
        addresses = [email for each in ids for email in addresses_of(warehouse, each)]
        yield Person(
            ids,
            addresses,
            lambda address: not set(owners_of(warehouse, address)) <= set(ids),
            hashes_of_person(warehouse, ids),
        )


def _customers_meant(profile: Profile, given: str) -> list[str]:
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
