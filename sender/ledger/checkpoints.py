"""Takes the ledger a step further, in a way that an older copy of it lacks."""

import secrets

from sqlalchemy import Connection, insert

from sender.core import clock
from sender.core.checkpoint import Checkpoint
from sender.ledger.tables import checkpoints

PUSH, SUPPRESSION = "push", "suppression"
# What a restore has lost. Nobody knows whom a lost push reached, so it starts everyone's cooldown.
LOST, LOST_PUSH = "lost", "lost_push"


def add_checkpoint(connection: Connection, kind: str) -> Checkpoint:
    checkpoint = Checkpoint(secrets.token_hex(16), kind, clock.stamp())
    connection.execute(insert(checkpoints), checkpoint._asdict())
    return checkpoint
