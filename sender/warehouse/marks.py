"""The warehouse's copies of the ledger's checkpoints."""

from contextlib import suppress

from sqlalchemy import text

from sender.core.checkpoint import Checkpoint
from sender.core.errors import PickpostError
from sender.core.profile import Profile
from sender.warehouse.connect import Warehouse, open_warehouse
from sender.warehouse.contract import Mart


def read_marks(warehouse: Warehouse) -> list[Checkpoint]:
    return [Checkpoint(**row) for row in Mart(warehouse, "ledger_marks").records()]


def leave_mark(profile: Profile, checkpoint: Checkpoint) -> None:
    """So that a restore shows even before the next build. That build leaves the mark if the warehouse is busy now."""
    with suppress(PickpostError), open_warehouse(profile, writable=True) as warehouse:
        insert = (
            f"insert into {warehouse.table('ledger_marks')} (token, kind, made_at) values (:token, :kind, :made_at)"
        )
        warehouse.connection.execute(text(insert), checkpoint._asdict())
        warehouse.connection.commit()
