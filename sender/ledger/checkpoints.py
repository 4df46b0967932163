"""Random tokens that say how far the ledger has got. The warehouse keeps copies, so an older ledger shows."""

import secrets
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, insert

from sender import clock
from sender.ledger.tables import checkpoints

PUSH, SUPPRESSION = "push", "suppression"
# What a restore has lost. Nobody knows whom a lost push reached, so it starts everyone's cooldown.
LOST, LOST_PUSH = "lost", "lost_push"


class Checkpoint(NamedTuple):
    token: str
    kind: str
    made_at: datetime


def add_checkpoint(connection: Connection, kind: str) -> Checkpoint:
    checkpoint = Checkpoint(secrets.token_hex(16), kind, clock.stamp())
    connection.execute(insert(checkpoints), checkpoint._asdict())
    return checkpoint
