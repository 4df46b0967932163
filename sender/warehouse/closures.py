"""Whether the shop is closed to visitors."""

from sender.warehouse.connect import Warehouse
from sender.warehouse.contract import Mart


def closure(warehouse: Warehouse) -> str | None:
    rows = Mart(warehouse, "push_closures").records()
    return f"{rows[0]['cause']}, so readers could not buy. Nobody is mailed until the shop is open." if rows else None
