"""Each trap of WooCommerce, in a small made-up shop."""

from datetime import datetime
from decimal import Decimal

import pytest

from tests.support.shop import Shop
from tests.support.smtp import running_relay
from tests.support.woocommerce import WooCommerce

PLAIN, ON_SALE, VARIABLE, BACK_ORDER, EXTERNAL = range(1, 6)
SOLD_OUT, HIDDEN, DRAFT, LOCKED, GROUPED, NO_PRICE = NOT_OFFERED = range(6, 12)
STAGING = "+input_items +input_customers +input_purchases +input_item_categories push_settings"


def stock(store):
    kitchen, garden = store.term("product_cat", "Kitchen"), store.term("product_cat", "Garden &amp; Yard")
    store.product(PLAIN, terms=[store.term("product_cat", "Tools", kitchen)], meta={"_thumbnail_id": 90})
    store.meta("postmeta", {"post_id": 90}, _wp_attached_file="2027/01/tee-茶-scaled.jpg")
    store.product(
        ON_SALE, 8, terms=[store.term("product_cat", "Tools", garden)], meta={"_regular_price": 12, "_tax_class": "low"}
    )
    store.product(VARIABLE, 1, kind="variable", terms=[store.term("product_cat", "Uncategorized")])
    store.product(31, 1, post_parent=VARIABLE, post_status="private")
    store.product(32, 5, post_parent=VARIABLE, meta={"_stock_status": "outofstock", "_tax_class": "parent"})
    store.product(33, 7, post_parent=VARIABLE, meta={"_tax_class": "parent"})
    store.product(BACK_ORDER, meta={"_stock_status": "onbackorder", "_tax_status": "none"}, terms=[garden])
    brands = [store.term("product_brand", "Ärger & Co"), store.term("product_tag", "A tag")]
    store.product(EXTERNAL, "", kind="external", terms=brands, post_date="2027-02-20 10:00:00")
    store.product(SOLD_OUT, meta={"_stock_status": "outofstock"})
    store.product(HIDDEN, terms=[store.term("product_visibility", "exclude-from-catalog")])
    store.product(DRAFT, post_status="draft", post_date="0000-00-00 00:00:00")
    store.product(LOCKED, post_password="members")
    store.product(GROUPED, kind="grouped")
    store.product(NO_PRICE, "")
    for item in range(20, 26):
        store.product(item)
    rates = [("DE", "19.0000", ""), ("DE", "7.0000", "low"), ("AT", "20.0000", "")]
    store.put(
        "woocommerce_tax_rates",
        *(dict(zip(("tax_rate_country", "tax_rate", "tax_rate_class"), rate, strict=True)) for rate in rates),
    )


@pytest.fixture(
    scope="module",
    params=[
        pytest.param(("mariadb", False), id="posts"),
        pytest.param(("mariadb", True), id="hpos", marks=pytest.mark.slow),
        pytest.param(("mysql", True), id="hpos-mysql", marks=pytest.mark.mysql),
    ],
)
def store(request, tmp_path_factory):
    engine, hpos = request.param
    shop = Shop(tmp_path_factory.mktemp("woo"), request.getfixturevalue(engine), shop="woocommerce")
    store = WooCommerce(shop, hpos=hpos, prefix="shop7_")
    stock(store)
    for user, name in enumerate(["Ada", "bea", "cy", "dan", "jose"], start=1):
        store.account(user, f"{name}@example.com")
    for email in ("ada@EXAMPLE.com", "guest@example.com", "reader@example.com", "josé@example.com"):
        store.subscribe(email)
    store.subscribe("bea@example.com", "unconfirmed")
    store.subscribe("cy@example.com", deleted_at="2027-01-01")

    store.order(1, (PLAIN, 2, 20))
    store.order("ADA@example.com ", (ON_SALE, 1, 8), status="wc-processing")
    store.waiting = store.order(1, (20, 1, 100), status="wc-pending")
    store.order(1, (21, 1, 100), status="trash")
    store.refund(store.order(2, (PLAIN, 2, 20), (ON_SALE, 1, 8)), (PLAIN, -1, -10))
    store.refund(store.order(2, (20, 1, 10), total=15), total=-3)
    store.refund(store.order(2, (21, 1, 10), total=15), total=-12)
    store.refund(store.order(3, (PLAIN, 1, 10), total=15), total=-15)
    store.order(3, (ON_SALE, 1, 8), status="wc-refunded")
    store.order(4, (PLAIN, 1, 30), currency="USD", meta={"_wcpay_multi_currency_order_exchange_rate": 1.5})
    store.order(4, (404, 1, 3), currency="GBP", meta={"_base_currency_exchange_rate": 2})
    store.order("Guest@example.com", (PLAIN, 1, 10))
    store.order("guest@example.com", (ON_SALE, 1, 8))
    store.order(77, (PLAIN, 1, 10))  # by an account that has been deleted
    shop.build()
    return store


