"""On WooCommerce and PrestaShop: consent, orders that are not what they seem, variants, and people who change ids."""

from decimal import Decimal

import pytest

from tests.support.prestashop import AWAITING_PAYMENT, PAID_BACK_ORDER, REFUNDED, PrestaShop
from tests.support.shop import Shop
from tests.support.smtp import running_relay
from tests.support.woocommerce import ACCOUNTS, CHECKOUT, NEWS, OFFERS, TRASHED, WooCommerce

pytestmark = pytest.mark.slow

KINDS = ["welcome", "reorder", "winback", "picks"]
MONTHLY = ["2026-10-04", "2026-11-03", "2026-12-03", "2027-01-02", "2027-02-01"]
LONG_AGO, JUST_NOW = ["2026-05-01", "2026-05-15", "2026-06-01"], "2027-02-27"
BEANS, SMALL, LARGE, DECAF, CLUB, GIFT_CARD, COVER = 1, 101, 102, 103, 2, 3, 4
OTHERS = range(10, 20)


def spend(shop):
    rows = shop.execute(
        "select email, sum(amount) from customer_consumption inner join input_customers using (customer_id) group by 1"
    )
    return {email.partition("@")[0]: amount for email, amount in rows}


def agreed(shop):
    return {email.partition("@")[0] for (email,) in shop.execute("select email from input_customers where is_active")}


@pytest.fixture(
    scope="module",
    params=[
        pytest.param(("mariadb", False), id="posts"),
        pytest.param(("mariadb", True), id="hpos"),
        pytest.param(("mysql", False), id="posts-mysql", marks=pytest.mark.mysql),
    ],
)
def woo(request, tmp_path_factory):
    engine, hpos = request.param
    shop = Shop(tmp_path_factory.mktemp("woo"), request.getfixturevalue(engine), shop="woocommerce", language="en")
    shop.set_vars(mails=KINDS, picks=12)
    store = WooCommerce(shop, hpos=hpos)
    store.set(woocommerce_excluded_report_order_statuses='a:2:{i:0;s:7:"pending";i:1;s:5:"quote";}')
    store.product(BEANS, 3, kind="variable", post_title="Beans")
    for variation, size, price in (SMALL, "50 g", 3), (LARGE, "1 kg", 34), (DECAF, "Decaf", 12):
        stock = {"_stock_status": "outofstock" if variation == DECAF else "instock"}
        store.product(variation, price, post_parent=BEANS, post_title=f"Beans - {size}", meta=stock)
    store.product(CLUB, 18, kind="subscription", post_title="Club", meta={"_subscription_period": "month"})
    store.product(GIFT_CARD, 25, kind="pw-gift-card")
    store.product(COVER, 1, meta={"_virtual": "yes"})
    for number in OTHERS:
        store.product(number)

    lists = {
        "a": {},
        "b": {"on": [ACCOUNTS, CHECKOUT], "left": [NEWS]},
        "c": {"on": [ACCOUNTS]},
        "d": {"on": []},
        "e": {"on": [OFFERS], "left": [NEWS]},
        "f": {"on": [TRASHED]},
        "g": {"on": [CHECKOUT]},
    }
    for who, memberships in lists.items():
        store.subscribe(f"{who}@example.com", **memberships)
    buyers = "big decaf renewer starter waiting cash shipped quoted tester joiner"
    for who in buyers.split():
        store.subscribe(f"{who}@example.com")
    store.subscribe("relay@marketplace.amazon.de")

    for at in MONTHLY:
        store.order("big@example.com", (BEANS, 1, 34, LARGE), (COVER, 1, 1), at=at)
        store.order("decaf@example.com", (BEANS, 1, 12, DECAF), at=at)
        store.order("renewer@example.com", (CLUB, 1, 18), at=at, meta={"_subscription_renewal": 9})
        store.order("starter@example.com", (CLUB, 1, 18), at=at)
    store.order("starter@example.com", (CLUB, 1, 18), status="wc-active", kind="shop_subscription", at=MONTHLY[-1])
    latest = {
        "waiting": {"status": "wc-on-hold"},
        "cash": {"status": "wc-processing", "paid_by": "cod"},
        "shipped": {"status": "wc-shipped"},
        "quoted": {"status": "wc-quote"},
        "tester": {"meta": {"_wcpay_mode": "test"}},
    }
    for who, how in latest.items():
        for item, at in zip(OTHERS, LONG_AGO, strict=False):
            store.order(f"{who}@example.com", (item, 1, 10), at=at)
        store.order(f"{who}@example.com", (19, 1, 100), at=JUST_NOW, **how)
    store.order("joiner@example.com", (10, 1, 10), at=JUST_NOW)
    store.order("deleted@site.invalid", (10, 1, 10))
    shop.build()
    shop.first = shop.mails()
    return store


