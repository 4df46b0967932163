"""Carts, restocks, price drops, follow-ups and new arrivals, over some days of a planted shop."""

from datetime import timedelta

import pytest

from tests.support.engines import EVERY_ENGINE_SLOWLY, server_for
from tests.support.offers import START, hours
from tests.support.shop import Shop, customers, purchases

MAILS = ["cart", "back_in_stock", "price_drop", "follow_up", "new_arrivals", "picks"]
VARIABLES = {"mails": MAILS, "review_url": "https://shop.example/reviews", "timezone": "Europe/London"}
GRINDER, KETTLE, COFFEE, SCALE, MUG, FILTERS, RARE, NEW_TEA = 1, 2, 3, 4, 5, 6, 7, 40
WANTED_GRINDER, WANTED_LONG_AGO, DUE_FOR_COFFEE, WANTED_KETTLE, BOUGHT_KETTLE, WANTED_SCALE = range(1, 7)
BOUGHT_MUG, REFUNDED, TEA_LOVER, LEAVES_CART, ORDERS_AFTER, ORDERED_BEFORE, SOLD_OUT_CART = range(7, 14)
WANT_THE_RARE, MUG_BUYERS = range(20, 28), range(30, 34)
ITEMS = "item_id integer, title varchar(80), is_available integer, price decimal(8, 2), stock integer"
CARTS = "customer_id integer, item_id integer, updated_at datetime, url varchar(80)"


def day(number):
    return START + timedelta(days=number)


def catalog(sold_out=(), prices=None, more=(), shift=0):
    prices = prices or {}
    return [
        (n + shift, f"Item {n}", int(n not in sold_out), prices.get(n, 20), 1 if n == RARE else None)
        for n in (*range(1, 31), *more)
    ]


BEFORE, AFTER = catalog(sold_out=[GRINDER, COFFEE, RARE]), catalog(prices={KETTLE: 18, SCALE: 18.01}, more=[NEW_TEA])


def history():
    return purchases(
        *((DUE_FOR_COFFEE, COFFEE, day(-ago)) for ago in (26, 56, 86, 116)),
        (BOUGHT_KETTLE, KETTLE, day(-3)),
        *((who, MUG, day(-6)) for who in (BOUGHT_MUG, REFUNDED)),
        (REFUNDED, MUG, day(-2), -1, -5),
        *((who, item, day(-50)) for who in MUG_BUYERS for item in (MUG, FILTERS)),
        (TEA_LOVER, 30, day(-40)),
    )


def stock(shop):
    shop.stock(customers=customers(34), purchases=history(), item_categories=[(30, "Tea"), (NEW_TEA, "Tea")])
    wishes = [(WANTED_GRINDER, GRINDER), (WANTED_KETTLE, KETTLE), (BOUGHT_KETTLE, KETTLE), (WANTED_SCALE, SCALE)]
    wishes += [(who, RARE) for who in WANT_THE_RARE]
    old = [(*each, day(-20), None) for each in wishes]
    shop.create("carts", CARTS, [(WANTED_LONG_AGO, GRINDER, day(-70), None), *old])


def offers(shop):
    """By kind, who is offered it with which items."""
    found = {}
    for who, kind, item in shop.execute("select customer_id, kind, item_id from kind_offers where kind <> 'picks'"):
        found.setdefault(kind, {}).setdefault(who, set()).add(item)
    return found


def build_on(shop, number, items, *arguments):
    shop.create("items", ITEMS, items)
    shop.set(now=day(number))
    shop.build("+exposure:sender_push" if number == 1 else "+kind_offers", *arguments)
    return offers(shop)


@pytest.fixture(scope="module", params=EVERY_ENGINE_SLOWLY)
def shop(request, tmp_path_factory):
    shop = Shop(tmp_path_factory.mktemp("moments"), server_for(request), **VARIABLES)
    stock(shop)
    shop.first = build_on(shop, 0, BEFORE)
    shop.execute("delete from {shop}.carts")
    shop.second = build_on(shop, 1, AFTER, "--full-refresh")
    return shop


def test_the_first_build_announces_nothing(shop):
    assert set(shop.first) == {"follow_up"}


def test_a_return_goes_to_those_who_wanted_it_as_far_as_the_stock_is_fair(shop):
    rare = {who: {RARE} for who in WANT_THE_RARE[:5]}
    assert shop.second["back_in_stock"] == {WANTED_GRINDER: {GRINDER}, DUE_FOR_COFFEE: {COFFEE}} | rare