def items(shop, column):
    return dict(shop.execute(f"select item_id, {column} from input_items"))


def test_consent_is_mailpoets_and_spend_is_net_of_every_form_of_refund(store):
    rows = store.shop.execute(
        "select lower(email), is_active, coalesce(sum(amount), 0), count(case when is_purchase then 1 end) "
        "from input_customers left join customer_consumption using (customer_id) group by 1, 2"
    )
    assert {email.partition("@")[0]: tuple(facts) for email, *facts in rows} == {
        "ada": (1, 28, 2),
        "bea": (0, 25, 3),
        "cy": (0, 0, 0),
        "dan": (0, 26, 2),
        "jose": (0, 0, 0),
        "josé": (1, 0, 0),
        "guest": (1, 18, 2),
        "reader": (1, 0, 0),
        "old-address": (0, 10, 1),
    }


def test_the_shops_own_settings_are_used(store):
    assert store.shop.execute("select timezone, locale, currency from push_settings") == [
        ("Europe/Berlin", "de-de", "EUR")
    ]
    assert store.shop.value("select max(purchased_at) from customer_consumption") == datetime(2027, 1, 11, 0, 30)


def test_a_condition_on_a_category_takes_in_or_leaves_out_all_beneath_it(store):
    expected = {
        "category = 'Garden & Yard'": {ON_SALE, BACK_ORDER},
        "category = 'Tools (Kitchen)' or item_id = 20": {PLAIN, 20},
        "category <> 'Kitchen' and item_id in (1, 2, 4, 20)": {ON_SALE, BACK_ORDER},
    }
    query = " union all ".join(
        f'select {place}, item_id from {{{{ items_where("{condition}") }}}} as chosen'
        for place, condition in enumerate(expected)
    )
    rows = store.shop.execute(store.shop.dbt("compile", "--inline", query).partition("inline node is:")[2])
    assert [{item for at, item in rows if at == place} for place in range(3)] == [*expected.values()]


def test_items_are_as_a_visitor_sees_them(store):
    shop = store.shop
    assert [item for item, is_available in sorted(items(shop, "is_available").items()) if not is_available] == list(
        NOT_OFFERED
    )
    assert [(items(shop, "price")[item], items(shop, "regular_price")[item]) for item in (ON_SALE, VARIABLE)] == [
        (8, 12),
        (5, 5),
    ]
    assert items(shop, "url")[PLAIN] == "https://shop.example/produkt/item-1/"
    assert items(shop, "image_url")[PLAIN] == "https://shop.example/wp/wp-content/uploads/2027/01/tee-茶-scaled.jpg"
    described = "select item_id, brand, day(added_at) from shop_items where coalesce(brand, added_at) is not null"
    assert shop.execute(described) == [(EXTERNAL, "Ärger & Co", 20)]
    assert dict(shop.execute("select * from input_item_categories")) == {
        PLAIN: "Tools (Kitchen)",
        ON_SALE: "Tools (Garden & Yard)",
        BACK_ORDER: "Garden & Yard",
    }


