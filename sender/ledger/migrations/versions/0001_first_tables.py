"""The first tables."""

from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Column, Date, DateTime, Index, Integer, String, Text

revision = "0001"
down_revision = None

Serial = BigInteger().with_variant(Integer, "sqlite")
EXACT_TEXT: dict[str, Any] = {"mysql_charset": "utf8mb4", "mysql_collate": "utf8mb4_bin"}
SERIAL_ROWS: dict[str, Any] = {**EXACT_TEXT, "sqlite_autoincrement": True}


def upgrade() -> None:
    op.create_table(
        "pushes",
        Column("push_id", Serial, primary_key=True),
        Column("environment", String(8), nullable=False),
        Column("started_at", DateTime, nullable=False),
        Column("finished_at", DateTime),
        Column("fault", Text),
        Column("brake_reset_through", BigInteger),
        **SERIAL_ROWS,
    )

    op.create_table(
        "deliveries",
        Column("delivery_id", Serial, primary_key=True),
        Column("push_id", BigInteger, nullable=False),
        Column("environment", String(8), nullable=False),
        Column("message_key", String(32), nullable=False),
        Column("customer_id", String(64), nullable=False),
        Column("email", String(320)),
        Column("address_hash", String(64)),
        Column("segment", String(32), nullable=False),
        Column("push_day", Date, nullable=False),
        Column("status", String(8), nullable=False),
        Column("sent_at", DateTime, nullable=False),
        Column("reply", Text),
        Index("deliveries_by_key", "message_key", unique=True),
        Index("deliveries_by_customer", "customer_id", "environment", "status", "push_day"),
        Index("deliveries_by_address", "address_hash"),
        Index("deliveries_by_day", "push_day", "environment", "status"),
        Index("deliveries_by_status", "status"),
        **SERIAL_ROWS,
    )

    op.create_table(
        "picks",
        Column("delivery_id", BigInteger, primary_key=True, autoincrement=False),
        Column("position", Integer, primary_key=True, autoincrement=False),
        Column("item_id", String(64), nullable=False),
        Column("reason_kind", String(32), nullable=False),
        Column("reason", Text, nullable=False),
        Column("url", Text),
        **EXACT_TEXT,
    )

    op.create_table(
        "responses",
        Column("response_id", Serial, primary_key=True),
        Column("delivery_id", BigInteger, nullable=False),
        Column("kind", String(16), nullable=False),
        Column("position", Integer),
        Column("occurred_at", DateTime, nullable=False),
        Index("responses_by_delivery", "delivery_id"),
        Index("responses_by_kind", "kind"),
        **SERIAL_ROWS,
    )

    op.create_table(
        "suppressions",
        Column("address_hash", String(64), primary_key=True),
        Column("email", String(320)),
        Column("cause", String(16), nullable=False),
        Column("suppressed_at", DateTime, nullable=False),
        **EXACT_TEXT,
    )

    op.create_table(
        "forgotten",
        Column("customer_id", String(64), primary_key=True),
        Column("forgotten_at", DateTime, nullable=False),
        **EXACT_TEXT,
    )
