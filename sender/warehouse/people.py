"""Asks the last build who is one person."""

from collections.abc import Collection
from datetime import timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import true

from sender.core import clock
from sender.core.addresses import address_hash, spelling_hashes
from sender.core.errors import PickpostError
from sender.warehouse.connect import Warehouse
from sender.warehouse.contract import Mart
from sender.warehouse.customers import addresses_of, contacts, owners_of


def ids_of_person(warehouse: Warehouse, customer_id: str, *, with_pooled: bool = True) -> list[str]:
    """All ids that are this customer's. The one that they go by comes first."""
    if not warehouse.has("customer_people"):  # an erasure must not wait for a build that fails further down
        return [customer_id]
    people = warehouse.table("customer_people")
    rows = warehouse.rows(
        f"select theirs.ledger_id from {people} as given inner join {people} as theirs using (person_id) "
        "where given.ledger_id = :id and given.is_sure and theirs.is_sure "
        f"and ({with_pooled} or not given.is_pooled) "
        "order by case when theirs.linked_id = person_id then 1 else 2 end, theirs.ledger_id",
        id=customer_id,
    )
    return [row["ledger_id"] for row in rows] or [customer_id]


def hashes_of_person(warehouse: Warehouse, customer_ids: Collection[str]) -> set[str]:
    """Of the addresses that they have ever had, and nobody else."""
    if not warehouse.has("customer_addresses"):
        return set()
    table = warehouse.table("customer_addresses")
    query = f"select address_hash from {table} where customer_id = :id and not is_placeholder and not is_by_merge"
    hashes = {row["address_hash"] for each in customer_ids for row in warehouse.rows(query, id=each)}
    holders = f"select customer_id from {table} where address_hash = :hashed and not is_by_merge"
    return {
        each
        for each in hashes
        if all(row["customer_id"] in customer_ids for row in warehouse.rows(holders, hashed=each))
    }


def require_unchanged(warehouse: Warehouse, customer_ids: Collection[str]) -> None:
    """Stops if the shop has joined or parted this person's ids since the build."""
    if not warehouse.has("customer_addresses"):
        return
    involved = set(customer_ids)
    for address in (email for each in customer_ids for email in addresses_of(warehouse, each) if email):
        holders = _as_built(warehouse, "address_hash", address_hash(address))
        if not any(is_placeholder for *_, is_placeholder in holders):
            involved |= {*owners_of(warehouse, address), *(holder for holder, *_ in holders)}
    for each in sorted(involved) if len(involved) > 1 else ():
        now = {
            hashed
            for email in addresses_of(warehouse, each)
            if email and email.strip()
            for hashed in (address_hash(email), *spelling_hashes(email))
        }
        then = {hashed for _, hashed, _ in _as_built(warehouse, "customer_id", each)}
        if (now or then) and not now & then:
            raise PickpostError(
                f"Customer {each} is new, has moved or has gone since the last build, so it is not sure which of "
                f"{', '.join(sorted(involved)[:10])} are one person; run `dbt build` first."
            )


def departed(warehouse: Warehouse, days: int) -> tuple[set[str], set[str], set[str]]:
    """The ids and the address hashes of those who have been gone for so long, and the hashes that the shop has now."""
    zone = ZoneInfo(Mart(warehouse, "push_settings").records()[0]["timezone"])
    since = clock.now().astimezone(zone).replace(tzinfo=None) - timedelta(days=days)
    rows = warehouse.rows(
        f"select * from {warehouse.table('departed_addresses')} where gone_at <= timestamp '{since:%F %T}'"
    )
    emails = [email for _, email in contacts(warehouse, true()) if email] if rows else []
    present = {hashed for email in emails for hashed in (address_hash(email), *spelling_hashes(email))}
    is_back = {row["person_id"] for row in rows if row["address_hash"] in present and not row["is_placeholder"]}
    rows = [row for row in rows if row["person_id"] not in is_back]
    return {row["customer_id"] for row in rows}, {row["address_hash"] for row in rows} - present, present


def _as_built(warehouse: Warehouse, column: str, value: str) -> list[tuple[str, str, bool]]:
    rows = warehouse.rows(
        f"select * from {warehouse.table('customer_addresses')} where {column} = :value and left_at is null",
        value=value,
    )
    return [(row["customer_id"], row["address_hash"], row["is_placeholder"]) for row in rows]
