"""What real Shopify shops have in their exports, besides paid orders of products."""

from decimal import Decimal

import pytest

from tests.support.engines import EVERY_ENGINE_SLOWLY, server_for
from tests.support.shop import Shop, field_rows
from tests.support.smtp import running_relay

CASES = [
    "base-shopify",
    "greeting",
    "marketplace-address",
    "not-a-product",
    "reorder-own-variant",
    "subscription",
    "test-orders",
    "unpaid-order",
    "welcome-to-a-regular",
]
ODD_NAMES = {"ohm": "Ω", "initials": "J.R.", "robot": "R2-D2", "tagged": "<b>Bo</b>"}
RUG = {"Handle": "rug", "Title": "Rug", "Type": "Home", "Published": "true", "Status": "active"}
PER_KILO = {
    "Unit Price Total Measure": 250,
    "Unit Price Total Measure Unit": "g",
    "Unit Price Base Measure": 1,
    "Unit Price Base Measure Unit": "kg",
}


def line(name, who, title, price, day, **more):
    ordered = {"Name": name, "Email": f"{who}@example.com", "Created at": f"2026-{day} 08:15:00 -0500"}
    return ordered | {"Lineitem quantity": 1, "Lineitem name": title, "Lineitem price": price, **more}


def order(name, who, title, price, day, **more):
    return line(name, who, title, price, day, **{"Financial Status": "paid", "Currency": "USD", **more})


def load_orders(shop, rows):
    [columns, *_] = field_rows("orders_export.csv", "base-shopify")
    shop.load("shopify_orders", [dict.fromkeys(columns) | row for row in rows])


@pytest.fixture(scope="module", params=EVERY_ENGINE_SLOWLY)
def shop(request, tmp_path_factory):
    shop = Shop(tmp_path_factory.mktemp("habits"), server_for(request), shop="shopify", timezone="America/New_York")
    shop.set_vars(mails=["welcome", "reorder", "winback", "picks"], shop_url="https://tea.example", picks=12)
    shop.set(now="2026-12-01T15:00:00Z")
    shop.allow_loads()
    more = [
        {"Customer ID": who, "Email": f"{who}@example.com", "First Name": name, "Accepts Email Marketing": "yes"}
        for who, name in (ODD_NAMES | dict.fromkeys(["one", "other", "newcomer", "starter", "voided"], "Al")).items()
    ]
    shop.load("shopify_customers", field_rows("customers_export.csv", *CASES) + more)
    more = [
        RUG | {"Option1 Value": "Swatch", "Variant Price": 5},
        {"Handle": "rug", "Option1 Value": "Large", "Variant Price": 400},
        RUG | {"Handle": "loose", "Title": "Loose leaves", "Variant Price": 6, **PER_KILO},
    ]
    shop.load("shopify_products", field_rows("products_export.csv", *CASES) + more)
    more = [
        order("#7", "one", "Assam tea", 8, "10-01", Id=61),
        line("#7", "one", "Rug - Swatch", 5, "10-01"),
        order("#7", "other", "Rug - Large", 400, "10-01", Id=62),
        line("#7", "other", "Assam tea", 8, "10-01"),
        order("#8", "newcomer", "Assam tea", 8, "11-29"),
        order("#9", "voided", "Assam tea", 8, "11-29", **{"Financial Status": "voided"}),
        *(order(f"#1{month}", "starter", "Loose leaves", 6, f"{month:02}-04") for month in (7, 8, 9, 10)),
        order("#20", "starter", "Loose leaves", 6, "11-03", Tags="Subscription, Subscription First Order"),
    ]
    load_orders(shop, field_rows("orders_export.csv", *CASES) + more)
    shop.build()
    shop.first = shop.mails()
    return shop


def spend(shop):
    rows = shop.execute(
        "select email, sum(amount) from customer_consumption inner join input_customers using (customer_id) group by 1"
    )
    return {email.partition("@")[0]: amount for email, amount in rows}


def test_an_order_that_is_not_yet_paid_is_activity_and_no_spend(shop):
    for who, item in ("cod", "keemun-tea"), ("card", "keemun-tea"), ("terms", "filters"):
        assert shop.first[who].kind == "picks" and item not in shop.first[who].items
    # The cash on delivery was taken with the parcel.
    assert [spend(shop)[who] for who in ("cod", "card", "terms")] == [38 + 15, 38, 20]


def test_test_orders_and_voided_ones_count_for_nothing(shop):
    assert not {"owner", "voided"} & spend(shop).keys()


def test_two_orders_of_one_name_are_told_apart_by_their_id(shop):
    assert (spend(shop)["one"], spend(shop)["other"]) == (13, 408)


def test_a_subscriber_gets_no_reminder_not_even_before_the_first_renewal(shop):
    assert (shop.first["auto"].kind, shop.first["starter"].kind) == ("picks", "picks")


