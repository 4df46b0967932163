"""The causes and times of a suppression, untracked mail and timely mail. Each step is safe to repeat."""

from alembic import op
from sqlalchemy import BigInteger, Column, Date, DateTime, Integer, SmallInteger, String, Text, inspect

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "later_causes",
        Column("address_hash", String(64), primary_key=True),
        Column("cause", String(16), primary_key=True),
        Column("suppressed_at", DateTime, nullable=False),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
        if_not_exists=True,
    )
    op.create_table(
        "offers",
        Column("offer_id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
        Column("delivery_id", BigInteger),
        Column("customer_id", String(64)),
        Column("kind", String(32), nullable=False),
        Column("occasion", String(128)),
        Column("code", String(64)),
        Column("expires_on", Date),
        Column("link", Text),
        mysql_charset="utf8mb4",
        mysql_collate="utf8mb4_bin",
        sqlite_autoincrement=True,
        if_not_exists=True,
    )
    connection = op.get_bind()
    for name in ("delivery_id", "kind", "code"):
        if not inspect(connection).has_index("offers", f"ix_offers_{name}"):
            op.create_index(f"ix_offers_{name}", "offers", [name])
    for table, names, kind in [
        ("deliveries", ("is_tracked", "is_timely"), SmallInteger),
        ("suppressions", ("repeated_at", "told_at"), DateTime),
    ]:
        present = {column["name"] for column in inspect(connection).get_columns(table)}
        for name in (name for name in names if name not in present):
            op.add_column(table, Column(name, kind))
    # Until now a later cause was kept only as the customer's opt-out, or as a response to a mail.
    connection.exec_driver_sql(
        f"""
        {"insert or ignore" if connection.engine.name == "sqlite" else "insert ignore"} into later_causes
        select later.address_hash, later.cause, min(later.since)
        from (
            select address_hash, cause, opted_out_at as since from opt_outs
            union all
            select deliveries.address_hash, replace(responses.kind, 'told_', ''), responses.occurred_at
            from responses
            inner join deliveries on responses.delivery_id = deliveries.delivery_id
            inner join suppressions on deliveries.address_hash = suppressions.address_hash
            where responses.occurred_at > suppressions.suppressed_at and responses.kind in (
                'bounce', 'complaint', 'unsubscribe', 'told_bounce', 'told_complaint', 'told_unsubscribe'
            )
        ) as later
        inner join suppressions on later.address_hash = suppressions.address_hash
        where suppressions.cause not in (later.cause, 'forgotten')
        group by later.address_hash, later.cause
        """
    )
