"""What titles and brands do for the picks, in several scripts."""

import pytest

from tests.support.engines import EVERY_ENGINE_SLOWLY, server_for
from tests.support.shop import Shop, customers, purchases

# Each customer has bought the first title. Nobody has bought the second, which is like it.
PAIRS = [
    ("Blue enamel TEAPOT, 1.5 l", "Teapot &amp; lid (enamel)"),
    ("Чайник ЭМАЛЬ синий", "Красный чайник-эмаль"),
    ("Größere Müslischale", "Kleine MÜSLISCHALE"),
    ("नीली केतली", "लाल केतली"),
    ("파란 머그", "빨간 머그"),
]
UNLIKE = ["青い琺瑯のやかん", "赤い琺瑯のやかん", "Salt &amp; pepper 1.5", 'A "quoted" \\ 100% 😀', "!!!", "Ox", "Ox 2"]
PRIVATE, SOLD_OUT, LEFT_OUT = 30, 40, 50  # each with a lookalike of its brand, under the next id
PLANTED = {PRIVATE: "Incontinence pads", SOLD_OUT: "Advent calendar", LEFT_OUT: "Hunting knife"}


@pytest.fixture(scope="module", params=EVERY_ENGINE_SLOWLY)
def shop(request, tmp_path_factory):
    conditions = {"private_items": f"item_id = {PRIVATE}", "never_offer": f"item_id = {LEFT_OUT}"}
    shop = Shop(tmp_path_factory.mktemp("words"), server_for(request), **conditions)
    rows = [(2 * n + side, title, "Our shop", "") for n, pair in enumerate(PAIRS, 1) for side, title in enumerate(pair)]
    rows += [(n, title, "Our shop", ["spring", "2027-02-30"][n % 2]) for n, title in enumerate(UNLIKE, 20)]
    rows += [(n + side, title + " large" * side, f"Maker {n}", "") for n, title in PLANTED.items() for side in (0, 1)]
    rows += [(60, "Rake", "Garten & Co", ""), (61, "Spade", " garten & co", ""), (62, "Hose", "", "2027-02-27")]
    shop.create(
        "items",
        "item_id integer, title varchar(80), brand varchar(80), added_at varchar(20), is_available integer",
        [(*row, int(row[0] != SOLD_OUT)) for row in rows],
    )
    bought = [*range(2, 2 * len(PAIRS) + 1, 2), 20, *PLANTED, PRIVATE + 1, 60]
    shop.stock(customers=customers(60), item_categories=[], purchases=purchases(*((item, item) for item in bought)))
    shop.build("+push_candidates")
    return shop


def reasons(shop, customer):
    return dict(
        shop.execute(f"select item_id, reason from push_candidates where customer_id = {customer} and tier = 2")
    )


def test_a_title_leads_to_its_like_in_any_script_with_spaces_and_to_nothing_without(shop):
    for n, (title, _) in enumerate(PAIRS, 1):
        assert reasons(shop, 2 * n)[2 * n + 1] == f"Similar to {title}, which you bought"
    links = "select count(*) from item_links inner join item_trend using (item_number) where item_id between 20 and 29"
    assert shop.value(links) == 0


def test_a_brand_leads_to_its_other_items_unless_it_is_that_of_most(shop):
    assert reasons(shop, 60)[61] == "From garten & co, a brand that you have bought"
    assert not [reason for reason in reasons(shop, 20).values() if "Our shop" in reason]


def test_what_has_sold_out_gives_a_reason_and_what_is_private_or_left_out_gives_none(shop):
    assert any(word in reasons(shop, SOLD_OUT)[SOLD_OUT + 1] for word in ("Advent calendar", "Maker 40"))
    for item in PRIVATE, LEFT_OUT:
        assert reasons(shop, item)[item + 1] == "Like things that you have bought"
    assert reasons(shop, PRIVATE + 1)[PRIVATE] == "Something to discover"


def test_a_day_in_text_makes_an_item_new_and_other_text_does_not(shop):
    assert shop.execute("select item_id from item_trend where newness > 0 and not is_practice") == [(62,)]
    assert reasons(shop, 2)[62] == "Just added to our shop"
