"""A feature that is switched off, and on again."""

from pathlib import Path

import pytest

from tests.support.engines import EMBEDDED_AND_MARIADB, server_for
from tests.support.features import ALL_ON
from tests.support.logs import BEHAVIOR, event
from tests.support.shop import Shop, customers, items, purchases

pytestmark = pytest.mark.slow

TASK = {"name": "shelf", "items": "item_id = 20", "target": 4, "per": "item", "period": "total", "logic": "exactly"}
ON = ALL_ON | {"traffic_tasks": [TASK | {"starts_on": "2027-03-01"}], "holdout": 0.3}
OFF = dict.fromkeys(ON) | {"traffic_tasks": [], "holdout": 0}


def small_shop(folder, server=None, **variables):
    shop = Shop(folder, server, **variables)
    shop.stock(customers=customers(30), items=items(20), purchases=purchases(*((n, n % 9 + 1) for n in range(1, 31))))
    return shop


def built_models(shop):
    shop.build()
    return set(shop.dbt("--quiet", "ls", "--resource-type", "model", "--output", "name").split())


def report(shop):
    shop.sender("report", "report.html")
    return (shop.folder / "report.html").read_text()


@pytest.mark.parametrize("engine", EMBEDDED_AND_MARIADB)
def test_nothing_is_lost_and_no_table_that_is_left_is_read(request, tmp_path, relay, engine):
    shop = small_shop(tmp_path, server_for(request, engine), **ON)
    shop.mail_through(relay)
    shop.build()
    shop.sender("push")
    models_when_on = built_models(shop)
    figures = ["select achieved from traffic_quotas", "select variant, customers from rpt_experiment order by variant"]
    before = [shop.execute(query) for query in figures]
    assert before[0] == [(sum(row["item_id"] == "20" for row in shop.log()),)] != [(0,)]
    assert "shelf" in report(shop) and shop.value("select count(*) from item_table") > 0

    shop.set_vars(**OFF)
    shop.set(now="2027-03-02T09:00:00")
    left = models_when_on - built_models(shop)
    assert {"push_promotions", "push_variants", "customer_kinds", "rpt_experiment"} <= left
    assert "rpt_lift" not in left, "the holdout that has ended keeps its figures"
    assert shop.execute("select item_id from item_table") == shop.execute("select item_id from item_recall") == []
    tables = f"select table_name from information_schema.tables where table_schema = '{shop.schema}'"
    for (name,) in shop.execute(f"{tables} and table_type = 'BASE TABLE'"):
        if name in left and name.startswith(("push_", "rpt_")):
            shop.execute(f"drop table {name}", f"create table {name} (unreadable integer primary key)")
    shop.sender("explain", "1")
    page = report(shop)
    assert "shelf" not in page and "Experiment:" not in page
    shop.set(now="2027-04-05T09:00:00")
    shop.build()
    assert {(row["kind"], row["variant"]) for row in shop.dry_run()} == {("picks", "")}

    shop.set_vars(**ON)
    shop.build()
    assert [shop.execute(query) for query in figures] == before


def test_a_shop_with_logs_keeps_its_events_without_a_task(tmp_path):
    shop = small_shop(tmp_path, behavior_fields={"user_id": "who.id"})
    assert "behavior_events" not in built_models(shop)

    shop.create("behavior", BEHAVIOR, [event(f"r{n}", 1) for n in range(5)])
    shop.build()
    assert shop.value("select count(*) from behavior_events") == 5

    shop.execute("drop table {shop}.behavior")
    assert "behavior_events" in built_models(shop)
    assert shop.value("select count(*) from behavior_events") == 5


@pytest.mark.parametrize("engine", EMBEDDED_AND_MARIADB)
def test_a_push_waits_for_a_whole_build_when_the_last_task_has_gone(request, tmp_path, engine):
    shop = small_shop(tmp_path, server_for(request, engine), traffic_tasks=ON["traffic_tasks"])
    shop.build()
    shop.build("tag:traffic")
    assert "Featured by our shop" in {row["reason"] for row in shop.dry_run()}

    shop.set_vars(traffic_tasks=[])
    shop.build("tag:traffic")

    assert "run a plain `dbt build`" in shop.sender("push", "--dry-run", "out", passes=False)


def test_what_cannot_be_looked_up_is_built(tmp_path):
    shop = small_shop(tmp_path)
    Path(shop.ledger_url.database).write_text("not a ledger")

    assert "rpt_lift" in shop.dbt("--quiet", "ls", "--resource-type", "model", "--output", "name").split()
