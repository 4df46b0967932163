"""`sender forget`."""

from typing import Annotated

import typer

from sender.core.profile import load_profile
from sender.ledger.connect import open_ledger
from sender.list_care.forget import addresses_in_shop, forget_customer


def forget(customer_id: Annotated[str, typer.Argument(help="As the shop writes it.")]) -> None:
    """Erase a customer's addresses from the ledger, and never mail them again. This cannot be undone.

    Example: sender forget 148
    """
    profile = load_profile()
    with open_ledger(profile.ledger_url) as ledger:
        suppressed = forget_customer(ledger, customer_id, addresses_in_shop(profile, customer_id))
    typer.echo(
        f"Customer {customer_id} is erased from the ledger. Addresses that stay suppressed by hash: {suppressed}."
    )
    typer.echo("Run `dbt build` to blank them in the models, and erase them from the shop's own tables.")
