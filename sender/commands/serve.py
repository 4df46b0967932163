"""`sender serve`."""

from email.utils import parseaddr
from typing import Annotated

import typer

from sender.core.links import Links
from sender.core.profile import load_profile
from sender.core.settings import load_settings
from sender.ledger.connect import open_ledger


def serve(
    port: Annotated[int, typer.Option(min=1, max=65535, help="Where your HTTPS proxy passes public_url to.")] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
) -> None:
    """Answer the unsubscribe and click links in the mails. Keep it running, behind HTTPS.

    Example: sender serve --port 8000
    """
    from sender.list_care.web import create_app, run_server

    settings = load_settings()
    settings.require("secret")
    assert settings.secret
    links = Links(settings.public_url or "", settings.secret.get_secret_value())
    shop_name, _ = parseaddr(settings.from_address or "")
    with open_ledger(load_profile().ledger_url) as ledger:
        run_server(create_app(ledger, links, shop_name), host, port, typer.echo)
