"""What the push would decide for one customer, and the rows of the marts that led to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import RowMapping, literal_column, select, text

from sender.core.delivery import Kind
from sender.core.errors import PickpostError
from sender.core.profile import Profile
from sender.core.settings import Settings
from sender.core.tally import Skip
from sender.ledger.history import history_if_any
from sender.push.candidates import Candidate
from sender.push.copying import take_snapshot
from sender.push.draw import Draft, with_distinct_reasons
from sender.push.plan import Plan
from sender.push.scope import Scope
from sender.push.snapshot import Snapshot
from sender.push.verdicts import Verdict, verdicts
from sender.warehouse.connect import Warehouse, open_warehouse
from sender.warehouse.customers import addresses_of, is_customer, owners_of
from sender.warehouse.rules import Rules
from sender.warehouse.weights import read_weights

MODELS = (
    "shop_customers",
    "customer_category_counts",
    "customer_favorite_category",
    "customer_value",
    "push_audience",
    "scored_picks",
)


@dataclass(frozen=True)
class Facts:
    ids: Sequence[str]  # the one that they go by comes first
    name: str
    email: str | None
    is_in_shop: bool  # now, as opposed to at the last build
    is_active: bool
    is_forgotten: bool
    suppression: tuple[str, datetime] | None  # (cause, since)
    now: datetime  # on the shop's clock
    kind: Kind
    skip: Skip | None
    verdict: Verdict | None  # None if they are not in the audience
    picks: list[Candidate]  # today's draw, before any quota has its say
    candidates: list[Candidate]
    promotions: list[Candidate]
    titles: dict[str, str]
    has_quotas: bool
    rules: Rules
    weights: list[RowMapping]  # of the signals
    crowding: dict[str, float]  # by item
    rows: dict[str, list[RowMapping]]  # the customer's, by model

    def row(self, model: str) -> RowMapping | None:
        return next(iter(self.rows[model]), None)


def gather(profile: Profile, settings: Settings, ids: Sequence[str]) -> Facts:
    customer_id = ids[0]
    with open_warehouse(profile) as warehouse:
        rows, weights = _rows_of(warehouse, customer_id), read_weights(warehouse)
        crowded = warehouse.rows(f"select item_id, crowding from {warehouse.table('crowded_items')}")
        household = [
            each for email in addresses_of(warehouse, customer_id) for each in owners_of(warehouse, email or "")
        ]
    scope = Scope(customer_ids=[customer_id, *household])
    with history_if_any(profile) as history, take_snapshot(profile, settings, history, scope) as snapshot:
        contact = next(snapshot.rows("customers", customer_id), None)
        if not (contact or rows["shop_customers"]):
            raise PickpostError(f"The shop has no customer {customer_id!r}; give the id exactly as the shop has it.")
        verdict = next(verdicts(snapshot, customer_id), None)
        draft = draft_of(snapshot, verdict)
        kind = draft.customer.kind if isinstance(draft, Draft) else Kind()
        candidates = [*snapshot.offer_items(customer_id, kind), *snapshot.candidates(customer_id)]
        promotions = [each.candidate for each in snapshot.promotions(customer_id)]
        for_sale = {
            each.item_id for each in candidates + promotions if snapshot.is_for_sale(each.item_id, each.variant_id)
        }
        return Facts(
            ids=ids,
            name=contact["name"] if contact else "",
            email=contact["email"] if contact else None,
            is_in_shop=bool(contact),
            is_active=bool(contact and contact["is_active"]),
            is_forgotten=history.is_forgotten(ids),
            suppression=history.narrowed_to(*snapshot.names("customers")).suppression(),
            now=snapshot.began_at,
            kind=kind,
            skip=draft if isinstance(draft, Skip) else None,
            verdict=verdict,
            picks=with_distinct_reasons(draft.picks, snapshot.rules.phrases, draft.customer.language)
            if isinstance(draft, Draft)
            else [],
            candidates=candidates,
            promotions=promotions,
            titles={item_id: snapshot.item(item_id).title for item_id in for_sale},
            has_quotas=snapshot.has_quotas,
            rules=snapshot.rules,
            weights=weights,
            crowding={str(row["item_id"]): row["crowding"] for row in crowded},
            rows=rows,
        )


def draft_of(snapshot: Snapshot, verdict: Verdict | None) -> Draft | Skip:
    if verdict and verdict.skip is Skip.COOLDOWN and verdict.customer.is_held_out:  # its end brings them no mail
        return Skip.HELD_OUT
    if verdict is None or verdict.skip:
        return verdict.skip if verdict and verdict.skip else Skip.NOT_IN_AUDIENCE
    plan = Plan(snapshot)
    found = {each.customer.customer_id: plan.first_draft(each) for each in verdicts(snapshot)}[
        verdict.customer.customer_id
    ]
    if isinstance(found, Skip):
        return found
    if not found[0].recipient:
        return Skip.UNUSABLE_ADDRESS if found[0].address_fault else Skip.HELD_OUT
    return found[0]


def _rows_of(warehouse: Warehouse, customer_id: str) -> dict[str, list[RowMapping]]:
    query = select(literal_column("*")).where(is_customer(warehouse, [customer_id]))  # type: ignore[var-annotated]
    return {
        model: list(warehouse.connection.execute(query.select_from(text(warehouse.table(model)))).mappings())
        for model in MODELS
    }
