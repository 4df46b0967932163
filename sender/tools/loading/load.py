"""Loads one export into one of the shop's tables."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from sqlalchemy.exc import DBAPIError

from sender.core.databases import first_line
from sender.core.errors import PickpostError
from sender.core.profile import Profile
from sender.tools.loading.casts import Notation
from sender.tools.loading.columns import TypedTable, type_sheet
from sender.tools.loading.completeness import Earlier
from sender.tools.loading.destination import exists_as_ours, write_tables
from sender.tools.loading.erasure import erase_from_sheet
from sender.tools.loading.files import PARQUET, file_format
from sender.tools.loading.headings import Headings, column_name
from sender.tools.loading.json_lines import read_json_lines
from sender.tools.loading.parts import read_parts
from sender.tools.loading.platform_exports import platform_shapes
from sender.tools.loading.readers import read_sheet
from sender.tools.loading.scratch import Scratch, open_scratch
from sender.tools.loading.shapes import ITEMS_PREPUB, PURCHASES, SHAPES, Kind, Shape
from sender.tools.loading.sheet import Sheet
from sender.tools.loading.subscriber_counts import count_subscribers
from sender.tools.loading.subscribers import SUBSCRIBERS, Listing, read_subscribers
from sender.warehouse.connect import open_warehouse
from sender.warehouse.shop_tables import ShopTables


@dataclass(frozen=True)
class FileOptions:
    """What the user says about the file. None leaves it to the values."""

    encoding: str = "utf-8"
    decimal_mark: str | None = None
    date_order: str | None = None
    columns: Sequence[str] = ()  # each OURS=THEIRS
    may_be_fewer: bool = False
    listing: Listing = Listing()  # noqa: RUF009


def load_files(
    profile: Profile, table: str, paths: Sequence[Path], options: FileOptions, schema: str | None = None
) -> list[str]:
    """Reads and checks the whole file before it connects. Returns the lines to show the user."""
    if profile.engine == "trino":
        raise PickpostError(
            "`sender load` does not write through Trino; run it with PICKPOST_TARGET=mysql or mariadb, "
            "on the server behind the shop's catalog."
        )
    shapes, tables = SHAPES if table in SHAPES else SHAPES | platform_shapes(), ShopTables.of(profile)
    if table not in shapes:
        raise PickpostError(f"There is no table {table!r} to load; choose one of {', '.join(shapes)}.")
    shape, shop = shapes[table], tables.shop
    if table == SUBSCRIBERS:
        shape = replace(shape, merged_by="entry", lists=()) if options.listing.adds else shape
    elif options.listing != Listing():
        raise PickpostError("--add, --final and --all go only with `sender load subscribers`.")
    # Any shop may add these tables. The other four are read only with `shop: tables`.
    is_addition = shape.is_log or shape is ITEMS_PREPUB or shape.platform == "shop"
    project_schema = tables.schema if is_addition else str(tables.variables.get("shop_schema") or "shop")
    project_schema = tables.schema_of_added_tables if shape.platform == "shop" else project_schema
    if (schema := schema or project_schema) != project_schema or shape.platform != "shop":
        check_schema(profile, schema)

    timezone = str(tables.variables.get("timezone", "UTC"))
    with open_sheet(paths, shape, options) as sheet:
        erase_from_sheet(profile, sheet, shape)
        typed = typed_table(sheet, shape, options, timezone)
        counts = count_subscribers(profile, tables, sheet, options.listing) if table == SUBSCRIBERS else []
        with open_warehouse(profile, writable=True) as warehouse:
            try:
                earlier = Earlier(warehouse, schema, shape, exists=exists_as_ours(warehouse, schema, table))
                cut = earlier.cut_rows(sheet)
                if not options.may_be_fewer:
                    _refuse_cut_rows(sheet, cut)
                    earlier.refuse_loss(sheet)
                    earlier.refuse_gap(sheet)
                elif cut:
                    sheet.narrow(f"from sheet where _place not in ({', '.join(map(str, cut))})")
                    typed = typed_table(sheet, shape, options, timezone)
                write_tables(warehouse, schema, {shape: typed})
            except DBAPIError as error:
                raise PickpostError(
                    f"Cannot write {schema}.{table}: {first_line(error)}. See the grants in docs/loading-files.md."
                ) from None

    lines = counts or _summary(schema, shape, typed)
    lines += [f"Left out, as it looks cut: {sheet.where(place)}." for place in cut]
    if shape is PURCHASES and "quantity" not in sheet.names:
        lines.append("There is no column quantity, so each row counts as one unit.")
    if shape.platform == "shop":
        lines += [f"The file has no column {each.name}." for each in shape.columns if each.name not in sheet.names]
    reader = shape.platform or "tables"
    if shop == "sample" or not (is_addition or shop == reader):
        lines.append(f"To build from loaded tables, set `shop: {reader}` under `vars:` in dbt_project.yml.")
    if profile.target == "demo":
        lines.append("That is in the database of the target demo; PICKPOST_TARGET chooses another.")
    if schema != project_schema:
        lines.append(f"To build from this schema, set `shop_schema: {schema}` under `vars:` in dbt_project.yml.")
    return lines


@contextmanager
def open_sheet(paths: Sequence[Path], shape: Shape, options: FileOptions) -> Iterator[Sheet]:
    """The rows as text, in a temporary folder that lasts as long as the context."""
    headings = _headings(shape, options.columns)

    def read(scratch: Scratch, path: Path) -> Sheet:
        if shape.table == SUBSCRIBERS:
            return read_subscribers(scratch, path, headings.chosen, options.encoding, options.listing)
        is_json_lines = shape.is_log and file_format(path) not in (".csv", ".tsv", ".xlsx", *PARQUET)
        return (read_json_lines if is_json_lines else read_sheet)(scratch, path, headings, options.encoding)

    with open_scratch() as scratch:
        sheet = read_parts(scratch, paths, read)
        if not sheet.row_count and not shape.may_be_empty:
            raise PickpostError(f"{paths[0]} has no rows, and would empty the table {shape.table}; export it again.")
        yield sheet


def typed_table(sheet: Sheet, shape: Shape, options: FileOptions, timezone: str) -> TypedTable:
    decimal_mark = "." if sheet.has_decimal_points else options.decimal_mark
    return type_sheet(sheet, shape, Notation(zone_named(timezone).key, decimal_mark, options.date_order))


def _refuse_cut_rows(sheet: Sheet, places: Sequence[int]) -> None:
    if places:
        raise PickpostError(
            f"{sheet.where(places[0])} has no line end and its last cell looks cut, as when a download breaks off; "
            "fetch the file again. If the row is whole, add a line end after it."
        )


def _headings(shape: Shape, choices: Sequence[str]) -> Headings:
    chosen: dict[str, str] = {}
    for choice in choices:
        ours, _, theirs = choice.partition("=")
        if not (column_name(ours) and column_name(theirs)):
            raise PickpostError(f"Write --column as OURS=THEIRS, such as order_id=InvoiceNo, and not as {choice!r}.")
        if column_name(ours) in chosen or column_name(theirs) in map(column_name, chosen.values()):
            raise PickpostError(f"--column {choice} names a column that another --column has named; leave one out.")
        chosen[column_name(ours)] = theirs
    return Headings(
        required=[column.name for column in shape.columns if not column.is_optional],
        optional=[*(column.name for column in shape.columns if column.is_optional), *shape.untyped],
        synonyms={column_name(heading): column.name for column in shape.columns for heading in column.other_headings},
        advice='If it goes by another name, say which with --column OURS="ITS NAME".',
        chosen=chosen,
        stand_ins={column.stands_for: column.name for column in shape.columns if column.stands_for},
        texts=[column.name for column in shape.columns if column.kind in (Kind.ID, Kind.LABEL, Kind.TEXT)],
        keeps_others=not shape.has_fixed_columns,
    )


def check_schema(profile: Profile, schema: str) -> None:
    if not re.fullmatch(r"[\w-]{1,64}", schema):
        raise PickpostError(f"The schema {schema!r} cannot be used; name it with letters, digits, _ and -.")
    if schema.lower() == profile.schema.lower():
        raise PickpostError(f"dbt builds its models in {schema} and could overwrite the table; choose another schema.")


def zone_named(timezone: str) -> ZoneInfo:
    try:
        return ZoneInfo(timezone)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise PickpostError(f"The var timezone is {timezone!r}; write a name like Europe/Berlin or UTC.") from None


def _summary(schema: str, shape: Shape, typed: TypedTable) -> list[str]:
    rows = f"{typed.row_count:,} row{'' if typed.row_count == 1 else 's'}"
    lines = [
        f"{'Appended' if shape.is_log else 'Loaded'} {rows} {'to' if shape.is_log else 'into'} {schema}.{shape.table}."
    ]
    if shape.merged_by:
        lines.append(f"Earlier rows of any other {shape.merged_by} are kept.")
    known = {column.name for column in shape.columns}
    if others := [f"{column.name} ({column.kind.value})" for column in typed.columns if column.name not in known]:
        lines.append(f"Further columns: {', '.join(others)}.")
    return lines
