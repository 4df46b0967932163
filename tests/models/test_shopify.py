"""Shopify's three exports, from `sender load` to a dry run."""

import csv
from decimal import Decimal

import pytest

from tests.support.engines import EVERY_ENGINE, server_for
from tests.support.shop import ROOT, Shop

pytestmark = pytest.mark.slow

EXPORTS = ROOT / "tests/cases/shopify"
ADA, OMAR, LENA = "7210448301120", "7210448301121", "7210448301122"


def load(shop, table, rows=None, keep=lambda row: True):
    """The export with only the rows to keep, and with more."""
    with (EXPORTS / f"{table}_export.csv").open(encoding="utf-8", newline="") as file:
        exported = list(csv.DictReader(file))
    with (shop.folder / "export.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, exported[0])
        writer.writeheader()
        writer.writerows([*filter(keep, exported), *(rows or [])])
    return shop.sender("load", f"shopify_{table}", "export.csv")


def spend(shop):
    return {
        customer: (orders, spent)
        for customer, orders, spent in shop.execute("select customer_id, frequency, monetary from customer_value")
    }


@pytest.fixture(scope="module", params=EVERY_ENGINE)
def shop(request, tmp_path_factory):
    server = server_for(request)
    shop = Shop(tmp_path_factory.mktemp("shopify"), server, shop="shopify", shop_url="https://tea.example/", picks=5)
    if server:
        server.execute(f"grant select, insert, create, drop, alter on {shop.shop_schema}.* to {shop.schema}")
    for table in ("customers", "products", "orders"):
        shop.sender("load", f"shopify_{table}", EXPORTS / f"{table}_export.csv")
    shop.build()
    return shop


def test_orders_consent_and_items(shop):
    assert spend(shop) == {ADA: (1, 22), OMAR: (1, 39), LENA: (1, 38)}
    items = {row["item_id"]: row for row in shop.records("select * from input_items")}
    assert len(items) == 7 and {item for item, row in items.items() if not row["is_available"]} == {"rooibos", "tin"}
    assert [items["jasmine"][name] for name in ("price", "regular_price", "url")] == [
        7,
        9,
        "https://tea.example/products/jasmine",
    ]
    assert items["assam"]["price"] == 24  # the smaller bag is sold out
    assert items["assam"]["image_url"] == "https://cdn.example.com/assam.jpg"
    assert shop.value("select currency from push_settings") == "USD"
    offered = {(row["customer_id"], row["item_id"]) for row in shop.dry_run()}
    assert offered == {(ADA, "jasmine"), (ADA, "sencha"), (ADA, "teapot"), (LENA, "assam"), (LENA, "jasmine")}


def test_later_exports_add_to_the_history_and_correct_it(shop):
    def line(name, title, price, **more):
        row = {"Name": name, "Email": "moved@example.com", "Created at": "2026-10-01 10:00:00 -0400"}
        return row | {"Lineitem quantity": 1, "Lineitem name": title, "Lineitem price": price, **more}

    paid = {"Financial Status": "paid", "Currency": "USD"}
    long_handle = "a-very-long-handle-" * 5
    load(shop, "products", [{"Handle": long_handle, "Title": "Tray", "Published": "TRUE", "Variant Price": 5}])
    load(
        shop,
        "customers",
        [{"Customer ID": f"'{ADA}", "Email": "moved@example.com", "Accepts Email Marketing": "yes"}],
        lambda row: ADA not in row["Customer ID"],
    )
    # Two exports with no build in between: a discounted order of a variant that has gone, and then a cancellation.
    load(
        shop,
        "orders",
        [line("#1007", "Jasmine tea - first flush - 1 kg", 30, Subtotal=20, **paid), line("#1007", "Tray", 10)],
        lambda row: False,
    )
    assert ("jasmine", ADA) not in {(row["item_id"], row["customer_id"]) for row in shop.dry_run()}
    load(
        shop,
        "orders",
        [line("#1002", "Sencha", 8, **paid, **{"Cancelled at": "2026-10-02 10:00:00 -0400"})],
        lambda row: False,
    )
    shop.build("+customer_value")

    assert spend(shop) == {ADA: (2, 42), LENA: (1, 38)}
    new = dict(shop.execute("select item_id, amount from customer_consumption where order_id = '#1007'"))
    assert new.pop("jasmine") == Decimal(15) and [len(item) for item in new] == [64]


def test_the_newer_headings_of_products_and_the_older_of_customers(shop):
    (shop.folder / "new.csv").write_text(
        "Title,URL handle,Product category,Published on online store,Status,Price,Inventory tracker,"
        "Inventory quantity,Continue selling when out of stock,Vendor\n"
        "Cup,cup,Home > Drinkware,TRUE,active,9.00,shopify,0,CONTINUE,Kiln\n"
        "Pot,pot,Uncategorized,TRUE,draft,9.00,,,DENY,\n"
    )
    (shop.folder / "old.csv").write_text(
        "First Name,Last Name,Email,Accepts Marketing\nAda,,ada@example.com,yes\nNo,,,no\n"
    )
    shop.sender("load", "shopify_products", "new.csv", "--fewer")
    shop.sender("load", "shopify_customers", "old.csv", "--fewer")
    shop.dbt("run", "--select", "+stg_platform__item_categories")

    assert shop.execute("select item_id, brand from input_items where is_available") == [("cup", "Kiln")]
    assert shop.execute("select * from input_item_categories") == [("cup", "Drinkware")]
    [(customer_id,)] = shop.execute("select customer_id from input_customers where is_active")
    assert customer_id.startswith("guest-")
