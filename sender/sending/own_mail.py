"""Mail to the shop's own people, of which nothing is recorded."""

from collections.abc import Iterable
from contextlib import closing

from sender.core.delivery import Envelope
from sender.core.errors import PickpostError
from sender.core.replies import Verdict
from sender.core.settings import Settings
from sender.mail.mime import smtp_address
from sender.sending.guards import keep_make_believe_local
from sender.smtp.connection import Connection
from sender.smtp.relay import Relay


def address_given(to: str) -> str:
    try:
        return smtp_address(to.strip())
    except ValueError as error:
        raise PickpostError(f"--to needs one mail address. {error}") from None


def send_own_mail(settings: Settings, shop: str, envelopes: Iterable[Envelope]) -> None:
    relay = Relay.from_settings(settings)
    keep_make_believe_local(shop, relay)
    for envelope in envelopes:
        with closing(Connection(relay)) as connection:
            reply = connection.send(envelope)
        if reply.verdict is not Verdict.ACCEPTED:
            raise PickpostError(f"The relay did not take the mail ({reply.text}); check --to and from_address.")
