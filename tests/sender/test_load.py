"""`sender load` against real databases."""

import json
import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from decimal import Decimal

import pytest

from sender.tools.loading import destination
from tests.support.marts import Project

ITEMS = 'item_id,title,is_available,price,is_control,order\n007,Tee 🍵,yes,2.5,1,first\n007a,"50%s :off",no,,0,\n'
PURCHASES = "purchase_id,order_id,customer_id,item_id,purchased_at,quantity,amount\n1,1,,7,2027-01-31T23:30Z,2,9.99\n"
ENGINES = ["duckdb", "mariadb", pytest.param("mysql", marks=pytest.mark.mysql)]
on_servers = pytest.mark.parametrize("shop", ENGINES[1:], indirect=True)
on_duckdb = pytest.mark.parametrize("shop", ["duckdb"], indirect=True)


class Shop:
    """A project whose var `shop_schema` names a schema that does not exist yet."""

    def __init__(self, folder, server):
        self.project, self.server, self.schema = Project(folder), server, f"shop_{uuid.uuid4().hex[:12]}"
        self.set_vars(shop="tables", shop_schema=self.schema, timezone="Europe/Berlin")
        if server:
            self.project.set(target=server.engine, db_port=server.port, db_user="root")

    def set_vars(self, **variables):
        (self.project.folder / "dbt_project.yml").write_text(json.dumps({"vars": variables}))

    def load(self, table, content, *options, name="export.csv", expect=0):
        (self.project.folder / name).write_text(content, encoding="utf-8")
        return self.project.run("load", table, name, *options, expect=expect)

    def sql(self, *statements):
        execute = self.server.execute if self.server else self.project.sql
        return execute(*(statement.replace("SHOP", self.schema) for statement in statements))

    def tables(self):
        listed = self.sql("select table_name from information_schema.tables where table_schema = 'SHOP'")
        return sorted(name for (name,) in listed)


@pytest.fixture(params=ENGINES)
def shop(request, tmp_path):
    return Shop(tmp_path, None if request.param == "duckdb" else request.getfixturevalue(request.param))


def test_rows_arrive_typed_with_exact_ids(shop):
    assert shop.load("items", ITEMS).stdout.splitlines() == [
        f"Loaded 2 rows into {shop.schema}.items.",
        "Further columns: is_control (integer), order (text).",
    ]
    shop.load("purchases", PURCHASES)
    assert shop.sql("select * from SHOP.items order by item_id") == [
        ("007", "Tee 🍵", True, Decimal("2.5"), 1, "first"),
        ("007a", "50%s :off", False, None, 0, None),
    ]
    assert shop.sql("select item_id from SHOP.items where is_control = 1 or item_id = '007A'") == [("007",)]
    assert shop.sql("select * from SHOP.purchases") == [
        ("1", "1", None, "7", datetime(2027, 2, 1, 0, 30), 2, Decimal("9.99"))
    ]


def test_a_second_file_replaces_the_table_and_a_bad_one_changes_nothing(shop):
    shop.load("items", ITEMS)
    shop.load("items", "item_id,title,is_available\n8,Mug,1\n")
    assert "line 4, column is_available" in shop.load("items", ITEMS + "9,Pot,maybe,,,\n", expect=1).stderr
    assert shop.sql("select * from SHOP.items") == [("8", "Mug", True)]
    assert shop.tables() == ["items"]


def test_the_shops_own_tables_and_views_are_left_alone(shop):
    shop.sql(
        "create schema SHOP",
        "create table SHOP.items (own int primary key)",
        "insert into SHOP.items values (5)",
        "create view SHOP.purchases as select * from SHOP.items",
        "create table SHOP.behavior (content text, ds varchar(8) primary key)",
    )
    for table, content in {"items": ITEMS, "purchases": PURCHASES, "behavior": "content,ds\n{},20270131\n"}.items():
        assert "was not made by `sender load`" in shop.load(table, content, expect=1).stderr
    assert shop.sql("select * from SHOP.purchases") == [(5,)]
    assert shop.sql("select * from SHOP.behavior") == []


def test_logs_are_appended_to(shop):
    for day in (20270131, 20270201):
        shop.load("behavior", json.dumps({"content": {"user_id": 7}, "ds": day}), name="events.jsonl")
    assert shop.sql("select * from SHOP.behavior order by ds") == [
        ('{"user_id": 7}', "20270131"),
        ('{"user_id": 7}', "20270201"),
    ]
    request = {"request_id": "r1", "module": "recommend", "request_time": 1801387800, "items": "101:0.9:{}", "uid": 7}
    shop.load("debug_log", "", name="quiet-hour.jsonl")
    shop.load("debug_log", json.dumps(request), name="debug.jsonl")
    assert shop.sql("select * from SHOP.debug_log") == [
        ("r1", "recommend", None, 1801387800, None, "101:0.9:{}", None, "7")
    ]


