"""What a delivery can be, and the two environments that it can belong to."""

from datetime import timedelta

PROD, PREPUB = "prod", "prepub"

# Every status but `deferred` starts the cooldown; `failed` only for the address at which it failed.
SENDING, SENT, FAILED, DEFERRED, UNKNOWN, HELD_OUT = "sending", "sent", "failed", "deferred", "unknown", "held_out"
# The reader may have these mails, so they spend limits and quotas, and their items are not offered again.
MAY_HAVE_ARRIVED = (SENDING, SENT, UNKNOWN)
# How long bounces and complaints count against a mail: so long that a monthly job still sees its last push.
RECENT = timedelta(days=35)
