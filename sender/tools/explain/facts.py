"""What the push would decide for one customer, and the rows of the marts that led to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from sqlalchemy import RowMapping, literal_column, select, text

from sender.core.errors import PickpostError
from sender.core.profile import Profile
from sender.core.settings import Settings
from sender.ledger.history import history_if_any
from sender.push.copying import take_snapshot
from sender.push.lineup import Standing
from sender.push.plan import Outlook, Plan
from sender.push.sampling import Candidate
from sender.warehouse.connect import Warehouse, open_warehouse
from sender.warehouse.customers import is_customer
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
    day: date
    standing: Standing
    candidates: list[Candidate]
    outlook: Outlook
    bought_since_build: set[str]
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
    with take_snapshot(profile, only=customer_id) as snapshot, history_if_any(profile) as whole_history:
        with open_warehouse(profile) as warehouse:
            rows, weights = _rows_of(warehouse, customer_id), read_weights(warehouse)
            crowded = warehouse.rows(f"select item_id, crowding from {warehouse.table('crowded_items')}")
        household = snapshot.database.execute("select customer_id, name, email, address_hash, is_active from customers")
        contacts = {row[0]: row[1:] for row in household}
        if customer_id not in contacts and not rows["shop_customers"]:
            raise PickpostError(f"The shop has no customer {customer_id!r}; give the id exactly as the shop has it.")
        name, email, address_hash, is_active = contacts.get(customer_id, ("", None, None, False))
        spellings = [each for (each,) in snapshot.database.execute("select spelling_hash from spellings")]
        linked = [each for (each,) in snapshot.database.execute("select linked_id from people")]
        history = whole_history.narrowed_to([*contacts, *linked], [address_hash, *spellings] if address_hash else [])
        plan = Plan(snapshot, history, settings)
        candidates, outlook = snapshot.candidates(customer_id), plan.outlook(customer_id)
        item_ids = {each.item_id for each in (*candidates, *outlook.promotions) if snapshot.can_be_bought(each)}
        return Facts(
            ids=ids,
            name=name,
            email=email,
            is_in_shop=customer_id in contacts,
            is_active=bool(is_active),
            is_forgotten=not set(ids).isdisjoint(each for (each,) in history.forgotten_customers()),
            suppression=history.suppression(),
            day=plan.day,
            standing=plan.standing(customer_id),
            candidates=candidates,
            outlook=outlook,
            bought_since_build=snapshot.bought_since_build(customer_id),
            titles={item_id: snapshot.item(item_id).title for item_id in item_ids},
            has_quotas=bool(snapshot.quotas),
            rules=plan.rules,
            weights=weights,
            crowding={str(row["item_id"]): row["crowding"] for row in crowded},
            rows=rows,
        )


def _rows_of(warehouse: Warehouse, customer_id: str) -> dict[str, list[RowMapping]]:
    query = select(literal_column("*")).where(is_customer(warehouse, [customer_id]))  # type: ignore[var-annotated]
    return {
        model: list(warehouse.connection.execute(query.select_from(text(warehouse.table(model)))).mappings())
        for model in MODELS
    }
