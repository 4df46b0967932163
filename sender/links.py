"""The links in a mail: `push` makes them and `serve` reads them. They name a delivery's key, never an address.

A key ends in a mark of the secret under which it was made. While that secret is in use, a link needs its signature.
Once the secret is replaced the signature cannot be checked, and the key, which nobody can guess, vouches for the link
by being in the ledger. So old mails keep working, and no old secret has to be kept.
"""

import hmac
import re
import secrets

KEY_HEADER = "X-Pickpost-Key"
KEY_PATTERN = "[0-9a-f]{32}"
REHEARSAL_KEY = "0" * 32  # of test copies; no delivery has it

UNSUBSCRIBE_PATH, CLICK_PATH = "u", "c"
RANDOM_DIGITS, MARK_DIGITS, SIGNATURE_DIGITS = 24, 8, 24
UNSUBSCRIBE_TOKEN = re.compile(rf"(?P<key>{KEY_PATTERN})\.[0-9a-f]{{{SIGNATURE_DIGITS}}}")
CLICK_TOKEN = re.compile(rf"(?P<key>{KEY_PATTERN})\.(?P<position>[0-9]{{1,4}})\.[0-9a-f]{{{SIGNATURE_DIGITS}}}")


class Links:
    def __init__(self, public_url: str, secret: str) -> None:
        self._root = public_url.rstrip("/")
        self._secret = secret.encode()

    def new_message_key(self) -> str:
        """The `message_key` of a new delivery. Make every key here, or its links' signatures go unchecked."""
        return self._marked(secrets.token_hex(RANDOM_DIGITS // 2))

    def unsubscribe(self, message_key: str) -> str:
        return f"{self._root}/{UNSUBSCRIBE_PATH}/{self._signed(message_key)}"

    def click(self, message_key: str, position: int) -> str:
        return f"{self._root}/{CLICK_PATH}/{self._signed(f'{message_key}.{position}')}"

    def read_unsubscribe(self, token: str) -> str | None:
        """The message key in the last part of an unsubscribe link; None if the link is not ours."""
        match = UNSUBSCRIBE_TOKEN.fullmatch(token)
        return match["key"] if match and not self._is_forged(token, match["key"]) else None

    def read_click(self, token: str) -> tuple[str, int] | None:
        """The message key and position in the last part of a click link; None if the link is not ours."""
        match = CLICK_TOKEN.fullmatch(token)
        return (match["key"], int(match["position"])) if match and not self._is_forged(token, match["key"]) else None

    def _is_forged(self, token: str, message_key: str) -> bool:
        is_of_this_secret = hmac.compare_digest(message_key, self._marked(message_key[:RANDOM_DIGITS]))
        return is_of_this_secret and not hmac.compare_digest(token, self._signed(token.rpartition(".")[0]))

    def _marked(self, random_part: str) -> str:
        return random_part + self._digest(f"key:{random_part}")[:MARK_DIGITS]

    def _signed(self, text: str) -> str:
        return f"{text}.{self._digest(f'link:{text}')[:SIGNATURE_DIGITS]}"

    def _digest(self, text: str) -> str:
        return hmac.digest(self._secret, text.encode(), "sha256").hex()
