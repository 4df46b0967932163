"""`sender forget`."""

from typing import Annotated

import typer

from sender.commands.ledger import changing_the_ledger
from sender.core.errors import PickpostError


@changing_the_ledger()
def forget(
    customer: Annotated[str | None, typer.Argument(help="Their id, or their address.")] = None,
    gone: Annotated[
        int | None,
        typer.Option(
            min=0, max=36500, metavar="DAYS", help="Erase, and do not ban, all whom the shop has not had for so long."
        ),
    ] = None,
) -> None:
    """Erase a person from the ledger and the loaded tables, and never mail them again. This cannot be undone.

    Example: sender forget 148
    """
    from sender.core.profile import load_profile
    from sender.tools.forgetting import forget_one, forget_those_gone

    if customer is not None and gone is None:
        typer.echo("\n".join(forget_one(load_profile(), customer)))
    elif gone is not None and customer is None:
        typer.echo("\n".join(forget_those_gone(load_profile(), gone)))
    else:
        raise PickpostError("Give either a customer's id or address, or --gone DAYS.")