def test_mailpoets_consent_needs_a_list(woo):
    assert agreed(woo.shop) & set("abcdefg") == set("aeg")
    assert "relay" not in woo.shop.first and "1 skipped: with a marketplace's" in woo.shop.said


def test_each_status_of_woocommerce_counts_as_what_it_means(woo):
    mails = woo.shop.first
    outcomes = {
        who: (mails[who].kind, "19" in mails[who].items, spend(woo.shop)[who])
        for who in ("waiting", "cash", "shipped", "quoted", "tester")
    }
    assert outcomes == {
        "waiting": ("picks", False, 30),
        "cash": ("picks", False, 30),
        "shipped": ("picks", False, 130),
        "quoted": ("winback", True, 30),
        "tester": ("winback", True, 30),
    }


def test_woocommerces_subscribers_get_no_reminder_and_a_subscription_is_no_order(woo):
    assert (woo.shop.first["renewer"].kind, woo.shop.first["starter"].kind) == ("picks", "picks")
    assert spend(woo.shop)["starter"] == 5 * 18
    assert woo.shop.value("select count(*) from customer_consumption where is_automatic") == 5


def test_woocommerces_prices_and_variations_are_true(woo):
    mails = woo.shop.first
    assert mails["big"].kind == "reorder" and "1. Beans - 1 kg - €34.00" in mails["big"].text
    assert mails["decaf"].kind == "picks"
    assert "Beans - from €3.00" in mails["a"].text and "Club - €18.00 a month" in mails["a"].text
    assert woo.shop.execute("select item_id from items_set_aside order by 1") == [(GIFT_CARD,), (COVER,)]


def test_a_guest_who_opens_an_account_and_then_moves_is_one_person(woo):
    shop = woo.shop
    with running_relay() as relay:
        shop.mail_through(relay)
        shop.sender("push")
    woo.account(1, "joiner@example.com")
    shop.build("+customer_addresses")
    woo.account(1, "moved@example.com")
    shop.execute(
        f"update {woo.table('mailpoet_subscribers')} set email = 'moved@example.com' where email like 'joiner%'"
    )
    woo.order(1, (11, 1, 10), at="2027-03-05")
    shop.set(now="2027-03-09T09:00:00")
    shop.build("+exposure:sender_push")

    before, after = shop.first["joiner"], shop.mails().get("moved")

    assert before.kind == "welcome" and not after  # they have bought or been mailed all there is
    assert "lately been shown nearly all" in (said := shop.sender("explain", "moved@example.com"))
    assert said.startswith(f"Customer 1 (also known as {before.customer_id})")
    assert shop.execute("select frequency from customer_value where customer_id = '1'") == [(2,)]


def test_consent_lists_narrows_it_and_a_wrong_name_stops_the_build(woo):
    woo.shop.build("stg_woocommerce__lists stg_woocommerce__consent", "--vars", """{consent_lists: ["Ada's offers"]}""")
    assert agreed(woo.shop) == {"e"}

    models = "stg_woocommerce__lists stg_woocommerce__problems"
    said = woo.shop.build(models, "--vars", "{consent_lists: [News, Old]}", passes=False)
    assert "consent_lists names Old" in said and "names News" not in said


