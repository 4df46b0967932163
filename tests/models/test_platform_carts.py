"""Carts, wishes and stock of each platform: planted cases, and the real dumps against answers worked out here."""

from collections import defaultdict
from datetime import datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest

from tests.support import prestashop, woocommerce
from tests.support.engines import server_for
from tests.support.public_data import load_dump, path_of
from tests.support.shop import Shop, field_rows
from tests.support.woocommerce import cart_of, serialized, unix_time

KINDS = ["cart", "back_in_stock", "price_drop"]
FRIDAY, SATURDAY, SUNDAY = (f"2027-02-{day} 12:00:00" for day in (26, 27, 28))
JANUARY, LAST_YEAR = "2027-01-10 12:00:00", "2026-03-01 12:00:00"
HOUR = timedelta(hours=1)
at = datetime.fromisoformat


def shop_on(platform, folder, server, **variables):
    shop = Shop(folder, server, shop=platform, mails=[*KINDS, "picks"], **variables)
    shop.platform = platform
    return shop


def build(shop, parts="carts wishes stock"):
    shop.dbt("run", "--select", *(f"+stg_{shop.platform}__{part}" for part in parts.split()))


def rows(shop, part):
    """By way of a table, as MySQL then stops at what a select only warns of."""
    key = "(_row serial invisible primary key)" if shop.server else ""
    copy = f"create table copied {key} as select * from stg_{shop.platform}__{part}"
    found = shop.execute("drop table if exists copied", copy, "select * from copied")
    assert len(found) == len(set(found))
    return set(found)


def by_customer(found):
    lines = defaultdict(set)
    for customer, item, variant, *_ in found:
        lines[customer].add((item, variant))
    return lines


