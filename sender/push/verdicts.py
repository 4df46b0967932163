"""Step 2: runs the SQL in decide/, and reads what it has decided."""

import json
import sqlite3
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import NamedTuple

from sender.core import clock
from sender.core.delivery import Customer, Kind, Variant
from sender.core.markup import plain_text
from sender.core.tally import Skip
from sender.core.web_addresses import parameters_for, web_address, with_parameters
from sender.push.candidates import Candidate, Choice
from sender.push.scope import Scope
from sender.push.snapshot import BEFORE_THE_BUILD, Snapshot

AS_THEY_ARE = ("customer_id", "name", "email", "address_hash", "segment", "first_name", "language", "locale")
STEPS = ("barred", "persons_turns", "standings", "items", "codes", "had", "offers", "making_way", "verdicts")


class Verdict(NamedTuple):
    customer: Customer
    offers: list[tuple[Kind, Skip | None]]  # in order, each with the reason why it may not go now
    skip: Skip | None  # None if a mail is due
    due_on: date | None  # when their cooldown or their pause ends
    shares_address: bool  # with another who is due
    is_bought_by_item: dict[str, bool]  # of the items that are ruled out since the build; the others were mailed


def decide(snapshot: Snapshot, scope: Scope, lost_at: datetime | None) -> None:
    """`lost_at` is the time of the last push that a restore has lost."""
    rules, gap_end = snapshot.rules, snapshot.began_at + timedelta(hours=snapshot.rules.min_gap_hours)
    facts = {
        "today": snapshot.day.toordinal(),
        "now": str(snapshot.began_at),
        "near_the_build": (snapshot.built_on - BEFORE_THE_BUILD).toordinal(),
        "lost_day": clock.in_zone(rules.timezone, lost_at).toordinal() if lost_at else 0,
        "lost_hours_ago": (clock.stamp() - (lost_at or datetime.min)) / timedelta(hours=1),
        "min_gap_hours": rules.min_gap_hours,
        "gap_ends_at": str(next(rules.open_quarters(gap_end, gap_end + timedelta(days=7)), gap_end)),
        "kinds_with_codes": json.dumps([row["kind"] for row in rules.demand if row["needs_code"]]),
        "max_mails_per_week": rules.max_mails_per_week,
        "is_for_all_segments": scope.segment is None,
        "is_preview": scope.is_preview,
    }
    for step in STEPS:
        snapshot.run(f"decide/{step}", **facts)


def verdicts(snapshot: Snapshot, customer_id: str | None = None) -> Iterator[Verdict]:
    """Of those who are due, in send order. Or of one customer, due or not."""
    for row in snapshot.run("line", customer_id=customer_id):
        customer = Customer(
            **{name: row[name] for name in AS_THEY_ARE},
            favorite_category=plain_text(row["favorite_category"]),
            is_held_out=bool(row["is_held_out"]),
            further=snapshot.further("audience", row["further"])
            + snapshot.further("customers", row["further_in_shop"]),
            variant=snapshot.rules.variants.get(row["variant"]) or Variant(),
            text_locale=row["text_locale"],
            own_language=row["own_language"],
            other_ids=tuple(json.loads(row["other_ids"])),
            is_tracked=bool(row["is_tracked"]),
        )
        skip = Skip[row["skip"]] if row["skip"] else None
        due_on = date.fromordinal(row["due_on"]) if skip in (Skip.PAUSED, Skip.COOLDOWN) else None
        offers = [_offer(snapshot, each) for each in snapshot.run("offers", customer_id=customer.customer_id)]
        is_bought_by_item = json.loads(row["is_bought_by_item"] or "{}")
        yield Verdict(customer, offers, skip, due_on, bool(row["shares_address"]), is_bought_by_item)


def _offer(snapshot: Snapshot, row: sqlite3.Row) -> tuple[Kind, Skip | None]:
    link = row["link"] and web_address(row["link"])
    kind = Kind(
        row["kind"],
        **{name: row[name] for name in ("has_items", "has_ordinary_picks", "is_timely", "needs_code")},
        occasion=row["occasion"] or None,
        not_after=row["not_after"] and datetime.fromisoformat(row["not_after"]),
        link=with_parameters(link, parameters_for(snapshot.rules.link_parameters, row["kind"])) if link else None,
        picture=row["picture"] and web_address(row["picture"]),
        further=snapshot.further("offers", row["further"]),
    )
    return kind, row["hindrance"] and Skip[row["hindrance"]]


def choice_for(snapshot: Snapshot, verdict: Verdict, kind: Kind) -> Choice:
    """What their mail of this kind may be drawn from."""
    customer_id = verdict.customer.customer_id

    def is_open(each: Candidate) -> bool:
        return each.item_id not in verdict.is_bought_by_item and snapshot.is_for_sale(each.item_id, each.variant_id)

    candidates = snapshot.offer_items(customer_id, kind) if kind.has_items else []
    if not kind.has_ordinary_picks:
        return Choice(candidates, [])
    promotions = [each for each in snapshot.promotions(customer_id) if is_open(each.candidate)]
    return Choice([*candidates, *filter(is_open, snapshot.candidates(customer_id))], promotions)
