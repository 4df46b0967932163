"""What real shops have builds and is handled; what would make results wrong stops the build."""

import re

import pytest

from tests.support.engines import EMBEDDED_AND_MARIADB, EVERY_ENGINE, server_for
from tests.support.shop import Shop, customers, items, purchases

pytestmark = pytest.mark.slow

ODD_CATEGORIES = ["Sci-Fi", "Sci Fi", "sci-fi", "Children's", "动作", "x\\'; drop table t; --", "3D {{ 1 }} %s"]


@pytest.fixture(scope="module", params=EVERY_ENGINE)
def messy(request, tmp_path_factory):
    shop = Shop(
        tmp_path_factory.mktemp("messy"),
        server_for(request),
        tie_break="priority",
        cooldown_days={"default": 5, "new": 14},
        max_days_lapsed=400,
        traffic_tasks=[{"name": "untitled", "items": "item_id = 'blank'", "target": 1, "per": "item", "period": "day"}],
    )
    (shop.folder / "seeds/category_priority.csv").write_text("category,priority\n动作,1\n", encoding="utf-8")
    shop.stock(
        "varchar(20)",
        customers=[
            ("a", "Lower", "a@example.com", 1),
            ("A", "Upper", "upper@example.com", 1),
            ("007", None, None, 1),
            ("7", "Newcomer", "new@example.com", 1),
            ("off", "Opted out", "off@example.com", 0),
            ("gone", "Lapsed", "gone@example.com", 1),
            ("refunder", "Refunds only", "refunder@example.com", 1),
        ],
        items=[("85123a", "Small a", 1), ("85123A", "Capital A", 1), ("post", "Postage", 0), ("blank", None, 1)]
        + [(f"i{n}", f"Item {n}", 1) for n in range(8)],
        item_categories=[
            ("85123a", "Sci-Fi"),
            ("85123a", "Sci-Fi"),
            ("85123a", " 动作 "),
            ("85123A", ""),
            ("i7", "Sci-Fi"),
        ]
        + [(f"i{n}", category) for n, category in enumerate(ODD_CATEGORIES)],
        purchases=purchases(
            ("a", "85123a", "2027-01-10", 1, 10),
            ("A", "85123A"),
            ("A", "i3"),
            ("A", "i3"),
            ("A", "i3", "2027-01-11", -1, 5),
            ("007", "deleted"),
            ("007", "post"),
            (None, "i1", "2027-01-20"),
            ("stranger", "i1"),
            ("gone", "i2", "2020-01-01"),
            ("refunder", "i2", "2027-01-12", -1, -5),
            ("off", "i2", "2207-01-01"),
        ),
    )
    shop.build()
    return shop


def test_any_category_name_gets_a_column_of_its_own(messy):
    records = {record.pop("customer_id"): record for record in messy.records("select * from customer_interest_record")}
    assert len(records["a"]) == len(ODD_CATEGORIES)
    assert (records["a"]["sci_fi_count"], sum(records["a"].values())) == (1, 2)
    assert (records["A"]["childrens_count"], sum(records["A"].values())) == (1, 1)
    assert sum(records["refunder"].values()) == 0


def test_an_item_in_two_categories_counts_its_money_once_and_priority_breaks_the_tie(messy):
    assert messy.value("select monetary from customer_value where customer_id = 'a'") == 10
    favorite = "select category, tied_categories from customer_favorite_category where customer_id = 'a'"
    assert messy.execute(favorite) == [("动作", 2)]


def test_recency_counts_from_the_latest_purchase_that_is_not_in_the_future(messy):
    value = {
        row[0]: row[1:]
        for row in messy.execute("select customer_id, recency_days, frequency, monetary from customer_value")
    }
    assert (value["A"], value["off"]) == ((10, 2, 10), (None, 1, 5))
    assert "refunder" not in value


def test_the_audience(messy):
    audience = {
        row[0]: row[1:] for row in messy.execute("select customer_id, segment, cooldown_days from push_audience")
    }
    assert set(audience) == {"a", "A", "007", "7", "refunder"}
    assert audience["7"] == audience["refunder"] == ("new", 14)
    assert audience["a"][1] == 5


def test_ids_compare_exactly_and_a_dry_category_is_filled_from_elsewhere(messy):
    available = {"85123a", "85123A", *(f"i{n}" for n in range(8))}
    shortlist = "select item_id, reason from push_candidates where customer_id = '{}'".format
    lower, upper, newcomer = (dict(messy.execute(shortlist(customer))) for customer in ("a", "A", "7"))
    assert set(lower) == available - {"85123a"}
    assert set(upper) == available - {"85123A", "i3"}
    assert set(newcomer) == available
    assert lower["i4"] == "From 动作, your favorite category"
    assert newcomer["i7"] in ("Something to discover", "Worth a look", "Also in our shop"), "nobody has bought it"

    picks = messy.dry_run()
    assert sorted(pick["customer_id"] for pick in picks if pick["position"] == "3") == ["7", "A", "a", "refunder"]
    assert next(pick["item_id"] for pick in picks if pick["customer_id"] == "a") == "i4"


