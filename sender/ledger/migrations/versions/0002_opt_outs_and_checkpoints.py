"""One key for each address, opt-outs that follow the customer, pauses, languages, checkpoints, strikes and exports.

MySQL cannot undo a `create table`, so every step is safe to repeat after an interruption.
"""

import secrets
from collections.abc import Iterable
from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Column, Connection, DateTime, Integer, String, Text, inspect, text

from sender.core.addresses import address_hash, address_key, spelling_hashes

revision = "0002"
down_revision = "0001"

Serial = BigInteger().with_variant(Integer, "sqlite")
NEW_TABLE: dict[str, Any] = {"mysql_charset": "utf8mb4", "mysql_collate": "utf8mb4_bin", "if_not_exists": True}


def upgrade() -> None:
    op.create_table(
        "spellings",
        Column("spelling_hash", String(64), primary_key=True),
        Column("address_hash", String(64), nullable=False),
        **NEW_TABLE,
    )
    op.create_table(
        "opt_outs",
        Column("customer_id", String(64), primary_key=True),
        Column("address_hash", String(64), primary_key=True),
        Column("cause", String(16), nullable=False),
        Column("opted_out_at", DateTime, nullable=False),
        **NEW_TABLE,
    )
    op.create_table(
        "checkpoints",
        Column("checkpoint_id", Serial, primary_key=True),
        Column("token", String(32), nullable=False, unique=True),
        Column("kind", String(16), nullable=False),
        Column("made_at", DateTime, nullable=False),
        sqlite_autoincrement=True,
        **NEW_TABLE,
    )
    op.create_table(
        "undoable",
        Column("address_hash", String(64), primary_key=True),
        Column("delivery_id", BigInteger, nullable=False),
        **NEW_TABLE,
    )
    op.create_table(
        "pauses",
        Column("customer_id", String(64), primary_key=True),
        Column("address_hash", String(64), primary_key=True),
        Column("paused_at", DateTime, nullable=False),
        Column("paused_until", DateTime, nullable=False),
        **NEW_TABLE,
    )
    op.create_table(
        "channels",
        Column("channel", String(16), primary_key=True),
        Column("heard_at", DateTime, nullable=False),
        **NEW_TABLE,
    )
    connection = op.get_bind()
    if not inspect(connection).get_indexes("pauses"):
        op.create_index("pauses_by_address", "pauses", ["address_hash"])
    for table, new in (
        ("pushes", Column("language", String(35))),
        ("pushes", Column("export_file", Text)),
        ("deliveries", Column("language", String(35))),
        ("deliveries", Column("strike", String(8))),
        ("deliveries", Column("mail_kind", String(32))),
        ("deliveries", Column("experiment", String(64))),
        ("deliveries", Column("variant", String(64))),
    ):
        if new.name not in {column["name"] for column in inspect(connection).get_columns(table)}:
            op.add_column(table, new)
    insert_if_new = "insert or ignore" if connection.engine.name == "sqlite" else "insert ignore"
    _rekey_addresses(connection, insert_if_new)
    _find_opt_outs(connection, insert_if_new)
    _find_mailbox(connection, insert_if_new)
    _mark_what_there_is(connection)


def _rekey_addresses(connection: Connection, insert_if_new: str) -> None:
    """A forgotten address is known only by the hash of its spelling. Its rows stay, and a push looks under that too."""
    known = "select email, address_hash from {} where email is not null".format
    rows: Iterable[Any] = connection.execute(text(f"{known('deliveries')} union {known('suppressions')}"))
    for email, old in [(email, old) for email, old in rows if spelling_hashes(email)]:
        keys = {"old": old, "new": address_hash(email), "email": address_key(email)}
        connection.execute(
            text("update deliveries set address_hash = :new where address_hash = :old and email is not null"), keys
        )
        if not connection.scalar(
            text("select 1 from suppressions where address_hash = :old and email is not null"), keys
        ):
            continue
        for spelling in spelling_hashes(email):
            connection.execute(
                text(f"{insert_if_new} into spellings values (:spelling, :new)"), keys | {"spelling": spelling}
            )
        if old != keys["new"]:
            copy = "select :new, :email, cause, suppressed_at from suppressions where address_hash = :old"
            connection.execute(text(f"{insert_if_new} into suppressions {copy}"), keys)
            connection.execute(text("delete from suppressions where address_hash = :old"), keys)


def _find_opt_outs(connection: Connection, insert_if_new: str) -> None:
    """Where the address is no longer suppressed, its owner has asked to come back."""
    connection.exec_driver_sql(
        f"""
        {insert_if_new} into opt_outs
        select deliveries.customer_id, deliveries.address_hash, responses.kind, responses.occurred_at
        from responses
        inner join deliveries on responses.delivery_id = deliveries.delivery_id
        inner join suppressions on deliveries.address_hash = suppressions.address_hash
        where responses.kind in ('unsubscribe', 'complaint')
        order by responses.response_id
        """
    )


def _find_mailbox(connection: Connection, insert_if_new: str) -> None:
    """A complaint, or a bounce that came after its push, can only have been read from a mailbox."""
    connection.exec_driver_sql(
        f"""
        {insert_if_new} into channels
        select 'mailbox', responses.occurred_at
        from responses
        inner join deliveries on responses.delivery_id = deliveries.delivery_id
        left join pushes on deliveries.push_id = pushes.push_id
        where responses.kind = 'complaint' or (responses.kind = 'bounce' and responses.occurred_at > pushes.finished_at)
        order by responses.occurred_at desc
        limit 1
        """
    )


def _mark_what_there_is(connection: Connection) -> None:
    latest = {
        "push": "select max(sent_at) from deliveries where environment = 'prod'",
        "suppression": "select max(suppressed_at) from suppressions",
    }
    for kind, query in latest.items():
        if made_at := connection.scalar(text(query)):
            connection.execute(
                text("insert into checkpoints (token, kind, made_at) values (:token, :kind, :made_at)"),
                {"token": secrets.token_hex(16), "kind": kind, "made_at": made_at},
            )
