"""The links in a mail: `push` makes them and `serve` reads them. They name a link key, and show no address.

A link key ends in a mark of the secret under which it was made. While that secret is in use, a link needs its
signature. Once the secret is replaced the signature cannot be checked, and the link key, which nobody can guess,
vouches for the link by its hash being in the ledger. So old mails keep working, and no old secret has to be kept. That
hash is the message key, which a mail's headers show to relays and providers. Up to 0.3.0, the two keys were one.

A link also carries what it takes to act without its delivery: a click its destination, and an unsubscribe its reader,
encrypted. Those are believed only under a right signature. Links in the mails of 0.2.0 have neither.
Where that would make a link too long, it carries a hash of the destination, or of the reader's address.
"""

import hmac
import re
import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from cryptography.hazmat.primitives.ciphers.aead import AESSIV

from sender.core.addresses import address_hash

KEY_HEADER = "X-Pickpost-Key"
KEY_PATTERN = "[0-9a-f]{32}"
REHEARSAL_KEY = "0" * 32  # of test copies; no delivery has it
HASHED = "b1c6b057"  # starts each message key that is a hash, so that no link can name one
LINK_KEY = rf"(?P<key>[0-9a-f]{{40}}|(?!{HASHED}){KEY_PATTERN})"

UNSUBSCRIBE_PATH, CLICK_PATH = "u", "c"
BUTTON = 0  # in place of a pick's position
RANDOM_DIGITS, MARK_DIGITS, SIGNATURE_DIGITS = 32, 8, 24
CARGO_AND_SIGNATURE = rf"(?:\.(?P<cargo>[\w-]+))?\.[0-9a-f]{{{SIGNATURE_DIGITS}}}"
UNSUBSCRIBE_TOKEN = re.compile(rf"{LINK_KEY}{CARGO_AND_SIGNATURE}", re.ASCII)
CLICK_TOKEN = re.compile(rf"{LINK_KEY}\.(?P<position>[0-9]{{1,4}}){CARGO_AND_SIGNATURE}", re.ASCII)
LONGEST_LINK = 900  # each pick has its link three times, and Gmail cuts a mail at 102 kB
A_HASH = b"\0"  # starts what a link carries in place of an address


class Reader(NamedTuple):
    email: str | None
    customer_id: str
    address_hash: str

    @classmethod
    def at(cls, email: str, customer_id: str) -> "Reader":
        return cls(email, customer_id, address_hash(email))


class Unsubscribe(NamedTuple):
    message_key: str
    reader: Reader | None
    is_signed: bool  # under the present secret


class Click(NamedTuple):
    message_key: str
    position: int
    url: str | None
    url_hash: bytes = b""


def url_hash(url: str) -> bytes:
    return sha256(url.encode()).digest()[:12]


def message_key_of(link_key: str) -> str:
    return link_key if len(link_key) == len(REHEARSAL_KEY) else HASHED + sha256(link_key.encode()).hexdigest()[:24]


def key_in(*header_values: str) -> str | None:
    """The first of these that is a key, or a Message-ID made of one."""
    matches = (re.fullmatch(rf"<?({KEY_PATTERN})(@.*)?", value) for value in header_values)
    return next((match[1] for match in matches if match), None)


class Links:
    def __init__(self, public_url: str, secret: str, longest: int = LONGEST_LINK) -> None:
        self._longest = longest
        self._root = public_url.rstrip("/")
        self._secret = secret.encode()
        self._cipher = AESSIV(hmac.digest(self._secret, b"reader", "sha256"))

    def new_link_key(self) -> str:
        """Make every key here, or its links' signatures go unchecked."""
        return self._marked(secrets.token_hex(RANDOM_DIGITS // 2))

    def unsubscribe(self, link_key: str, reader: Reader | None = None) -> str:
        if not reader:
            return self._link(UNSUBSCRIBE_PATH, link_key, [b""])
        hashed = A_HASH + bytes.fromhex(reader.address_hash)
        forms = f"{reader.email}\n{reader.customer_id}".encode(), hashed + reader.customer_id.encode(), hashed
        return self._link(
            UNSUBSCRIBE_PATH, link_key, (self._cipher.encrypt(each, [link_key.encode()]) for each in forms)
        )

    def click(self, link_key: str, position: int, url: str = "") -> str:
        return self._link(CLICK_PATH, f"{link_key}.{position}", [url.encode(), A_HASH + url_hash(url)])

    def leading_to(self, url: str | None, link_key: str, position: int, *, is_tracked: bool) -> str:
        """The link that a reader gets for this address, or empty if there is none."""
        return self.click(link_key, position, url) if url and is_tracked else url or ""

    def read_unsubscribe(self, token: str) -> Unsubscribe | None:
        """What the last part of an unsubscribe link says; None if the link is not ours."""
        match = UNSUBSCRIBE_TOKEN.fullmatch(token)
        if not match or self._is_forged(token, match["key"]):
            return None
        if sealed := self._cargo(match):
            reader = _reader_in(self._cipher.decrypt(sealed, [match["key"].encode()]))
            return Unsubscribe(message_key_of(match["key"]), reader, is_signed=True)
        return Unsubscribe(message_key_of(match["key"]), None, self._is_signed(token))

    def read_click(self, token: str) -> Click | None:
        """What the last part of a click link says; None if the link is not ours."""
        match = CLICK_TOKEN.fullmatch(token)
        if not match or self._is_forged(token, match["key"]):
            return None
        cargo, which = self._cargo(match), (message_key_of(match["key"]), int(match["position"]))
        return Click(*which, None, cargo[1:]) if cargo.startswith(A_HASH) else Click(*which, cargo.decode() or None)

    def _link(self, path: str, subject: str, cargoes: Iterable[bytes]) -> str:
        """With the first cargo that leaves it short enough, or else the last."""
        for cargo in cargoes:
            text = f"{subject}.{urlsafe_b64encode(cargo).decode().rstrip('=')}" if cargo else subject
            if len(link := f"{self._root}/{path}/{self._signed(text)}") <= self._longest:
                break
        return link

    def _cargo(self, token: re.Match[str]) -> bytes:
        return urlsafe_b64decode(token["cargo"] + "==") if token["cargo"] and self._is_signed(token[0]) else b""

    def _is_forged(self, token: str, link_key: str) -> bool:
        is_of_this_secret = hmac.compare_digest(link_key, self._marked(link_key[:-MARK_DIGITS]))
        return is_of_this_secret and not self._is_signed(token)

    def _is_signed(self, token: str) -> bool:
        return hmac.compare_digest(token, self._signed(token.rpartition(".")[0]))

    def _marked(self, random_part: str) -> str:
        return random_part + self._digest(f"key:{random_part}")[:MARK_DIGITS]

    def _signed(self, text: str) -> str:
        return f"{text}.{self._digest(f'link:{text}')[:SIGNATURE_DIGITS]}"

    def _digest(self, text: str) -> str:
        return hmac.digest(self._secret, text.encode(), "sha256").hex()


def _reader_in(cargo: bytes) -> Reader:
    if not cargo.startswith(A_HASH):
        email, _, customer_id = cargo.decode().partition("\n")
        return Reader.at(email, customer_id)
    # Without room for their id, the hash stands for it, and the build joins that to whoever has the address.
    return Reader(None, cargo[33:].decode() or cargo[1:33].hex(), cargo[1:33].hex())