def test_a_push_sees_what_has_happened_since_the_build_and_commands_take_an_address(store):
    shop = store.shop
    shop.execute(f"update {store.table('users')} set user_email = 'moved@example.com' where id = 1")
    store.subscribe("moved@example.com")
    store.subscribe("reader@example.com", "unsubscribed")
    store.set_status(store.waiting, "wc-processing")
    store.order(1, (21, 1, 10), (22, 1, 10))
    store.order("guest@example.com", *((item, 1, 10) for item in range(20, 26)))
    shop.execute(
        f"update {store.table('postmeta')} set meta_value = 'outofstock' "
        "where post_id in (23, 24, 25) and meta_key = '_stock_status'"
    )

    with running_relay() as relay:
        shop.mail_through(relay)
        shop.sender("push")

    for address in ("moved@example.com", "GUEST@example.com"):
        assert {int(row["item_id"]) for row in shop.log("--customer", address)} == {VARIABLE, BACK_ORDER, EXTERNAL}
    assert "reader@example.com" not in relay.recipients
    assert "5,00\N{NO-BREAK SPACE}€" in relay.received[relay.recipients.index("moved@example.com")].text
    assert shop.sender("explain", "Moved@example.com").startswith("Customer 1: Ada Berg")
    assert "Customer guest-" in shop.sender("forget", "guest@example.com")
    assert "no customer with the address" in shop.sender("forget", "nobody@example.com", passes=False)


def test_other_settings_give_other_prices_and_links_and_a_var_overrides_the_shop(store):
    shop = store.shop
    store.set(
        woocommerce_prices_include_tax="no",
        woocommerce_hide_out_of_stock_items="yes",
        timezone_string="",
        gmt_offset="-5",
    )
    store.set(woocommerce_permalinks='a:1:{s:12:"product_base";s:19:"/shop/%product_cat%";}')

    shop.build(f"{STAGING} shop_languages", "--vars", "{shop_url: 'https://www.shop.example/', language: fr}")

    prices = items(shop, "price")
    assert [prices[item] for item in (PLAIN, ON_SALE, VARIABLE, BACK_ORDER)] == list(
        map(Decimal, ["11.9", "8.56", "8.33", "10"])
    )
    assert items(shop, "url")[PLAIN] == "https://www.shop.example/?post_type=product&p=1"
    assert shop.execute("select timezone, language from push_settings") == [("Etc/GMT+5", "fr")]


def test_what_the_mapping_cannot_read_stops_the_build(store):
    store.set(woocommerce_prices_include_tax="no")
    store.put("woocommerce_tax_rate_locations", {"tax_rate_id": 1})
    order = store.order(1, (PLAIN, 1, 1200), currency="JPY")

    said = store.shop.build("+stg_woocommerce__purchases", passes=False)

    for words in ("postcode", f"in JPY, such as {order}"):
        assert words in said


@pytest.mark.slow
def test_several_installs_need_a_prefix_and_a_deep_tree_folds(tmp_path, mariadb):
    shop = Shop(tmp_path, mariadb, shop="woocommerce")
    assert "check the var shop_schema" in shop.build("stg_woocommerce__settings", passes=False)
    store, _ = (WooCommerce(shop, hpos=True, prefix=prefix) for prefix in ("wp_", "old_"))
    for item in range(1, 511):
        middle = store.term("product_cat", f"Shelf {item % 30}", store.term("product_cat", f"Aisle {item % 3}"))
        store.product(item, terms=[store.term("product_cat", f"Box {item}", middle)])
    store.product(600, terms=[store.term("product_cat", "Aisle 1")])

    assert "set the var table_prefix to one of old_, wp_" in shop.build("stg_woocommerce__settings", passes=False)
    shop.set_vars(table_prefix="wp_")
    shop.build("+input_item_categories")

    expected = {item: f"Shelf {item % 30}" for item in range(1, 511)} | {600: "Aisle 1"}
    assert dict(shop.execute("select * from input_item_categories")) == expected


def test_on_duckdb_the_build_names_the_right_target(tmp_path):
    assert "set PICKPOST_TARGET to mysql or mariadb" in Shop(tmp_path, shop="woocommerce").build(passes=False)
