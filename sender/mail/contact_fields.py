"""A customer's picks as one row, for a mailer that fills its own template from contact fields."""

from collections.abc import Iterator

from sender.core.addresses import visible_address
from sender.core.delivery import Delivery
from sender.core.links import BUTTON, Links, Reader
from sender.core.settings import Settings
from sender.core.voice import Voice
from sender.core.web_addresses import web_address
from sender.mail.compose import checked_public_url
from sender.mail.prices import price_and_note

OF_THE_CUSTOMER = ("email", "customer_id", "name", "first_name", "language", "segment", "unsubscribe_url")
OF_EACH_PICK = ("item_id", "title", "link", "picture", "price", "reason")


class ContactFields:
    """Without both public_url and secret, links lead straight to the shop and there is none to unsubscribe by."""

    def __init__(self, settings: Settings) -> None:
        secret = settings.secret.get_secret_value() if settings.secret else ""
        self._links = Links(checked_public_url(settings.public_url) if settings.public_url else "", secret)
        self._is_served = bool(settings.public_url and secret)

    def new_link_key(self) -> str:
        return self._links.new_link_key()

    @staticmethod
    def header(picks: int) -> list[str]:
        of_picks = (f"pick_{n}_{name}" for n in range(1, picks + 1) for name in OF_EACH_PICK)
        return [*OF_THE_CUSTOMER, *of_picks, "link", "code", "code_expires_on", "kind", "variant"]

    def row(self, delivery: Delivery, voice: Voice, picks: int) -> list[str]:
        """A customer with fewer picks gets empty fields, which overwrite those of the last import."""
        customer = delivery.customer
        reader = Reader(customer.email or "", customer.customer_id)
        return [
            visible_address(reader.email),
            customer.customer_id,
            customer.name,
            customer.first_name,
            customer.language or voice.language,
            customer.segment,
            self._links.unsubscribe(delivery.link_key, reader) if self._is_served else "",
            *self._picks(delivery, voice),
            *[""] * len(OF_EACH_PICK) * (picks - len(delivery.picks)),
            self._tracked(delivery, BUTTON, customer.kind.link),
            customer.kind.code or "",
            str(customer.kind.expires_on or ""),
            customer.kind.name,
            customer.variant.name or "",
        ]

    def _tracked(self, delivery: Delivery, position: int, url: str | None) -> str:
        is_tracked = self._is_served and delivery.customer.is_tracked
        return self._links.leading_to(url, delivery.link_key, position, is_tracked=is_tracked)

    def _picks(self, delivery: Delivery, voice: Voice) -> Iterator[str]:
        for position, (item, _, reason, _) in enumerate(delivery.picks, start=1):
            yield item.item_id
            yield item.title
            yield self._tracked(delivery, position, item.url)
            yield web_address(item.image_url) or ""
            yield " ".join(filter(None, price_and_note(item, voice, delivery.customer)))
            yield reason
