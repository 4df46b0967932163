"""The headers by which a provider returns our key, and those of the setting `headers`."""

import json
import re
from typing import Any

from sender.core.errors import PickpostError
from sender.core.links import KEY_HEADER, REHEARSAL_KEY
from sender.core.providers import KEY_NAME, provider_of
from sender.core.settings import Settings
from sender.mail.mime import text_header

NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,59}")
LONGEST_VALUE = 800  # a line has 998 bytes
OURS = re.compile(
    rf"from|to|b?cc|reply-to|subject|date|message-id|mime-version|content-.*|list-unsubscribe(-post)?|{KEY_HEADER}"
    r"|auto-submitted|precedence|return-path",
    re.IGNORECASE,
)


class FurtherHeaders:
    def __init__(self, settings: Settings) -> None:
        self._provider = provider_of(settings)
        self._own = {name: _checked(name, value) for name, value in settings.headers.items()}
        self.of(REHEARSAL_KEY)

    def of(self, key: str) -> dict[str, str]:
        headers = dict(self._own)

        def take(name: str) -> str | None:
            return next((headers.pop(given) for given in list(headers) if given.lower() == name.lower()), None)

        def carry_key(name: str) -> None:
            if take(name):
                raise PickpostError(f"Setting headers: {name} carries the mail's key, so take it out.")
            headers[name] = key

        match self._provider:  # SES returns the mail's own headers
            case "sendgrid":
                options = _json_object("X-SMTPAPI", take("X-SMTPAPI"))
                arguments = _json_object("X-SMTPAPI", json.dumps(options.get("unique_args", {})))
                headers["X-SMTPAPI"] = json.dumps(options | {"unique_args": arguments | {KEY_NAME: key}})
            case "mailgun":
                variables = _json_object("X-Mailgun-Variables", take("X-Mailgun-Variables"))
                headers["X-Mailgun-Variables"] = json.dumps(variables | {KEY_NAME: key})
            case "postmark":
                carry_key(f"X-PM-Metadata-{KEY_NAME}")
                headers["X-PM-Message-Stream"] = take("X-PM-Message-Stream") or "broadcast"
            case "brevo":
                carry_key("X-Mailin-custom")
        return headers


def _checked(name: str, value: str) -> str:
    if not NAME.fullmatch(name):
        raise PickpostError(f"Setting headers: {name!r} is no header's name; write it like X-Campaign.")
    if OURS.fullmatch(name):
        raise PickpostError(f"Setting headers: Pickpost decides on {name} itself, so take it out.")
    if not (value.isprintable() and 0 < len(value) <= LONGEST_VALUE):
        raise PickpostError(f"Setting headers: {name} must be one line of 1 to {LONGEST_VALUE} characters.")
    return value if value.isascii() else text_header(value, name)


def _json_object(name: str, value: str | None) -> dict[str, Any]:
    try:
        if isinstance(parsed := json.loads(value or "{}"), dict):
            return parsed
    except ValueError:
        pass
    raise PickpostError(f"Setting headers: {name} must be a JSON object in ASCII, since the mail's key is added to it.")
