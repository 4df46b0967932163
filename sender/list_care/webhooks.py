"""Takes the providers' events at /events/PROVIDER. It fetches nothing that a request names."""

import hmac
import json
import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from hashlib import sha256

from flask import Blueprint, Response, current_app, request
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError
from werkzeug.exceptions import ServiceUnavailable

from sender.core.databases import first_line
from sender.core.text import printable
from sender.ledger.channels import note_heard
from sender.list_care.events import READERS, read_events, text_at
from sender.list_care.matching import take_event

MAX_EVENT_BYTES = 2 * 1024 * 1024
EVENTS_PER_COMMIT = 100  # so that a large batch keeps neither a push nor a reader waiting
SNS_ADDRESS = re.compile(r"https://sns\.[a-z0-9-]+\.amazonaws\.com(\.cn)?/[!-~]{0,2000}")


def webhooks(transaction: Callable[[], AbstractContextManager[Connection]], password: str) -> Blueprint:
    blueprint = Blueprint("webhooks", __name__)
    expected = sha256(password.encode()).digest()  # digests, so that the time does not tell the length either

    @blueprint.post(f"/events/<any({', '.join(READERS)}):provider>")
    def events(provider: str) -> Response:
        given = request.authorization.get("password") if request.authorization else None
        if not hmac.compare_digest(sha256((given or "").encode()).digest(), expected):
            # SNS sends the password only after this challenge.
            return _answer(401, "The password is wrong.", {"WWW-Authenticate": 'Basic realm="pickpost"'})
        request.max_content_length = MAX_EVENT_BYTES
        try:
            body = json.loads(request.get_data())  # whatever the content type, which SNS gives as text/plain
        except (ValueError, RecursionError):
            body = None
        if not isinstance(body, dict | list):
            return _answer(400, "The body must be a JSON object or list.")
        if provider == "ses" and text_at(body, "Type") == "SubscriptionConfirmation":
            _show_confirmation(text_at(body, "SubscribeURL"))
        elif found := read_events(provider, body):
            to_act_on = [event for event in found if event.kind != "nothing"]
            try:
                with transaction() as connection:
                    note_heard(connection, provider)
                for start in range(0, len(to_act_on), EVENTS_PER_COMMIT):
                    with transaction() as connection:
                        for event in to_act_on[start : start + EVENTS_PER_COMMIT]:
                            take_event(connection, event)
            except (DBAPIError, ServiceUnavailable) as error:
                return _try_again(provider, error)
        return _answer(200, "Taken.")

    return blueprint


def _show_confirmation(address: str) -> None:
    if SNS_ADDRESS.fullmatch(address):
        current_app.logger.warning("To confirm the subscription of Amazon SNS, open %s", address)
    else:
        current_app.logger.warning("A subscription names %s, which is not Amazon SNS.", printable(address[:500]))


def _try_again(provider: str, error: Exception) -> Response:
    """Brevo discards an event after any 5xx, and SNS after any 4xx."""
    if isinstance(error, DBAPIError):
        current_app.logger.error("The ledger failed: %s", printable(first_line(error)))
    return _answer(429 if provider == "brevo" else 503, "The ledger is away.", {"Retry-After": "60"})


def _answer(status: int, words: str, headers: dict[str, str] | None = None) -> Response:
    return Response(words, status, headers, mimetype="text/plain")
