"""The ledger's tables as they are after the last migration. Moments are UTC; ids of the shop are text."""

from typing import Any

from sqlalchemy import BigInteger, Column, Date, DateTime, Index, Integer, MetaData, SmallInteger, String, Table, Text

from sender.core.statuses import MAY_HAVE_ARRIVED

metadata = MetaData()

Serial = BigInteger().with_variant(Integer, "sqlite")
EXACT_TEXT: dict[str, Any] = {"mysql_charset": "utf8mb4", "mysql_collate": "utf8mb4_bin"}
# AUTOINCREMENT, so that SQLite never hands out a deleted row's id: quotas count from a delivery id onward.
SERIAL_ROWS: dict[str, Any] = {**EXACT_TEXT, "sqlite_autoincrement": True}

pushes = Table(
    "pushes",
    metadata,
    Column("push_id", Serial, primary_key=True),
    Column("environment", String(8), nullable=False),  # prod or prepub
    Column("started_at", DateTime, nullable=False),
    Column("finished_at", DateTime),
    Column("fault", Text),  # why it left somebody waiting
    Column("brake_reset_through", BigInteger),  # after --reset-brake: the last delivery that the brake leaves out
    Column("language", String(35)),  # the shop's, for `sender serve`
    Column("export_file", Text),  # its whole path, if the push went to a file and not to a relay
    **SERIAL_ROWS,
)

deliveries = Table(
    "deliveries",
    metadata,
    Column("delivery_id", Serial, primary_key=True),
    Column("push_id", BigInteger, nullable=False),
    Column("environment", String(8), nullable=False),
    Column("message_key", String(32), nullable=False),  # random; in the mail's headers and links
    Column("customer_id", String(64), nullable=False),
    Column("email", String(320)),  # null once forgotten
    Column("address_hash", String(64)),  # null where the shop has no address
    Column("segment", String(32), nullable=False),
    Column("push_day", Date, nullable=False),  # in the shop's timezone, when the push started
    Column("status", String(8), nullable=False),
    Column("sent_at", DateTime, nullable=False),
    Column("reply", Text),
    Column("language", String(35)),  # of the mail, and so of the reader's pages
    Column("strike", String(8)),  # set if it failed for good, though neither on policy nor as a dead address
    Column("mail_kind", String(32)),  # null for that of 0.2.0, which was all `picks`
    Column("experiment", String(64)),
    Column("variant", String(64)),
    Column("is_tracked", SmallInteger),  # 0 if its links led straight to the shop
    Column("is_timely", SmallInteger),  # 1 if it started no cooldown
    Index("deliveries_by_key", "message_key", unique=True),
    Index("deliveries_by_customer", "customer_id", "environment", "status", "push_day"),
    Index("deliveries_by_address", "address_hash"),
    Index("deliveries_by_day", "push_day", "environment", "status"),
    Index("deliveries_by_status", "status"),
    **SERIAL_ROWS,
)
# `is true` keeps SQLite off the index by status, which is for the rare ones: it would go through all mail ever sent.
HAS_PERHAPS_ARRIVED = deliveries.c.status.in_(MAY_HAVE_ARRIVED).is_(True)

picks = Table(
    "picks",
    metadata,
    Column("delivery_id", BigInteger, primary_key=True, autoincrement=False),
    Column("position", Integer, primary_key=True, autoincrement=False),  # from 1
    Column("item_id", String(64), nullable=False),
    Column("reason_kind", String(32), nullable=False),
    Column("reason", Text, nullable=False),
    Column("url", Text),  # the only place that a click on this pick may lead
    **EXACT_TEXT,
)

# Of a delivery that had an occasion, a code or a link. A row without a delivery may have gone out in a lost push.
offers = Table(
    "offers",
    metadata,
    Column("offer_id", Serial, primary_key=True),
    Column("delivery_id", BigInteger, index=True),
    Column("customer_id", String(64)),
    Column("kind", String(32), nullable=False, index=True),
    Column("occasion", String(128)),
    Column("code", String(64), index=True),
    Column("expires_on", Date),
    Column("link", Text),  # the only place that a click on the button may lead
    **SERIAL_ROWS,
)

