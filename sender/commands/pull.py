"""`sender pull`."""

from typing import Annotated

import typer


def pull(
    is_whole: Annotated[bool, typer.Option("--all", help="Fetch everything, and not only what has changed.")] = False,
) -> None:
    """Fetch a Shopify shop by its API, all or nothing. Run it before each build.

    Example: sender pull
    """
    from sender.core.profile import load_profile, refuse_the_samples_database
    from sender.core.settings import load_settings
    from sender.tools.shopify.pull import pull

    refuse_the_samples_database(profile := load_profile())
    typer.echo("\n".join(pull(profile, load_settings(), is_whole=is_whole)))
