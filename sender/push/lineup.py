"""Who gets their turn. SQL has said who is due and in what order; this adds what only the moment of sending can tell.

That is consent and addresses as the shop has them now, and what the ledger has gained since the build.
"""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterator
from datetime import date, timezone
from enum import Enum
from typing import NamedTuple

from sender.core.delivery import Customer, Kind, Variant
from sender.core.markup import plain_text
from sender.ledger.history import History
from sender.push.snapshot import Snapshot


class Skip(Enum):
    """Why a customer gets no mail, in the order of the checks."""

    NOT_IN_AUDIENCE = "not in the audience of the last build"
    INACTIVE = "no longer active in the shop"
    MARKETPLACE = "with a marketplace's relay address"
    NEVER_MAIL = "left out by the var never_mail"
    SUPPRESSED = "suppressed or forgotten"
    PAUSED = "pausing at their own wish"
    COOLDOWN = "within the cooldown"
    NO_KIND = "whom no kind of mail fits today"
    SHARED_ADDRESS = "sharing an address with an earlier customer"
    NO_PICKS = "with no item left to offer"
    HELD_OUT = "in the holdout"
    UNUSABLE_ADDRESS = "without a usable address"


class Standing(NamedTuple):
    skip: Skip | None  # None if a mail is due
    due_on: date | None = None  # when the cooldown or the pause ends


# Customers whom two pushes in a row have left deferred get one place in this many. Left at the head of the line, a
# heap of them would look like a broken relay and stop every push; at its end, they might never be reached.
STUCK_SPACING = 25

# Days are ordinals.
LEDGER_TABLES = """
    create table turns (customer_id text, address_hash text, has_failed, kind text, day);
    create table stuck (customer_id text primary key) without rowid;
    create table suppressed (address_hash text primary key) without rowid;
    create table barred (customer_id text primary key) without rowid;
    create table pauses (customer_id text, address_hash text, day);
"""

LEDGER_INDEXES = """
    create index turns_by_customer on turns (customer_id);
    create index turns_by_address on turns (address_hash);
    create index pauses_by_customer on pauses (customer_id);
    create index pauses_by_address on pauses (address_hash);
"""

# What was done under any of a person's ids, or bought under another at their address, counts for them.
FOLLOW_THE_PERSON = """
    create index people_by_person on people (person_id);
    insert into turns select person_id, address_hash, has_failed, kind, day
    from turns join people on customer_id = linked_id;
    insert into pauses select person_id, null, day from pauses join people on customer_id = linked_id;
    insert or ignore into barred select person_id from people where linked_id in barred;
    alter table new_purchases add column address_hash;
    update new_purchases set address_hash = (
        select address_hash from customers where customers.customer_id = new_purchases.customer_id
    );
    create index new_purchases_by_address on new_purchases (address_hash);
    insert into new_purchases (customer_id, item_id)
    select person_id, item_id from new_purchases join people on customer_id = linked_id;
"""

# Whoever has left is barred at the address that they have now, and so is any other customer at that address.
FOLLOW_THOSE_WHO_LEFT = """
    insert or ignore into barred select customer_id from spellings where spelling_hash in suppressed;
    insert or ignore into suppressed select address_hash from customers where customer_id in barred;
"""

STANDINGS = """
    create table standings as
    with dated as (
        select
            audience.*, name, email, address_hash, is_active, first_name, own_language, left_out_as, is_tracked,
            customers.further as further_in_shop,
            (
                select max(day) from pauses
                where pauses.customer_id = audience.customer_id or pauses.address_hash = customers.address_hash
            ) as pause_end_day,
            (
                select max(day) from turns
                where turns.customer_id = audience.customer_id and day > coalesce(last_mailed_on, 0)
            ) as new_turn_day,
            max(coalesce(due_on, 0), cooldown_days + max(:lost_day, (
                -- Their own turns that due_on does not stand for. One that failed holds back only that address.
                select coalesce(max(day), 0) from turns
                where turns.customer_id = audience.customer_id
                    and (due_on is null or day > coalesce(cooldown_began_on, 0) or day >= :today)
                    and (not has_failed or turns.address_hash is customers.address_hash)
            ), (
                select coalesce(max(day), 0) from turns
                where turns.address_hash = customers.address_hash and turns.customer_id <> audience.customer_id
            ))) as due_day,
            kind is not null and not (is_ended_by_purchase and exists (
                select 1 from new_purchases as bought
                where bought.customer_id = audience.customer_id or bought.address_hash = customers.address_hash
            )) and not exists (
                select 1 from turns
                where turns.customer_id = audience.customer_id and turns.kind = audience.kind
                    and not has_failed and day > coalesce(kind_mailed_on, 0)
            ) as kind_still_fits
        from audience
        left join customers using (customer_id)
        where :segment is null or segment = :segment
    )
    select
        *,
        customer_id in stuck as is_stuck,
        case
            when not coalesce(is_active, 0) then 'INACTIVE'
            when left_out_as is not null then upper(left_out_as)
            when customer_id in barred or address_hash in suppressed then 'SUPPRESSED'
            when pause_end_day is not null then 'PAUSED'
            when due_day > :today then 'COOLDOWN'
            when not kind_still_fits and kind_afterwards is null then 'NO_KIND'
        end as skip
    from dated
"""

