"""`sender forget` in loaded tables, `--gone`, and mail without tracking."""

import json
import re

import pytest

from sender.ledger.connect import open_ledger
from sender.list_care.web import create_app
from tests.support.engines import EMBEDDED_AND_SLOWLY_MARIADB, server_for
from tests.support.mailed import LINKS
from tests.support.shop import Shop, field_rows

MARTS = "+exposure:sender_push departed_addresses"


def post(shop, mail):
    token = mail.message["List-Unsubscribe"].strip("<> ").rpartition("/")[2]
    with open_ledger(shop.ledger_url) as ledger:
        create_app(ledger, LINKS).test_client().post(f"/u/{token}", data={"List-Unsubscribe": "One-Click"})


def held(shop):
    """The mailboxes that the loaded tables or the ledger name; on DuckDB, anywhere in the files."""
    if shop.server:
        tables = ["{shop}.shopify_customers", "{shop}.shopify_orders"]
        tables += [f"{shop.schema}_ledger.{name}" for name in ("deliveries", "suppressions")]
        stored = str([shop.execute(f"select * from {table}") for table in tables])
    else:
        stored = b"".join(path.read_bytes() for path in shop.folder.glob("warehouse*")).decode("latin-1")
        stored += str([shop.execute(f"select email from {{shop}}.shopify_{name}") for name in ("customers", "orders")])
    return set(re.findall(r"(b\d+|stranger|guest)@example", stored.lower()))


@pytest.mark.parametrize("engine", EMBEDDED_AND_SLOWLY_MARIADB)
def test_erasure_reaches_the_loaded_tables_and_those_who_are_gone_are_not_banned(request, tmp_path, engine, relay):
    shop = Shop(tmp_path, server_for(request, engine), shop="shopify", max_load_age_days=90)
    shop.allow_loads()
    shop.set(now="2026-12-01T15:00:00")
    customers, products, orders = (
        field_rows(f"{name}_export.csv", "base-shopify") for name in ("customers", "products", "orders")
    )
    orders.append(orders[0] | {"Name": "#9", "Id": "9", "Email": "Guest@example.com"})

    def load(*, without=()):
        shop.load("shopify_customers", [row for row in customers if row["First Name"] not in without], "--fewer")
        shop.load("shopify_orders", orders)

    shop.load("shopify_products", products)
    load()
    shop.mail_through(relay)
    shop.build(MARTS)
    shop.sender("push")
    mails = {mail.recipient.partition("@")[0]: mail for mail in relay.received}
    post(shop, mails["b2"])
    shop.sender("suppress", "add", "stranger@example.com")
    spend = shop.value("select sum(amount) from customer_consumption")

    shop.sender("explain", "b0@example.com", "--export", "b0.json")
    disclosed = json.loads((tmp_path / "b0.json").read_text())["loaded_tables"]
    assert {name: len(rows) for name, rows in disclosed.items()} == {"shopify_customers": 1, "shopify_orders": 2}

    for who in ("b0", "stranger", "guest"):
        shop.sender("forget", f"{who}@example.com")
    shop.sender("forget", "nobody@example.com", passes=False)
    assert not {"b0", "stranger", "guest"} & held(shop) and {"b1", "b2", "b3"} <= held(shop)
    load(without=("B1", "B2", "B3"))
    assert not {"b0", "guest"} & held(shop) and shop.sender("suppress", "list").count("forgotten") == 3
    shop.build(MARTS)
    assert shop.value("select sum(amount) from customer_consumption") == spend

    shop.set(now="2026-12-30T15:00:00")
    assert "30 days: 0." in shop.sender("forget", "--gone", 30)
    shop.set(now="2027-01-02T15:00:00")
    assert "30 days: 3." in shop.sender("forget", "--gone", 30)
    assert not {"b1", "b2", "b3"} & held(shop) and "b4" in held(shop)

    post(shop, mails["b3"])
    load()
    shop.build(MARTS)
    assert {"b0", "b1", "b2", "b3", "b4"} & set(shop.mails()) == {"b1", "b4"}


@pytest.mark.parametrize(
    ("engine", "track_clicks"), [("duckdb", True), pytest.param("mariadb", False, marks=pytest.mark.slow)]
)
def test_without_tracking_links_are_the_shops_and_nobody_is_taken_for_silent(
    request, tmp_path, engine, relay, track_clicks
):
    shop = Shop(tmp_path, server_for(request, engine), slow_after_mails=1, track_clicks=track_clicks)
    shop.allow_loads()
    wishes = {"yes": True, "no": False, "": track_clicks}
    shop.load(
        "customers",
        [
            {"customer_id": n, "name": "", "email": f"c{n}@example.com", "is_active": 1, "may_track": word}
            for n, word in enumerate(wishes)
        ]
        + [
            {"customer_id": n, "name": "", "email": "c3@example.com", "is_active": 1, "may_track": word}
            for n, word in ((3, "yes"), (4, "no"), (5, "yes"))
        ],
    )
    shop.load(
        "items", [{"item_id": n, "title": n, "is_available": 1, "url": f"https://shop.example/{n}"} for n in range(9)]
    )
    shop.load("purchases", [{"order_id": 1, "customer_id": 0, "item_id": 1, "purchased_at": "2027-01-01", "amount": 5}])
    shop.mail_through(relay)
    shop.build(MARTS)

    shop.sender("push")
    shop.build()

    tracked = [str(n) for n, is_tracked in enumerate(wishes.values()) if is_tracked]
    assert sorted(mail.recipient[1] for mail in relay.received if "/mail/c/" in mail.html + mail.text) == tracked
    assert sum(bool(re.search(r'href="https://shop.example/\d', mail.html)) for mail in relay.received) == 4 - len(
        tracked
    )
    assert sorted(who for (who,) in shop.execute("select customer_id from silent_customers")) == tracked
    assert shop.execute("select sent, tracked from rpt_headline") == [(4, len(tracked))]
    shop.sender("report", "report.html")
    assert f"on {len(tracked)} tracked mails" in (tmp_path / "report.html").read_text()


def test_erasure_reaches_a_guests_lines_by_the_address_in_a_further_column(tmp_path):
    shop = Shop(tmp_path)
    shop.load("customers", [{"customer_id": 1, "name": "A", "email": "a@example.com", "is_active": 1}])
    shop.load("items", [{"item_id": 1, "title": "One", "is_available": 1}])
    line = {"customer_id": "", "item_id": 1, "purchased_at": "2027-01-01", "amount": 5}
    lines = [line | {"order_id": who, "customer_email": f"{who}@example.com", "billing_name": who} for who in "Ab"]
    shop.load("purchases", lines)
    shop.sender("ledger", "init")
    shop.build("+input_customers")

    for step in (lambda: shop.sender("forget", "a@example.com"), lambda: shop.load("purchases", lines)):
        step()
        assert shop.execute("select customer_email, billing_name from {shop}.purchases order by order_id") == [
            (None, None),
            ("b@example.com", "b"),
        ]
