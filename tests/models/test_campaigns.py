"""The var campaigns, from a build to the mail."""

import re
from datetime import timedelta

import pytest

from tests.support.engines import EVERY_ENGINE_SLOWLY, server_for
from tests.support.offers import START
from tests.support.shop import Shop, purchases

COFFEES, TEAS = range(1, 11), range(11, 21)
ESPRESSO_FAN, FILTER_FAN, HAS_THEM_ALL, GERMAN, FRENCH, ABROAD = range(1, 7)
SALE = {
    "name": "sale",
    "from": "2027-03-05 08:00",
    "until": "2027-03-06",
    "customers": "country = 'DE'",
    "items": "category = 'Coffee'",
    "subject": {"en": "{name}, 20% off <all> {{ 7 * 7 }}", "de": "20 % auf Kaffee, {name}"},
    "text": "It's on.\nUntil Saturday \\ midnight :soon.",
    "button": "See <all>",
    "link": "https://shop.example/coffee?a=1&b=2",
    "picture": "https://shop.example/banner.jpg",
}
NEWS = {"name": "news", "from": "2027-06-01", "until": "2027-06-01", "items": "none", "subject": "We have moved"}
OVER = {"name": "over", "from": "2027-01-01", "until": "2027-01-02", "items": "item_id = 99", "subject": "Over"}


def stock(shop):
    spoken = {GERMAN: "de-AT", FRENCH: "fr"}
    shop.create(
        "customers",
        "customer_id integer, name text, email text, is_active integer, language text, country text",
        [
            (n, f"Reader {n}", f"c{n}@example.com", 1, spoken.get(n), "CH" if n == ABROAD else "DE")
            for n in range(1, 41)
        ],
    )
    # Buyers of tea 11 go on to coffee 9, and those of tea 12 to coffee 10. Coffee 1 is the best seller.
    lines = [(ESPRESSO_FAN, 11), (FILTER_FAN, 12), *((HAS_THEM_ALL, item) for item in COFFEES)]
    lines += [(who, item) for who in range(10, 26) for item in (11 + who % 2, 9 + who % 2)]
    lines += [(who, 1) for who in range(26, 41)]
    shop.stock(
        items=[(n, f"Item {n}", 1) for n in (*COFFEES, *TEAS)],
        item_categories=[(n, "Coffee" if n in COFFEES else "Tea") for n in (*COFFEES, *TEAS)],
        purchases=purchases(*lines),
    )


@pytest.fixture(scope="module", params=EVERY_ENGINE_SLOWLY)
def shop(request, tmp_path_factory):
    variants = {"a": {"subject": "Not for a campaign"}, "b": {"campaigns": {"news": {"subject": "A new home"}}}}
    variables = {"campaigns": [SALE, NEWS, OVER], "experiment": {"name": "words", "variants": variants}, "picks": 2}
    shop = Shop(tmp_path_factory.mktemp("campaigns"), server_for(request), **variables)
    stock(shop)
    shop.set(now=START + timedelta(days=3))
    shop.build()
    shop.sale = shop.mails("--kind", "sale")
    return shop


def test_each_reader_gets_their_own_best_among_its_items(shop):
    assert set(shop.sale) == {f"c{n}" for n in range(1, 41) if n != ABROAD}
    assert all(len(mail.items) == 2 and {*map(int, mail.items)} <= {*COFFEES} for mail in shop.sale.values())
    assert (shop.sale[f"c{ESPRESSO_FAN}"].items[0], shop.sale[f"c{FILTER_FAN}"].items[0]) == ("9", "10")
    assert "1" not in shop.sale["c30"].items


