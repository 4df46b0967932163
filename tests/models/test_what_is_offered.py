"""In plain tables: what is no sale, what is no merchandise, and what a shop does not want offered or named."""

import pytest

from tests.support.engines import EVERY_ENGINE_SLOWLY, server_for
from tests.support.shop import Shop, field_rows

CASES = "base-tables", "traditional-chinese", "turkish-capitals"
PLASTERS, CREAM, FILTERS, WINE = "plasters", "cream", "filters", "wine"
COVER, SAMPLE, VOUCHER, FEE = "cover", "sample", "voucher", "fee"


def customer(name, **more):
    return {"customer_id": name, "name": name, "email": f"{name}@example.com", "is_active": 1, **more}


def item(item_id, title, price=10, **more):
    return {"item_id": item_id, "title": title, "is_available": 1, "price": price, **more}


def line(who, item_id, day, amount=10, **more):
    ids = {"purchase_id": f"{who}-{item_id}-{day}-{amount}", "order_id": f"{who}-{day}", "customer_id": who}
    return ids | {"item_id": item_id, "purchased_at": f"2026-{day} 08:00", "quantity": 1, "amount": amount, **more}


def monthly(who, item_id, **more):
    return [line(who, item_id, f"{month:02}-04", **more) for month in range(7, 12)]


LINES = [
    *field_rows("purchases.csv", *CASES),
    *(
        line(f"b{n}", each, "10-10", amount)
        for n in range(20)
        for each, amount in ((f"I{n % 9}", 20), (COVER, 1), (SAMPLE, 0), (FILTERS, 1))
    ),
    *monthly("patient", CREAM),
    *monthly("renewer", "I3", is_automatic="yes"),
    line("shy", CREAM, "11-25"),
    line("patient", PLASTERS, "07-04"),
    *(line(who, "I1", day) for who in ("away", "owing") for day in ("03-01", "03-15", "04-01")),
    line("owing", "I2", "11-30", is_open="yes"),
    line("owing", "", "11-30", -3, is_open="yes"),
]


@pytest.fixture(scope="module", params=EVERY_ENGINE_SLOWLY)
def shop(request, tmp_path_factory):
    shop = Shop(tmp_path_factory.mktemp("offered"), server_for(request), mails=["reorder", "winback", "picks"])
    shop.set_vars(picks=12, private_items="category = 'Pharmacy'", never_offer="price > 5000 or title like '%wine%'")
    shop.set_vars(never_mail="country = 'CH' -- they have another shop", merchandise="item_id = 'filters'")
    shop.set(now="2026-12-01T15:00:00Z")
    shop.allow_loads()
    more = [*map(customer, ["patient", "shy", "renewer", "away", "owing"]), customer("swiss", country="CH")]
    more += [customer("german", language="de"), customer("swiss2", email="swiss@example.com")]
    shop.load("customers", field_rows("customers.csv", *CASES) + more)
    shop.items = [
        *field_rows("items.csv", *CASES),
        item(PLASTERS, "Plasters"),
        item(CREAM, "Pile cream"),
        item(COVER, "Paketschutz", 1),
        item(SAMPLE, "Sample", 3),
        item(VOUCHER, "Carte cadeau 50 €", 50),
        item(FEE, "Handling", is_merchandise="no"),
        item(FILTERS, "Filters", 1),
        item(WINE, "Rice wine"),
        item("club", "Tea club", has_price_range="yes", price_note="every_months 3"),
    ]
    shop.load("items", shop.items)
    categories = {PLASTERS: "Pharmacy", CREAM: "Pharmacy", COVER: "Fees", "club": "Clubs"}
    shop.load("item_categories", [{"item_id": each, "category": name} for each, name in categories.items()])
    shop.load("purchases", LINES)
    shop.build("+exposure:sender_push")
    shop.first = shop.mails()
    return shop


def test_what_is_no_merchandise_is_found_by_how_it_sells_and_the_shop_can_overrule_that(shop):
    assert dict(shop.execute("select item_id, reason from items_set_aside")) == {
        COVER: "it is added to many orders, costs little and is never bought alone",
        SAMPLE: "it is only ever given away with an order",
        VOUCHER: "its title is that of a gift card, a tip or an insurance",
        FEE: "the shop marks it as a gift card, a fee or the like",
        WINE: "the var never_offer names it",
    }
    offered = {each for mail in shop.first.values() for each in mail.items}
    assert FILTERS in offered and not offered & {COVER, SAMPLE, VOUCHER, FEE, WINE}
    assert not any("Paketschutz" in mail.text or "Fees" in mail.text for mail in shop.first.values())


def test_a_private_item_is_offered_and_named_in_no_subject_preview_or_reason(shop):
    patient = shop.first["patient"]
    assert (patient.kind, patient.items[0], patient.subject) == ("reorder", CREAM, "News from Your Shop")
    assert "Pile cream" in patient.text and "&zwnj;&nbsp;" * 100 in patient.html.partition("Pile cream")[0]
    for mail in shop.first.values():
        named = mail.subject + "".join(row["reason"] for row in mail.picks)
        assert not any(words in named for words in ("cream", "Plasters", "Pharmacy"))
    assert PLASTERS in shop.first["shy"].items and shop.first["shy"].subject.startswith("Picked for you: ")


def test_never_mail_holds_for_the_person_and_is_told(shop):
    assert "swiss" not in shop.first and "skipped: left out by the var never_mail" in shop.said
    assert "never_mail" in shop.sender("explain", "swiss2")


def test_an_open_order_is_no_spend_and_a_renewal_gets_no_reminder(shop):
    assert [shop.first[who].kind for who in ("away", "owing", "renewer")] == ["winback", "picks", "picks"]
    assert "I2" not in shop.first["owing"].items
    assert shop.execute("select frequency, monetary from customer_value where customer_id = 'owing'") == [(4, 30)]


def test_scripts_names_and_prices_are_the_readers_own(shop):
    for who in ("taipei", "hongkong"):
        assert "為您精選" in shop.first[who].subject
    assert shop.first["ankara"].text.startswith("Hello ILGAZ ÇALIK,")
    shop.execute("update push_candidates set tier = 1 where item_id = 'club'")
    shop.execute(
        "insert into push_candidates (customer_id, item_id, tier, weight, is_favorite, reason_kind, reason) "
        "select 'german', 'club', 1, 1, false, 'other', '' from push_settings "
        "where not exists (select 1 from push_candidates as had where had.customer_id = 'german' and item_id = 'club')"
    )
    assert "Tea club - ab 10.00 alle 3 Monate" in shop.mails()["german"].text


def test_a_refund_since_the_build_ends_no_win_back_and_the_conditions_hold_at_the_push(shop):
    shop.load("purchases", [*LINES, line("away", "I1", "12-01", -10, quantity=-1)])
    dear = shop.first["away"].items[0]
    shop.load("items", [row | {"price": 9000} if row["item_id"] == dear else row for row in shop.items])

    away = shop.mails()["away"]

    assert away.kind == "winback" and dear not in away.items


@pytest.mark.parametrize(
    ("name", "model"),
    [("never_offer", "items_set_aside"), ("private_items", "shop_items"), ("never_mail", "mail_audience")],
)
def test_a_mistake_in_a_condition_stops_the_build_and_names_the_var(shop, name, model):
    said = shop.build(model, "--vars", f"{{{name}: colour = 3}}", passes=False)

    assert [each for each in said.splitlines() if each.startswith("Check the var")] == [
        f"Check the var {name}: colour = 3"
    ]
