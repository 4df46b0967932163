"""Passes unsubscribes on to the platform. push_consent_records says which field of which record that is."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import Any

from sqlalchemy import Integer, String, column, false, select, table, text, update
from sqlalchemy.exc import DBAPIError

from sender.core import clock
from sender.core.addresses import address_hash
from sender.core.databases import first_line
from sender.core.errors import PickpostError, RefusedError
from sender.core.profile import Profile
from sender.core.settings import Settings
from sender.ledger.connect import open_ledger
from sender.ledger.returns import note_told, untold
from sender.warehouse.connect import open_warehouse
from sender.warehouse.contract import Mart, marts_in_use
from sender.warehouse.customers import contacts, is_customer
from sender.warehouse.rules import read_rules
from sender.warehouse.shop_copy import copied_database, open_shop_database

RECORDS = "push_consent_records"
Record = Mapping[str, Any]
SayNo = Callable[[Record, datetime], None]


def is_telling(profile: Profile) -> bool:
    with open_warehouse(profile) as warehouse:
        return RECORDS in marts_in_use(warehouse)


def tell_the_shop(profile: Profile, settings: Settings) -> int:
    """Returns how many records it has changed. Whatever fails is tried again the next time."""
    with open_ledger(profile.ledger_url) as ledger:
        with ledger.connect() as connection:
            leavers = untold(connection)
        if not leavers:
            return 0
        with open_warehouse(profile) as warehouse:
            rules, mart = read_rules(warehouse, settings), Mart(warehouse, RECORDS)
            # Their wish holds at the address that they have now, too.
            emails = dict(contacts(warehouse, is_customer(warehouse, {each.customer_id or "" for each in leavers})))
            now_at = {who: address_hash(email) for who, email in emails.items() if email}
            records: dict[str | None, list[Record]] = {each.address_hash: [] for each in leavers}
            records |= {each: [] for each in now_at.values()}
            for row in mart.rows():
                record: Record = dict(zip(mart.types, row, strict=False))
                records.get(address_hash(record["email"] or ""), []).append(record)
        changed, refusal = 0, None
        with _saying_no(profile, settings, rules.shop) as say_no:
            for (left_hash, left_at), rows in groupby(leavers, itemgetter(0, 1)):
                addresses = dict.fromkeys([left_hash, *(now_at.get(row.customer_id) for row in rows)])
                try:
                    for record in [record for each in addresses for record in records.get(each, [])]:
                        if (record["consented_at"] or datetime.min) <= clock.in_zone(rules.timezone, left_at):
                            say_no(record, left_at)
                            changed += 1
                except RefusedError as error:  # one record must not hold up the others
                    refusal = error
                    continue
                records |= {each: [] for each in addresses}
                with ledger.begin() as connection:
                    note_told(connection, left_hash, left_at)
    if refusal:
        raise refusal
    return changed


def check_telling(profile: Profile, settings: Settings) -> str:
    """Tries the grant on no row."""
    with open_warehouse(profile) as warehouse:
        shop = read_rules(warehouse, settings).shop
        fields: Any = select(
            *map(column, ("schema_name", "table_name", "key_name", "field_name", "no_value"))
        ).distinct()
        kinds = warehouse.connection.execute(fields.select_from(text(warehouse.table(RECORDS)))).mappings().all()
    with _saying_no(profile, settings, shop) as say_no:
        for record in (each for each in kinds if each["table_name"]):
            say_no({**record, "key_value": None}, clock.stamp())
    return "unsubscribes can be passed on"


@contextmanager
def _saying_no(profile: Profile, settings: Settings, shop: str) -> Iterator[SayNo]:
    if shop == "shopify":
        from sender.tools.shopify.api import Api  # slow to import

        (api := Api(settings)).require_scopes("write_customers")
        # With the time of the unsubscribe, so that Shopify keeps a yes that came after it.
        yield lambda record, at: api.ask(
            "unsubscribe", id=f"gid://shopify/Customer/{record['key_value']}", at=f"{at:%Y-%m-%dT%H:%M:%SZ}"
        )
        return
    url = copied_database(profile, settings)
    with open_shop_database(url) if url else open_warehouse(profile) as database:

        def say_no(record: Record, _: datetime) -> None:
            key, field = column(record["key_name"], Integer), column(record["field_name"], String)
            theirs = table(record["table_name"], key, field, schema=url.database if url else record["schema_name"])
            which = key == int(record["key_value"]) if record["key_value"] else false()
            try:
                database.connection.execute(update(theirs).where(which).values({field: record["no_value"]}))
            except DBAPIError as error:
                raise PickpostError(
                    f"Cannot pass unsubscribes on to the shop: {first_line(error)}. "
                    f"That takes `grant update ({field.name}) on {theirs.schema}.{theirs.name}`."
                ) from None

        yield say_no