def test_its_words_are_the_readers_languages_or_the_shops_and_stay_text(shop):
    assert shop.sale[f"c{GERMAN}"].subject == "20 % auf Kaffee, Reader 4"
    assert shop.sale[f"c{FRENCH}"].subject == "Reader 5, 20% off <all> {{ 7 * 7 }}"
    mail = shop.sale["c1"]
    assert "It's on.\nUntil Saturday \\ midnight :soon." in mail.text.replace("\r", "")
    assert "See <all>: https://shop.example/coffee?a=1&b=2" in mail.text
    assert (
        "<all>" not in mail.html
        and "on.<br>Until" in mail.html
        and 'src="https://shop.example/banner.jpg"' in mail.html
    )


def test_a_campaign_may_have_no_items_and_a_variant_its_own_words(shop):
    mails = shop.mails("--kind", "news").values()
    assert len(mails) == 40 and {tuple(mail.items) for mail in mails} == {("",)}
    assert not any("we picked" in mail.text or "we think" in mail.html for mail in mails)
    assert {(mail.picks[0]["variant"], mail.subject) for mail in mails} == {("a", "We have moved"), ("b", "A new home")}


def test_it_goes_once_within_its_hours_and_the_report_has_it(shop, relay):
    shop.mail_through(relay)
    sent = []
    for moment in ("2027-03-04T09:00", "2027-03-05T07:45", "2027-03-05T08:00", "2027-03-06T23:45"):
        shop.set(now=moment)
        shop.sender("push")
        sent.append(len(relay.received))
        if moment == "2027-03-04T09:00":
            offers = shop.sender("explain", ESPRESSO_FAN)
    assert sent == [40, 40, 79, 79]
    assert re.search(r"sale +2027-03-05 +until 2027-03-07 00:00 +before its hours", offers)
    assert re.search(r"picks +within the cooldown", offers)

    shop.set_vars(campaigns=[SALE | {"from": "2027-03-04 12:00"}, NEWS])
    shop.build()
    assert shop.dry_run() == []
    assert dict(shop.execute("select kind, sent from rpt_kinds")) == {"picks": 40, "sale": 39}
    assert shop.value("select sent from rpt_campaigns where kind = 'sale'") == 39


def test_a_campaign_whose_items_have_all_sold_out_is_marked(shop):
    sold_out = "select kind from push_demand where is_sold_out"
    assert shop.execute(sold_out) == []
    shop.execute("update campaign_items set is_available = false")
    shop.dbt("run", "--select", "push_demand")
    assert shop.execute(sold_out) == [("sale",)]


MISTAKES = [
    ({"untill": "2027-03-06"}, "untill is not a field"),
    ({"subject": None}, "subject is missing"),
    ({"subject": "Hello {nmae}"}, "subject has {nmae}"),
    ({"until": "2027-02-30"}, "until is '2027-02-30'"),
    ({"until": "2027-03-05 08:00"}, "until must be after from"),
    ({"link": "javascript:alert(1)"}, "link is 'javascript"),
    ({"items": "none", "subject": "{title} is here"}, "subject has {title}"),
    ({"link": None}, "link is missing"),
]


@pytest.mark.parametrize(
    ("change", "words"), MISTAKES[:1] + [pytest.param(*each, marks=pytest.mark.slow) for each in MISTAKES[1:]]
)
def test_a_mistake_in_a_field_names_the_campaign(tmp_path, change, words):
    assert f"Campaign sale: {words}" in Shop(tmp_path, campaigns=[NEWS, SALE | change]).dbt("parse", passes=False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"customers": "contry = 'DE'"}, ["Campaign sale: check customers: contry"]),
        (
            {"items": "category = 'Cofee'", "subject": {"en": "Use {code}", "dee": "Hallo"}},
            ["Campaign sale: no item", "Campaign sale: its words have {code}", "has no language dee"],
        ),
    ],
)
def test_a_mistake_that_only_the_shop_shows_names_the_campaign(tmp_path, change, words):
    shop = Shop(tmp_path, campaigns=[NEWS | {"customers": "country = 'CH'"}, SALE | change])
    stock(shop)
    said = shop.build("+campaign_customers +campaign_items +campaign_settings +shop_languages", passes=False)
    assert all(each in said for each in words) and "Campaign news" not in said