LEFT_OUT_BY_THE_BUILD = """
    select customer_id, upper(left_out_as) as skip from customers
    where is_active and left_out_as is not null and customer_id not in (select customer_id from audience)
"""
SHARED_ADDRESSES = "select address_hash from standings where skip is null group by 1 having count(address_hash) > 1"

AS_THEY_ARE = ("customer_id", "name", "email", "address_hash", "segment", "first_name", "language", "locale")
SEND_ORDER = f"""
    select
        customer_id, name, email, address_hash, segment, favorite_category, is_held_out, further, further_in_shop,
        first_name, language, own_language, locale, variant, is_tracked,
        (select json_group_array(linked_id) from people where person_id = customer_id) as other_ids,
        kind_still_fits, kind, kind_has_items, has_ordinary_picks, kind_afterwards
    from standings
    where skip is null
    order by
        row_number() over (partition by is_stuck order by new_turn_day nulls first, send_order, customer_id)
        * case when is_stuck then {STUCK_SPACING} else 1 end,
        is_stuck
"""


class Lineup:
    """Keeps its tables in the snapshot, so a snapshot has one lineup."""

    def __init__(self, snapshot: Snapshot, history: History, segment: str | None = None) -> None:
        self._snapshot = snapshot
        self._database = snapshot.database
        today = snapshot.day.toordinal()
        self._copy_ledger(history, today)
        lost_at = history.last_lost_push()
        lost_day = (
            lost_at.replace(tzinfo=timezone.utc).astimezone(snapshot.rules.timezone).toordinal() if lost_at else 0
        )
        self._database.execute(STANDINGS, {"segment": segment, "today": today, "lost_day": lost_day})
        counts = dict(self._database.execute("select skip, count(*) from standings group by skip"))
        self.due_count: int = counts.pop(None, 0)
        self.skipped = Counter({Skip[name]: count for name, count in counts.items()})
        if segment is None:
            self.skipped.update(Skip[name] for _, name in self._database.execute(LEFT_OUT_BY_THE_BUILD))
        self._is_taken = {address_hash: False for (address_hash,) in self._database.execute(SHARED_ADDRESSES)}

    def due(self) -> Iterator[Customer]:
        further, variants = self._snapshot.further, self._snapshot.rules.variants
        rows = self._database.cursor()
        rows.row_factory = sqlite3.Row  # type: ignore[assignment]
        for row in rows.execute(SEND_ORDER):
            kind = Kind(row["kind"], row["kind_has_items"], row["has_ordinary_picks"], row["kind_afterwards"])
            yield Customer(
                **{name: row[name] for name in AS_THEY_ARE},
                favorite_category=plain_text(row["favorite_category"]),
                is_held_out=bool(row["is_held_out"]),
                further=further("audience", row["further"]) + further("customers", row["further_in_shop"]),
                kind=kind if row["kind_still_fits"] else Kind(row["kind_afterwards"]),
                is_tracked=bool(row["is_tracked"]),
                own_language=row["own_language"],
                other_ids=tuple(json.loads(row["other_ids"])),
                variant=variants.get(row["variant"]) or Variant(),
            )

    def standing(self, customer_id: str) -> Standing:
        query = (
            "select skip, coalesce(pause_end_day, due_day) from standings where customer_id = :id "
            f"union all select skip, 0 from ({LEFT_OUT_BY_THE_BUILD}) where customer_id = :id"
        )
        name, day = self._database.execute(query, {"id": customer_id}).fetchone() or (Skip.NOT_IN_AUDIENCE.name, 0)
        skip = Skip[name] if name else None
        return Standing(skip, date.fromordinal(day) if skip in (Skip.PAUSED, Skip.COOLDOWN) else None)

    def is_address_taken(self, customer: Customer) -> bool:
        return self._is_taken.get(customer.address_hash, False)

    def take_address(self, customer: Customer) -> None:
        if customer.address_hash in self._is_taken:
            self._is_taken[customer.address_hash] = True

    def _copy_ledger(self, history: History, today: int) -> None:
        self._database.executescript(LEDGER_TABLES)
        (longest_cooldown,) = self._database.execute("select coalesce(max(cooldown_days), 1) from audience").fetchone()
        days = max(longest_cooldown - 1, self._snapshot.rules.max_build_age_days + 1)
        turns = ((*turn, day.toordinal()) for *turn, day in history.turns(date.fromordinal(max(1, today - days))))
        self._database.executemany("insert into turns values (?, ?, ?, ?, ?)", turns)
        pauses = ((*whose, until.toordinal()) for *whose, until in history.pauses())
        self._database.executemany("insert into pauses values (?, ?, ?)", pauses)
        self._database.executescript(LEDGER_INDEXES)
        self._database.executemany("insert into stuck values (?)", map(tuple, history.stuck_customers()))
        self._database.executemany("insert into suppressed values (?)", map(tuple, history.suppressed_addresses()))
        for customers in (history.forgotten_customers(), history.opted_out_customers()):
            self._database.executemany("insert or ignore into barred values (?)", map(tuple, customers))
        self._database.executescript(FOLLOW_THE_PERSON + FOLLOW_THOSE_WHO_LEFT)
