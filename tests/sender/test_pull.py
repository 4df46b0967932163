"""`sender pull`, against a made-up store on loopback."""

import gzip
import json
import os
import subprocess
import sys
from datetime import datetime
from pathlib import Path

import pytest
from graphql import build_client_schema, graphql_sync, parse, validate

from sender.tools.shopify.api import VERSION, source
from tests.conftest import missing
from tests.support.engines import EVERY_ENGINE_SLOWLY, server_for
from tests.support.marts import Commands
from tests.support.pushing import assert_one_line
from tests.support.shop import Shop
from tests.support.shopify import CLIENT_SECRET, SIGNATURE, nodes_of, running_admin, tea_shop

TABLES = [f"shopify_{name}" for name in ("customers", "products", "translations", "orders", "checkouts")]
THROTTLED = 200, {"errors": [{"message": "Throttled", "extensions": {"code": "THROTTLED"}}]}


@pytest.fixture
def admin():
    with running_admin(tea_shop()) as admin:
        yield admin


@pytest.fixture
def shop(request, tmp_path, admin):
    shop = Shop(tmp_path, server_for(request, getattr(request, "param", "duckdb")), shop="shopify")
    shop.allow_loads()
    shop.set(**admin.settings())
    return shop


def pull(shop, *options, expect=0):
    result = Commands(shop.folder, shop.environment).run("pull", *options, expect=expect)
    assert not any(secret in result.stdout + result.stderr for secret in (CLIENT_SECRET, "shpat_", SIGNATURE))
    return result


def stored(shop):
    return {table: sorted(map(repr, shop.execute(f"select * from {{shop}}.{table}"))) for table in TABLES}


@pytest.mark.parametrize("shop", EVERY_ENGINE_SLOWLY, indirect=True)
def test_a_later_pull_fetches_what_has_changed_and_ends_as_a_whole_one_does(shop, admin):
    store = admin.store
    store.checkout(71, 1, 3, "2027-02-27T10:00:00Z")
    store.checkout(70, 1, 3, "2026-10-01T10:00:00Z")
    assert "Pulled all" in pull(shop).stdout
    first_order = "select distinct created_at from {shop}.shopify_orders where name = '#1001'"
    assert shop.execute(first_order) == [(datetime(2027, 1, 5, 21, 30),)]
    assert shop.execute("select name from {shop}.shopify_checkouts") == [("#71",)]
    # None of these changes a date.
    del store.orders[1002], store.customers[2], store.products[8], store.checkouts[71]
    store.customers[1]["defaultEmailAddress"]["marketingState"] = "UNSUBSCRIBED"
    nodes_of(store.products[2]["variants"])[0]["inventoryQuantity"] = 0
    store.changed_at = "2027-03-07T10:00:00Z"
    store.order(1003, 3, 6, status="PAID")
    store.order(1006, 4, 5, at=store.changed_at)
    store.product(1, "Assam gold", "Tea", ("1 kg", 45, 2))
    admin.results.clear()
    shop.set(now="2027-03-08T09:00:00")

    assert "changed since 2027-02-28" in pull(shop).stdout

    fetched = [json.loads(line) for lines in admin.results for line in lines]
    assert {node["name"] for node in fetched if "processedAt" in node} == {"#1003", "#1006"}
    assert [node["handle"] for node in fetched if "handle" in node] == ["assam-gold"]
    assert shop.execute("select distinct name, financial_status from {shop}.shopify_orders order by 1") == [
        (f"#{number}", "paid") for number in (1001, 1003, 1004, 1005, 1006)
    ]
    subscribed = "select email from {shop}.shopify_customers where accepts_email_marketing order by 1"
    assert shop.execute(subscribed) == [("cy@example.com",), ("dan@example.com",)]
    by_changes = stored(shop)
    pull(shop, "--all")
    assert by_changes == stored(shop)


def test_what_turns_up_with_an_old_date_is_fetched_too(shop, admin):
    pull(shop)
    admin.store.order(900, 1, 4)
    pull(shop)
    assert shop.execute("select lineitem_name from {shop}.shopify_orders where name = '#900'") == [("Oolong",)]


def test_the_longest_title_with_the_longest_option_stops_nothing(shop, admin):
    admin.store.product(11, "T" * 255, "Tea", ("o" * 255, 10, 5))
    admin.store.order(900, 1, 11)
    admin.store.checkout(71, 1, 11, "2027-02-27T10:00:00Z")
    pull(shop)
    for table in ("orders", "checkouts"):
        assert shop.value(f"select max(length(lineitem_name)) from {{shop}}.shopify_{table}") == 500


