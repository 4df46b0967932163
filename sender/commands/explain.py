"""`sender explain`."""

from pathlib import Path
from typing import Annotated

import typer


def explain(
    customer: Annotated[str, typer.Argument(help="Their id, or their address.")],
    export: Annotated[
        Path | None, typer.Option(metavar="FILE.json", help="Write all that is held on them, for an access request.")
    ] = None,
) -> None:
    """Show why a customer gets these items, or no mail. It sends and changes nothing.

    Example: sender explain 42
    """
    from sender.core.profile import load_profile
    from sender.core.settings import load_settings
    from sender.list_care.whom import named, people_meant
    from sender.tools.explain.access import write_access_file
    from sender.tools.explain.facts import gather
    from sender.tools.explain.words import explanation

    profile, settings = load_profile(), load_settings()
    if export:
        ids, rows = write_access_file(profile, customer, export)
        return typer.echo(
            f"Rows written to {export}: {rows:,}." + (f" They are of customer {named(ids)}." if ids else "")
        )
    told = ["\n".join(explanation(gather(profile, settings, ids))) for ids in people_meant(profile, customer)]
    typer.echo("\n\n\n".join(told))
