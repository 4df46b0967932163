"""`sender forget`."""

from typing import Annotated

import typer

from sender.core.profile import load_profile
from sender.ledger.connect import open_ledger
from sender.list_care.forget import forget_person
from sender.list_care.whom import named, one_person


def forget(customer: Annotated[str, typer.Argument(help="Their id, or their address.")]) -> None:
    """Erase a person's addresses from the ledger, and never mail them again. This cannot be undone.

    Example: sender forget 148
    """
    profile = load_profile()
    with open_ledger(profile.ledger_url) as ledger, one_person(profile, customer) as person:
        kept = forget_person(ledger, person)
    typer.echo(
        f"Customer {named(person.ids)} is erased from the ledger. Addresses that stay suppressed by hash: {kept}."
    )
    typer.echo("Run `dbt build` to blank them in the models, and erase them from the shop's own tables.")
