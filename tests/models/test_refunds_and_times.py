"""A refund is no purchase, what it takes back is no taste, and a time that cannot be right moves nothing."""

from datetime import datetime

import pytest

from tests.support.engines import EVERY_ENGINE, server_for
from tests.support.shop import Shop, customers, items, purchases

LEAKY, GOOD, SPOON = 1, 2, 3
NEWCOMER, KEPT_ONE, MONEY_BACK, NAMED_ORDER, BOUGHT_AGAIN, DISCOUNTED, WHOLE_ORDER, MISTYPED, ONLY_MISTYPED = range(
    7, 16
)
EXCHANGED, SAME_DAY = 16, 17

# order, customer, item, day of February, quantity, amount
LINES = [
    *((n, n, LEAKY, 20, 1, 30) for n in (1, 2, 3, 4)),
    *((10 + n, n, LEAKY, 22, -1, -30) for n in (1, 2, 3, 4)),
    *((n, n, GOOD, 20, 1, 30) for n in (5, 6)),
    (20, KEPT_ONE, GOOD, 1, 1, 30),
    (21, KEPT_ONE, GOOD, 10, 1, 30),
    (22, KEPT_ONE, GOOD, 11, -1, 30),
    (30, MONEY_BACK, LEAKY, 1, 1, 30),
    (31, MONEY_BACK, LEAKY, 2, 1, -30),
    (40, NAMED_ORDER, SPOON, 1, 1, 2),
    (41, NAMED_ORDER, SPOON, 10, 1, 2),
    (40, NAMED_ORDER, SPOON, 11, -1, -2),
    (50, BOUGHT_AGAIN, SPOON, 1, -1, -2),
    (51, BOUGHT_AGAIN, SPOON, 10, 1, 2),
    (60, DISCOUNTED, GOOD, 10, 2, 60),
    (61, DISCOUNTED, GOOD, 11, 1, -5),
    (70, WHOLE_ORDER, LEAKY, 10, 1, 30),
    (70, WHOLE_ORDER, SPOON, 10, 1, 2),
    (70, WHOLE_ORDER, None, 12, None, -32),
    (75, EXCHANGED, LEAKY, 1, 1, 30),
    (76, EXCHANGED, LEAKY, 10, -1, -30),
    (76, EXCHANGED, SPOON, 10, 1, 30),
    (77, SAME_DAY, SPOON, 10, 1, 2),
    (78, SAME_DAY, SPOON, 10, 1, 2),
    (77, SAME_DAY, SPOON, 11, -1, -2),
    (80, MISTYPED, GOOD, 5, 1, 30),
]


@pytest.fixture(scope="module", params=EVERY_ENGINE)
def shop(request, tmp_path_factory):
    shop = Shop(tmp_path_factory.mktemp("refunds"), server_for(request), allow_repurchase=True, picks=1)
    lines = [(*line[:3], datetime(2027, 2, line[3]), *line[4:]) for line in LINES]
    lines += [(81, MISTYPED, SPOON, "2099-01-01", 1, 2), (90, ONLY_MISTYPED, SPOON, "2099-01-01", 1, 2)]
    shop.stock(
        customers=customers(17),
        items=items(3),
        item_categories=[(LEAKY, "Kettles"), (GOOD, "Kettles"), (SPOON, "Cutlery")],
        purchases=[(number, *line) for number, line in enumerate(lines, 1)],
    )
    shop.build("+push_candidates")
    return shop


def test_a_wholly_refunded_order_is_no_order_and_the_future_gives_no_recency(shop):
    assert {row[0]: row[1:4] for row in shop.execute("select * from customer_rfm")} == {
        5: (0, 1, 30),
        6: (0, 1, 30),
        KEPT_ONE: (19, 1, 30),
        NAMED_ORDER: (10, 1, 2),
        BOUGHT_AGAIN: (10, 1, 0),
        DISCOUNTED: (10, 1, 55),
        EXCHANGED: (10, 1, 30),
        SAME_DAY: (10, 1, 2),
        MISTYPED: (15, 2, 32),
        ONLY_MISTYPED: (None, 1, 2),
    }
    assert shop.value(f"select scaled_recency from customer_scores where customer_id = {ONLY_MISTYPED}") == 0


def test_a_returned_item_is_neither_popular_nor_a_favorite(shop):
    assert dict(shop.execute("select item_id, buyers from item_trend where not is_practice and buyers > 0")) == {
        GOOD: 5,
        SPOON: 4,
    }
    counts = dict(shop.execute("select customer_id, kettles_count from customer_interest_record"))
    assert {customer for customer, count in counts.items() if count} == {5, 6, KEPT_ONE, DISCOUNTED, MISTYPED}
    assert max(counts.values()) == 1
    assert shop.value(f"select item_id from scored_picks where customer_id = {NEWCOMER} and place = 1") == GOOD


def test_allow_repurchase_offers_what_was_kept_and_never_what_was_returned(shop):
    offered = set(shop.execute("select customer_id, item_id from push_candidates"))
    assert {(KEPT_ONE, GOOD), (BOUGHT_AGAIN, SPOON), (DISCOUNTED, GOOD)} <= offered
    assert not {(1, LEAKY), (MONEY_BACK, LEAKY), (WHOLE_ORDER, LEAKY), (WHOLE_ORDER, SPOON)} & offered


def test_a_date_of_zeros_is_no_time(tmp_path, mariadb):
    shop = Shop(tmp_path, mariadb)
    lines = purchases((1, 1), (1, 1, "0000-00-00 00:00:00"), (1, 1, "2027-01-00"))
    shop.stock(customers=customers(1), items=items(1), purchases=lines)

    output = shop.build("+customer_consumption", passes=False)

    assert "purchased_at__purchase_id found 2" in output
    assert "purchase_id = 2" in output and "purchase_id = 3" in output


@pytest.mark.parametrize("engine", EVERY_ENGINE[1:])
def test_a_timestamp_column_is_an_instant_whatever_the_servers_zone(request, tmp_path, engine):
    server = server_for(request, engine)
    shop = Shop(tmp_path, server, timezone="Europe/Berlin")
    shop.stock(customers=customers(1), items=items(1), purchases=[])
    shop.execute(
        "alter table {shop}.purchases modify purchased_at timestamp null",
        "set time_zone = '+00:00'",
        "insert into {shop}.purchases values "
        "(1, 1, 1, 1, '2026-07-01 22:30:00', 1, 5), (2, 2, 1, 1, '2027-01-01', 1, 5)",
    )
    server.execute("set global time_zone = '-08:00'")
    try:
        shop.build("+customer_consumption_history")
    finally:
        server.execute("set global time_zone = default")

    assert shop.execute("select purchased_at from customer_consumption_history order by 1") == [
        (datetime(2026, 7, 2, 0, 30),),
        (datetime(2027, 1, 1, 1),),
    ]
