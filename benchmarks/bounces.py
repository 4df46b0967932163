"""How many real bounces, complaints and automatic replies `sender bounces` acts on, by what they truly are.

python -m benchmarks.bounces DATA_FOLDER
"""

import gzip
import json
import sys
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, insert, select

from sender.core import clock
from sender.core.addresses import address_hash
from sender.core.statuses import PROD, SENT
from sender.ledger.connect import init_ledger, open_ledger
from sender.ledger.tables import deliveries, suppressions
from sender.list_care.bounces import process_mails

NOT_SUPPRESSED = "not suppressed"


def causes_by_label(bounces: Path) -> dict[str, Counter[str]]:
    """Gives each mail a delivery of its own, and counts why its address ends up suppressed."""
    with gzip.open(bounces / "bounces.jsonl.gz", "rt", encoding="utf-8") as lines:
        cases = [
            json.loads(line) | {"key": f"{number:032x}", "address": f"reader{number}@example.com"}
            for number, line in enumerate(lines, start=1)
        ]
    now = clock.stamp()
    shared = {"push_id": 1, "environment": PROD, "segment": "", "push_day": now.date(), "status": SENT, "sent_at": now}
    rows = [
        {"message_key": key, "customer_id": key, "email": address, "address_hash": address_hash(address)} | shared
        for key, address in ((case["key"], case["address"]) for case in cases)
    ]
    mails = (case["mail"].replace("@KEY@", case["key"]).replace("@ADDRESS@", case["address"]) for case in cases)
    with TemporaryDirectory() as folder:
        init_ledger(url := URL.create("sqlite", database=f"{folder}/ledger.sqlite"))
        with open_ledger(url) as ledger:
            with ledger.begin() as connection:
                connection.execute(insert(deliveries), rows)
            process_mails(ledger, (mail.encode("latin-1") for mail in mails))
            with ledger.connect() as connection:
                causes = {row.email: row.cause for row in connection.execute(select(suppressions))}
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for case in cases:
        counts[case["label"]][causes.get(case["address"], NOT_SUPPRESSED)] += 1
    return counts


if __name__ == "__main__":
    for label, count in sorted(causes_by_label(Path(sys.argv[1], "bounces")).items()):
        suppressed = count.total() - count[NOT_SUPPRESSED]
        print(f"{label}: {suppressed} of {count.total()} suppressed ({suppressed / count.total():.1%}) {dict(count)}")
