"""A customer's picks as one row, for a mailer that fills its own template from contact fields."""

import json
from collections.abc import Iterator
from typing import Literal

from sender.core.addresses import visible_address
from sender.core.delivery import Delivery
from sender.core.errors import PickpostError
from sender.core.links import BUTTON, Links, Reader
from sender.core.settings import Settings
from sender.core.spreadsheet import is_formula, reworded
from sender.core.voice import Voice
from sender.core.web_addresses import web_address, without_campaign
from sender.mail.compose import checked_public_url
from sender.mail.prices import price_and_note

Layout = Literal["plain", "mailchimp", "listmonk"]
OF_THE_CUSTOMER = ("email", "customer_id", "name", "first_name", "language", "segment", "unsubscribe_url")
OF_EACH_PICK = ("item_id", "title", "link", "picture", "price", "reason")
NOT_FOR_MAILCHIMP = ("customer_id", "name", "segment", "item_id")
MOST_CHARACTERS, MOST_BYTES = 191, 255  # of a field, in Mautic and in Mailchimp
MAILCHIMPS_FREE_FIELDS = 26  # beside the address and the first name
NOTHING = "none"  # a blank would leave last week's value standing in most mailers


class ContactFields:
    """Without both public_url and secret, links lead straight to the shop and there is none to unsubscribe by."""

    def __init__(self, settings: Settings, layout: Layout = "plain") -> None:
        secret = settings.secret.get_secret_value() if settings.secret else ""
        public_url = checked_public_url(settings.public_url) if settings.public_url else ""
        self._links, self._layout = Links(public_url, secret, MOST_CHARACTERS), layout
        self._is_served = bool(public_url and secret)
        self.links_left_out = 0
        if excess := max(
            0, len(self._links.unsubscribe(self.new_link_key(), Reader.at("x" * 99, ""))) - MOST_CHARACTERS
        ):
            raise PickpostError(f"An export's links must fit any mailer; make public_url {excess} characters shorter.")

    def new_link_key(self) -> str:
        return self._links.new_link_key()

    def header(self, picks: int, *, has_links: bool, has_codes: bool) -> list[str]:
        if self._layout == "listmonk":
            return ["email", "name", "attributes"]
        left_out = NOT_FOR_MAILCHIMP if self._layout == "mailchimp" else ()
        names = [name for name in OF_THE_CUSTOMER if name not in left_out]
        names += [f"pick_{n}_{name}" for n in range(1, picks + 1) for name in OF_EACH_PICK if name not in left_out]
        names += ["link"] * has_links + ["code", "code_expires_on"] * has_codes + ["kind", "variant"]
        if left_out and len(names) - 2 > MAILCHIMPS_FREE_FIELDS:
            raise PickpostError(
                f"Mailchimp has room for {MAILCHIMPS_FREE_FIELDS} fields, and this export needs {len(names) - 2}; "
                "lower the var picks."
            )
        return names

    @staticmethod
    def why_left_out(delivery: Delivery) -> str | None:
        """Reworded, an address would be another mailbox, and a code another code."""
        for what, value in ("address", delivery.customer.email), ("code", delivery.customer.kind.code):
            if is_formula(value):
                return f"Not exported: a spreadsheet would take the {what} for a formula."
        return None

    def row(self, delivery: Delivery, voice: Voice, header: list[str]) -> list[str]:
        customer, kind = delivery.customer, delivery.customer.kind
        contact = {
            "email": visible_address(customer.email or ""),
            "customer_id": _as_id(customer.customer_id),
            "name": _as_words(customer.name),
            "first_name": _as_words(customer.first_name),
            "language": customer.language or voice.language,
            "segment": customer.segment,
            "unsubscribe_url": self._links.unsubscribe(delivery.link_key, customer.reader) if self._is_served else "",
        }
        offer = {
            "link": self._link(delivery, BUTTON, kind.link),
            "code": kind.code or "",
            "code_expires_on": str(kind.expires_on or ""),
            "kind": _as_id(kind.name),
            "variant": _as_id(customer.variant.name or ""),
        }
        picks = list(self._picks(delivery, voice))
        if self._layout == "listmonk":
            attributes = {name: value for name, value in contact.items() if name not in header} | offer
            return [contact["email"], contact["name"], json.dumps(attributes | {"picks": picks}, ensure_ascii=False)]
        offer |= {f"pick_{n}_{name}": value for n, pick in enumerate(picks, 1) for name, value in pick.items()}
        return [contact[name] if name in contact else offer.get(name) or NOTHING for name in header]

    def _picks(self, delivery: Delivery, voice: Voice) -> Iterator[dict[str, str]]:
        for position, (item, _, reason, _) in enumerate(delivery.picks, start=1):
            yield {
                "item_id": _as_id(item.item_id),
                "title": _as_words(item.title),
                "link": self._link(delivery, position, item.url),
                "picture": self._if_it_fits(web_address(item.image_url) or ""),
                "price": _as_words(" ".join(filter(None, price_and_note(item, voice, delivery.customer)))),
                "reason": _as_words(reason),
            }

    def _link(self, delivery: Delivery, position: int, url: str | None) -> str:
        is_ours = self._is_served and (delivery.customer.is_tracked or len(url or "") > MOST_CHARACTERS)
        return self._if_it_fits(self._links.leading_to(url, delivery.link_key, position, is_tracked=is_ours))

    def _if_it_fits(self, url: str) -> str:
        """A link that is cut leads elsewhere. Only what is there for analytics may go."""
        if len(url) > MOST_CHARACTERS:
            url = without_campaign(url)
        if len(url) > MOST_CHARACTERS and self._layout != "listmonk":
            self.links_left_out += 1
            return ""
        return url


def _as_id(text: str) -> str:
    return "" if is_formula(text) else text


def _as_words(text: str) -> str:
    text = reworded(text)
    if len(text) <= MOST_CHARACTERS and len(text.encode()) <= MOST_BYTES:
        return text
    fitting = text[: MOST_CHARACTERS - 1].encode()[: MOST_BYTES - 3].decode(errors="ignore")
    return fitting.rstrip() + "\N{HORIZONTAL ELLIPSIS}"
