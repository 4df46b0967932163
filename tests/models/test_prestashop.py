"""Each trap of PrestaShop, in a small made-up shop."""

from decimal import Decimal
from unittest.mock import ANY

import pytest

from tests.support.prestashop import CANCELED, MEMBERS_ONLY, PrestaShop
from tests.support.shop import Shop

pytestmark = pytest.mark.slow

HALF = {"reduction": 0.5}
# The sales of each product, and its price and regular price with 20% of tax.
PRICES = {
    1: ([], "12", "12"),
    2: ([HALF], "6", "12"),
    3: ([{"reduction": 2, "reduction_type": "amount"}], "10", "12"),
    4: ([{"reduction": 2, "reduction_type": "amount", "reduction_tax": 0}], "9.6", "12"),
    5: ([{"price": 5, "reduction_type": "amount"}], "6", "6"),
    6: (
        [HALF | {name: 3} for name in ("id_group", "id_customer", "id_currency", "id_country", "from_quantity")],
        "12",
        "12",
    ),
    7: ([HALF | {"to": "2027-03-01 09:59:59"}, HALF | {"from": "2027-03-01 10:00:01"}], "12", "12"),
    8: ([HALF | {"id_specific_price_rule": 1}, {"reduction": 0.1}], "10.8", "12"),
    9: ([{"reduction": 0.1, "id_group": 1}, HALF | {"id_country": 1}], "10.8", "12"),
}
VARIANTS, UNTAXED, BACK_ORDER = 10, 11, 12
NOT_OFFERED = {
    20: {"quantity": 0},
    21: {"active": 0},
    22: {"visibility": "none"},
    23: {"available_for_order": 0},
    24: {"minimal_quantity": 6},
    25: {"categories": [MEMBERS_ONLY]},
}


@pytest.fixture(scope="module", params=["mariadb", pytest.param("mysql", marks=pytest.mark.mysql)])
def store(request, tmp_path_factory):
    shop = Shop(
        tmp_path_factory.mktemp("presta"),
        request.getfixturevalue(request.param),
        shop="prestashop",
        picks=12,
        tell_the_shop=True,
    )
    store = PrestaShop(shop)
    for number, (sales, _, _) in PRICES.items():
        store.product(number, *sales, ean13="2000000000015" if number == 1 else "")
    store.product(VARIANTS, HALF | {"id_product_attribute": 2})
    store.variant(VARIANTS, 1, surcharge=5, quantity=0, default_on=1)
    store.variant(VARIANTS, 2, surcharge=0, quantity=5)
    store.product(UNTAXED, id_tax_rules_group=0)
    store.product(BACK_ORDER, quantity=-2, out_of_stock=1)
    for number, columns in NOT_OFFERED.items():
        store.product(number, **columns)
    store.put("image_shop", {"id_image": 7, "id_product": 1}, {"id_image": 123, "id_product": 1, "cover": 1})

    store.customer(1, "Ada", is_guest=1)
    store.customer(2, "ada", id_lang=2, newsletter=1)
    store.customer(3, "bea", is_guest=1)
    store.customer(4, "cy", newsletter=1, deleted=1)
    store.customer(5, "dan")
    store.put("emailsubscription", {"email": "BEA@example.com", "active": 1}, {"email": "dan@example.com", "active": 0})
    store.put("emailsubscription", {"email": "eve@example.com", "active": 1})
    store.order(1, 1, 2, 20)
    store.order(2, 2, 3, 15, rate=0.5, product_quantity_return=1, total_refunded_tax_excl=5)
    store.order(2, 3, 1, 10, state=CANCELED)
    store.order(3, 4, 1, 10, product_quantity_refunded=1, total_refunded_tax_excl=10)
    store.order(99, 5, 1, 10)  # by a customer who has been erased
    shop.build()
    return store


def items(shop, column):
    return dict(shop.execute(f"select item_id, {column} from input_items"))


def test_rows_of_one_address_are_one_customer_with_their_consent_and_spend(store):
    assert store.shop.execute(
        "select customer_id, language, is_active, sum(amount) "
        "from input_customers left join customer_consumption using (customer_id) group by 1, 2, 3 order by 1"
    ) == [(2, "de", 1, 40), (3, "en", 1, 0), (4, "en", 0, None), (5, "en", 0, None), (ANY, None, 1, None)]


