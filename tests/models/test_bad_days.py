"""A shop that loads files, on the days when something has gone wrong."""

import re

import pytest

from tests.support.engines import EMBEDDED_AND_SLOWLY_MARIADB, server_for
from tests.support.shop import Shop, field_rows

MARTS = "+exposure:sender_push"
CUSTOMERS = [{"customer_id": n, "name": f"C{n}", "email": f"c{n}@example.com", "is_active": 1} for n in range(1, 11)]
ITEMS = [{"item_id": n, "title": f"Item {n}", "is_available": 1} for n in range(1, 21)]
LINES = [
    {"order_id": n, "customer_id": n % 10 + 1, "item_id": n % 7 + 1, "quantity": 1, "amount": 5, "is_open": n >= 20}
    | {"purchased_at": f"2027-{1 + n // 25:02}-{1 + n % 25:02} 12:00:00"}
    for n in range(50)
]


@pytest.fixture(scope="module", params=EMBEDDED_AND_SLOWLY_MARIADB)
def shop(request, tmp_path_factory):
    """It is new, and has no order yet. Each test goes on from where the one before has left it."""
    shop = Shop(tmp_path_factory.mktemp("bad-days"), server_for(request))
    shop.allow_loads()
    shop.load("customers", CUSTOMERS)
    shop.load("items", ITEMS)
    (shop.folder / "none.csv").write_text(",".join(LINES[0]) + "\n")
    shop.sender("load", "purchases", "none.csv")
    shop.sender("ledger", "init")
    shop.build(MARTS)
    return shop


def test_a_new_shop_with_no_orders_mails(shop):
    assert [len(mail.items) for mail in shop.mails().values()] == [3] * 10


def test_a_narrow_build_does_not_make_new_purchases_look_counted(shop):
    offered = shop.mails()["c1"].items
    shop.load("purchases", [*LINES, *(LINES[-1] | {"customer_id": 1, "item_id": item} for item in offered)])

    shop.build("+customer_value")

    assert not set(offered) & set(shop.mails()["c1"].items)


def test_an_export_without_its_latest_orders_stops_the_build_and_keeps_the_history(shop):
    history = "select * from customer_consumption_history order by purchase_id"
    before = shop.execute(history)

    for lines in (LINES[:20], LINES[:5], [*LINES[:20], LINES[-1] | {"order_id": "new", "purchased_at": "2027-02-28"}]):
        shop.load("purchases", lines)
        said = shop.dbt("run", "--select", "changed_purchases+,+customer_consumption_history", passes=False)
        assert re.search(rf"its {50 - len(lines) // 5 * 5} latest orders.*latest_orders_are_gone", said)
        assert shop.execute(history) == before

    shop.build("+customer_consumption_history", "--vars", "{latest_orders_are_gone: true}")
    assert shop.value("select count(distinct order_id) from customer_consumption_history where verdict is null") == 21


def test_a_few_deleted_orders_and_an_export_of_the_last_days_need_no_option(shop):
    for lines in (LINES, LINES[:-3], [LINES[3], *LINES[-8:]]):
        shop.load("purchases", lines)
        shop.dbt("run", "--select", "changed_purchases+,+customer_consumption_history")
    assert (
        shop.value("select count(*) from customer_consumption_history where coalesce(verdict, 'purged') = 'purged'")
        == 50
    )


def test_consent_and_stock_grow_old(shop, relay):
    def loads_line():
        return " ".join(re.findall(r"^(\w+) +loads +(.*)", shop.sender("check", passes=False), re.MULTILINE)[0:1][0])

    shop.use_relay(relay)
    shop.set(public_url="http://127.0.0.1:1", now="2027-03-09T09:00:00")
    assert re.match("warn The table customers was loaded 8 days ago, and items", loads_line())
    shop.set(now="2027-03-12T09:00:00")
    shop.load("items", ITEMS)
    shop.build(MARTS)

    assert loads_line().startswith("FAIL The table customers was loaded 11 days ago. ")
    for options in ([], ["--export", "picks.csv"]):
        assert "customers was loaded 11 days ago" in shop.sender("push", *options, passes=False)
    assert relay.received == [] and not (shop.folder / "picks.csv").exists()

    # As 0.3.0 left it, it counts from this project's first build. Without our comment, it has no age.
    comment = "alter table {shop}.customers comment " if shop.server else "comment on table {shop}.customers is "
    shop.execute(comment + "'Made by sender load, which may replace it'")
    assert "11 days ago" in loads_line()
    shop.execute(comment + "'ours'")
    assert " loads " not in shop.sender("check", passes=False)
    shop.execute(comment + "'Made by sender load, which may replace it'")
    shop.load("customers", CUSTOMERS)
    shop.sender("push")
    assert len(relay.received) == 10


@pytest.mark.parametrize("engine", EMBEDDED_AND_SLOWLY_MARIADB)
def test_shopifys_stock_at_several_locations(request, tmp_path, engine):
    shop = Shop(tmp_path, server_for(request, engine), shop="shopify")
    shop.allow_loads()
    products = field_rows("products_export.csv", "base-shopify")[:4]
    shop.load("shopify_products", [{k: v for k, v in row.items() if k != "Variant Inventory Qty"} for row in products])
    shop.load("shopify_orders", field_rows("orders_export.csv", "base-shopify"))
    assert "sender load shopify_inventory" in shop.build("+stg_shopify__problems", passes=False)

    stock = zip(products, (("0", "1 200"), ("not stocked", "0"), ("Not stocked", "1")), strict=False)
    rows = [
        {
            "Handle": row["Handle"],
            "Option1 Value": "Default Title",
            "Location": place,
            "Available (not editable)": count,
        }
        for row, counts in stock
        for place, count in zip(("Shop", "Barn"), counts, strict=True)
    ]
    shop.load("shopify_inventory", rows)
    shop.build("+stg_shopify__problems +stg_shopify__items")

    available = dict(shop.execute("select item_id, is_available from stg_shopify__items"))
    assert [available[row["Handle"]] for row in products] == [True, False, True, False]

    assert "'n/a'" in shop.load("shopify_inventory", [rows[0] | {"Available (not editable)": "n/a"}], passes=False)
    for loaded, ages in ((None, True), (products, False)):
        loaded and shop.load("shopify_products", loaded)
        shop.build("+push_loads")
        assert (("shopify_inventory",) in shop.execute("select table_name from push_loads")) == ages


def test_a_part_from_the_middle_of_the_orders_or_of_one_order_is_refused(tmp_path):
    shop = Shop(tmp_path)
    lines = [LINES[n // 6] | {"order_id": n} for n in range(300)]
    shop.load("purchases", lines)

    assert "200 lines for the time in which purchases has 300" in shop.load(
        "purchases", lines[:100] + lines[200:], passes=False
    )
    shop.load("purchases", lines[100:])

    first, *others = field_rows("orders_export.csv", "base-shopify")
    rest = [first | {"Name": "#1", "Financial Status": ""}, *others]
    assert "without its first row" in shop.load("shopify_orders", rest, passes=False)
    products = field_rows("products_export.csv", "base-shopify")
    assert "row of totals" in shop.load("shopify_products", [*products, {"Handle": "Total"}], passes=False)


def test_a_shell_without_the_target_does_not_load_into_the_samples_database(tmp_path):
    shop = Shop(tmp_path)
    shop.load("customers", CUSTOMERS)
    del shop.environment["PICKPOST_TARGET"]

    assert "PICKPOST_TARGET is not set" in shop.load("customers", CUSTOMERS, passes=False)
    assert not (tmp_path / "demo.duckdb").exists()