responses = Table(
    "responses",
    metadata,
    Column("response_id", Serial, primary_key=True),
    Column("delivery_id", BigInteger, nullable=False),
    # click, unsubscribe, undone, bounce (hard) or complaint, with told_ in front if this mail did not draw it;
    # or refusal or undelivered, for a mail that failed after the relay had taken it
    Column("kind", String(16), nullable=False),
    Column("position", Integer),  # for a click: of the pick, or 0 for the button
    Column("occurred_at", DateTime, nullable=False),
    Index("responses_by_delivery", "delivery_id"),
    Index("responses_by_kind", "kind"),
    **SERIAL_ROWS,
)

suppressions = Table(
    "suppressions",
    metadata,
    Column("address_hash", String(64), primary_key=True),
    Column("email", String(320)),  # null once forgotten, or if a restore brought back only the hash
    Column("cause", String(16), nullable=False),  # unsubscribe, bounce, complaint, manual, import or forgotten
    Column("suppressed_at", DateTime, nullable=False),
    Column("repeated_at", DateTime),  # when it was last suppressed again, for this cause or another
    Column("told_at", DateTime),  # when the shop was told of that
    **EXACT_TEXT,
)

# A suppression has the first cause. Each other one stands here.
later_causes = Table(
    "later_causes",
    metadata,
    Column("address_hash", String(64), primary_key=True),
    Column("cause", String(16), primary_key=True),
    Column("suppressed_at", DateTime, nullable=False),
    **EXACT_TEXT,
)

forgotten = Table(
    "forgotten",
    metadata,
    Column("customer_id", String(64), primary_key=True),
    Column("forgotten_at", DateTime, nullable=False),
    **EXACT_TEXT,
)

# Other ways to write a suppressed address, so that SQL can match the shop's spelling.
spellings = Table(
    "spellings",
    metadata,
    Column("spelling_hash", String(64), primary_key=True),
    Column("address_hash", String(64), nullable=False),
    **EXACT_TEXT,
)

# Customers who have left, whatever address they come to have. Each row lasts as long as its suppression.
opt_outs = Table(
    "opt_outs",
    metadata,
    Column("customer_id", String(64), primary_key=True),
    Column("address_hash", String(64), primary_key=True),  # at which they left
    Column("cause", String(16), nullable=False),  # unsubscribe or complaint
    Column("opted_out_at", DateTime, nullable=False),
    **EXACT_TEXT,
)

# Addresses whose reader has unsubscribed, and for which there has been no other cause before or since.
undoable = Table(
    "undoable",
    metadata,
    Column("address_hash", String(64), primary_key=True),
    Column("delivery_id", BigInteger, nullable=False),  # through which they left
    **EXACT_TEXT,
)

# A pause holds for the customer at any address, and for any customer at the address.
pauses = Table(
    "pauses",
    metadata,
    Column("customer_id", String(64), primary_key=True),
    Column("address_hash", String(64), primary_key=True),
    Column("paused_at", DateTime, nullable=False),
    Column("paused_until", DateTime, nullable=False),
    Index("pauses_by_address", "address_hash"),
    **EXACT_TEXT,
)

# The warehouse keeps copies. Tokens, because a restored ledger would hand out the same ids again.
checkpoints = Table(
    "checkpoints",
    metadata,
    Column("checkpoint_id", Serial, primary_key=True),
    Column("token", String(32), nullable=False, unique=True),
    Column("kind", String(16), nullable=False),  # push, suppression, or after a restore lost or lost_push
    Column("made_at", DateTime, nullable=False),
    **SERIAL_ROWS,
)

# The ways by which bounces and complaints have reached us: mailbox, import, or a provider's name.
channels = Table(
    "channels",
    metadata,
    Column("channel", String(16), primary_key=True),
    Column("heard_at", DateTime, nullable=False),  # the first time on the latest day
    **EXACT_TEXT,
)
