"""`sender forget`."""

from typing import Annotated

import typer

from sender.core.profile import load_profile
from sender.ledger.connect import open_ledger
from sender.list_care.forget import forget_customer
from sender.list_care.whom import customers_meant
from sender.warehouse.connect import open_warehouse
from sender.warehouse.customers import addresses_of


def forget(customer: Annotated[str, typer.Argument(help="Their id, or their address.")]) -> None:
    """Erase a customer's addresses from the ledger, and never mail them again. This cannot be undone.

    Example: sender forget 148
    """
    profile = load_profile()
    with open_ledger(profile.ledger_url) as ledger:
        for customer_id in customers_meant(profile, customer):
            with open_warehouse(profile) as warehouse:
                in_shop = addresses_of(warehouse, customer_id)
            kept = forget_customer(ledger, customer_id, in_shop)
            typer.echo(
                f"Customer {customer_id} is erased from the ledger. Addresses that stay suppressed by hash: {kept}."
            )
    typer.echo("Run `dbt build` to blank them in the models, and erase them from the shop's own tables.")
