"""Looks customers up in the shop, as it is now."""

import re
from collections.abc import Collection, Iterable

from sqlalchemy import ColumnElement, String, column, func, select, text, true

from sender.core.addresses import address_key
from sender.core.databases import stream
from sender.warehouse.connect import Warehouse

INTEGER_ID = re.compile("0|-?[1-9][0-9]{0,19}")


def is_customer(warehouse: Warehouse, customer_ids: Iterable[str], *, is_built: bool = False) -> ColumnElement[bool]:
    """Compares in the kind of the shop's ids, so that an index serves and MySQL does not take '7x' for 7."""
    # A platform's view works out all of its customers to show one, so a table is asked where there is one.
    models = ["push_audience", "input_customers"] if is_built else ["input_customers"]
    samples = (
        row for each in models for row in warehouse.rows(f"select customer_id from {warehouse.table(each)} limit 1")
    )
    if (sample := next(samples, None)) and isinstance(sample["customer_id"], str):
        return column("customer_id").in_(list(customer_ids))
    return column("customer_id").in_([int(each) for each in customer_ids if INTEGER_ID.fullmatch(each)])


def addresses_of(warehouse: Warehouse, customer_id: str) -> list[str | None]:
    """One entry for each of the shop's rows with this id: none for a stranger, and None where there is no address."""
    return [email for _, email in contacts(warehouse, is_customer(warehouse, [customer_id]))]


def owners_of(warehouse: Warehouse, address: str) -> list[str]:
    """The ids of the customers who have this address, in any spelling."""
    if not (key := address_key(address)):
        return []
    # SQL only narrows the search, by the start of the address as far as all its spellings agree.
    start = re.split("[^a-z0-9]", key)[0][:-1]
    may_match = func.lower(column("email"), type_=String).contains(start, autoescape=True)
    return [customer_id for customer_id, email in contacts(warehouse, may_match) if address_key(email or "") == key]


def owners_among(warehouse: Warehouse, addresses: Collection[str]) -> list[tuple[str, str]]:
    """(customer_id, email) of the customers who have any of these addresses, in one pass over the shop."""
    keys = set(map(address_key, addresses))
    return [(who, email) for who, email in contacts(warehouse, true()) if email and address_key(email) in keys]


def contacts(warehouse: Warehouse, which: ColumnElement[bool]) -> Iterable[tuple[str, str | None]]:
    query = select(text("customer_id, email")).select_from(text(warehouse.table("input_customers"))).where(which)
    return ((str(customer_id), email) for customer_id, email in stream(warehouse.connection, query))