@pytest.fixture(
    scope="module",
    params=[
        pytest.param(("mariadb", False), id="posts", marks=pytest.mark.slow),
        pytest.param(("mariadb", True), id="hpos", marks=pytest.mark.slow),
        pytest.param(("mysql", True), id="hpos-mysql", marks=pytest.mark.mysql),
    ],
)
def woo(request, tmp_path_factory):
    """Its clock is an hour ahead of UTC."""
    engine, hpos = request.param
    shop = shop_on("woocommerce", tmp_path_factory.mktemp("woo"), request.getfixturevalue(engine))
    store = woocommerce.WooCommerce(shop, hpos=hpos)
    store.set(woocommerce_manage_stock="yes", woocommerce_cart_page_id=6, woocommerce_checkout_page_id=7)
    store.set(woocommerce_checkout_pay_endpoint="order-pay")

    def counted(quantity, back_orders="no"):
        return {"_manage_stock": "yes", "_stock": quantity, "_backorders": back_orders}

    for item, meta in {1: counted(4), 2: counted(-1), 3: counted(2, "notify"), 4: {"_stock": 9}}.items():
        store.product(item, meta=meta)
    store.product(5, kind="variable", meta=counted(7))
    store.product(6, kind="variable")
    for variation, meta in {51: counted(2), 52: {}, 53: {}, 61: counted(3), 62: {}}.items():
        store.product(variation, post_parent=variation // 10, meta=meta)
    store.product(54, post_parent=5, post_status="private", meta=counted(100))
    for user in range(1, 30):
        store.account(user, f"user{user}@example.com")
    build(shop, "carts wishes stock live_purchases")
    return store


def test_woocommerce_reads_the_cart_of_a_session_and_nothing_beside_it(woo):
    removed, engraving = cart_of((2, 0)), '茶 für "Zoë" 🎁";}' * 20
    cart = cart_of((1, 0), (5, 51), (5, 51), engraving=engraving, addon={"product_id": 4, "quantity": 1})
    woo.session(1, SUNDAY, customer={"city": "Köln 🎁"}, cart=cart, removed_cart_contents=removed)
    woo.session(2, SUNDAY, removed_cart_contents=removed, plugin={"cart": removed}, cart=cart_of((3, 0)))
    woo.session(3, SUNDAY, cart={}, removed_cart_contents=removed)
    woo.session(4, SUNDAY, removed_cart_contents=removed)
    woo.session(5, JANUARY, expires_at="2027-01-17 12:00:00", cart=cart)
    for stranger in "t_1f0c", "6e0", "999":
        woo.session(stranger, None, cart=cart)
    woo.put(
        "woocommerce_sessions", {"session_key": 7, "session_value": 'a:1:{s:4:"cart";s:99:"a:1', "session_expiry": 0}
    )

    found = {row for row in rows(woo.shop, "carts") if row[0] in {*"1234567", "999"}}
    assert by_customer(found) == {"1": {(1, None), (5, "51")}, "2": {(3, None)}}
    assert {row[3:] for row in found} == {(at(SUNDAY) + 2 * HOUR, "https://shop.example/?page_id=6")}


@pytest.mark.parametrize(
    ("user", "seen_at", "updated_at"),
    [(8, "2027-02-28 00:00:00", "2027-03-01 02:00"), (9, FRIDAY, "2027-02-27 10:00"), (10, None, "2027-03-06 10:00")],
    ids=["only the day is kept", "renewed since the last page", "no visit is noted"],
)
def test_woocommerce_dates_a_session_late(woo, user, seen_at, updated_at):
    woo.session(user, seen_at, cart=cart_of((1, 0)))
    assert [row[3] for row in rows(woo.shop, "carts") if row[0] == str(user)] == [at(updated_at)]


def test_woocommerce_takes_the_latest_unfinished_checkout_that_no_order_has_followed(woo):
    def leave(buyer, item=1, status="wc-pending", moment=SATURDAY, **more):
        return woo.order(buyer, (item, 1, 10, 51 if item == 5 else 0), status=status, at=moment, **more)

    leave(11, moment=FRIDAY)
    failed = leave("USER11@example.com", 5, "wc-failed", changed_at=SUNDAY)
    leave("guest@example.com", 2, "wc-checkout-draft")
    leave("")
    leave(12, via="admin")
    leave(13, meta={"_subscription_renewal": 9})
    leave(14, meta={"_wcpay_mode": "test"})
    leave(15, moment=JANUARY)
    for user, status in (16, "wc-cancelled"), (17, "wc-on-hold"):
        leave(user, changed_at="2027-03-01 08:00:00")
        leave(f"user{user}@example.com", 2, status, SUNDAY)
    leave(18)
    leave(18, 2, "wc-processing", FRIDAY, paid_at=SUNDAY)
    leave(19, 2, "wc-completed", FRIDAY, changed_at=SUNDAY)
    leave(19, via="store-api")
    for user, status in (20, "wc-checkout-draft"), (21, "wc-pending"):
        leave(user, status=status)
        woo.session(user, SUNDAY, cart={})
    for user, moment in (22, FRIDAY), (23, "2027-02-28 12:02:00"):
        leave(user, 2, "wc-processing", moment)
        woo.session(user, SUNDAY, cart=cart_of((3, 0)))

    found = {row for row in rows(woo.shop, "carts") if not row[0].isdigit() or int(row[0]) > 10}
    guest = woo.shop.value("select min(customer_id) from stg_woocommerce__order_owners where email like 'guest@%'")
    expected = {"11": {(5, "51")}, guest: {(2, None)}, "19": {(1, None)}, "21": {(1, None)}, "22": {(3, None)}}
    assert by_customer(found) == expected
    payment = f"https://shop.example/?page_id=7&order-pay={failed}&pay_for_order=true&key=wc_order_{failed}"
    assert ("11", 5, "51", at(SUNDAY) + HOUR, payment) in found
    assert (guest, 2, None, at(SATURDAY) + HOUR, "https://shop.example/?page_id=6") in found

    woo.set_status(failed, "wc-processing")
    assert "11" not in by_customer(rows(woo.shop, "carts"))
    live = "select purchased_at from stg_woocommerce__live_purchases where customer_id = '11'"
    assert woo.shop.value(live) == at(SATURDAY) + HOUR


def test_woocommerce_wishes_with_and_without_the_plugins(woo):
    def wishes():
        return {row for row in rows(woo.shop, "wishes") if row[0] in ("25", "26", "0", None)}

    kept = serialized({"cart": cart_of((1, 0), (5, 52), note="größer")})
    woo.meta("usermeta", {"user_id": 25}, _woocommerce_persistent_cart_1=kept)
    woo.meta("usermeta", {"user_id": 26}, _woocommerce_persistent_cart_1=serialized({"cart": {}}))
    in_cart = {("25", 1, None, None), ("25", 5, "52", None)}
    assert wishes() == in_cart and "25" not in by_customer(rows(woo.shop, "carts"))

    woo.create(woocommerce.WISH_LISTS)
    for product, user in (2, 26), (61, 26), (999, 26), (2, None):
        columns, values = (
            "prod_id, user_id, dateadded",
            f"{product}, {user or 'null'}, from_unixtime({unix_time(FRIDAY)})",
        )
        woo.shop.execute(f"insert into {woo.table('yith_wcwl')} ({columns}) values ({values})")
    woo.put("tinvwl_items", *({"product_id": 5, "variation_id": 53, "author": who, "date": FRIDAY} for who in (26, 0)))
    for item, status, moment in (3, "wc-failed", JANUARY), (4, "wc-failed", LAST_YEAR), (4, "wc-completed", JANUARY):
        woo.order(26, (item, 1, 10), status=status, at=moment)
    build(woo.shop, "wishes")
    assert wishes() - in_cart == {
        ("26", 2, None, at(FRIDAY) + HOUR),
        ("26", 6, "61", at(FRIDAY) + HOUR),
        ("26", 5, "53", at(FRIDAY)),
        ("26", 3, None, at(JANUARY) + HOUR),
    }


def test_woocommerce_counts_stock_that_variations_share_once(woo):
    variations = {(5, "51", 2), (5, "52", 7), (5, "53", 7), (6, "61", 3)}
    assert rows(woo.shop, "stock") == {(1, None, 4), (2, None, 0), (5, None, 9), *variations}


@pytest.fixture(
    scope="module",
    params=[pytest.param("mariadb", marks=pytest.mark.slow), pytest.param("mysql", marks=pytest.mark.mysql)],
)
def presta(request, tmp_path_factory):
    shop = shop_on("prestashop", tmp_path_factory.mktemp("presta"), request.getfixturevalue(request.param))
    store = prestashop.PrestaShop(shop)
    store.product(1)
    store.product(2, out_of_stock=1)
    store.product(3, quantity=1, out_of_stock=0)
    store.variant(3, 31, surcharge=0, quantity=3)
    store.variant(3, 32, surcharge=0, quantity=-2)
    build(shop)
    return store


def test_prestashop_takes_the_latest_cart_of_an_address_that_no_order_has_followed(presta):
    for number, name in enumerate(["ada", "ADA", "bea", "bea", "cy", "dan", "eve", "jose", "josé"], start=1):
        presta.customer(number, name, is_guest=number in (1, 4))
    for number in range(10, 15):
        presta.customer(number, f"name{number}", email="till@example.com")
    presta.order(2, 1, 1, 10, at=FRIDAY)
    presta.cart(2, SATURDAY, (2, 0))
    presta.cart(1, SUNDAY, (1, 0), (3, 31), (3, 31))
    presta.cart(3, SATURDAY, (1, 0))
    presta.order(4, 2, 1, 10, at=SUNDAY, state=prestashop.CANCELED)
    presta.put("orders", {"id_customer": 5, "id_cart": presta.cart(5, SUNDAY, (1, 0)), "date_add": SATURDAY})
    presta.cart(6, SATURDAY, (1, 0))
    presta.cart(6, SUNDAY)
    presta.cart(7, JANUARY, (1, 0))
    for customer in 0, 9, 12:
        presta.cart(customer, SUNDAY, (2, 0))

    found = rows(presta.shop, "carts")
    assert by_customer(found) == {2: {(1, None), (3, "31")}, 9: {(2, None)}, 12: {(2, None)}}
    url = "https://shop.example/s/index.php?controller=cart&action=show&id_lang=1"
    assert {row[3:] for row in found} == {(at(SUNDAY), url)}
    assert rows(presta.shop, "recent_people") < {row[:2] for row in rows(presta.shop, "people")}


def test_prestashop_wishes_with_and_without_the_module(presta):
    def wishes():
        return {row[1:] for row in rows(presta.shop, "wishes") if row[0] == 21}

    presta.customer(20, "flo", is_guest=1)
    presta.customer(21, "flo")
    presta.cart(20, JANUARY, (1, 0))
    presta.cart(21, LAST_YEAR, (2, 0))
    presta.put("orders", {"id_customer": 21, "id_cart": presta.cart(21, JANUARY, (2, 0)), "date_add": JANUARY})
    assert wishes() == {(1, None, at(JANUARY))}

    presta.create(prestashop.WISH_LISTS)
    presta.put("wishlist", {"id_wishlist": 1, "id_customer": 21})
    presta.put("wishlist_product", {"id_wishlist": 1, "id_product": 3, "id_product_attribute": 32})
    build(presta.shop, "wishes")
    assert wishes() == {(1, None, at(JANUARY)), (3, "32", None)}


def test_prestashop_has_no_stock_for_back_orders_and_none_below_zero(presta):
    assert rows(presta.shop, "stock") == {(1, None, 5), (3, None, 3), (3, "31", 3), (3, "32", 0)}


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["duckdb", "mariadb"])
def test_shopifys_abandoned_checkouts(request, tmp_path, engine):
    def line(name, who, title, moment, **more):
        row = {"Name": name, "Email": who and f"{who}@example.com", "Created at": moment and f"{moment} +0000"}
        return row | {"Financial Status": "", "Lineitem name": title, **more}

    def variant(handle, option, quantity, policy="deny", **more):
        row = {"Handle": handle, "Title": handle.title(), "Published": "true", "Option1 Value": option}
        row |= {"Variant Inventory Tracker": "shopify", "Variant Inventory Policy": policy}
        return row | {"Variant Inventory Qty": quantity, "Variant Price": 5, **more}

    shop = shop_on("shopify", tmp_path, server_for(request, engine), timezone="Europe/Berlin")
    shop.set_vars(shop_url="https://tea.example/")
    shop.allow_loads()
    agreed = {"First Name": "", "Last Name": "", "Accepts Email Marketing": "yes"}
    names = ["ada", "bea", "cy", "dan"]
    shop.load("shopify_customers", [{"Customer ID": who, "Email": f"{who}@example.com", **agreed} for who in names])
    rugs = [variant("rug", "Small", 3), variant("rug", "Large", -1)]
    mats = [variant("mat", "Red", 2), variant("mat", "Blue", 2, "continue")]
    shop.load("shopify_products", [*rugs, *mats, variant("cup", "Default Title", 4, **{"Variant SKU": "'007"})])
    blank = dict.fromkeys(field_rows("orders_export.csv", "base-shopify")[0])
    shop.load("shopify_orders", [blank | line("#1", "bea", "Cup", SUNDAY) | {"Financial Status": "voided"}])
    build(shop)
    assert rows(shop, "carts") == rows(shop, "wishes") == set()
    ids = dict(shop.execute("select title, variant_id from stg_shopify__variants"))
    small, large, red = ids["Rug - Small"], ids["Rug - Large"], ids["Mat - Red"]
    variants = {("rug", small, 3), ("rug", large, 0), ("mat", red, 2)}
    assert rows(shop, "stock") == {("cup", None, 4), ("rug", None, 3), *variants}

    earlier = [line("#31", "ada", "Mat - Red", FRIDAY), line("#30", "cy", "Cup", JANUARY)]
    shop.load("shopify_checkouts", [blank | row for row in earlier])
    build(shop)
    later = [
        line("#32", "ADA", "Rug - Large", SATURDAY),
        line("#32", "", "Renamed", "", **{"Lineitem sku": "'007"}),
        line("#32", "", "Tip", ""),
        line("#33", "bea", "Cup", SATURDAY),
        line("#34", "stranger", "Cup", SATURDAY),
        line("#29", "dan", "Cup", LAST_YEAR),
    ]
    shop.load("shopify_checkouts", [blank | row for row in later])
    left = at(SATURDAY) + HOUR, "https://tea.example/cart"
    assert rows(shop, "carts") == {("ada", "rug", large, *left), ("ada", "cup", None, *left)}
    assert by_customer(rows(shop, "wishes")) == {
        "ada": {("mat", red), ("rug", large), ("cup", None)},
        "bea": {("cup", None)},
        "cy": {("cup", None)},
    }


