"""The time and the peak memory of `sender load`, for a file of purchases and one ten times as long.

python -m benchmarks.loading
"""

import tempfile
from pathlib import Path

import duckdb

from benchmarks.scale import measure
from tests.support.servers import running_server
from tests.support.shop import Shop

PURCHASES = """
    select
        n as purchase_id, n // 3 as order_id, 1 + hash(n) % 100000 as customer_id, 1 + hash(n, 1) % 5000 as item_id,
        timestamp '2026-01-01' + to_seconds(n) as purchased_at, 1 + n % 3 as quantity, 0.99 + n % 50 as amount
    from range(1, {} + 1) as numbers (n)
"""

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name, running_server("mariadb", Path(name)) as mariadb:
        for lines in 500_000, 5_000_000:
            file = Path(name, "purchases.csv")
            duckdb.execute(f"copy ({PURCHASES.format(lines)}) to '{file}'")
            for engine, server in ("DuckDB", None), ("MariaDB", mariadb):
                shop = Shop(Path(name, f"{engine}-{lines}"), server)
                if server:
                    server.execute(f"grant all on {shop.shop_schema}.* to {shop.schema}")
                measure(f"{lines:,} lines to {engine}", shop, "sender", "load", "purchases", str(file))
