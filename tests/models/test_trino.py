"""Sakila on a Trino cluster, against the same build on MariaDB."""

import os
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.conftest import missing
from tests.models import test_moments as moments
from tests.support.engines import MARTS, assert_same_rows
from tests.support.logs import BEHAVIOR, DEBUG_LOG, FOUR_ITEMS, answer, event
from tests.support.public_data import shop_with
from tests.support.shop import Shop, customers, items, purchases
from tests.support.smtp import running_relay
from tests.support.trino import query, running_cluster

pytestmark = pytest.mark.trino

TASK = {"name": "ten", "items": "item_id <= 10", "target": 31, "per": "item", "period": "week", "logic": "exactly"}
VARIABLES = {
    "shop": "sakila",
    "timezone": "Europe/Berlin",
    "traffic_tasks": [TASK, TASK | {"environment": "prepub", "items": "item_id between 101 and 104"}],
}
TRAFFIC = ["select * from item_recall", "select * from promotion_allotment", "select * from uncounted_log_rows"]


@pytest.fixture
def cluster(mariadb, tmp_path):
    if not os.environ.get("PICKPOST_TEST_TRINO"):
        missing("Trino is not installed: PICKPOST_TEST_TRINO is not set")
    with running_cluster(Path(os.environ["PICKPOST_TEST_TRINO"]), tmp_path / "cluster", mariadb) as port:
        yield port


def test_two_builds_equal_mariadbs_and_a_push_reads_them(cluster, mariadb, tmp_path):
    on_mariadb = shop_with("sakila", tmp_path / "mariadb", mariadb, **VARIABLES)
    seen = [event(n, 4) for n in range(12)]
    on_mariadb.create("behavior", BEHAVIOR, [*seen[:5], (seen[0][0][:-3], "20270301")])
    on_mariadb.create(
        "debug_log",
        DEBUG_LOG,
        [answer("a", FOUR_ITEMS, 23)],
    )
    shop = Shop(tmp_path / "trino", shop_schema=on_mariadb.shop_schema, **VARIABLES)
    shop.set(target="trino", db_port=cluster, ledger_url=f"mysql://root@127.0.0.1:{mariadb.port}/{shop.schema}_ledger")
    shop.build()
    on_mariadb.build()

    on_mariadb.insert("behavior", seen[5:])
    on_mariadb.execute(
        "update {shop}.payment set amount = amount + 50 where rental_id = 76",
        "delete from {shop}.rental where rental_id = 573",
    )
    with running_relay() as relay:
        shop.mail_through(relay)
        shop.build()
        on_mariadb.build()
        on_trino = SimpleNamespace(execute=lambda sql: query(cluster, sql, shop.schema))
        for mart in MARTS + TRAFFIC:
            assert_same_rows(on_trino, on_mariadb, mart)
        shop.sender("push")
        shop.sender("push")

    assert len(relay.received) == 584
    mailed = Counter(int(row["item_id"]) for row in shop.log() if int(row["item_id"]) <= 10)
    assert mailed == {film: 19 if film == 4 else 31 for film in range(1, 11)}
    shop.build("tag:traffic")
    assert on_trino.execute("select distinct exposures from item_recall where environment = 'prod'") == [(31,)]
    shop.dbt("docs", "generate")
    assert "model.pickpost.push_candidates" in (shop.folder / "target/catalog.json").read_text()


def test_the_kinds_and_a_campaign_equal_mariadbs(cluster, mariadb, tmp_path):
    sale = {"name": "sale", "from": "2027-03-05", "until": "2027-03-06", "items": "item_id < 9", "subject": "Sale"}
    variables = moments.VARIABLES | {"campaigns": [sale], "days_without_mail": ["sunday"]}
    on_mariadb = Shop(tmp_path / "mariadb", mariadb, **variables)
    moments.stock(on_mariadb)
    on_mariadb.create("coupons", "kind varchar(32), code varchar(32), expires_on date", [("cart", "A", "2027-04-01")])
    on_mariadb.insert("carts", [(moments.LEAVES_CART, 10, moments.day(0), "https://shop.example/cart")])
    shop = Shop(tmp_path / "trino", shop_schema=on_mariadb.shop_schema, **variables)
    shop.set(target="trino", db_port=cluster)
    for number, stock in enumerate([moments.BEFORE, moments.AFTER]):
        on_mariadb.create("items", moments.ITEMS, stock)
        for each in (shop, on_mariadb):
            each.set(now=moments.day(number))
            each.build("+exposure:sender_push" if number else "+catalog_history +wish_history")

    rows = shop.dry_run()
    assert rows == on_mariadb.dry_run() and {row["kind"] for row in rows} == {*moments.MAILS}
    assert shop.dry_run("--kind", "sale") == on_mariadb.dry_run("--kind", "sale")


def test_the_report_of_a_holdout_an_experiment_and_a_campaign_to_a_loaded_list(cluster, mariadb, tmp_path):
    stocked = Shop(tmp_path / "mariadb", mariadb)
    lines = [(who, 1 + who % 9) for who in range(1, 121)]
    stocked.stock(customers=customers(120), items=items(30), purchases=purchases(*lines))
    stocked.create("subscribers", "email varchar(64)", [(email,) for _, _, email, _ in customers(121)[1:]])
    shop = Shop(
        tmp_path / "trino",
        shop_schema=stocked.shop_schema,
        consent="subscribers",
        holdout=0.3,
        experiment={"name": "subjects", "variants": {"usual": {}, "question": {"subject": "How about {title}?"}}},
        campaigns=[{"name": "sale", "from": "2027-03-01", "until": "2027-03-02", "subject": "A sale"}],
    )
    shop.set(target="trino", db_port=cluster, ledger_url=f"mysql://root@127.0.0.1:{mariadb.port}/{shop.schema}_ledger")
    with running_relay() as relay:
        shop.mail_through(relay)
        shop.build("+exposure:sender_push")
        shop.sender("push")
    mailed = [row for row in shop.log() if row["status"] == "sent" and row["position"] == "1"]
    bought = [(row["customer_id"], row["item_id"], "2027-03-02 12:00:00", 1, 10) for row in mailed[:40]]
    stocked.insert("purchases", purchases(*lines, *bought)[len(lines) :])
    shop.set(now="2027-03-09T09:00:00")
    shop.build()
    shop.sender("report", "report.html")

    def figures(sql):
        [row] = query(cluster, sql, shop.schema)
        return row

    sent = len(relay.received)
    assert figures("select sent, purchases, revenue from rpt_campaigns") == (sent, 40, 400)
    assert figures("select sum(mails) from rpt_experiment") == (sent,)
    assert figures("select mailed_customers, held_out_customers from rpt_lift") == (sent, 120 - sent)
    assert "Last week, 1 Mar 2027 to 7 Mar 2027" in (shop.folder / "report.html").read_text("utf-8")
