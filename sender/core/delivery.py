"""What a push hands from its plan to the mail, the relay and the ledger."""

from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple


class Customer(NamedTuple):
    customer_id: str
    name: str
    email: str | None  # as the shop has it, without padding
    address_hash: str | None
    segment: str
    favorite_category: str
    is_held_out: bool


class Item(NamedTuple):
    """Text that the shop lacks is empty. The addresses are http(s), or None."""

    item_id: str
    title: str
    description: str
    price: Decimal | None
    url: str | None
    image_url: str | None


class Pick(NamedTuple):
    item: Item
    reason_kind: str
    reason: str


@dataclass(eq=False)
class Delivery:
    """One customer's turn. It starts as `sending` if there is a mail, and otherwise as `held_out` or `failed`."""

    customer: Customer
    status: str
    recipient: str = ""  # the address as SMTP spells it
    picks: tuple[Pick, ...] = ()
    reply: str | None = None
    message_key: str = ""
    delivery_id: int | None = None  # of its row in the ledger, once there is one


class Envelope(NamedTuple):
    sender: str
    recipient: str
    message: bytes  # every line ends in CR LF
