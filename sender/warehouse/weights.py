"""What the last build learned about the ranking's signals."""

from sqlalchemy import RowMapping

from sender.warehouse.connect import Warehouse


def read_weights(warehouse: Warehouse) -> list[RowMapping]:
    return warehouse.rows(f"select * from {warehouse.table('ranking_weights')} order by signal_number")
