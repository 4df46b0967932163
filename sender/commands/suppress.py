"""`sender suppress`."""

import sys
from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

from sender.commands.ledger import changing_the_ledger

app = typer.Typer(no_args_is_help=True, help="Look after the addresses that are never mailed.")


class Cause(Enum):
    BOUNCE = "bounce"
    COMPLAINT = "complaint"
    UNSUBSCRIBE = "unsubscribe"


@app.command()
@changing_the_ledger()
def add(addresses: Annotated[list[str], typer.Argument(help="One or more, in any case.")]) -> None:
    """Stop all mail to these addresses, from the next message on.

    Example: sender suppress add ann@example.com
    """
    from sender.core.profile import load_profile
    from sender.ledger.connect import open_ledger
    from sender.list_care.suppression_list import add_addresses

    with open_ledger(load_profile().ledger_url) as ledger:
        new = add_addresses(ledger, addresses, "manual")
    typer.echo(f"Newly suppressed: {new:,}. Suppressed already: {len(addresses) - new:,}.")


@app.command()
@changing_the_ledger()
def remove(address: Annotated[str, typer.Argument(help="In any case.")]) -> None:
    """Let an address be mailed again, when its owner asks for that. Your own entry or a bounce goes first.

    Example: sender suppress remove ann@example.com
    """
    from sender.core.profile import load_profile
    from sender.ledger.connect import open_ledger
    from sender.list_care.suppression_list import remove_address
    from sender.warehouse.connect import open_warehouse
    from sender.warehouse.customers import owners_of
    from sender.warehouse.people import ids_of_person

    profile = load_profile()

    def owners() -> list[str]:
        with open_warehouse(profile) as warehouse:
            return [each for owner in owners_of(warehouse, address) for each in ids_of_person(warehouse, owner)]

    with open_ledger(profile.ledger_url) as ledger:
        lifted, kept = (", ".join(causes) for causes in remove_address(ledger, address, owners))
    if kept:
        typer.echo(f"Lifted for {address}: {lifted}. They still get no mail, at their own wish (cause: {kept}).")
        typer.echo("Only if they have asked for mail since, run this again to lift that too.")
    else:
        typer.echo(
            f"{address} (cause: {lifted}) is no longer suppressed, and can be mailed after the next `dbt build`."
        )


@app.command("list")
def list_all() -> None:
    """Print the suppressed addresses with each of their causes, and the pauses, as CSV.

    Example: sender suppress list > suppressed.csv
    """
    from sender.core.profile import load_profile
    from sender.ledger.connect import open_ledger
    from sender.list_care.suppression_list import write_list

    with open_ledger(load_profile().ledger_url) as ledger:
        write_list(ledger, sys.stdout)


@app.command("import")
@changing_the_ledger()
def import_export(
    file: Annotated[Path, typer.Argument(help="CSV, Parquet, or one address a line.")],
    where: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN=VALUE", help="Take only these rows; * is any value. Repeat it to take more."),
    ] = None,
    take_all: Annotated[bool, typer.Option("--all", help="Take every row, whatever its status says.")] = False,
    column: Annotated[str | None, typer.Option(help="The column with the addresses, if it is not found.")] = None,
    encoding: Annotated[str, typer.Option(help="Of the file, such as cp1252 or utf-16.")] = "utf-8",
    cause: Annotated[
        Cause | None, typer.Option(help="Why they are in the file. The brake and the report then count them.")
    ] = None,
) -> None:
    """Suppress the addresses in a mail provider's export, all or nothing.

    Example: sender suppress import audience.csv --where status=unsubscribed --where status=cleaned
    """
    from sender.core.profile import load_profile
    from sender.ledger.connect import open_ledger
    from sender.list_care.imported_feedback import import_feedback
    from sender.list_care.suppression_list import add_addresses, bring_back
    from sender.tools.suppression_import.provider_export import read_export

    profile = load_profile()
    with open_ledger(profile.ledger_url) as ledger:
        export = read_export(file, column=column, where=where or [], take_all=take_all, encoding=encoding)
        if cause:
            new = import_feedback(profile, ledger, export.addresses, cause.value)
        else:
            new = add_addresses(ledger, export.addresses, "import")
        new += bring_back(ledger, export.saved_entries)
    already = len(export.addresses) + len(export.saved_entries) - new
    typer.echo(f"Newly suppressed: {new:,}. Suppressed already: {already:,}.")
    if erased := sum(entry.cause == "forgotten" for entry in export.saved_entries):
        typer.echo(f"Forgotten addresses, erased and suppressed by hash: {erased:,}.")
    if export.left_out:
        commonest = ", ".join(f"{count:,} with {cells}" for cells, count in export.left_out.most_common(10))
        typer.echo(f"Rows that --where left out: {export.left_out.total():,} ({commonest}).")
    if export.without_address:
        typer.echo(f"Rows without an address: {export.without_address:,}.")
