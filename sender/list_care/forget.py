"""Erases a customer's addresses from the ledger, and keeps only what stops them from being mailed."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, Engine, false, func, or_, select, union, update

from sender.core import clock
from sender.core.addresses import address_hash, all_spellings, visible_address
from sender.core.errors import PickpostError
from sender.ledger.suppressions import insert_if_new, record_spellings, suppress_hashes
from sender.ledger.tables import deliveries, forgotten, suppressions
from sender.list_care.whom import Person


def forget_person(ledger: Engine, person: Person) -> int:
    """Safe to repeat. Returns how many addresses stay suppressed by their hash."""
    is_theirs = deliveries.c.customer_id.in_(person.ids)
    with ledger.connect() as connection:
        mailed = connection.execute(
            select(deliveries.c.email, deliveries.c.address_hash).where(is_theirs).distinct()
        ).all()
        if not (mailed or person.addresses or _is_forgotten(connection, person.ids[0])):
            raise PickpostError(f"Neither the shop nor the ledger has a customer {person.ids[0]!r}; check the id.")
    known = {visible_address(email) for email in (*person.addresses, *(row.email for row in mailed)) if email} - {""}
    addresses = {address for address in known if not person.is_anothers(address)}
    hashes = set(map(address_hash, addresses))
    with ledger.begin() as connection:
        rows = [{"customer_id": each, "forgotten_at": clock.stamp()} for each in person.ids]
        connection.execute(insert_if_new(forgotten), rows)
        _erase_from_deliveries(connection, is_theirs)
        _erase_addresses(connection, addresses, hashes)
        held = suppressions.c.address_hash.in_({*hashes, *(row.address_hash for row in mailed if row.address_hash)})
        kept = connection.execute(select(func.count()).where(held, suppressions.c.cause == "forgotten")).scalar_one()
    _scrub_file(ledger)
    return kept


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


def _erase_from_deliveries(connection: Connection, which: ColumnElement[bool]) -> None:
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