def test_items_are_as_a_visitor_sees_them(store):
    shop = store.shop
    expected = {number: prices for number, (_, *prices) in PRICES.items()} | {VARIANTS: [18, 18], UNTAXED: [10, 10]}
    prices = {item: [items(shop, column)[item] for column in ("price", "regular_price")] for item in expected}
    assert prices == {item: list(map(Decimal, both)) for item, both in expected.items()}
    assert {item for item, is_available in items(shop, "is_available").items() if not is_available} == set(NOT_OFFERED)
    assert items(shop, "url")[1] == "https://shop.example/s/en/tea/1-item-2000000000015.html"
    assert items(shop, "image_url")[1] == "https://shop.example/s/123-large_default/item.jpg"
    assert [items(shop, "brand")[1], items(shop, "brand")[2]] == ["Teehaus", None]
    assert str(items(shop, "added_at")[1]) == "2026-05-04 10:00:00"
    assert set(shop.execute("select category from input_item_categories")) == {("Tea",), ("Club",)}


def test_a_push_sees_a_new_order_and_a_sell_out_and_offers_no_return(store):
    store.order(3, 5, 1, 10)
    store.put("stock_available", {"id_product": 6, "quantity": 0})

    offered = {int(row["item_id"]) for row in store.shop.dry_run() if row["customer_id"] == "3"}

    assert offered == set(range(1, 13)) - {4, 5, 6}


def test_a_reader_of_german_gets_german_items(store):
    mails = store.shop.mails()
    assert "ware" in mails["ada"].text and "item " not in mails["ada"].text and "/s/de/" in mails["ada"].text
    assert "ware" not in mails["bea"].text


def test_an_unsubscribe_unticks_the_box_and_a_shop_in_maintenance_gets_no_mail(store, relay):
    shop = store.shop
    for table, field in ("customer", "newsletter"), ("emailsubscription", "active"):
        shop.server.execute(f"grant update ({field}) on {store.table(table)} to {shop.schema}")
    shop.mail_through(relay)
    (shop.folder / "left.csv").write_text("email\nada@example.com\nbea@example.com\n")
    shop.sender("suppress", "import", "left.csv", "--cause", "unsubscribe")
    store.set(SHOP_ENABLE=0)

    said = shop.sender("push", passes=False)

    assert "maintenance" in said and "passed on to the shop: 2" in said and not relay.received
    assert shop.execute(f"select id_customer from {store.table('customer')} where newsletter") == [(4,)]
    assert shop.execute(f"select email from {store.table('emailsubscription')} where active") == [("eve@example.com",)]


def test_other_settings_give_other_prices_and_links(store):
    shop = store.shop
    store.set(REWRITING_SETTINGS=0, ORDER_OUT_OF_STOCK=1)
    store.put("group", {"id_group": 1, "price_display_method": 1, "show_prices": 1})
    store.put("specific_price", {"id_product": 1, "reduction": 0.5, "from": "2020-01-01", "to": "2020-01-02"})
    store.put("specific_price", {"id_product": UNTAXED, "reduction": 0.5, "from": "2020-01-01", "to": "2999-01-01"})
    shop.set(now="")  # so that sales end by the database's clock

    shop.build("+input_items")

    assert [items(shop, "price")[item] for item in (1, 3, 4, UNTAXED)] == [10, Decimal("8.33"), 8, 5]
    assert items(shop, "is_available")[20]
    assert items(shop, "url")[1] == "https://shop.example/s/index.php?controller=product&id_product=1&id_lang=1"
    assert items(shop, "image_url")[1] == "https://shop.example/s/img/p/1/2/3/123-large_default.jpg"


@pytest.mark.parametrize(("zone", "hour"), [("America/New_York", 10), ("Europe/Vienna", 15)])
def test_a_sign_up_that_the_server_has_dated_in_utc_does_not_pass_for_a_later_one(store, zone, hour):
    store.set(TIMEZONE=zone)
    store.put("emailsubscription", {"email": "eve@example.com", "active": 1, "newsletter_date_add": "2027-02-01 15:00"})

    store.shop.build("+input_customers")

    assert store.shop.value("select hour(consented_at) from input_customers where email = 'eve@example.com'") == hour


def test_what_the_mapping_cannot_read_stops_the_build(store):
    store.put("shop", {"id_shop": 2})
    store.set(USE_ECOTAX=1, PRICE_ROUND_MODE=0)
    store.product(30, ecotax=1)
    store.put("group_reduction", {"id_group": 1, "reduction": 0.1})
    store.put("tax_rule", {"id_tax_rules_group": 1, "id_country": 1, "id_tax": 2})
    store.order(2, 1, 1, 10, rate=0)

    said = store.shop.build("+stg_prestashop__purchases", passes=False)

    for words in ("multistore", "ecotax", "has a reduction", "rounded", "several rules", "no conversion rate"):
        assert words in said
