"""Stops sending when bounces or complaints reach a level at which mailbox providers start to block a sender."""

from collections import Counter
from datetime import date

from sqlalchemy import Connection, func, select

from sender.core.databases import stream
from sender.core.errors import PickpostError
from sender.core.statuses import MAY_HAVE_ARRIVED, PROD, RECENT
from sender.ledger.channels import last_heard
from sender.ledger.exports import BY_RELAY, relayed_by_day
from sender.ledger.tables import deliveries, pushes, responses

# Fewer mails count as this many, so that a handful of bounces or one complaint stops nothing.
FEWEST_MAILS = {"bounce": 200, "complaint": 1000}
MOST_MAILS_UNHEARD = 1000  # so many draw a bounce from almost any list
ADVICE = "find the cause and clean the list, then go on with `sender push --reset-brake`"


class Brake:
    """Judges each recent day and all of them together: a long good record must not hide one bad import."""

    def __init__(self, connection: Connection, today: date, bounce_rate: float, complaint_rate: float) -> None:
        self._connection = connection
        self._today = today
        self._limits = {"bounce": bounce_rate, "complaint": complaint_rate}
        reset_through = connection.scalar(select(func.max(pushes.c.brake_reset_through))) or 0
        self._is_recent = (
            deliveries.c.environment == PROD,
            deliveries.c.push_day >= today - RECENT,
            deliveries.c.delivery_id > reset_through,
        )
        self._mails = relayed_by_day(connection, *self._is_recent)
        self._responses: dict[str, Counter[date]] = {kind: Counter() for kind in self._limits}
        self._last_response_id = 0

    def count_mail(self) -> None:
        self._mails[self._today] += 1

    def fault(self) -> str | None:
        """Why sending must stop, if it must. Sees what has been recorded in the meantime."""
        self._read_new_responses()
        for kind, limit in self._limits.items():
            by_day = self._responses[kind]
            spans = [(f"of {day}", count, self._mails[day]) for day, count in by_day.items()]
            spans.append((f"of the last {RECENT.days} days", by_day.total(), self._mails.total()))
            for span, count, mails in spans:
                if count > limit * max(mails, FEWEST_MAILS[kind]):
                    return (
                        f"The {mails:,} mails {span} drew {count:,} {kind}s, over the limit of {limit:.1%}; {ADVICE}."
                    )
        return None

    def _read_new_responses(self) -> None:
        query = (
            select(responses.c.response_id, responses.c.kind, deliveries.c.push_day, deliveries.c.status)
            .join_from(responses, deliveries, deliveries.c.delivery_id == responses.c.delivery_id)
            .where(responses.c.kind.in_(self._limits), responses.c.response_id > self._last_response_id)
            .where(*self._is_recent, BY_RELAY)
        )
        for response_id, kind, day, status in stream(self._connection, query):
            self._last_response_id = max(self._last_response_id, response_id)
            self._responses[kind][day] += 1
            self._mails[day] += status not in MAY_HAVE_ARRIVED  # one that bounced at once was a mail too


def require_feedback(connection: Connection) -> str:
    """Says what the brake has heard from. A relay takes nearly every mail, so without feedback the brake is blind."""
    if heard := last_heard(connection):
        return f"last heard from {heard[0]} on {heard[1]:%Y-%m-%d}"
    mails = select(deliveries.c.delivery_id).where(deliveries.c.environment == PROD, BY_RELAY)
    mails = mails.where(deliveries.c.status.in_(MAY_HAVE_ARRIVED))
    if connection.scalar(mails.offset(MOST_MAILS_UNHEARD - 1).limit(1)):
        raise PickpostError(
            f"At least {MOST_MAILS_UNHEARD:,} mails have gone out and no feedback has ever come back, so the brake is "
            "blind. Set up your provider's webhook, or `sender bounces` (docs/going-live.md)."
        )
    return "no feedback has come yet"
