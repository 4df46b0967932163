"""Acts on what has come back about a mail, whether by a mailbox, by a provider's event or by an import."""

from typing import Literal, NamedTuple, cast, get_args

from sqlalchemy import Connection, Select, select, update

from sender.core import clock
from sender.core.addresses import address_hash
from sender.core.meanings import DEAD, Meaning
from sender.core.replies import LONGEST_REPLY
from sender.core.statuses import FAILED, MAY_HAVE_ARRIVED, PROD, RECENT
from sender.core.text import one_line
from sender.ledger.strikes import add_strike
from sender.ledger.suppressions import record_response, suppress_reader
from sender.ledger.tables import deliveries, responses
from sender.list_care.deliveries import Delivery, count_responses, find_delivery, lock_delivery

Cause = Literal["bounce", "complaint", "unsubscribe"]
# The mail did not arrive, and that shows no address to be dead. A refusal is on policy, or of the shop as a sender. A
# strike may be about the mailbox. The rest were never sent, or were given up.
Failure = Literal["refusal", "strike", "undelivered"]
Kind = Cause | Failure | Literal["nothing"]
FAILURES = get_args(Failure)
Outcome = Cause | Literal["failed", "seen before", "ignored"]
# Before the kind of a response that this mail did not draw, and that neither the brake nor the report counts.
TOLD = "told_"


class Feedback(NamedTuple):
    kind: Kind
    message_key: str | None
    recipients: tuple[str, ...] = ()  # as first given, and after any forwarding
    reply: str = ""
    message_ids: tuple[str, ...] = ()  # by which a provider knows the mail
    was_dropped: bool = False  # the provider sent nothing, as the address was on its own list already


def failure(meaning: Meaning) -> Kind:
    """What follows from a mail that has failed for good."""
    if meaning in DEAD:
        return "bounce"
    if meaning in (Meaning.POLICY, Meaning.SENDER):
        return "refusal"
    return "undelivered" if meaning is Meaning.PASSING else "strike"


def delivery_named(connection: Connection, feedback: Feedback) -> Delivery | None:
    """By its key. A failure must name the address that was mailed; a complaint need not, since providers blank it."""
    delivery = find_delivery(connection, feedback.message_key or "")
    if not delivery or delivery.environment != PROD:
        return None
    is_failure = feedback.kind in ("bounce", *FAILURES)
    return None if is_failure and delivery.address_hash not in map(address_hash, feedback.recipients) else delivery


def mails_to(address: str) -> Select[Delivery]:
    """The latest first."""
    was_mailed = deliveries.c.environment == PROD, deliveries.c.status.in_((*MAY_HAVE_ARRIVED, FAILED))
    query = select(deliveries).where(deliveries.c.address_hash == address_hash(address), *was_mailed)
    return query.order_by(deliveries.c.delivery_id.desc())


def recent_mail_to(connection: Connection, address: str) -> Delivery | None:
    since = clock.now().date() - RECENT
    return connection.execute(mails_to(address).where(deliveries.c.push_day >= since).limit(1)).first()


def record(connection: Connection, delivery: Delivery, feedback: Feedback) -> Outcome:
    """Acts once for each mail and kind, which is what keeps a repeat from undoing `sender suppress remove`."""
    if feedback.kind == "nothing":
        return "ignored"
    delivery = lock_delivery(connection, delivery)
    is_failure = feedback.kind in FAILURES
    kind = "undelivered" if feedback.kind == "strike" else TOLD * feedback.was_dropped + feedback.kind
    if count_responses(connection, delivery, kind) or (is_failure and count_responses(connection, delivery, "bounce")):
        return "seen before"
    record_response(connection, delivery.delivery_id, kind)
    if is_failure or feedback.kind == "bounce" or feedback.was_dropped:
        # A reply quotes the address, which must not come back once it is forgotten.
        reply = one_line(feedback.reply)[:LONGEST_REPLY] if delivery.email else None
        this_one = deliveries.c.delivery_id == delivery.delivery_id
        connection.execute(update(deliveries).where(this_one).values(status=FAILED, reply=reply))
    if is_failure:
        return "bounce" if feedback.kind == "strike" and add_strike(connection, delivery.delivery_id) else "failed"
    suppress_reader(connection, delivery, feedback.kind)
    return cast(Cause, feedback.kind)


def record_hearsay(connection: Connection, delivery: Delivery, cause: Cause) -> None:
    """For news of this mail's address that may be about another mail. With no mail to go by, it acts only once."""
    delivery = lock_delivery(connection, delivery)
    # A reader who left by an earlier mail, and has been mailed since, had come back.
    is_known = count_responses(connection, delivery, cause) or has_drawn(connection, delivery, TOLD + cause)
    if not (has_drawn(connection, delivery, cause) if cause == "bounce" else is_known):
        record_response(connection, delivery.delivery_id, TOLD + cause)
        suppress_reader(connection, delivery, cause)


def has_drawn(connection: Connection, delivery: Delivery, cause: str) -> bool:
    """Whether that is known of any mail to this one's address."""
    earlier = select(responses.c.response_id).join(deliveries, deliveries.c.delivery_id == responses.c.delivery_id)
    earlier = earlier.where(deliveries.c.address_hash == delivery.address_hash)
    return connection.scalar(earlier.where(responses.c.kind.in_((cause, TOLD + cause))).limit(1)) is not None
