"""What the operator does about a ledger that a push refuses: one that was restored, or dated by a wrong clock."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Engine, column, insert, select, update

from sender.core import clock
from sender.core.profile import Profile
from sender.core.settings import Settings
from sender.ledger.checkpoints import LOST, LOST_PUSH, PUSH
from sender.ledger.connect import open_ledger
from sender.ledger.lock import lock_ledger
from sender.ledger.soundness import is_in_the_future, lost_marks
from sender.ledger.tables import checkpoints, deliveries, forgotten, offers, pushes, responses, suppressions
from sender.list_care.forget import forget_person
from sender.list_care.suppression_list import Entry, bring_back
from sender.list_care.whom import Person
from sender.warehouse.connect import open_warehouse
from sender.warehouse.contract import Mart
from sender.warehouse.marks import read_marks
from sender.warehouse.rules import read_rules


class Recovered(NamedTuple):
    was_behind: bool
    suppressions: int  # brought back
    starts_cooldown: bool
    codes: int = 0  # set aside


def accept_restore(profile: Profile, *, lost_mail_was_real: bool) -> Recovered:
    """Brings back the suppressions that the last build saw, and has the ledger own up to the checkpoints it lacks."""
    with open_warehouse(profile) as warehouse:
        marks = read_marks(warehouse)
        seen = Mart(warehouse, "seen_suppressions").records()
    with lock_ledger(profile.ledger_url) as ledger, open_ledger(profile.ledger_url) as engine:
        if not (lost := lost_marks(ledger.connection, marks)):
            return Recovered(was_behind=False, suppressions=0, starts_cooldown=False)
        ledger.commit()
        brought_back = _bring_back_all(engine, seen)
        rows = [
            {
                "token": mark.token,
                "kind": LOST_PUSH if mark.kind == PUSH and lost_mail_was_real else LOST,
                "made_at": min(mark.made_at, clock.stamp()),
            }
            for mark in lost
        ]
        lost_pushes = [mark.made_at for mark in lost if mark.kind == PUSH and lost_mail_was_real]
        in_doubt = list(_offers_in_doubt(profile, max(lost_pushes))) if lost_pushes else []
        if in_doubt:
            ledger.connection.execute(insert(offers), in_doubt)
        ledger.connection.execute(insert(checkpoints), rows)
        ledger.commit()
    return Recovered(True, brought_back, bool(lost_pushes), sum(bool(row["code"]) for row in in_doubt))


def _offers_in_doubt(profile: Profile, lost_at: datetime) -> Iterator[dict[str, str | None]]:
    """Nobody knows which occasions and codes the lost pushes gave out, so all that they could have count as given."""
    with open_warehouse(profile) as warehouse:
        zone = read_rules(warehouse, Settings.model_construct()).timezone
        had_begun = column("not_before").is_(None) | (column("not_before") <= clock.in_zone(zone, lost_at))
        for row in Mart(warehouse, "push_offers").records(column("occasion") != "", had_begun):
            yield {
                "customer_id": str(row["customer_id"]),
                "kind": row["kind"],
                "occasion": row["occasion"],
                "code": None,
            }
        for row in Mart(warehouse, "push_coupons").records():
            yield {"customer_id": None, "kind": row["kind"], "occasion": None, "code": row["code"]}


def _bring_back_all(ledger: Engine, seen: Sequence[Mapping[str, str]]) -> int:
    """Returns how many addresses were missing."""
    with ledger.begin() as connection:
        held = select(suppressions.c.address_hash, suppressions.c.cause)
        causes: dict[str, str] = dict(connection.execute(held).all())
        still_forgotten: set[str] = set(connection.scalars(select(forgotten.c.customer_id)))
    addresses = [Entry(row["address_hash"], row["cause"]) for row in seen if not row["customer_id"]]
    wishes = [Entry(row["address_hash"], row["cause"], None, row["customer_id"]) for row in seen if all(row.values())]
    missing = bring_back(
        ledger, [entry for entry in addresses if causes.get(entry.address_hash) != entry.cause] + wishes
    )
    for customer_id in {row["customer_id"] for row in seen if not row["address_hash"]} - still_forgotten:
        # The addresses that were theirs alone have come back above.
        forget_person(ledger, Person([customer_id], [None], is_anothers=lambda address: True))
    return missing


def redate(profile: Profile) -> int:
    """Moves what lies in the future to now, so that one cooldown passes. Returns how many deliveries that was."""
    now = clock.stamp()
    with lock_ledger(profile.ledger_url) as ledger:
        run = ledger.connection.execute
        moved = run(update(deliveries).where(is_in_the_future()).values(push_day=now.date(), sent_at=now)).rowcount
        run(update(pushes).where(pushes.c.started_at > now).values(started_at=now))
        run(update(pushes).where(pushes.c.finished_at > now).values(finished_at=now))
        run(update(responses).where(responses.c.occurred_at > now).values(occurred_at=now))
        run(update(checkpoints).where(checkpoints.c.made_at > now).values(made_at=now))
        ledger.commit()
    return moved
