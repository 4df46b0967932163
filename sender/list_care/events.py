"""Reads what each provider posts, by the table in events.yml. A field that is missing or of another type is empty."""

import json
from collections.abc import Callable, Iterator, Sequence
from email.utils import parseaddr
from fnmatch import fnmatchcase
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple, cast

import yaml

from sender.core.links import KEY_HEADER, key_in
from sender.core.meanings import Meaning, meaning_of
from sender.core.providers import KEY_NAME
from sender.list_care.feedback import Feedback, Kind, failure

WHERE_UNCLEAR: dict[str, Kind] = {"hard": "bounce", "soft": "strike", "blocked": "refusal"}


class _Event(NamedTuple):
    name: Sequence[str]
    address: str
    key: str
    message_ids: Sequence[str]
    words: str = ""  # of the server that refused the mail
    status: str = ""


def read_events(provider: str, body: Any) -> list[Feedback]:
    """`body` is one event or a list of them. Empty if it holds none in this provider's form."""
    events = (event for item in (body if isinstance(body, list) else [body]) for event in READERS[provider](item))
    return [_feedback(provider, event) for event in events if event.name[0]]


def _feedback(provider: str, event: _Event) -> Feedback:
    name = "/".join(event.name).lower()
    effect = next(
        (each for pattern, each in _table()[provider].items() if fnmatchcase(name, pattern.lower())), "nothing"
    )
    kind = _by_the_words(effect, event) if effect in WHERE_UNCLEAR else cast(Kind, effect.removeprefix("listed "))
    address = parseaddr(event.address)[1] if event.address.endswith(">") else event.address
    ids = tuple(filter(None, (each.strip("<>") for each in event.message_ids)))
    reply = event.words or event.status or " ".join(filter(None, event.name))
    return Feedback(kind, key_in(event.key), (address,), reply, ids, was_dropped=effect.startswith("listed "))


def _by_the_words(effect: str, event: _Event) -> Kind:
    meaning = meaning_of(event.words, event.status)
    if meaning is Meaning.PASSING and effect != "hard":
        # A provider puts a code of delay on whatever it does not hold against the address, even a missing domain.
        meaning = meaning_of(event.words)
    if meaning is Meaning.DEAD_MAILBOX and effect != "hard":  # the provider and the server disagree
        return "strike"
    return WHERE_UNCLEAR[effect] if meaning is Meaning.UNCLEAR else failure(meaning)


@cache
def _table() -> dict[str, dict[str, str]]:
    return dict(yaml.safe_load(files("sender.list_care").joinpath("events.yml").read_bytes()))


def _ses(envelope: Any) -> Iterator[_Event]:
    try:  # with SNS's raw delivery, there is no envelope
        body = json.loads(text_at(envelope, "Message")) if text_at(envelope, "Type") else envelope
    except (ValueError, RecursionError):  # SNS also posts plain sentences
        return
    kind = text_at(body, "notificationType") or text_at(body, "eventType")
    headers = {text_at(each, "name").lower(): text_at(each, "value") for each in _list_at(body, "mail", "headers")}
    mail = headers.get(KEY_HEADER.lower(), ""), [text_at(body, "mail", "messageId")]
    for each in _list_at(body, "bounce", "bouncedRecipients") if kind == "Bounce" else ():
        types = text_at(body, "bounce", "bounceType"), text_at(body, "bounce", "bounceSubType")
        words = text_at(each, "diagnosticCode"), text_at(each, "status")
        is_bare = not any(words) and types[1] in ("General", "Undetermined", "")
        yield _Event(
            (kind, types[0], "without words" if is_bare else types[1]), text_at(each, "emailAddress"), *mail, *words
        )
    for each in _list_at(body, "complaint", "complainedRecipients") if kind == "Complaint" else ():
        types = text_at(body, "complaint", "complaintFeedbackType"), text_at(body, "complaint", "complaintSubType")
        yield _Event((kind, *types), text_at(each, "emailAddress"), *mail)
    if kind not in ("Bounce", "Complaint"):
        wishes = _at(body, "subscription", "newTopicPreferences")
        topics = {text_at(topic, "subscriptionStatus") for topic in _list_at(wishes, "topicSubscriptionStatus")}
        has_left = _at(wishes, "unsubscribeAll") is True or topics == {"OptOut"}
        for each in _list_at(body, "mail", "destination") or [""]:
            yield _Event((kind, "left" * has_left, ""), text_at(each), *mail, text_at(body, "reject", "reason"))


def _sendgrid(item: Any) -> Iterator[_Event]:
    # sg_message_id begins with the id that the relay gave in its reply.
    ids = text_at(item, "smtp-id"), text_at(item, "sg_message_id").partition(".")[0]
    name = [text_at(item, field) for field in ("event", "type", "reason")]
    yield _Event(name, text_at(item, "email"), text_at(item, KEY_NAME), ids, name[2], text_at(item, "status"))


def _mailgun(body: Any) -> Iterator[_Event]:
    data = _at(body, "event-data")
    status = _at(data, "delivery-status")
    yield _Event(
        [text_at(data, field) for field in ("event", "severity", "reason")],
        text_at(data, "recipient") or text_at(data, "message", "headers", "to"),
        text_at(data, "user-variables", KEY_NAME),
        [text_at(data, "message", "headers", "message-id")],
        text_at(status, "message") or text_at(status, "description") or text_at(data, "reject", "reason"),
        text_at(status, "enhanced-code"),
    )


def _postmark(body: Any) -> Iterator[_Event]:
    message_id, words = text_at(body, "MessageID"), text_at(body, "Details")
    kind = text_at(body, "Type") or text_at(body, "SuppressionReason")
    yield _Event(
        (text_at(body, "RecordType"), kind, "suppressed" if _at(body, "SuppressSending") is True else words),
        text_at(body, "Email") or text_at(body, "Recipient"),
        text_at(body, "Metadata", KEY_NAME),
        [message_id if message_id.strip("0-") else ""],
        words,
    )


def _brevo(item: Any) -> Iterator[_Event]:
    name = text_at(item, "event"), text_at(item, "reason")
    yield _Event(name, text_at(item, "email"), text_at(item, "X-Mailin-custom"), [text_at(item, "message-id")], name[1])


READERS: dict[str, Callable[[Any], Iterator[_Event]]] = {
    "ses": _ses,
    "sendgrid": _sendgrid,
    "mailgun": _mailgun,
    "postmark": _postmark,
    "brevo": _brevo,
}


def _at(value: Any, *path: str) -> Any:
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value


def text_at(value: Any, *path: str) -> str:
    found = _at(value, *path)
    return found.encode(errors="replace").decode() if isinstance(found, str) else ""  # JSON can hold half a character


def _list_at(value: Any, *path: str) -> list[Any]:
    return found if isinstance(found := _at(value, *path), list) else []