def table(shop, name):
    return shop.records(f"select * from {shop.shop_schema}.{shop.prefix}{name}")


def meta_of(shop, name, owner):
    meta = defaultdict(lambda: defaultdict(str))
    for row in table(shop, name):
        meta[row[owner]][row["meta_key"]] = row["meta_value"]
    return meta


def woocommerce_steps(shop):
    """Each order as (time, address, time of change, the lines if it is a cart)."""
    assert table(shop, "woocommerce_sessions") == []
    options = {row["option_name"]: row["option_value"] for row in table(shop, "options")}
    accounts = {row["ID"]: row["user_email"] for row in table(shop, "users")}
    line_meta, lines = meta_of(shop, "woocommerce_order_itemmeta", "order_item_id"), defaultdict(set)
    for row in table(shop, "woocommerce_order_items"):
        if (meta := line_meta[row["order_item_id"]])["_product_id"] not in ("", "0"):
            lines[row["order_id"]].add((int(meta["_product_id"]), meta["_variation_id"].lstrip("0") or None))

    columns = "id", "type", "status", "date_created_gmt", "date_updated_gmt", "customer_id", "billing_email"
    paid = {row["order_id"]: row["date_paid_gmt"] for row in table(shop, "wc_order_operational_data")}
    orders = [(*map(row.get, columns), paid.get(row["id"])) for row in table(shop, "wc_orders")]
    if not orders:
        columns = "ID", "post_type", "post_status", "post_date_gmt", "post_modified_gmt"
        post_meta = meta_of(shop, "postmeta", "post_id")
        for row in table(shop, "posts"):
            meta = post_meta[row["ID"]]
            paid_at = datetime(1970, 1, 1) + timedelta(seconds=int(meta["_date_paid"] or 0))
            orders.append((*map(row.get, columns), int(meta["_customer_user"] or 0), meta["_billing_email"], paid_at))

    for order_id, kind, status, created_at, changed_at, account, email, paid_at in orders:
        if kind == "shop_order" and (address := accounts.get(account, email)):
            is_cart = status in ("wc-checkout-draft", "wc-pending", "wc-failed")
            local = changed_at.replace(tzinfo=timezone.utc).astimezone(ZoneInfo(options["timezone_string"]))
            cart = lines[order_id] if is_cart else ()
            yield (max(created_at, paid_at or created_at), order_id), address, local.replace(tzinfo=None), cart


