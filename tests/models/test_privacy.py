"""Passwords and forgotten names reach no file, and dbt and the sender open the same database."""

import os
import stat
from pathlib import Path

import pytest

from tests.support.shop import Shop, customers, items, purchases

pytestmark = pytest.mark.slow

PASSWORD = "pässwörd-密码"


def small_shop(folder, server=None):
    shop = Shop(folder, server)
    shop.stock(customers=customers(3), items=items(4), purchases=purchases((1, 1)))
    return shop


def test_a_password_beyond_ascii_works_in_both_tools_and_reaches_no_file(tmp_path, mariadb):
    shop, moved = small_shop(tmp_path, mariadb), f"{tmp_path.name[-20:]}_moved"
    mariadb.execute(f"alter user {shop.schema} identified by '{PASSWORD}'", f"grant all on {moved}.* to {shop.schema}")
    shop.environment["DBT_ENV_SECRET_DB_PASSWORD"] = PASSWORD
    shop.set(ledger_url=f"mysql://{shop.schema}:{PASSWORD}@127.0.0.1:{mariadb.port}/{moved}")
    shop.sender("ledger", "init")
    shop.sender("suppress", "add", "customer2@example.com")

    shop.environment["DBT_LOG_LEVEL_FILE"] = "debug"
    shop.build("+exposure:sender_push")

    assert shop.execute("select customer_id from suppressed_customers") == [(2,)]
    assert {row["customer_id"] for row in shop.dry_run()} == {"1", "3"}
    assert (tmp_path / "target/partial_parse.msgpack").exists() and "[debug]" in (tmp_path / "logs/dbt.log").read_text()
    assert [path for path in tmp_path.rglob("*") if path.is_file() and PASSWORD.encode() in path.read_bytes()] == []


def test_the_duckdb_file_is_private_and_a_build_leaves_no_forgotten_name_in_it(tmp_path):
    shop, file = Shop(tmp_path), tmp_path / "warehouse.duckdb"
    shop.environment["DBT_TARGET"] = "mysql"  # dbt 1.7 ignores it, so the sender must
    shop.stock(items=items(4), purchases=purchases((1, 1)))

    def load(*names):
        rows = "".join(f"{n},{name},{name}@example.com,1\n" for n, name in enumerate(names, 1))
        (tmp_path / "customers.csv").write_text(f"customer_id,name,email,is_active\n{rows}")
        shop.sender("load", "customers", "customers.csv")

    load("Staying", "Zebulon")
    assert os.name != "posix" or stat.S_IMODE(file.stat().st_mode) == 0o600
    file.chmod(0o644)
    shop.sender("ledger", "init")
    Path(shop.ledger_url.database).chmod(0o644)
    shop.build("+shop_customers")
    assert b"Zebulon" in file.read_bytes()

    shop.sender("forget", "2")
    load("Staying")
    shop.build("+shop_customers")

    stored = b"".join(path.read_bytes() for path in tmp_path.glob("warehouse*"))
    assert b"Zebulon" not in stored and b"Staying" in stored
    assert os.name != "posix" or {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.glob("warehouse*")} == {0o600}
    load("Still loadable")
