"""`sender ledger`."""

import typer

from sender.ledger.connect import describe, init_ledger
from sender.profile import load_profile

app = typer.Typer(no_args_is_help=True, help="Look after the record of who was mailed.")


@app.command()
def init() -> None:
    """Create the ledger, or migrate it after an upgrade. Safe to repeat."""
    url = load_profile().ledger_url
    init_ledger(url)
    typer.echo(f"The ledger at {describe(url)} is ready.")
