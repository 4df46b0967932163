"""Stops sending when mail is being refused, or when bounces or complaints reach a level at which it soon would be."""

from collections import Counter
from datetime import date

from sqlalchemy import Connection, func, select

from sender.core import clock
from sender.core.databases import stream
from sender.core.errors import PickpostError
from sender.core.statuses import MAY_HAVE_ARRIVED, PROD, RECENT
from sender.ledger.channels import LONGEST_SILENCE, last_heard
from sender.ledger.exports import BY_RELAY, relayed_by_day
from sender.ledger.tables import HAS_PERHAPS_ARRIVED, deliveries, pushes, responses
from sender.sending.mailbox_providers import refusing_provider

# Fewer mails count as this many, so that a handful of bounces or one complaint stops nothing.
FEWEST_MAILS = {"bounce": 200, "complaint": 1000, "refusal": 200, "undelivered": 10}
# Of mail that the relay took, and that did not arrive although its address is not known to be dead.
LATE_LIMITS = {"refusal": 0.05, "undelivered": 0.5}
FEWEST_REFUSALS = 5  # which stop a list of any size, if they are most of its mail
MOST_MAILS_UNHEARD = 1000  # so many draw a bounce from almost any list
NEVER_HEARD = "and no feedback has ever come back"
ADVICE = "find the cause and clean the list, then go on with `sender push --reset-brake`"


class Brake:
    """Judges each recent day and all of them together: a long good record must not hide one bad import."""

    def __init__(self, connection: Connection, today: date, bounce_rate: float, complaint_rate: float) -> None:
        self._connection = connection
        self._today = today
        self._limits = {"bounce": bounce_rate, "complaint": complaint_rate, **LATE_LIMITS}
        reset_through = connection.scalar(select(func.max(pushes.c.brake_reset_through))) or 0
        self._is_recent = (
            deliveries.c.environment == PROD,
            deliveries.c.push_day >= today - RECENT,
            deliveries.c.delivery_id > reset_through,
        )
        self._mails = relayed_by_day(connection, *self._is_recent)
        self._responses: dict[str, Counter[date]] = {kind: Counter() for kind in self._limits}
        self._last_response_id = 0
        self._last_words: dict[str, str] = {}

    def count_mail(self) -> None:
        self._mails[self._today] += 1

    def fault(self) -> str | None:
        """Why sending must stop, if it must. Sees what has been recorded in the meantime."""
        has_new_refusals = "refusal" in self._read_new_responses()
        for kind, limit in self._limits.items():
            by_day = self._responses[kind]
            spans = [(f"of {day}", count, self._mails[day]) for day, count in by_day.items()]
            spans.append((f"of the last {RECENT.days} days", by_day.total(), self._mails.total()))
            for span, count, mails in spans:
                is_most = kind == "refusal" and count >= FEWEST_REFUSALS and count > mails / 2
                if not (is_most or count > limit * max(mails, FEWEST_MAILS[kind])):
                    continue
                if kind in LATE_LIMITS:
                    return _not_arriving(f"{count:,} of the {mails:,} mails {span}", self._last_words[kind])
                return f"The {mails:,} mails {span} drew {count:,} {kind}s, over the limit of {limit:.1%}; {ADVICE}."
        refusing = has_new_refusals and refusing_provider(self._connection, *self._is_recent, BY_RELAY)
        return _not_arriving(*refusing) if refusing else None

    def _read_new_responses(self) -> set[str]:
        """Returns their kinds."""
        query = (
            select(
                responses.c.response_id,
                responses.c.kind,
                deliveries.c.push_day,
                deliveries.c.status,
                deliveries.c.reply,
            )
            .join_from(responses, deliveries, deliveries.c.delivery_id == responses.c.delivery_id)
            .where(responses.c.kind.in_(self._limits), responses.c.response_id > self._last_response_id)
            .where(*self._is_recent, BY_RELAY)
        )
        kinds = set()
        for response_id, kind, day, status, reply in stream(self._connection, query.order_by(responses.c.response_id)):
            self._last_response_id = response_id
            self._last_words[kind] = reply or self._last_words.get(kind, "")
            self._responses[kind][day] += 1
            self._mails[day] += status not in MAY_HAVE_ARRIVED  # one that bounced at once was a mail too
            kinds.add(kind)
        return kinds


def _not_arriving(which: str, words: str) -> str:
    return (
        f"{which} were taken by the relay and then refused or given up ({words}); mend the cause, such as the DKIM, "
        "SPF or DMARC record, then go on with `sender push --reset-brake`."
    )


def require_feedback(connection: Connection) -> str:
    """Says what the brake has heard from. A relay takes nearly every mail, so without feedback the brake is blind."""
    channel, heard_at = last_heard(connection) or (None, None)
    mails = select(deliveries.c.delivery_id).where(deliveries.c.environment == PROD, BY_RELAY)
    mails = mails.where(HAS_PERHAPS_ARRIVED)
    mails = mails.where(deliveries.c.push_day > heard_at.date()) if heard_at else mails
    is_silent = not heard_at or clock.stamp() - heard_at > LONGEST_SILENCE
    if is_silent and connection.scalar(mails.offset(MOST_MAILS_UNHEARD - 1).limit(1)):
        silence = f"since {channel} was last heard from, on {heard_at:%Y-%m-%d}" if heard_at else NEVER_HEARD
        raise PickpostError(
            f"At least {MOST_MAILS_UNHEARD:,} mails have gone out {silence}, so the brake is blind. "
            "Set up or mend your provider's webhook, or `sender bounces` (docs/going-live.md)."
        )
    return f"last heard from {channel} on {heard_at:%Y-%m-%d}" if heard_at else "no feedback has come yet"
