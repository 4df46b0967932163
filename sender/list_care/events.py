"""Reads what each provider posts. A field that is missing, or of another type, counts as empty."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from sender.core.links import KEY_HEADER, key_in
from sender.core.meanings import Meaning, meaning_of
from sender.core.providers import KEY_NAME
from sender.list_care.feedback import Feedback, Kind, failure

NOTHING = Feedback("nothing", None)  # a delivery, a soft bounce or the like, which shows that the webhook works
NO_COMPLAINTS = ("not-spam", "auth-failure")
SENDGRID_DROPS: dict[str, Kind] = {
    "Bounced Address": "bounce",
    "Invalid": "bounce",
    "Spam Reporting Address": "complaint",
    "Unsubscribed Address": "unsubscribe",
}
SENDGRID_WISHES: dict[str, Kind] = {
    "spamreport": "complaint",
    "unsubscribe": "unsubscribe",
    "group_unsubscribe": "unsubscribe",
}
MAILGUN_DROPS: dict[str, Kind] = {
    "suppress-bounce": "bounce",
    "suppress-complaint": "complaint",
    "suppress-unsubscribe": "unsubscribe",
}
MAILGUN_WISHES: dict[str, Kind] = {"complained": "complaint", "unsubscribed": "unsubscribe"}
POSTMARK_SUPPRESSIONS: dict[str, Kind] = {"HardBounce": "nothing", "SpamComplaint": "complaint"}
BREVO_WISHES: dict[str, Kind] = {"spam": "complaint", "unsubscribed": "unsubscribe", "unsubscribe": "unsubscribe"}


def _at(value: Any, *path: str) -> Any:
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value


def text_at(value: Any, *path: str) -> str:
    found = _at(value, *path)
    return found.encode(errors="replace").decode() if isinstance(found, str) else ""  # JSON can hold half a character


def _list_at(value: Any, *path: str) -> list[Any]:
    return found if isinstance(found := _at(value, *path), list) else []


def _about(address: str, key: str, *message_ids: str) -> Feedback:
    ids = tuple(filter(None, (each.strip("<>") for each in message_ids)))
    return Feedback("nothing", key_in(key), (address,), message_ids=ids)


def _hard_bounce(event: Feedback, words: str, status: str = "") -> Feedback:
    """The provider is believed, unless the server's own words say something else."""
    meaning = meaning_of(words, status)
    return event._replace(kind="bounce" if meaning is Meaning.UNCLEAR else failure(meaning), reply=words or status)


def _ses(envelope: Any) -> Iterator[Feedback]:
    try:  # with SNS's raw delivery, there is no envelope
        body = json.loads(text_at(envelope, "Message")) if text_at(envelope, "Type") else envelope
    except (ValueError, RecursionError):  # SNS also posts plain sentences
        return
    if not (kind := text_at(body, "notificationType") or text_at(body, "eventType")):
        return
    headers = {text_at(each, "name").lower(): text_at(each, "value") for each in _list_at(body, "mail", "headers")}

    def about(address: str) -> Feedback:
        return _about(address, headers.get(KEY_HEADER.lower(), ""), text_at(body, "mail", "messageId"))

    yield NOTHING
    if kind == "Bounce" and text_at(body, "bounce", "bounceType") == "Permanent":
        was_dropped = text_at(body, "bounce", "bounceSubType") == "OnAccountSuppressionList"
        for each in _list_at(body, "bounce", "bouncedRecipients"):
            event = about(text_at(each, "emailAddress"))._replace(was_dropped=was_dropped)
            yield _hard_bounce(event, text_at(each, "diagnosticCode"), text_at(each, "status"))
    elif kind == "Complaint" and text_at(body, "complaint", "complaintFeedbackType") not in NO_COMPLAINTS:
        was_dropped = text_at(body, "complaint", "complaintSubType") == "OnAccountSuppressionList"
        for each in _list_at(body, "complaint", "complainedRecipients"):
            yield about(text_at(each, "emailAddress"))._replace(kind="complaint", was_dropped=was_dropped)
    elif kind == "Subscription" and _ses_has_left(_at(body, "subscription", "newTopicPreferences")):
        for each in _list_at(body, "mail", "destination"):
            yield about(text_at(each))._replace(kind="unsubscribe")