@pytest.fixture(scope="module", params=["mariadb", pytest.param("mysql", marks=pytest.mark.mysql)])
def presta(request, tmp_path_factory):
    shop = Shop(tmp_path_factory.mktemp("presta"), request.getfixturevalue(request.param), shop="prestashop")
    shop.set_vars(mails=KINDS, picks=12)
    store = PrestaShop(shop)
    store.product(BEANS, {"reduction": 0.5, "id_product_attribute": LARGE})
    for variant, surcharge, quantity in (SMALL, 0, 5), (LARGE, 40, 5), (DECAF, 5, 0):
        store.variant(BEANS, variant, surcharge, quantity, default_on=1 if variant == SMALL else None)
    store.product(CLUB, {"reduction": 0.5}, unity="kg", unit_price=40)
    for number in OTHERS:
        store.product(number)

    store.customer(1, "a", is_guest=1, newsletter=1)
    store.customer(2, "a")
    store.customer(3, "b", newsletter=1, deleted=1)
    store.customer(4, "b")
    store.customer(5, "c")
    store.put("emailsubscription", {"email": "c@example.com", "active": 1})
    ids = dict(zip(["big", "decaf", "waiting", "back", "refunded", "saver", "mover"], range(10, 17), strict=True))
    for who, number in ids.items():
        store.customer(number, who, newsletter=1)
    store.customer(20, "mover", is_guest=1, newsletter=1)
    store.order(20, 10, 1, 10)
    for number, email in enumerate(
        ["", "", "anonymous@example.com", "anonymous@example.com", *["till@x.example"] * 5], 30
    ):
        store.customer(number, f"name{number}", email=email, is_guest=1)
        store.order(number, 10, 1, 1)

    for at in MONTHLY:
        store.order(ids["big"], BEANS, 1, 25, at=at, product_attribute_id=LARGE)
        store.order(ids["decaf"], BEANS, 1, 15, at=at, product_attribute_id=DECAF)
    for who, state in ("waiting", AWAITING_PAYMENT), ("back", PAID_BACK_ORDER), ("refunded", REFUNDED):
        for item, at in zip(OTHERS, LONG_AGO, strict=False):
            store.order(ids[who], item, 1, 10, at=at)
        store.order(ids[who], 19, 1, 100, at=JUST_NOW, state=state)
    # Shipping is 4 on each order.
    vouchers = {
        10: {"value_tax_excl": 5},
        11: {"value_tax_excl": 4, "free_shipping": 1},
        12: {"value_tax_excl": 9, "deleted": 1},
    }
    vouchers |= {13: {"value_tax_excl": 6, "free_shipping": 1}}
    for item, voucher in vouchers.items():
        store.put("order_cart_rule", {"id_order": store.order(ids["saver"], item, 1, 20, rate=0.5), **voucher})
    returned = store.order(ids["saver"], 14, 1, 20, product_quantity_return=1, total_refunded_tax_excl=20)
    store.put("order_cart_rule", {"id_order": returned, "value_tax_excl": 5})
    shop.build()
    shop.first = shop.mails()
    return store


def test_on_prestashop_the_account_decides_and_placeholders_join_nobody(presta):
    assert not agreed(presta.shop) & set("abc")
    assert presta.shop.execute("select distinct frequency from customer_value where customer_id >= 30") == [(1,)]
    assert presta.shop.value("select count(*) from customer_value where customer_id >= 30") == 9


def test_prestashops_states_and_vouchers_count_as_what_they_mean(presta):
    mails, spent = presta.shop.first, spend(presta.shop)
    outcomes = {who: (mails[who].kind, "19" in mails[who].items, spent[who]) for who in ("waiting", "back", "refunded")}
    assert outcomes == {
        "waiting": ("picks", False, 30),
        "back": ("picks", False, 30),
        "refunded": ("winback", False, 30),
    }
    assert spent["saver"] == (15 + 20 + 20 + 18) / Decimal("0.5")


def test_prestashops_prices_and_variants_are_true(presta):
    mails = presta.shop.first
    assert mails["big"].kind == "reorder" and f"1. item 1 - size {LARGE} - €30.00 (was €60.00)" in mails["big"].text
    assert mails["decaf"].kind == "picks"
    assert "item 1 - from €12.00" in mails["saver"].text and "item 2 - €6.00 24.00 EUR / kg" in mails["saver"].text


def test_an_old_guest_rows_tick_does_not_come_back_when_the_account_moves(presta):
    presta.customer(16, "moved")
    presta.shop.build("+exposure:sender_push")

    assert not {"mover", "moved"} & presta.shop.mails().keys()
    assert spend(presta.shop)["moved"] == 10
