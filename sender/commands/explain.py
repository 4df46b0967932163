"""`sender explain`."""

from typing import Annotated

import typer

from sender.core.profile import load_profile
from sender.core.settings import load_settings
from sender.list_care.whom import customers_meant


def explain(customer: Annotated[str, typer.Argument(help="Their id, or their address.")]) -> None:
    """Show why a customer gets these items, or no mail. It sends and changes nothing.

    Example: sender explain 42
    """
    from sender.tools.explain.facts import gather
    from sender.tools.explain.words import explanation

    profile, settings = load_profile(), load_settings()
    told = ["\n".join(explanation(gather(profile, settings, each))) for each in customers_meant(profile, customer)]
    typer.echo("\n\n\n".join(told))
