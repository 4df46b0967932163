"""Erases a customer's addresses from the ledger, and keeps only what stops them from being mailed."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Engine, delete, false, func, or_, select, union, update

from sender.core import clock
from sender.core.addresses import address_hash, all_spellings, spelling_hashes, visible_address
from sender.core.errors import PickpostError
from sender.ledger.suppressions import insert_if_new, record_spellings, suppress_hashes
from sender.ledger.tables import deliveries, forgotten, later_causes, offers, suppressions
from sender.list_care.whom import Person

ROWS_PER_STATEMENT = 500


class Erased(NamedTuple):
    ids: set[str]
    hashes: set[str]

    def has_address(self, email: str) -> bool:
        return not self.hashes.isdisjoint({address_hash(email), *spelling_hashes(email)})


def forgotten_people(ledger: Engine) -> Erased:
    hashes = select(suppressions.c.address_hash).where(suppressions.c.cause == "forgotten")
    with ledger.connect() as connection:
        return Erased(set(connection.scalars(select(forgotten.c.customer_id))), set(connection.scalars(hashes)))


def forget_person(ledger: Engine, person: Person) -> int:
    """Safe to repeat. Returns how many addresses stay suppressed by their hash."""
    is_theirs = deliveries.c.customer_id.in_(person.ids)
    with ledger.connect() as connection:
        mailed = connection.execute(
            select(deliveries.c.email, deliveries.c.address_hash).where(is_theirs).distinct()
        ).all()
        if not (mailed or person.addresses or person.hashes or _is_forgotten(connection, person.ids[0])):
            raise PickpostError(f"Neither the shop nor the ledger has a customer {person.ids[0]!r}; check the id.")
    known = {visible_address(email) for email in (*person.addresses, *(row.email for row in mailed)) if email} - {""}
    addresses = {address for address in known if not person.is_anothers(address)}
    hashes = {*map(address_hash, addresses), *person.hashes}
    with ledger.begin() as connection:
        rows = [{"customer_id": each, "forgotten_at": clock.stamp()} for each in person.ids]
        connection.execute(insert_if_new(forgotten), rows)
        _erase_from_deliveries(connection, is_theirs)
        _erase_addresses(connection, addresses, hashes)
        held = suppressions.c.address_hash.in_({*hashes, *(row.address_hash for row in mailed if row.address_hash)})
        kept = connection.execute(select(func.count()).where(held, suppressions.c.cause == "forgotten")).scalar_one()
    _scrub_file(ledger)
    return kept


def is_listed(ledger: Engine, address: str) -> bool:
    hashes = {address_hash(address), *spelling_hashes(address)}
    with ledger.connect() as connection:
        return (
            connection.execute(select(suppressions).where(suppressions.c.address_hash.in_(hashes))).first() is not None
        )


def forget_address(ledger: Engine, address: str) -> None:
    """For an address that is no customer's."""
    with ledger.begin() as connection:
        _erase_addresses(connection, {visible_address(address)}, {address_hash(address)})
    _scrub_file(ledger)


def forget_gone(ledger: Engine, gone: Erased, present: Collection[str]) -> int:
    """Erases without banning. `present` has the hashes of the shop's addresses. Returns how many it has erased."""
    erased, ids = set[str](), sorted(gone.ids)
    with ledger.begin() as connection:
        for start in range(0, len(ids), ROWS_PER_STATEMENT):
            theirs = deliveries.c.customer_id.in_(ids[start : start + ROWS_PER_STATEMENT]) & deliveries.c.email.is_not(
                None
            )
            erased |= set(connection.scalars(select(deliveries.c.address_hash).where(theirs).distinct()))
            _erase_from_deliveries(connection, theirs)
        listed: set[str] = set(
            connection.scalars(select(suppressions.c.address_hash).where(suppressions.c.email.is_not(None)))
        )
        for each in (gone.hashes | erased).intersection(listed).difference(present):
            this_one = suppressions.c.address_hash == each
            connection.execute(update(suppressions).where(this_one).values(email=None))
            # Only a wish must outlast the erasure. If the address is still dead, its first mail will show that.
            has_others = select(later_causes).where(later_causes.c.address_hash == each).exists()
            connection.execute(delete(suppressions).where(this_one, suppressions.c.cause == "bounce", ~has_others))
            erased.add(each)
    _scrub_file(ledger)
    return len(erased)


def forget_again(ledger: Engine, hashes: Collection[str]) -> None:
    """Erases addresses that are known only by their hash, from a ledger that was restored to before they went."""
    with ledger.begin() as connection:
        for each in hashes:
            held = (select(table.c.email).where(table.c.address_hash == each) for table in (deliveries, suppressions))
            _erase_addresses(connection, set(filter(None, connection.scalars(union(*held)))), {each})
    _scrub_file(ledger)


def _is_forgotten(connection: Connection, customer_id: str) -> bool:
    return connection.execute(select(forgotten).where(forgotten.c.customer_id == customer_id)).first() is not None


def _erase_addresses(connection: Connection, addresses: set[str], hashes: set[str]) -> None:
    # Another customer may have been mailed at the same address, and a server's reply may be quoted anywhere.
    _erase_from_deliveries(connection, deliveries.c.address_hash.in_(hashes))
    if addresses:
        connection.execute(update(deliveries).where(_reply_quotes(addresses)).values(reply=None))
    record_spellings(connection, addresses)
    suppress_hashes(connection, hashes, "forgotten")
    connection.execute(
        update(suppressions).where(suppressions.c.address_hash.in_(hashes)).values(email=None, cause="forgotten")
    )
    connection.execute(delete(later_causes).where(later_causes.c.address_hash.in_(hashes)))


def _erase_from_deliveries(connection: Connection, which: ColumnElement[bool]) -> None:
    theirs = offers.c.delivery_id.in_(select(deliveries.c.delivery_id).where(which))
    connection.execute(update(offers).where(theirs).values(link=None))  # a cart's may open their checkout
    connection.execute(update(deliveries).where(which).values(email=None, reply=None))


def _reply_quotes(addresses: set[str]) -> ColumnElement[bool]:
    # As written too, because SQLite changes the case of ASCII letters only.
    spellings = {each for address in addresses if "@" in address for each in (address, *all_spellings(address))}
    return or_(false(), *(deliveries.c.reply.icontains(spelling, autoescape=True) for spelling in spellings))


def _scrub_file(ledger: Engine) -> None:
    """Old copies of a row linger in the spare room of SQLite's pages, and in its write-ahead log."""
    if ledger.name != "sqlite":
        return
    with ledger.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        connection.exec_driver_sql("vacuum")
        is_held_up = connection.exec_driver_sql("pragma wal_checkpoint(truncate)").scalar()
    if is_held_up:
        raise PickpostError(
            "The customer is forgotten, but another program that reads the ledger keeps old copies in its -wal file; "
            "close that program and run this again."
        )