def test_only_a_real_newcomer_is_welcomed(shop):
    assert [shop.first[who].kind for who in ("newcomer", "moved.new", "window")] == ["welcome", "picks", "picks"]


def test_fees_and_gifts_are_set_aside_with_a_reason_and_shape_nothing(shop):
    reasons = dict(shop.execute("select item_id, reason from items_set_aside"))
    assert reasons == {
        "shipping-protection": "it is not shipped, costs little and is never bought alone",
        "free-gift": "it costs nothing",
        "gift-card": "the shop marks it as a gift card, a fee or the like",
    }
    for mail in shop.first.values():
        assert not any(words in mail.subject + mail.text for words in ("protection", "Free gift", "Gift", "Insurance"))
    assert "never offered, such as fees and gift cards: 3" in shop.said
    assert "free-gift,Free gift with your order,it costs nothing" in (shop.preview / "set-aside.csv").read_text()


def test_a_reminder_has_the_readers_own_variant_unless_that_is_sold_out(shop):
    big = shop.first["big"]
    assert (big.subject, big.picks[0]["price"]) == ("Time for more House beans - 1 kg?", "34.00")
    assert "House beans - 1 kg - $34.00" in big.text
    assert shop.first["decaf"].kind == "picks" and "pods" not in shop.first["decaf"].items


def test_a_range_of_prices_says_from_and_a_unit_price_stands_beside_the_price(shop):
    texts = "".join(mail.text for mail in shop.first.values())
    assert "Rug - from $5.00" in texts and "Rug - $5.00" not in texts and "Assam tea - $8.00" in texts
    assert "Loose leaves - $6.00 24.00 USD / kg" in texts
    assert any("24.00 USD / kg" in mail.html for mail in shop.first.values())


def test_what_is_no_name_is_not_used_and_any_other_is(shop):
    for who in ("dash", "mailname", "linkname"):
        assert shop.first[who].text.startswith("Hello,") and not shop.first[who].to
    for who, name in ODD_NAMES.items():
        assert shop.first[who].text.startswith(f"Hello {name},")


def test_a_marketplaces_address_is_skipped_with_a_reason(shop):
    assert not {"made0up0relay0x", "00made00up00", "deleted"} & shop.first.keys()
    assert "2 skipped: with a marketplace's relay address" in shop.said
    assert "marketplace" in shop.sender("explain", "00made00up00@members.ebay.com")


def test_what_happens_after_the_build_and_after_the_mail(shop):
    products = field_rows("products_export.csv", *CASES)
    shop.load(
        "shopify_products",
        [row | {"Variant Inventory Qty": 0} if row["Option1 Value"] == "1 kg" else row for row in products],
    )
    lapsed = next(who for who, mail in shop.first.items() if mail.kind == "winback")
    load_orders(shop, [order("#30", lapsed, "Assam tea", 8, "12-01", **{"Financial Status": "pending"})])

    mails = shop.mails()

    assert (mails["big"].kind, mails[lapsed].kind) == ("picks", "picks") and "assam-tea" not in mails[lapsed].items
    with running_relay() as relay:
        shop.mail_through(relay)
        shop.sender("push")
    mailed = next(row["title"] for row in mails["auto"].picks if row["item_id"].endswith("-tea"))
    renewal = order("#31", "auto", mailed, 18, "12-03", Source="subscription_contract")
    own = order("#32", "auto", mailed, 7, "12-03")
    load_orders(shop, [renewal, own, order("#7", "other", "Rug - Large", 300, "10-01", Id=62)])
    shop.set(now="2026-12-09T15:00:00Z")
    shop.build("+rpt_attributed_purchases")

    assert shop.execute("select amount from rpt_attributed_purchases") == [(Decimal(7),)]
    assert (spend(shop)["one"], spend(shop)["other"]) == (13, 300)


@pytest.mark.slow
def test_a_shop_that_never_marks_its_orders_as_paid_is_told_and_old_tables_still_build(tmp_path):
    shop = Shop(tmp_path, shop="shopify")
    for table in ("customers", "products"):
        shop.load(f"shopify_{table}", field_rows(f"{table}_export.csv", "base-shopify"))
    unpaid = {"Financial Status": "pending", "Payment Method": "At the door"}
    load_orders(shop, [row | unpaid for row in field_rows("orders_export.csv", "base-shopify")])
    # As 0.3.0 loaded them.
    gained = {"orders": "id source tags payment_method", "products": "gift_card", "customers": "total_orders"}
    for table, names in gained.items():
        shop.execute(*(f"alter table {{shop}}.shopify_{table} drop column {name}" for name in names.split()))

    assert "not as spend until the shop marks them as paid" in shop.build("+exposure:sender_push")

    bought = set(shop.execute("select customer_id, item_id from customer_consumption"))
    assert len(bought) > 30 and not bought & {(row["customer_id"], row["item_id"]) for row in shop.dry_run()}
