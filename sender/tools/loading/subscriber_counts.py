"""Says how many of a list are subscribed, how many of those the shop knows, and how many are suppressed."""

from contextlib import suppress

from sqlalchemy import text

from sender.core.addresses import address_hash, address_key
from sender.core.databases import stream
from sender.core.errors import PickpostError
from sender.core.profile import Profile
from sender.core.settings import load_settings
from sender.ledger.history import history_if_any
from sender.tools.loading.sheet import Sheet
from sender.tools.loading.subscribers import Listing
from sender.warehouse.connect import open_warehouse
from sender.warehouse.shop_copy import refresh_shop_copy
from sender.warehouse.shop_tables import ShopTables

VERDICTS = "select lower(email), bool_and(status = 'subscribed') from sheet where email is not null group by 1"


def count_subscribers(profile: Profile, tables: ShopTables, sheet: Sheet, listing: Listing) -> list[str]:
    verdicts = sheet.scratch.database.execute(VERDICTS).fetchall()
    subscribed = {email for email, is_subscribed in verdicts if is_subscribed}
    if not (subscribed or listing.adds):
        raise PickpostError(
            f"Nobody in {sheet.parts[0]} is subscribed, by its name or its columns. "
            "A list of people who have left is for `sender suppress import`."
        )
    lines = [f"Subscribed: {len(subscribed):,} of {len(verdicts):,} addresses."]
    with suppress(PickpostError):  # the shop's tables may be loaded later
        if addresses := _addresses_in_the_shop(profile, tables):
            known = len(subscribed & addresses)
            lines.append(
                f"Customers among them: {known:,}. Readers who have never ordered: {len(subscribed) - known:,}."
            )
    with suppress(PickpostError), history_if_any(profile) as history:  # a ledger out of reach holds up no load
        if left := {*map(address_hash, subscribed)} & {each for (each,) in history.suppressed_addresses()}:
            lines.append(f"Suppressed among them: {len(left):,}. To be mailed again they must have signed up anew.")
    if tables.variables.get("consent") != "subscribers":
        lines.append("To mail by this list, set `consent: subscribers` under `vars:` in dbt_project.yml.")
    return lines


def _addresses_in_the_shop(profile: Profile, tables: ShopTables) -> set[str]:
    refresh_shop_copy(profile, load_settings())
    with open_warehouse(profile) as warehouse:
        described = tables.described(warehouse.names_in(tables.schema))
        columns = {warehouse.table(name, tables.schema): meta.get("address") for name, meta in described.items()}
        columns = {warehouse.table("custom_customers"): "email"} if tables.shop == "custom" else columns
        queries = [f"select distinct {column} from {table}" for table, column in columns.items() if column]
        return {address_key(each) for query in queries for (each,) in stream(warehouse.connection, text(query)) if each}