def test_it_waits_when_throttled_and_renews_its_token(shop, admin):
    running = {"id": "gid://shopify/BulkOperation/1", "status": "RUNNING"}
    troubles = [THROTTLED, (429, ""), None, (503, ""), None, None, (200, {"data": {"bulkOperation": running}})]

    def mishap(what):
        if "orders" in what and len(admin.tokens) == 1:
            admin.tokens.append("so the first has run out")
        return troubles.pop(0) if troubles else None

    admin.mishap = mishap
    pull(shop)

    assert len(admin.tokens) == 3 and shop.value("select count(distinct name) from {shop}.shopify_orders") == 5


FAILED = {"id": "1", "status": "FAILED", "errorCode": "ACCESS_DENIED"}
MISHAPS = [
    ("download", (200, '{"id": "gid://shopify/Order/1001"}\n{"id": "gid://sho'), "has 1 of 5 lines"),
    ("download", (403, "<Error>ExpiredToken</Error>"), "has 0 of 5 lines"),
    ("download", (200, "{ada@example.com}\n" * 99), "not the JSON"),
    ("orders", (200, "<html>"), "No usable answer"),
    ("orders", (302, ""), "answers 302"),
    ("BulkOperation/6", (200, {"data": {"bulkOperation": FAILED}}), "protected customer data"),
]


def test_a_pull_that_fails_halfway_changes_nothing(shop, admin):
    pull(shop)
    before = stored(shop)
    del admin.store.customers[4]
    for at, reply, words in MISHAPS:

        def mishap(what, at=at, reply=reply):
            return reply if at in what and (at != "download" or "/Order/" in what) else None

        admin.results, admin.mishap = [], mishap
        result = pull(shop, expect=1)

        assert_one_line(result, words)
        assert stored(shop) == before and "ada@" not in result.stderr


def test_an_app_that_cannot_see_enough_gets_a_clear_stop(shop, admin):
    admin.store.scopes.remove("read_all_orders")
    assert_one_line(pull(shop, expect=1), "lacks the scope read_all_orders", "only 60 days")
    admin.store.scopes.append("read_all_orders")
    for customer in admin.store.customers.values():
        customer["defaultEmailAddress"] = None
    assert_one_line(pull(shop, expect=1), "without their mail addresses")
    shop.set(shopify_client_secret="wrong")
    assert_one_line(pull(shop, expect=1), "gives no token")
    shop.set(shopify_store="https://tea.myshopify.com.example")
    assert_one_line(pull(shop, expect=1), "the store's own address")


def test_a_store_with_nothing_in_it_and_a_lasting_token(shop, admin):
    for things in (admin.store.customers, admin.store.products, admin.store.orders):
        things.clear()
    admin.tokens.append("shpat_lasting")
    shop.set(shopify_token="shpat_lasting", shopify_client_secret="")
    for _ in range(2):
        pull(shop)
    assert not any(stored(shop).values()) and len(admin.tokens) == 1


def test_each_query_and_the_made_up_store_fit_shopifys_published_schema(shop, admin):
    folder = os.environ.get("PICKPOST_TEST_SHOPIFY_SCHEMAS") or missing("PICKPOST_TEST_SHOPIFY_SCHEMAS is not set")
    published = json.loads(gzip.decompress(Path(folder, f"admin_{VERSION}.json.gz").read_bytes()))
    schema = build_client_schema(published["data"], assume_valid=True)
    admin.store.checkout(71, 1, 3, "2027-02-27T10:00:00Z")
    for _ in range(2):
        pull(shop)

    queries = {*admin.queries, source("unsubscribe.graphql")}
    assert len(queries) == 17 and [error for query in queries for error in validate(schema, parse(query))] == []
    for query in (query for query in queries if query.startswith("{")):
        assert graphql_sync(schema, query, admin.store.root()).errors is None


# A child's peak starts at its parent's, so a small process starts it.
PEAK = (
    "import resource, subprocess, sys; subprocess.run([sys.executable, '-m', 'sender', 'pull'], check=True); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


@pytest.mark.slow
def test_a_hundred_thousand_orders_take_little_more_memory_than_a_quarter_of_them(shop, admin):
    admin.store.orders = {1001: admin.store.orders[1001]}
    peaks = []
    for count in (25_000, 100_000):

        def many_orders(what, count=count):
            if what.startswith("download") and "/Order/" in what:
                lines = "".join(admin.results[-1])
                return 200, "".join(lines.replace("1001", str(number)) for number in range(1001, 1001 + count))

        admin.mishap = many_orders
        said = subprocess.check_output([sys.executable, "-c", PEAK], cwd=shop.folder, env=shop.environment)
        peaks.append(int(said.split()[-1]))
        assert shop.value("select count(distinct name) from {shop}.shopify_orders") == count
    assert peaks[1] - peaks[0] < 150_000  # kB; as Python's objects, the further orders would take four times that
