"""`sender explain`."""

from typing import Annotated

import typer

from sender.core.profile import load_profile
from sender.core.settings import load_settings


def explain(customer_id: Annotated[str, typer.Argument(help="As the shop writes it.")]) -> None:
    """Show why a customer gets these items, or no mail. It sends and changes nothing.

    Example: sender explain 42
    """
    from sender.tools.explain.facts import gather
    from sender.tools.explain.words import explanation

    typer.echo("\n".join(explanation(gather(load_profile(), load_settings(), customer_id))))
