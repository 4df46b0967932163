"""A month with every kind on, a push every quarter of an hour, a change of the clocks and random kills.

python -m benchmarks.month [duckdb|mariadb]
"""

import sys
import tempfile
from collections import Counter
from contextlib import nullcontext
from pathlib import Path

from tests.support.month import Month
from tests.support.servers import running_server
from tests.support.smtp import running_relay

if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as name,
        running_server("mariadb", Path(name)) if "mariadb" in sys.argv else nullcontext() as server,
        running_relay() as relay,
    ):
        month = Month(Path(name, "shop"), server, relay, "2027-03-08")
        month.play(days=30)
    kinds = Counter(mail.kind for mail in month.mails)
    print(f"{month.pushes:,} pushes, {month.kills} kills, {len(month.mails):,} mails: {dict(kinds)}")
    print(*month.faults() or ["No cap or hour was broken, and no occasion or code repeated."], sep="\n")
    sys.exit(bool(month.faults()))