def prestashop_steps(shop):
    addresses = {row["id_customer"]: row["email"] for row in table(shop, "customer")}
    orders, lines = table(shop, "orders"), defaultdict(set)
    for row in table(shop, "cart_product"):
        lines[row["id_cart"]].add((row["id_product"], str(row["id_product_attribute"]).lstrip("0") or None))
    for row in orders:
        yield (row["date_add"], float("inf")), addresses.get(row["id_customer"], ""), row["date_add"], ()
    ordered = {row["id_cart"] for row in orders}
    for row in table(shop, "cart"):
        if row["id_cart"] not in ordered and (address := addresses.get(row["id_customer"])):
            yield (row["date_upd"], row["id_cart"]), address, row["date_upd"], lines[row["id_cart"]]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("dump", "prefix", "steps_of"),
    [
        ("woocommerce/hpos", "wp_", woocommerce_steps),
        ("woocommerce/posts", "shop7_", woocommerce_steps),
        ("prestashop/first", "ps_", prestashop_steps),
    ],
)
def test_the_carts_of_a_real_dump(tmp_path, mariadb, dump, prefix, steps_of):
    path_of(dump)
    shop = shop_on(dump.partition("/")[0], tmp_path, mariadb)
    shop.prefix = prefix
    shop.set(now="2026-12-01T23:00:00")
    load_dump(mariadb, shop.shop_schema, dump, "after")
    # Few carts are of the last week, so the views are made to reach back over all of them.
    for path in shop.folder.glob(f"models/staging/{shop.platform}/*.sql"):
        path.write_text(path.read_text().replace("today(-7)", "today(-3000)"))
    build(shop, "carts wishes stock customers items")

    steps = sorted(steps_of(shop), key=lambda step: step[0])
    latest = {address.lower(): (changed_at, cart) for _, address, changed_at, cart in steps}
    expected = {(address, *line, changed_at) for address, (changed_at, cart) in latest.items() for line in cart}
    addresses = dict(shop.execute(f"select customer_id, lower(email) from stg_{shop.platform}__customers"))
    carts = rows(shop, "carts")
    assert expected and {(addresses.get(row[0]), *row[1:4]) for row in carts} == expected
    assert {row[0] for row in rows(shop, "wishes")} <= set(addresses)

    offered = {item for (item,) in shop.execute(f"select item_id from stg_{shop.platform}__items where is_available")}
    sold_out = {item for item, variant, quantity in rows(shop, "stock") if variant is None and quantity == 0}
    assert sold_out and not sold_out & offered
