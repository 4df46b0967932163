"""Step 2: reads what verdicts.sql has decided."""

import json
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from sender.core.delivery import Customer, Kind, Variant
from sender.core.markup import plain_text
from sender.core.tally import Skip
from sender.push.draw import Choice
from sender.push.snapshot import Snapshot

AS_THEY_ARE = ("customer_id", "name", "email", "address_hash", "segment", "first_name", "language", "locale")


class Verdict(NamedTuple):
    customer: Customer  # with the kind of their first offer
    skip: Skip | None  # None if a mail is due
    due_on: date | None  # when their cooldown or their pause ends
    shares_address: bool  # with another who is due
    is_bought_by_item: dict[str, bool]  # of the items that are ruled out since the build; the others were mailed


def verdicts(snapshot: Snapshot, customer_id: str | None = None) -> Iterator[Verdict]:
    """Of those who are due, in send order. Or of one customer, due or not."""
    for row in snapshot.run("line", customer_id=customer_id):
        customer = Customer(
            **{name: row[name] for name in AS_THEY_ARE},
            favorite_category=plain_text(row["favorite_category"]),
            is_held_out=bool(row["is_held_out"]),
            further=snapshot.further("audience", row["further"])
            + snapshot.further("customers", row["further_in_shop"]),
            kind=Kind(row["kind"], row["has_items"], row["has_ordinary_picks"], row["may_have_picks_instead"]),
            variant=snapshot.rules.variants.get(row["variant"]) or Variant(),
            own_language=row["own_language"],
            other_ids=tuple(json.loads(row["other_ids"])),
            is_tracked=bool(row["is_tracked"]),
        )
        skip = Skip[row["skip"]] if row["skip"] else None
        due_on = date.fromordinal(row["due_on"]) if skip in (Skip.PAUSED, Skip.COOLDOWN) else None
        yield Verdict(customer, skip, due_on, bool(row["shares_address"]), json.loads(row["is_bought_by_item"] or "{}"))


def choice_for(snapshot: Snapshot, verdict: Verdict) -> Choice:
    """What their mail may be drawn from."""
    customer_id, kind = verdict.customer.customer_id, verdict.customer.kind

    def is_open(item_id: str, variant_id: str | None = None) -> bool:
        return item_id not in verdict.is_bought_by_item and snapshot.is_for_sale(item_id, variant_id)

    candidates = snapshot.offer_items(customer_id, kind.name) if kind.has_items else []
    candidates += snapshot.candidates(customer_id) if kind.has_ordinary_picks else []
    promotions = snapshot.promotions(customer_id) if kind.has_ordinary_picks else []
    return Choice(
        [each for each in candidates if is_open(each.item_id, each.variant_id)],
        [each for each in promotions if is_open(each.candidate.item_id)],
    )