def test_a_drop_of_a_tenth_goes_to_those_who_have_not_just_bought(shop):
    assert shop.second["price_drop"] == {WANTED_KETTLE: {KETTLE}}


def test_a_new_item_goes_to_those_whose_taste_it_fits(shop):
    assert shop.second["new_arrivals"] == {TEA_LOVER: {NEW_TEA}}


def test_the_mails_have_their_words_and_their_items_first(shop):
    mails = shop.mails()
    chosen = [mails[f"customer{who}"] for who in (WANTED_GRINDER, WANTED_KETTLE, BOUGHT_MUG, TEA_LOVER)]
    assert [(mail.subject, int(mail.items[0])) for mail in chosen] == [
        ("Item 1 is back", GRINDER),
        ("Item 2 costs less now", KETTLE),
        ("How was your order?", FILTERS),
        ("Just in: Item 40", NEW_TEA),
    ]
    assert "Tell us what you think: https://shop.example/reviews" in chosen[2].text
    assert {mails[f"customer{who}"].kind for who in (REFUNDED, BOUGHT_KETTLE)} == {"picks"}


def test_a_drop_that_is_over_at_the_push_is_not_announced(shop):
    shop.execute(f"update {{shop}}.items set price = 20 where item_id = {KETTLE}")
    assert shop.mails()[f"customer{WANTED_KETTLE}"].kind == "picks"


def test_carts_are_read_at_the_push_and_credited_with_their_orders(shop, relay):
    shop.mail_through(relay)
    shop.sender("push")
    url, left = "https://shop.example/cart/1", hours(48)
    lines = [
        (LEAVES_CART, 10),
        (LEAVES_CART, 11),
        (LEAVES_CART, 12),
        (SOLD_OUT_CART, 12),
        (ORDERS_AFTER, 10),
        (ORDERED_BEFORE, 10),
    ]
    shop.insert("carts", [(*line, left, url) for line in lines])
    shop.insert(
        "purchases", [(900, 900, ORDERS_AFTER, 20, hours(49), 1, 5), (901, 901, ORDERED_BEFORE, 10, hours(30), 1, 5)]
    )
    shop.execute("update {shop}.items set is_available = 0 where item_id = 12")

    def reminded(hour):
        shop.set(now=hours(hour))
        return {mail.customer_id: mail for mail in shop.mails().values() if mail.kind == "cart"}

    assert reminded(51.75) == {}
    mails = reminded(52)
    assert set(mails) == {str(LEAVES_CART), str(ORDERED_BEFORE)}
    assert {*mails[str(LEAVES_CART)].items[:2]} == {"10", "11"} and f"Back to your cart: {url}" in mails[
        str(LEAVES_CART)
    ].text
    shop.sender("push")
    shop.execute(f"update {{shop}}.carts set updated_at = '{hours(70)}' where customer_id = {LEAVES_CART}")
    assert reminded(90) == {}

    # An order that waited for its payment counts for the reminder, and one from before the cart does not.
    shop.insert("purchases", [(902, 902, LEAVES_CART, 10, hours(47.75), 1, 60)])
    shop.build("+rpt_attributed_purchases")
    assert shop.execute("select purchase_id from rpt_attributed_purchases where purchase_id > 900") == [(902,)]


def test_flicker_is_one_return_and_a_bad_import_or_new_ids_are_no_news(shop):
    occasions = "select distinct occasion from kind_offers where kind = 'back_in_stock'"
    first = shop.execute(occasions)
    build_on(shop, 2, catalog(sold_out=[GRINDER], more=[NEW_TEA]))
    assert WANTED_GRINDER in build_on(shop, 6, catalog(more=[NEW_TEA]))["back_in_stock"]
    assert shop.execute(occasions) == first

    build_on(shop, 25, catalog(sold_out=range(2, 31), prices={KETTLE: 2000, SCALE: 0})[1:])
    assert not {"back_in_stock", "price_drop", "new_arrivals"} & {*build_on(shop, 26, catalog(more=[NEW_TEA]))}
    shop.insert("item_categories", [(130, "Tea"), (140, "Tea")])
    assert "new_arrivals" not in build_on(shop, 27, catalog(more=[NEW_TEA], shift=100))
