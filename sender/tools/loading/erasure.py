"""Blanks what names an erased person in the tables that `sender load` made, and in each file that it reads later."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from sqlalchemy import bindparam, text
from sqlalchemy.exc import DBAPIError

from sender.core.databases import first_line, stream
from sender.core.errors import PickpostError
from sender.core.profile import Profile
from sender.core.project_vars import PROJECT_FILE
from sender.ledger.connect import NoLedgerError, open_ledger
from sender.ledger.duckdb_scrub import scrub
from sender.list_care.forget import Erased, forgotten_people
from sender.tools.loading.destination import rewrite_table, tables_in
from sender.tools.loading.platform_exports import platform_shapes
from sender.tools.loading.shapes import PURCHASES, SHAPES, Shape
from sender.tools.loading.sheet import Sheet, quoted
from sender.warehouse.connect import Warehouse, open_warehouse
from sender.warehouse.shop_tables import ShopTables

NAMED_BY = ("customer_id", "email")
ADDRESS = re.compile("^[a-z_]*e_?mail(_address)?$")
# Of an order's columns, these go, and so do all that Pickpost does not know.
PERSONAL = re.compile("email|phone|^note|^url$|^(billing|shipping)_")
READ_BY_THE_MODELS = ("is_cancelled", "variant_id", "payment_count")


def erase_from_sheet(profile: Profile, sheet: Sheet, shape: Shape) -> None:
    erased = Erased(set(), set())
    if any(column.name in NAMED_BY for column in shape.columns):
        with suppress(NoLedgerError), open_ledger(profile.ledger_url) as ledger:
            erased = forgotten_people(ledger)
    run, conditions = sheet.scratch.database.execute, []
    for key in _keys(shape, sheet.names) if any(erased) else ():
        values = (value for (value,) in run(f"select distinct {key} from sheet").fetchall())
        if theirs := _theirs(erased, key, values):
            run(f"create table erased_{key} as select unnest(?) as value", [theirs])
            conditions.append(f"{key} in (from erased_{key})")
    if conditions and (blanks := _blanks(shape, sheet.names)):
        is_theirs = " or ".join(conditions)
        cells = (
            f"case when {is_theirs} then {blank}::text else {quoted(name)} end as {quoted(name)}"
            for name, blank in blanks.items()
        )
        sheet.narrow(f"select * replace ({', '.join(cells)}) from sheet order by _place")


def erase_from_tables(profile: Profile, erased: Erased) -> list[str]:
    """Returns the tables that held anything."""
    changed = []
    with open_warehouse(profile, writable=True) as warehouse:
        quote = warehouse.connection.dialect.identifier_preparer.quote_identifier
        try:
            for schema, table, blanks, lists in _tables_that_name(warehouse, erased):
                values = {
                    name: f"case when {_is_in(lists)} then {blank} else {quote(name)} end"
                    for name, blank in blanks.items()
                }
                rewrite_table(warehouse, schema, table, values, **lists)
                changed.append(table)
        except DBAPIError as error:
            raise PickpostError(
                f"The ledger is erased, but the loaded tables are not: {first_line(error)}. "
                "See the grants in docs/loading-files.md, and run this again."
            ) from None
    if profile.engine == "duckdb":
        scrub(Path(profile.url.database or ""), profile.schema, erased.ids)
    return changed


def rows_in_tables(warehouse: Warehouse, person: Erased) -> Iterator[tuple[str, list[dict[str, Any]]]]:
    """What an erasure would blank, for an access request."""
    for schema, table, _, lists in _tables_that_name(warehouse, person):
        query = text(f"select * from {warehouse.table(table, schema)} where {_is_in(lists)}")
        rows = warehouse.connection.execute(
            query.bindparams(*(bindparam(*each, expanding=True) for each in lists.items()))
        )
        yield table, list(map(dict, rows.mappings()))


def _tables_that_name(
    warehouse: Warehouse, people: Erased
) -> Iterator[tuple[str, str, dict[str, str], dict[str, list[str]]]]:
    """Schema, table, its blanks, and their ids and addresses as it spells them."""
    if warehouse.profile.engine == "trino" or not PROJECT_FILE.exists():  # no load runs in either case
        return
    shop, quote = ShopTables.of(warehouse.profile), warehouse.connection.dialect.identifier_preparer.quote_identifier
    loaded = {schema: tables_in(warehouse, schema) for schema in (shop.schema, shop.schema_of_added_tables)}
    shapes = (SHAPES | platform_shapes()).values()
    for schema, shape in ((schema, each) for schema in loaded for each in shapes if loaded[schema].get(each.table)):
        names, lists = warehouse.columns(shape.table, schema), {}
        blanks = _blanks(shape, names)
        is_filled = " or ".join(f"{quote(name)} is not null" for name, blank in blanks.items() if blank == "null")
        for key in _keys(shape, names) if is_filled else ():
            query = text(f"select distinct {key} from {warehouse.table(shape.table, schema)} where {is_filled}")
            if theirs := _theirs(people, key, (value for (value,) in stream(warehouse.connection, query))):
                lists[key] = theirs
        if lists:
            yield schema, shape.table, blanks, lists


def _is_in(lists: Iterable[str]) -> str:
    return " or ".join(f"{key} in :{key}" for key in lists)


def _keys(shape: Shape, names: Sequence[str]) -> list[str]:
    is_about_people = any(column.name in NAMED_BY for column in shape.columns)
    # A guest's lines have no id, but may have the address in a further column.
    further = filter(ADDRESS.search, names) if shape is PURCHASES else ()
    return [name for name in dict.fromkeys([*NAMED_BY, *further]) if is_about_people and name in names]


def _blanks(shape: Shape, names: Sequence[str]) -> dict[str, str]:
    """The columns to blank, each with its blank in SQL. Ids and what was bought stay, so that totals do."""
    kept = {column.name for column in shape.columns if not PERSONAL.search(column.name)} | {*READ_BY_THE_MODELS}
    kept = {"customer_id"} if shape.table.endswith(("customers", "subscribers")) else kept
    return {name: "false" if name == "is_active" else "null" for name in names if name not in kept}


def _theirs(erased: Erased, key: str, values: Iterable[str | None]) -> list[str]:
    if key != "customer_id":
        return [value for value in values if isinstance(value, str) and erased.has_address(value)]
    # Shopify puts an apostrophe before an id, and pandas a decimal after it.
    return [value for value in values if value and {value, value.lstrip("'").removesuffix(".0")} & erased.ids]
