"""Items that share a product_id count as one product."""

import random
from collections import defaultdict

import pytest

from tests.support.engines import EMBEDDED_AND_MARIADB, server_for
from tests.support.shop import Shop, customers, purchases

pytestmark = pytest.mark.slow

SIZES, PRODUCTS = "SML", range(1, 13)
TASK = {"name": "large", "items": "item_id in ('1-L', '2-L', '2-M')", "target": 30, "per": "item", "period": "week"}


def product_of(item_id):
    return item_id.partition("-")[0]


@pytest.mark.parametrize("engine", EMBEDDED_AND_MARIADB)
def test_no_mail_has_two_sizes_or_another_size_of_what_its_reader_has(request, tmp_path, engine):
    dice, shop = random.Random(4), Shop(tmp_path, server_for(request, engine), traffic_tasks=[TASK], promoted_picks=2)
    catalog = [(f"{n}-{size}", f"Shirt {n}", int((n, size) != (3, "S")), n) for n in PRODUCTS for size in SIZES]
    lines = [(who, f"{n}-{dice.choice('SSSML')}") for who in range(1, 61) for n in dice.sample(PRODUCTS, 3)]
    shop.create(
        "items", "item_id varchar(9), title text, is_available int, product_id int", [*catalog, ("cap", "Cap", 1, None)]
    )
    shop.stock("varchar(9)", customers=customers(60), purchases=purchases(*lines))
    shop.build("+exposure:sender_push")
    after_the_build = [(who, "4-M") for who in range(1, 61)]
    shop.insert("purchases", purchases(*lines, *after_the_build)[len(lines) :])

    mails = defaultdict(list)
    for row in shop.dry_run():
        mails[int(row["customer_id"])].append(row["item_id"])

    had = {(who, product_of(item)) for who, item in lines + after_the_build}
    assert len(mails) == 60 and all(len(set(map(product_of, picks))) == 3 for picks in mails.values())
    assert not had & {(who, product_of(item)) for who, picks in mails.items() for item in picks}
    assert sum("1-L" in picks for picks in mails.values()) == 30
    buyers = dict(shop.execute("select item_id, buyers from item_trend where not is_practice and buyers > 0"))
    assert "3-S" not in buyers and {product_of(item): count for item, count in buyers.items()} == {
        str(n): sum(product_of(item) == str(n) for _, item in lines) for n in PRODUCTS
    }


def test_a_mailed_product_stays_mailed_when_another_size_comes_to_lead_it(tmp_path, relay):
    shop = Shop(tmp_path, picks=1, cooldown_days=1)
    catalog = [(f"{n}-{size}", f"Shirt {n}", 1, n) for n in (1, 2) for size in "LM"]
    shop.create("items", "item_id varchar(9), title text, is_available int, product_id int", catalog)
    shop.stock("varchar(9)", customers=customers(2), purchases=purchases((2, "1-L"), (2, "2-L")))
    shop.mail_through(relay)
    shop.build("+exposure:sender_push")
    shop.sender("push")
    [mailed] = [row["item_id"] for row in shop.log() if row["customer_id"] == "1"]
    shop.execute(f"update {{shop}}.items set is_available = 0 where item_id = '{mailed}'")

    shop.build("+push_candidates")

    offered = shop.execute("select item_id from push_candidates where customer_id = '1'")
    assert {product_of(item) for (item,) in offered} == {"1", "2"} - {product_of(mailed)}
