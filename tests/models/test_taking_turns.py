"""A build and a push that meet."""

import threading
from concurrent.futures import ThreadPoolExecutor

import duckdb

from sender.core.profile import load_profile
from sender.warehouse.builds import is_dbt_at_work
from sender.warehouse.connect import open_warehouse
from tests.support.marts import Commands
from tests.support.pushing import wait_until
from tests.support.shop import Shop


def test_a_build_waits_for_a_reader_of_the_duckdb_file(tmp_path):
    shop = Shop(tmp_path)
    reader = duckdb.connect(tmp_path / "warehouse.duckdb", read_only=True)

    def leave_once_dbt_waits():
        wait_until((tmp_path / "warehouse.duckdb.lock").exists)
        wait_until((tmp_path / "target/graph_summary.json").exists)
        threading.Timer(2, reader.close).start()

    threading.Thread(target=leave_once_dbt_waits, daemon=True).start()
    shop.dbt("seed", "--select", "ranking_signals")

    assert shop.value("select count(*) from ranking_signals") > 0


def test_a_long_build_on_mysql_is_told_from_an_interrupted_one(tmp_path, mariadb):
    shop = Shop(tmp_path, mariadb)
    (tmp_path / "models/shop/slow.sql").write_text("select sleep(2) as slept")
    with Commands(tmp_path, shop.environment).entered():
        profile = load_profile()

    with open_warehouse(profile) as warehouse, ThreadPoolExecutor() as pool:
        assert not is_dbt_at_work(warehouse)
        build = pool.submit(shop.dbt, "run", "--select", "slow")
        wait_until(lambda: build.done() or is_dbt_at_work(warehouse))
        assert not build.done()
