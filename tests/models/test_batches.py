import random

import pytest

from tests.support.batches import BY_CUSTOMER, rebuild
from tests.support.engines import EMBEDDED_AND_MARIADB, server_for
from tests.support.shop import Shop, customers, items, purchases

pytestmark = pytest.mark.slow

IDS = ["007", "7", "null", "o'neil", "back\\slash", "a", "A", "á", "50%", "动作", "{{ x }}", "-- no"]


@pytest.mark.parametrize("engine", EMBEDDED_AND_MARIADB)
def test_any_id_can_end_a_batch(request, tmp_path, engine):
    shop, dice = Shop(tmp_path, server_for(request, engine)), random.Random(8)
    shop.stock(
        "varchar(20)",
        customers=[(each, "Someone", f"customer{n}@example.com", 1) for n, each in enumerate(IDS)],
        items=items(60),
        item_categories=[(item, f"Category {item % 3}") for item in range(1, 61)],
        purchases=purchases(*((each, item) for each in IDS for item in dice.sample(range(1, 41), 8))),
    )
    shop.build("+fallback_picks", "--resource-type", "model", "--resource-type", "seed")

    whole, batched = (rebuild(shop, [*BY_CUSTOMER, "item_neighbors"], batch_size=size) for size in (1000, 1))

    assert batched.rows == whole.rows
    assert all({row[0] for row in batched.rows[model]} == set(IDS) for model in BY_CUSTOMER)
    if shop.server:
        assert batched.rows_read > whole.rows_read
    else:
        assert (tmp_path / "target/run/pickpost/models/picks/personal_picks.sql").read_text().count("insert into") == 12


def test_rows_without_a_key_are_kept(tmp_path):
    shop = Shop(tmp_path)
    shop.stock(customers=customers(3), items=items(1), purchases=purchases((1, 1), (2, 1), (3, 1), (None, 1)))
    (tmp_path / "models/spending.sql").write_text(
        "{{ config(meta={'batched_by': 'customer_consumption.customer_id'}) }}"
        "select customer_id, sum(amount) as spent from {{ ref('customer_consumption') }} group by customer_id"
    )
    shop.dbt("run", "--select", "+spending", "--vars", "{batch_size: 2}")
    assert dict(shop.execute("select * from spending")) == {1: 5, 2: 5, 3: 5, None: 5}
