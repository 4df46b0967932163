"""`sender load`."""

from enum import Enum
from pathlib import Path
from typing import Annotated

import typer


class DecimalMark(str, Enum):
    POINT = "point"
    COMMA = "comma"


class DateOrder(str, Enum):
    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"


def load(
    table: Annotated[
        str,
        typer.Argument(help="Such as customers, items, purchases, subscribers, item_texts, coupons or shopify_orders."),
    ],
    files: Annotated[
        list[Path], typer.Argument(help="CSV, .xlsx, Parquet or a zip of them; for a log, JSON Lines too. All parts.")
    ],
    column: Annotated[
        list[str] | None, typer.Option(metavar="OURS=THEIRS", help="What the file calls a column. Repeat it for more.")
    ] = None,
    schema: Annotated[str | None, typer.Option(help="Where to put it, instead of the var shop_schema.")] = None,
    encoding: Annotated[str, typer.Option(help="Of the file, such as cp1252 or utf-16.")] = "utf-8",
    decimal_mark: Annotated[DecimalMark | None, typer.Option(help="For numbers like 1,234 or 1.234.")] = None,
    date_order: Annotated[DateOrder | None, typer.Option(help="For dates like 01/02/2027.")] = None,
    fewer: Annotated[bool, typer.Option("--fewer", help="Let the table shrink by more than a tenth.")] = False,
    add: Annotated[bool, typer.Option("--add", help="For subscribers: keep the list, and add these.")] = False,
    final: Annotated[
        bool, typer.Option("--final", help="For subscribers: the mailer is gone, so this list does not grow old.")
    ] = False,
    take_all: Annotated[
        bool, typer.Option("--all", help="For subscribers: you have exported only those who are subscribed.")
    ] = False,
) -> None:
    """Bring an export into the warehouse, all or nothing. It replaces the table, or adds to a log.

    Example: sender load purchases orders.csv --column order_id=InvoiceNo --date-order dmy
    """
    from sender.core.profile import load_profile, refuse_the_samples_database
    from sender.tools.loading.load import FileOptions, load_files
    from sender.tools.loading.subscribers import Listing

    mark = {DecimalMark.POINT: ".", DecimalMark.COMMA: ",", None: None}[decimal_mark]
    order = date_order.value if date_order else None
    options = FileOptions(encoding, mark, order, column or (), fewer, Listing(add, final, take_all))
    refuse_the_samples_database(profile := load_profile(), may_try_own_data=True)
    typer.echo("\n".join(load_files(profile, table, files, options, schema)))
