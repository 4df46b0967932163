"""What a push hands from its plan to the mail, the relay and the ledger."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Any, NamedTuple

from sender.core.links import Reader, message_key_of
from sender.core.markup import plain_text
from sender.core.text import one_line
from sender.core.web_addresses import first_picture, web_address

# The columns that an analyst has added to a model, as (name, value). They are only passed on to the templates.
Further = tuple[tuple[str, Any], ...]
ORDINARY_KIND = "picks"
PRICES = ("price", "regular_price")
# Gmail shows no such picture, so it is for the sample shop alone, whose mail must fetch nothing.
WRITTEN_OUT_PICTURE = "data:image/png;base64,"


class Kind(NamedTuple):
    """An offer that may go to a customer. push_offers and push_coupons describe the fields."""

    name: str = ORDINARY_KIND
    has_items: bool = False
    has_ordinary_picks: bool = True
    is_timely: bool = False
    needs_code: bool = False
    occasion: str | None = None
    not_after: datetime | None = None
    link: str | None = None
    picture: str | None = None
    further: Further = ()
    code: str | None = None
    expires_on: date | None = None

    @property
    def needs_picks(self) -> bool:
        """Timely mail has its own reason to go."""
        return self.has_ordinary_picks and not self.is_timely


class Variant(NamedTuple):
    """A row of push_variants. Outside an experiment it is empty."""

    experiment: str | None = None
    name: str | None = None
    subject: str | None = None
    template: str | None = None
    favorite_picks: int | None = None


class Customer(NamedTuple):
    customer_id: str
    name: str
    email: str | None  # as the shop has it, without padding
    address_hash: str | None
    segment: str
    favorite_category: str
    is_held_out: bool
    further: Further = ()
    first_name: str = ""
    language: str = ""  # one that has phrases; empty is the shop's
    locale: str = ""  # the same, with their region
    kind: Kind = Kind()
    variant: Variant = Variant()
    own_language: str = ""  # as the shop has it, whether or not it has phrases
    other_ids: tuple[str, ...] = ()  # whose wishes count for them
    is_tracked: bool = True
    text_locale: str | None = None  # by which their items' translations are found

    @property
    def reader(self) -> Reader:
        return Reader(self.email or "", self.customer_id, self.address_hash or "")


class Item(NamedTuple):
    """Text that the shop lacks is empty. The addresses are http(s), or None."""

    item_id: str
    title: str
    description: str
    price: Decimal | None
    url: str | None
    image_url: str | None
    further: Further = ()
    regular_price: Decimal | None = None
    product_id: str = ""
    has_price_range: bool = False
    price_note: str = ""
    is_private: bool = False

    @property
    def marks(self) -> set[tuple[str, str]]:
        """A mail shows no two items that share one."""
        return {
            ("title", self.title.casefold()),
            ("product", self.product_id) if self.product_id else ("id", self.item_id),
        }

    @classmethod
    def tidied(cls, row: Mapping[str, Any], further: Further, shop: str) -> "Item":
        """From a row of push_items."""
        item_id = str(row["item_id"])
        price, regular_price = (None if row[name] is None else Decimal(str(row[name])) for name in PRICES)
        is_poster = shop == "sample" and str(row["image_url"]).startswith(WRITTEN_OUT_PICTURE)
        return cls(
            item_id,
            plain_text(row["title"]) or item_id,
            plain_text(row["description"]),
            price,
            web_address(row["url"]),
            row["image_url"] if is_poster else first_picture(row["image_url"]),
            further,
            regular_price,
            one_line(row["product_id"]),
            bool(row["has_price_range"]),
            plain_text(row["price_note"]),
            bool(row["is_private"]),
        )


class Pick(NamedTuple):
    item: Item
    reason_kind: str
    reason: str
    further: Further = ()


@dataclass(eq=False)
class Delivery:
    """One customer's turn. It starts as `sending` if there is a mail, and otherwise as `held_out` or `failed`."""

    customer: Customer
    status: str
    recipient: str = ""  # the address as SMTP spells it; empty if there is no mail
    picks: tuple[Pick, ...] = ()
    reply: str | None = None
    link_key: str = ""
    delivery_id: int | None = None  # of its row in the ledger, once there is one

    @property
    def message_key(self) -> str:
        return message_key_of(self.link_key)


class Envelope(NamedTuple):
    sender: str
    recipient: str
    message: bytes  # every line ends in CR LF