def _ses_has_left(preferences: Any) -> bool:
    topics = {text_at(topic, "subscriptionStatus") for topic in _list_at(preferences, "topicSubscriptionStatus")}
    return _at(preferences, "unsubscribeAll") is True or topics == {"OptOut"}


def _sendgrid(item: Any) -> Iterator[Feedback]:
    # sg_message_id begins with the id that the relay gave in its reply.
    ids = text_at(item, "smtp-id"), text_at(item, "sg_message_id").partition(".")[0]
    event = _about(text_at(item, "email"), text_at(item, KEY_NAME), *ids)
    name, reason = text_at(item, "event"), text_at(item, "reason")
    if name == "bounce" and text_at(item, "type") in ("bounce", ""):
        yield _hard_bounce(event, reason, text_at(item, "status"))
    elif name == "dropped":
        yield event._replace(kind=SENDGRID_DROPS.get(reason, "nothing"), reply=reason, was_dropped=True)
    elif name:
        yield event._replace(kind=SENDGRID_WISHES.get(name, "nothing"))


def _mailgun(body: Any) -> Iterator[Feedback]:
    data = _at(body, "event-data")
    message_id = text_at(data, "message", "headers", "message-id")
    event = _about(text_at(data, "recipient"), text_at(data, "user-variables", KEY_NAME), message_id)
    name, reason = text_at(data, "event"), text_at(data, "reason")
    words = text_at(data, "delivery-status", "message") or text_at(data, "delivery-status", "description")
    status = text_at(data, "delivery-status", "enhanced-code")
    if name == "failed" and text_at(data, "severity") == "permanent":
        if reason in MAILGUN_DROPS:
            yield event._replace(kind=MAILGUN_DROPS[reason], reply=words, was_dropped=True)
        elif reason in ("bounce", "hardfail"):
            yield _hard_bounce(event, words, status)
        elif reason == "generic":  # which says nothing of the address, so the words must
            yield event._replace(kind=failure(meaning_of(words, status)), reply=words)
        else:
            yield NOTHING
    elif name:
        yield event._replace(kind=MAILGUN_WISHES.get(name, "nothing"))


def _postmark(body: Any) -> Iterator[Feedback]:
    address = text_at(body, "Email") or text_at(body, "Recipient")
    message_id = text_at(body, "MessageID")
    event = _about(address, text_at(body, "Metadata", KEY_NAME), message_id if message_id.strip("0-") else "")
    record, kind = text_at(body, "RecordType"), text_at(body, "Type")
    if record == "Bounce" and kind in ("HardBounce", "BadEmailAddress"):
        yield _hard_bounce(event, text_at(body, "Details"))
    elif "SpamComplaint" in (record, kind):
        yield event._replace(kind="complaint")
    elif record == "SubscriptionChange" and _at(body, "SuppressSending") is True:
        # A hard bounce has an event of its own, with the server's words.
        yield event._replace(kind=POSTMARK_SUPPRESSIONS.get(text_at(body, "SuppressionReason"), "unsubscribe"))
    elif record:
        yield NOTHING


def _brevo(item: Any) -> Iterator[Feedback]:
    event = _about(text_at(item, "email"), text_at(item, "X-Mailin-custom"), text_at(item, "message-id"))
    if (name := text_at(item, "event")) in ("hard_bounce", "invalid_email"):
        yield _hard_bounce(event, text_at(item, "reason"))
    elif name:
        yield event._replace(kind=BREVO_WISHES.get(name, "nothing"))


READERS: dict[str, Callable[[Any], Iterator[Feedback]]] = {
    "ses": _ses,
    "sendgrid": _sendgrid,
    "mailgun": _mailgun,
    "postmark": _postmark,
    "brevo": _brevo,
}


def read_events(provider: str, body: Any) -> list[Feedback]:
    """`body` is one event or a list of them. Empty if it holds none in this provider's form."""
    return [event for item in (body if isinstance(body, list) else [body]) for event in READERS[provider](item)]
