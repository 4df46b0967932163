"""What the models in models/push/ promise the sender. It is written down once, in this release's own _push.yml."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import yaml
from sqlalchemy import ColumnElement, column, select, text

from sender.core.databases import stream
from sender.core.delivery import Further
from sender.core.errors import PickpostError
from sender.core.release import DBT_PROJECT
from sender.warehouse.connect import Warehouse

DEFINITION = "models/push/_push.yml"


class Contract(NamedTuple):
    number: int
    types: dict[str, dict[str, str]]  # of the columns that the sender reads, by model
    described: dict[str, set[str]]  # those, and the ones that are there for analysts and reach no template


@cache
def contract() -> Contract:
    listed = yaml.load((DBT_PROJECT / DEFINITION).read_bytes(), yaml.CSafeLoader)["models"]
    models = {model["name"]: model for model in listed}
    return Contract(
        models["push_settings"]["config"]["meta"]["contract"],
        {
            name: {each["name"]: each["data_type"] for each in model["columns"] if "data_type" in each}
            for name, model in models.items()
        },
        {
            name: {each["name"] for each in model["columns"] if not each.get("meta", {}).get("is_passed_on")}
            for name, model in models.items()
        },
    )


class Mart:
    """One model of the contract, as it is built. Its rows have the contract's columns, and then the analyst's own.

    One whose feature is off has no rows, whatever a table of its name may hold from earlier.
    """

    def __init__(self, warehouse: Warehouse, model: str) -> None:
        self._warehouse = warehouse
        self._table = warehouse.table(model)
        self.types = contract().types[model]
        self._is_on = model in marts_in_use(warehouse)
        self._built = {name.lower(): name for name in (warehouse.columns(model) if self._is_on else self.types)}
        if missing := [name for name in self.types if name not in self._built]:
            raise PickpostError(
                f"{model} lacks the column {', '.join(missing)}, which the sender reads; "
                f"put it back in the model and in {DEFINITION}, and run `dbt build`."
            )
        self.further = [name for name in self._built if name not in contract().described[model]]

    def rows(self, *conditions: ColumnElement[bool], limit: int | None = None) -> Iterator[Sequence[Any]]:
        chosen: list[ColumnElement[Any]] = [column(self._built[name]) for name in (*self.types, *self.further)]
        query = select(*chosen).select_from(text(self._table)).where(*conditions).limit(limit)
        return stream(self._warehouse.connection, query) if self._is_on else iter(())

    def further_of(self, row: Sequence[Any]) -> Further:
        return tuple(zip(self.further, row[len(self.types) :], strict=True))

    def records(self, *conditions: ColumnElement[bool]) -> list[dict[str, Any]]:
        """The contract's columns by name, for a small model."""
        return [dict(zip(self.types, row, strict=False)) for row in self.rows(*conditions)]


def marts_in_use(warehouse: Warehouse) -> list[str]:
    """Stops if they follow another contract."""
    rows = warehouse.rows(f"select * from {warehouse.table('push_settings')}")
    built = rows[0].get("contract", 0) if rows else 0
    if built != contract().number:
        advice = "run `sender upgrade` and `dbt build`" if built < contract().number else "upgrade the sender"
        raise PickpostError(f"The marts follow contract {built} and this sender needs {contract().number}; {advice}.")
    return str(rows[0].get("marts", "push_settings")).split()