@pytest.mark.parametrize("engine", EMBEDDED_AND_MARIADB)
def test_an_empty_shop_without_a_category_table_builds(request, tmp_path, engine):
    shop = Shop(tmp_path, server_for(request, engine))
    shop.stock(customers=[], items=[], purchases=[])
    shop.build()
    assert shop.dry_run() == []
    assert "A push would fail: The shop has no customers" in shop.sender("push", "--dry-run", "out")


def test_broken_input_stops_the_build_and_names_column_and_rows(tmp_path):
    shop = Shop(tmp_path)
    lines = [*purchases((1, 1), (1, 1, None)), (77, 1, 1, 1, "2027-01-01", 1, 1), (77, 1, 1, 2, "2027-01-01", 1, 1)]
    shop.stock("varchar", customers=[*customers(1), ("x" * 70, "Long", None, 1)], purchases=lines)
    shop.create("items", "item_id varchar, name varchar, is_available int")
    output = shop.dbt("--quiet", "build", passes=False)

    assert "items lacks the column title" in output
    assert "unique_input_purchases_purchase_id found 1" in output and "unique_field = 77" in output
    assert "purchased_at" in output and "purchase_id = 2" in output
    assert "short_id_input_customers_customer_id found 1" in output
    assert not shop.execute("select 1 from information_schema.tables where table_name = 'customer_consumption_history'")
    assert "dbt build" in shop.sender("push", "--dry-run", "out", passes=False)


def test_an_integer_id_that_the_history_cannot_hold_stops_the_build(tmp_path, mariadb):
    shop = Shop(tmp_path, mariadb)
    shop.stock("bigint unsigned", customers=[], items=[], purchases=purchases((2**63 - 1, 1), (2**63, 1)))
    output = shop.build("+customer_consumption_history", passes=False)
    assert "purchase_ids_fit_a_bigint found 1" in output and f"customer_id = {2**63}" in output


@pytest.mark.parametrize("engine", EVERY_ENGINE)
def test_five_hundred_categories_work_and_more_are_refused(request, tmp_path, engine):
    shop = Shop(tmp_path, server_for(request, engine))
    shop.stock(
        customers=customers(2),
        items=items(500),
        item_categories=[(n, f"Shelf {n}") for n in range(1, 501)],
        purchases=purchases((1, 500), (1, 500), (1, 3), (2, 77)),
    )
    shop.build("+customer_favorite_category")
    favorites = shop.execute("select customer_id, category from customer_favorite_category order by 1")
    assert favorites == [(1, "Shelf 500"), (2, "Shelf 77")]

    shop.insert("item_categories", [(1, "One too many")])
    output = shop.build("shop_categories customer_consumption customer_items", passes=False)
    assert re.search(r"SKIP .*customer_items", output)
    assert "501 categories, and the limit is 500. Map them to coarser ones" in output


def test_mixed_id_types_words_for_yes_and_zoned_times(tmp_path):
    shop = Shop(tmp_path, timezone="Europe/Berlin")
    shop.create(
        "customers",
        'Customer_ID int, name text, email text, is_active text, "Tier Name" text',
        [(1, "A", None, " Yes", "gold"), (2, "B", None, "maybe", None)],
    )
    shop.create(
        "items", "item_id text, title text, is_available boolean", [("01", "Zero one", True), ("1", "One", True)]
    )
    shop.create(
        "purchases",
        "purchase_id int, order_id int, customer_id double, item_id int, purchased_at timestamptz, "
        "quantity int, amount real",
        purchases((1, 1, "2026-03-29 00:59:00+00"), (1, 1, "2026-03-29 01:00:00+00")),
    )
    output = shop.build("+customer_consumption")

    assert "customer_id = 2" in output
    assert shop.execute("select distinct customer_name from customer_consumption") == [("A",)]
    assert shop.execute('select "tier name" from input_customers where is_active') == [("gold",)]
    assert shop.execute("select title, strftime(purchased_at, '%H:%M') from customer_consumption order by 2") == [
        ("One", "01:59"),
        ("One", "03:00"),
    ]


def test_coupons_take_other_names_for_their_last_day_and_say_if_they_have_none(tmp_path):
    shop = Shop(tmp_path)
    assert "no column expires_on" in shop.load("coupons", [{"kind": "welcome", "code": "007", "till": "2027-01-01"}])
    assert "no column" not in shop.load("coupons", [{"Kind": "welcome", "Code": "007", "Expiry date": "2027-01-01"}])
    assert shop.execute("select code, expires_on::text from {shop}.coupons") == [("007", "2027-01-01")]
