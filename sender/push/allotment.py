"""Carries out the allotment that SQL has made, as far as the ledger and this push's budget allow.

Each mail starts with ordinary picks that no cap restricts. Then offers are walked in order: the allotted promotions,
SQL's reserves, and the capped items that customers would have drawn anyway. An offer displaces a pick while a quota
needs it.
"""

import pickle
from collections.abc import Iterator

from sender.push.candidates import KINDS_TIER, Candidate, Choice
from sender.push.draw import Draft, Sampler
from sender.push.quotas import Quotas
from sender.push.snapshot import Snapshot, private_database

TABLES = """
    create table drafts (place integer primary key, counts, draft);
    create table offers (precedence, offer_order, place, candidate);
    create index offers_in_order on offers (precedence, offer_order);
"""
ALLOTTED, RESERVE, CAPPED_PICK = range(3)
PAGE = 200


class Allotment:
    """Keeps the drafts on disk, as there may be a million of them."""

    def __init__(self, snapshot: Snapshot, sampler: Sampler) -> None:
        self._snapshot = snapshot
        self._database = private_database(TABLES)
        self._quotas = Quotas(snapshot)
        self._sampler = sampler
        self._places = 0

    def add(self, draft: Draft, choice: Choice) -> None:
        candidates, promotions = choice
        self._places += 1
        customer_id = draft.customer.customer_id
        tasks = self._tasks_of(customer_id)
        if draft.recipient:
            offers = [(ALLOTTED if each.is_allotted else RESERVE, each.order, each.candidate) for each in promotions]
            if capped := [pick for pick in draft.picks if self._is_capped(tasks, pick)]:
                offers += [(CAPPED_PICK, self._places, pick) for pick in capped]
                uncapped = [candidate for candidate in candidates if not self._is_capped(tasks, candidate)]
                draft.picks = self._sampler.sample(customer_id, uncapped, draft.customer.variant.favorite_picks)
            self._database.executemany(
                "insert into offers values (?, ?, ?, ?)",
                [(precedence, order, self._places, pickle.dumps(pick)) for precedence, order, pick in offers],
            )
            self._quotas.count(tasks, (pick.item_id for pick in draft.picks), 1)
        self._store(self._places, draft, tasks)

    def fill_needs(self) -> bool:
        """Places offers with the drafts that have not left yet. Tells whether any of those counts toward a quota."""
        offers = self._database.execute("select place, candidate from offers order by precedence, offer_order, rowid")
        has_need = self._quotas.has_need
        while has_need and (offer := offers.fetchone()):
            if self._place(offer[0], pickle.loads(offer[1])):
                has_need = self._quotas.has_need
        offers.close()
        return self._database.execute("select 1 from drafts where counts").fetchone() is not None

    def take(self, *, counting: bool) -> Iterator[Draft]:
        """Hands over, in send order, the drafts that count toward a quota, or the others."""
        query = f"select place, draft from drafts where place > ? and counts = ? order by place limit {PAGE}"
        place = 0
        while page := self._database.execute(query, [place, counting]).fetchall():
            for place, draft in page:
                self._database.execute("delete from drafts where place = ?", [place])
                yield pickle.loads(draft)
        if not counting:
            self._database.execute("delete from offers")

    def give_back(self, customer_id: str, item_ids: list[str]) -> None:
        """These picks were planned, and did not go out."""
        self._quotas.count(self._tasks_of(customer_id), item_ids, -1)

    def _place(self, place: int, offer: Candidate) -> bool:
        row = self._database.execute("select draft from drafts where place = ?", [place]).fetchone()
        if row is None:
            return False
        draft: Draft = pickle.loads(row[0])
        tasks = self._tasks_of(draft.customer.customer_id)
        slot = self._slot_for(offer, draft.picks, tasks)
        if slot is None:
            return False
        self._quotas.count(tasks, (pick.item_id for pick in draft.picks[slot : slot + 1]), -1)
        self._quotas.count(tasks, [offer.item_id], 1)
        draft.picks[slot : slot + 1] = [offer]
        self._store(place, draft, tasks)
        return True

    def _slot_for(self, offer: Candidate, picks: list[Candidate], tasks: frozenset[int]) -> int | None:
        """Where in the mail the offer goes, if it is wanted and allowed."""
        rules = self._snapshot.rules
        quotas = self._quotas.toward(tasks, offer.item_id)
        needy = {quota for quota in quotas if quota.has_need}
        if not needy or any(quota.is_cap and not quota.has_need for quota in quotas):
            return None
        ordinary_slots = [slot for slot, pick in enumerate(picks) if pick.weight > 0]
        if offer.weight == 0 and len(picks) - len(ordinary_slots) >= rules.promoted_picks:
            return None
        # A mail shows a product or a title once, so an offer can only take the place of its twin.
        if twins := [slot for slot, pick in enumerate(picks) if self._sampler.are_twins(pick, offer)]:
            ordinary_slots = [slot for slot in ordinary_slots if [slot] == twins]
        elif len(picks) < rules.picks:
            return len(picks)
        if picks[0].tier == KINDS_TIER and 0 in ordinary_slots:  # the mail is about that item
            ordinary_slots.remove(0)
        served = {slot: set(self._quotas.toward(tasks, picks[slot].item_id)) for slot in ordinary_slots}
        # Displacing a pick that serves the same needs would gain nothing.
        useful = [slot for slot in reversed(ordinary_slots) if not needy <= served[slot]]
        return min(useful, key=lambda slot: len(served[slot]), default=None)

    def _tasks_of(self, customer_id: str) -> frozenset[int]:
        """The tasks that list this customer in their audience."""
        return frozenset(row["task_id"] for row in self._snapshot.rows("task_customers", customer_id))

    def _is_capped(self, tasks: frozenset[int], candidate: Candidate) -> bool:
        return any(quota.is_cap for quota in self._quotas.toward(tasks, candidate.item_id))

    def _store(self, place: int, draft: Draft, tasks: frozenset[int]) -> None:
        counts = any(self._quotas.toward(tasks, pick.item_id) for pick in draft.picks)
        self._database.execute("insert or replace into drafts values (?, ?, ?)", [place, counts, pickle.dumps(draft)])
