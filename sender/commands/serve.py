"""`sender serve`."""

from contextlib import suppress
from functools import lru_cache, partial
from typing import Annotated

import typer

from sender.core.errors import PickpostError


def serve(
    port: Annotated[int, typer.Option(min=1, max=65535, help="Where your HTTPS proxy passes public_url to.")] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
) -> None:
    """Answer the links in the mails, and take your provider's events. Keep it running, behind HTTPS.

    Example: sender serve --port 8000
    """
    from sender.core.links import Links
    from sender.core.profile import load_profile, refuse_the_samples_database
    from sender.core.project_vars import project_vars
    from sender.core.settings import load_settings
    from sender.ledger.connect import describe, open_ledger
    from sender.list_care.lost_links import find_lost_url
    from sender.list_care.pages import Pages
    from sender.list_care.web import create_app, run_server

    settings = load_settings()
    settings.require("secret")
    assert settings.secret
    links = Links(settings.public_url or "", settings.secret.get_secret_value())
    pages = Pages(settings)
    with suppress(PickpostError):  # once there has been a push, the ledger knows
        pages.shop_language = str(project_vars().get("language", ""))
    password = settings.webhook_password.get_secret_value() if settings.webhook_password else ""
    refuse_the_samples_database(profile := load_profile())
    with open_ledger(profile.ledger_url) as ledger:
        typer.echo(f"Using the ledger at {describe(profile.ledger_url)}.", err=True)
        find = lru_cache(maxsize=10_000)(partial(find_lost_url, profile, settings))
        run_server(create_app(ledger, links, pages, password, find), host, port, typer.echo)
