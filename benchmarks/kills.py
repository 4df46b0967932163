"""Kills pushes at random moments, with all kinds of mail and two quotas on, and counts what went wrong.

python -m benchmarks.kills    100 kills with a SQLite ledger, and 100 with one on MariaDB
"""

import random
import tempfile
import time
from collections import Counter
from datetime import date, timedelta
from pathlib import Path

from tests.support.servers import Server, running_server
from tests.support.shop import Shop, customers, items, purchases
from tests.support.smtp import Relay, running_relay

CUSTOMERS, ITEMS, CONNECTIONS, KILLS, KILLS_PER_BUILD = 3500, 40, 4, 100, 25
CAP, AT_LEAST = 700, 900
TASKS = [
    {"name": "cap", "items": "item_id = 1", "target": CAP, "per": "item", "period": "week", "logic": "exactly"},
    {"name": "floor", "items": f"item_id = {ITEMS}", "target": AT_LEAST, "per": "item", "period": "week"},
]


def stock(shop: Shop, dice: random.Random) -> None:
    """A quarter each are new, due to buy again, long gone, and ordinary."""
    days_ago = [(3,), (85, 57, 29), (400, 390, 380, 370, 360), (100, 20)]
    lines = []
    for who in range(1, CUSTOMERS + 1):
        staple = dice.randint(2, 9)
        for ago in days_ago[who % 4]:
            item = staple if who % 4 == 1 else dice.randint(1, ITEMS - 1)
            lines.append((who, item, date(2027, 3, 1) - timedelta(days=ago)))
    shop.stock(customers=customers(CUSTOMERS), items=items(ITEMS), purchases=purchases(*lines))


def kill_a_push(shop: Shop, relay: Relay, dice: random.Random) -> None:
    """Most while mail is flowing, and one in five at any moment from its start."""
    process, goal = shop.start_sender("push"), len(relay.received) + dice.randint(1, 40)
    deadline = time.monotonic() + (dice.uniform(0, 2) if dice.random() < 0.2 else 60)
    while len(relay.received) < goal and time.monotonic() < deadline and process.poll() is None:
        time.sleep(0.001)
    time.sleep(dice.uniform(0, 0.01))
    process.kill()
    output, _ = process.communicate()
    if process.returncode >= 0:
        raise SystemExit(f"The push ended before it was killed: {output}")


def trial(label: str, folder: Path, server: Server | None) -> None:
    dice = random.Random(label)
    shop = Shop(folder, server, mails=["welcome", "reorder", "winback", "picks"], traffic_tasks=TASKS)
    stock(shop, dice)
    with running_relay() as relay:
        shop.mail_through(relay)
        shop.set(connections=CONNECTIONS)
        for number in range(KILLS):
            if number % KILLS_PER_BUILD == 0:
                shop.build("+exposure:sender_push")
            kill_a_push(shop, relay, dice)
        shop.sender("push")
    log, received = shop.log(), Counter(relay.recipients)
    missed = {email for _, _, email, _ in customers(CUSTOMERS)} - set(received)
    in_doubt = {row["email"] for row in log if row["status"] == "unknown"}
    unrecorded = set(received) - in_doubt - {row["email"] for row in log if row["status"] == "sent"}
    shown = Counter(row["item_id"] for row in log if row["status"] in ("sent", "unknown"))
    kinds = Counter(kind for _, kind in {(row["customer_id"], row["kind"]) for row in log})
    print(
        f"{label}: {KILLS} kills, {received.total():,} mails to {CUSTOMERS:,} customers, {dict(kinds)}\n"
        f"  duplicates {received.total() - len(received)}, mails without a record {len(unrecorded)}\n"
        f"  recorded as unknown {len(in_doubt)}, of which never arrived {len(missed & in_doubt)}; "
        f"missed in silence {len(missed - in_doubt)}\n"
        f"  shown {shown['1']} times for exactly {CAP}, and {shown[str(ITEMS)]} for at least {AT_LEAST}",
        flush=True,
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        trial("SQLite", Path(name, "duckdb"), None)
        with running_server("mariadb", Path(name)) as mariadb:
            trial("MariaDB", Path(name, "mariadb"), mariadb)
