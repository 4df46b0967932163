"""`customer_consumption` keeps what the shop corrects, adds late, or purges."""

from datetime import datetime
from decimal import Decimal

import pytest

from tests.support.engines import EVERY_ENGINE, server_for
from tests.support.shop import Shop, customers, items, purchases

SELECTION = "+customer_consumption"
KEPT = (
    "select purchase_id, customer_id, item_id, purchased_at, amount, customer_name from customer_consumption order by 1"
)


def day(number):
    return datetime(2027, 1, number, 12)


@pytest.fixture(params=EVERY_ENGINE)
def rental_shop(request, tmp_path):
    shop = Shop(tmp_path, server_for(request), shop="sakila")
    shop.create("category", "category_id int, name varchar(25)")
    shop.create("film_category", "film_id int, category_id int")
    shop.create(
        "customer",
        "customer_id int, store_id int, first_name varchar(45), last_name varchar(45), email varchar(50), active int",
        [(1, 1, "Ann", "Lee", "ann@example.com", 1), (2, 1, "Bo", None, "bo@example.com", 1)],
    )
    shop.create(
        "film",
        "film_id int, title varchar(50), description text, rental_rate decimal(4, 2), rating text, release_year int",
        [(film, f"Film {film}", None, 1, "G", 2006) for film in (10, 20, 30)],
    )
    shop.create("inventory", "inventory_id int, film_id int", [(1, 10), (2, 20), (3, 30)])
    shop.create(
        "rental",
        "rental_id bigint, rental_date datetime, inventory_id int, customer_id int",
        # 1 and 2 share customer and moment; 4 has no disc and no customer on record.
        [(1, day(5), 1, 1), (2, day(5), 2, 1), (3, day(6), 3, 2), (4, day(7), 9, 9)],
    )
    shop.create("payment", "rental_id bigint, amount decimal(5, 2)", [(1, 3), (1, 2), (2, 4)])
    return shop


def test_three_increments(rental_shop):
    shop = rental_shop
    shop.build(SELECTION)
    expected = {
        1: (1, 10, day(5), 5, "Ann Lee"),
        2: (1, 20, day(5), 4, "Ann Lee"),
        3: (2, 30, day(6), 0, "Bo"),
        4: (9, None, day(7), 0, None),
    }

    def assert_kept():
        assert shop.execute(KEPT) == [(key, *row) for key, row in sorted(expected.items())]

    assert_kept()

    # A late payment, a back-dated rental with a large id, and a corrected one.
    shop.insert("payment", [(3, 1.5)])
    shop.insert("rental", [(2**40, day(1), 3, 1)])
    shop.execute("update {shop}.rental set inventory_id = 3, rental_date = '2027-01-04 12:00:00' where rental_id = 2")
    shop.build(SELECTION)
    expected |= {
        2: (1, 30, day(4), 4, "Ann Lee"),
        3: (2, 30, day(6), Decimal("1.5"), "Bo"),
        2**40: (1, 30, day(1), 0, "Ann Lee"),
    }
    assert_kept()

    # A purged rental, disc and payment, and one of two payments.
    shop.execute(
        f"delete from {{shop}}.rental where rental_id = {2**40}",
        "delete from {shop}.inventory where inventory_id = 1",
        "delete from {shop}.payment where rental_id = 2 or amount = 3",
    )
    shop.build(SELECTION)
    assert_kept()

    # A new name shows on old rows, and a full refresh loses nothing.
    shop.execute("update {shop}.customer set last_name = 'Ek' where customer_id = 2")
    shop.build(SELECTION, "--full-refresh")
    expected[3] = (2, 30, day(6), Decimal("1.5"), "Bo Ek")
    assert_kept()
    assert not {"name", "customer_name", "email"} & set(shop.records("select * from customer_consumption_history")[0])

    # Nor does a build that fails halfway through the model.
    model = shop.folder / "models/shop/history/customer_consumption_history.sql"
    model.write_text(model.read_text().replace("verdicts.verdict", "verdicts.no_such_column"))
    shop.build("customer_consumption_history", "--full-refresh", passes=False)
    assert_kept()


def test_another_shop_stops_the_build_until_the_history_is_discarded(tmp_path):
    shop = Shop(tmp_path)
    shop.stock(customers=customers(30), items=items(3), purchases=purchases(*[(n, 1) for n in range(1, 31)]))
    shop.build(SELECTION)
    first_shop = shop.execute(KEPT)

    shop.stock(purchases=purchases(*[(31 - n, 2, day(20)) for n in range(1, 31)]))
    assert "other purchases under the same purchase_id" in shop.build(SELECTION, passes=False)

    shop.set_vars(shop="sample")
    output = shop.build(SELECTION, passes=False)
    assert f"comes from the shop tables:{shop.shop_schema}" in output
    assert "dbt run-operation discard_history" in output and "another schema" not in output
    assert [row[:5] for row in shop.execute(KEPT)] == [row[:5] for row in first_shop]

    shop.dbt("run-operation", "discard_history")
    shop.build(SELECTION)
    assert shop.value("select count(*) from customer_consumption") == shop.value("select count(*) from sample_rental")
