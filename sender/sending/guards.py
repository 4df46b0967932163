"""Mail that must not reach a real relay."""

from urllib.parse import urlsplit

from sender.core import clock
from sender.core.errors import PickpostError
from sender.core.hosts import is_loopback
from sender.smtp.relay import Relay

REAL_MAIL_PORTS = (25, 465, 587)  # on loopback too, where the machine's own mail server listens


def keep_make_believe_local(shop: str, relay: Relay) -> None:
    if clock.is_simulated() and (not relay.is_local or relay.port in REAL_MAIL_PORTS):
        raise PickpostError(
            f"PICKPOST_NOW is set, and mail with a made-up date must not reach a real relay such as {relay}; unset it."
        )
    if shop == "sample" and not relay.is_local:
        raise PickpostError(
            f"The marts hold the sample shop, which is only sent to loopback, not to {relay}; build your own shop."
        )


def require_reachable_links(public_url: str, relay: Relay) -> None:
    if is_loopback(urlsplit(public_url).hostname or "") and not relay.is_local:
        raise PickpostError(
            "Setting public_url points at this machine, so no reader could unsubscribe; make it public."
        )
