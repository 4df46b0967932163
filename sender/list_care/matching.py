"""Tells a provider's event about our mail from one about the shop's other mail, such as receipts."""

import re
from typing import cast

from sqlalchemy import Connection

from sender.core.links import key_in
from sender.list_care.deliveries import Delivery
from sender.list_care.feedback import (
    FAILURES,
    Cause,
    Feedback,
    delivery_named,
    mails_to,
    recent_mail_to,
    record,
    record_hearsay,
)


def take_event(connection: Connection, event: Feedback) -> None:
    # Our Message-ID is made of the key, but so may be another program's, of digits that only look like one.
    named = event._replace(message_key=event.message_key or key_in(*event.message_ids))
    if delivery := delivery_named(connection, named) or _by_the_relays_id(connection, event):
        record(connection, delivery, event)
        return
    if event.message_key or event.kind in (*FAILURES, "nothing"):
        return
    # A dead address is dead for every mail. A reader's wish is about one mail, and an id shows that to be another.
    may_concern_us = event.kind == "bounce" or not event.message_ids
    if may_concern_us and (mail := recent_mail_to(connection, event.recipients[0])):
        record_hearsay(connection, mail, cast(Cause, event.kind))


def _by_the_relays_id(connection: Connection, event: Feedback) -> Delivery | None:
    """A relay names its id in the reply with which it takes a mail."""
    if event.message_key or not event.message_ids:
        return None
    for mail in connection.execute(mails_to(event.recipients[0])).all():
        if set(event.message_ids) & set(re.findall(r"[^\s<>]{8,}", mail.reply or "")):
            return mail
    return None
