"""Fills the tables of Shopify's exports from its API, all or nothing."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

import duckdb

from sender.core import clock
from sender.core.errors import PickpostError
from sender.core.profile import Profile
from sender.core.settings import Settings
from sender.tools.loading.casts import Notation
from sender.tools.loading.columns import TypedTable, type_sheet
from sender.tools.loading.destination import write_tables
from sender.tools.loading.erasure import erase_from_sheet
from sender.tools.loading.load import check_schema, zone_named
from sender.tools.loading.platform_exports import platform_shapes
from sender.tools.loading.scratch import Scratch, open_scratch
from sender.tools.loading.shapes import MAX_LABEL, Shape
from sender.tools.loading.sheet import Sheet
from sender.tools.shopify.api import DENIED, Api, source
from sender.tools.shopify.resource import Puller, Resource
from sender.warehouse.connect import open_warehouse
from sender.warehouse.shop_tables import ShopTables

SCOPES = ("read_customers", "read_orders", "read_all_orders", "read_products", "read_locales", "read_translations")
OVERLAP = timedelta(days=1)  # Shopify's search lags, and for customers it goes by whole days
CHECKOUT_DAYS = 90  # as far back as the models look
BLANK_ADDRESSES = """
    select count(*) filter (email is null and marketing_state = 'SUBSCRIBED') > 0 or (count(*) > 0 and count(email) = 0)
    from sheet
"""


def pull(profile: Profile, settings: Settings, *, is_whole: bool = False) -> list[str]:
    """Returns the lines to show the user."""
    tables = ShopTables.of(profile)
    if tables.shop != "shopify" or profile.engine == "trino":
        raise PickpostError("`sender pull` fetches a Shopify shop into DuckDB or MySQL; set the var shop to shopify.")
    check_schema(profile, tables.schema)
    api, shapes = Api(settings), platform_shapes() | platform_shapes("pulled")
    if "shopify_shop" not in shapes:
        raise PickpostError("This project is of an earlier release; run `sender upgrade`.")
    api.require_scopes(*SCOPES)
    answer, now = api.ask("shop"), clock.stamp()
    shop = _about_the_shop(answer, tables.variables.get("timezone"), now)
    since = None if is_whole else _since(profile, tables.schema, shop)
    locales = [each["locale"] for each in answer["shopLocales"] if not each["primary"]]
    in_folders = (answer["shop"]["primaryDomain"]["localization"] or {}).get("alternateLocales", [])
    puller = Puller(api, profile, tables.schema, since, locales)
    resources = [
        Resource("customers", "customer_id"),
        Resource("products", "product_id", is_long=False),
        Resource("orders", "id"),
        Resource("checkouts", "id", f"created_at:>='{now.date() - timedelta(days=CHECKOUT_DAYS)}'"),
    ]
    typed: dict[Shape, TypedTable] = {}
    with open_scratch() as outer:

        def finish(name: str, scratch: Scratch, rows: str) -> None:
            shape = replace(shapes[f"shopify_{name}"], merged_by=None, lists=())
            table = _typed(profile, scratch, shape, rows, shop["times_are_in"])
            typed[shape] = replace(table, parquet=table.parquet.replace(outer.file(shape.table)))

        for resource in resources:
            with _scratch_for_json(outer, zone=shop["times_are_in"], now=clock.now(), in_folders=in_folders) as scratch:
                finish(resource.name, scratch, puller.rows(resource, scratch))
                if resource.name == "products":
                    finish("translations", scratch, source("resources/translations.sql"))
        outer.database.execute("set variable shop = ?", [shop])
        finish("shop", outer, "select unnest(getvariable('shop'))")
        with open_warehouse(profile, writable=True) as warehouse:
            write_tables(warehouse, tables.schema, typed)
    fetched = f"what has changed since {since[:10]}" if since else "all"
    counts = (f"{table.row_count:>9,} rows in {tables.schema}.{shape.table}" for shape, table in [*typed.items()][:-1])
    return [f"Pulled {fetched} from {shop['store']}.", *counts]


def _about_the_shop(answer: Mapping[str, Any], timezone: str | None, now: datetime) -> dict[str, str]:
    """The row of shopify_shop."""
    return {
        "store": answer["shop"]["myshopifyDomain"],
        "url": answer["shop"]["primaryDomain"]["url"].rstrip("/"),
        "timezone": answer["shop"]["ianaTimezone"],
        "language": next(each["locale"] for each in answer["shopLocales"] if each["primary"]),
        "currency": answer["shop"]["currencyCode"],
        "has_password": str(answer["onlineStore"]["passwordProtection"]["enabled"]),
        "began_at": str(now),
        "times_are_in": zone_named(timezone or answer["shop"]["ianaTimezone"]).key,
    }


def _since(profile: Profile, schema: str, shop: Mapping[str, str]) -> str | None:
    with suppress(PickpostError), open_warehouse(profile) as warehouse:  # there has been no pull
        for last in warehouse.rows(f"select * from {warehouse.table('shopify_shop', schema)}"):
            if all(last[name] == shop[name] for name in ("store", "times_are_in")):
                return f"{datetime.fromisoformat(min(last['began_at'], shop['began_at'])) - OVERLAP:%Y-%m-%dT%H:%M:%SZ}"
    return None


@contextmanager
def _scratch_for_json(outer: Scratch, **variables: Any) -> Iterator[Scratch]:
    with open_scratch(within=outer) as scratch:
        scratch.database.execute(source("resources/macros.sql"))
        for name, value in {"max_label": MAX_LABEL, **variables}.items():
            scratch.database.execute(f"set variable {name} = ?", [value])
        try:
            yield scratch
        except (duckdb.InvalidInputException, duckdb.ConversionException):  # its words would quote the customers
            raise PickpostError("Shopify's download is not the JSON that it should be; try again.") from None


def _typed(profile: Profile, scratch: Scratch, shape: Shape, rows: str, timezone: str) -> TypedTable:
    """The rows go the way of a loaded file's, and so are checked, erased and stored alike."""
    scratch.database.execute("drop view if exists sheet; drop view if exists typed")
    cells = f"select tidy(columns(*)::text) from ({rows})"
    row_count = scratch.store("sheet", f"select row_number() over () as _place, * from ({cells})")
    names = [name for name, *_ in scratch.database.execute("from sheet limit 0").description][1:]
    sheet = Sheet(scratch, [shape.table], names, row_count, "row", ())
    if "marketing_state" in names and scratch.database.execute(BLANK_ADDRESSES).fetchall() == [(True,)]:
        raise PickpostError(f"Shopify gives the customers without their mail addresses. {DENIED}")
    erase_from_sheet(profile, sheet, shape)
    return type_sheet(sheet, shape, Notation(timezone, "."))