@on_servers
def test_logs_are_indexed_by_time(shop):
    for table in ("behavior", "debug_log"):
        shop.load(table, "", name="empty.jsonl")
    indexed = shop.sql("select column_name from information_schema.statistics where table_schema = 'SHOP'")
    assert {("ds",), ("request_time",)} <= set(indexed)


@on_servers
def test_an_append_that_the_server_breaks_off_adds_nothing(shop, monkeypatch):
    monkeypatch.setattr(destination, "BATCH_ROWS", 1)
    shop.load("behavior", "content,ds\na,20270101\n")
    shop.sql("alter table SHOP.behavior add check (ds < '20270103')")
    assert "Cannot write" in shop.load("behavior", "content,ds\nb,20270102\nc,20270103\n", expect=1).stderr
    assert shop.sql("select content from SHOP.behavior") == [("a",)]


@on_servers
def test_a_swap_that_a_reader_holds_up_leaves_the_old_table_and_no_litter(shop, monkeypatch):
    monkeypatch.setattr(destination, "WAIT_SECONDS", 1)
    shop.load("items", ITEMS)
    with shop.server.connect() as reader, reader.cursor() as cursor:
        reader.begin()
        cursor.execute(f"select * from {shop.schema}.items")
        assert "Lock wait" in shop.load("items", ITEMS + "9,Pot,1,,,\n", expect=1).stderr
    assert shop.sql("select count(*) from SHOP.items") == [(2,)]
    assert shop.tables() == ["items"]


@on_servers
def test_a_reader_never_sees_the_table_missing_or_half_filled(shop):
    files = ["item_id,category\n" + "1,Tea\n" * rows for rows in (300, 500)]
    shop.load("item_categories", files[0])
    seen = set()
    with ThreadPoolExecutor(1) as pool, shop.server.connect() as reader, reader.cursor() as cursor:
        loads = pool.submit(lambda: [shop.load("item_categories", content, "--fewer") for content in files * 3])
        while not loads.done():
            cursor.execute(f"select count(*) from {shop.schema}.item_categories")
            seen.update(cursor.fetchone())
        loads.result()
    assert seen == {300, 500}


@on_servers
def test_rights_on_a_schema_made_beforehand_are_enough_and_a_killed_load_is_cleared_up(shop):
    shop.sql(
        "create schema SHOP character set latin1",
        f"create table SHOP.items__loading (half int primary key) comment '{destination.OUR_COMMENT}'",
        "create user SHOP@'127.0.0.1'",
        "create user SHOP@localhost",
        "grant select, insert, create, drop, alter on SHOP.* to SHOP@'127.0.0.1', SHOP@localhost",
    )
    shop.project.set(db_user=shop.schema)
    for _ in range(2):
        shop.load("items", ITEMS)
    assert shop.sql("select title from SHOP.items where item_id = '007'") == [("Tee 🍵",)]
    assert shop.tables() == ["items"]
    assert "grants" in shop.load("items", ITEMS, "--schema", "not_granted", expect=1).stderr


@on_duckdb
def test_the_schema_is_shop_unless_told_and_the_next_step_is_named(shop):
    shop.set_vars(shop=None, shop_schema=None)
    assert "`shop: tables`" in shop.load("items", ITEMS).stdout
    assert "`shop_schema: trial`" in shop.load("items_prepub", ITEMS, "--schema", "trial").stdout
    assert shop.sql("select count(*) from shop.items, trial.items_prepub") == [(4,)]


@on_duckdb
@pytest.mark.parametrize(("kind", "schema"), [("sakila", "sakila"), (None, "sakila"), ("custom", "shop")])
def test_a_log_goes_where_dbt_reads_it(shop, kind, schema):
    shop.set_vars(shop=kind)
    assert shop.load("behavior", "content,ds\n{},20270131\n").stdout == f"Appended 1 row to {schema}.behavior.\n"


@on_duckdb
def test_wrong_destinations_are_one_line(shop):
    assert "choose one of customers, items" in shop.load("orders", ITEMS, expect=1).stderr
    assert "dbt builds its models" in shop.load("items", ITEMS, "--schema", "pickpost", expect=1).stderr
    assert "cannot be used" in shop.load("items", ITEMS, "--schema", "my`shop", expect=1).stderr
    shop.project.set(target="trino")
    assert "does not write through Trino" in shop.load("items", ITEMS, expect=1).stderr
