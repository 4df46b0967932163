"""What the shop cancels, edits or renumbers counts as the shop means it, and what it purges goes on counting."""

import random
from collections import Counter
from datetime import datetime, timedelta

import pytest

from tests.support.engines import EMBEDDED_AND_MARIADB, EVERY_ENGINE, server_for
from tests.support.shop import Shop, customers, items

pytestmark = pytest.mark.slow

COLUMNS = (
    "purchase_id varchar(9), order_id varchar(9), customer_id varchar(9), item_id varchar(9), purchased_at datetime, "
    "quantity integer, amount decimal(12, 2), is_cancelled varchar(9)"
)
HISTORY = "changed_purchases+,+customer_consumption_history"


def order(number, first_id=None, items=(1, 2)):
    """An order a day. Its lines are alike in all but their item, as many real ones are."""
    moment = datetime(2027, 1, 1, 12) + timedelta(days=number)
    return [
        (str((first_id or 10 * number) + place), str(number), str(number % 5 + 1), str(item), moment, 1, number, None)
        for place, item in enumerate(items)
    ]


def orders(numbers):
    return [line for number in numbers for line in order(number)]


def padded(lines, columns):
    return [tuple(value.zfill(6) if place < columns else value for place, value in enumerate(line)) for line in lines]


def without(lines, gone):
    return [line for line in lines if line not in gone]


class Story:
    def __init__(self, shop, lines):
        self.shop = shop
        shop.stock("varchar(9)", customers=customers(5), items=items(3))
        shop.create("purchases", COLUMNS, lines)
        shop.build("+counted_purchases")

    def expect(self, shown, counted):
        self.shop.execute("delete from {shop}.purchases")
        self.shop.insert("purchases", shown)
        self.shop.dbt("run", "--select", HISTORY)
        rows = self.shop.execute("select order_id, item_id, amount from counted_purchases")
        assert Counter((int(o), int(i), int(a)) for o, i, a in rows) == Counter(
            (int(line[1]), int(line[3]), line[6]) for line in counted
        )


@pytest.mark.parametrize("engine", EVERY_ENGINE)
def test_a_shops_bad_days_one_after_another(request, tmp_path, engine):
    real = orders(range(1, 31))
    story = Story(Shop(tmp_path, server_for(request, engine)), real)

    # A deleted order, whose rows are kept, and its return.
    story.expect(without(real, order(15)), without(real, order(15)))
    assert (
        story.shop.execute("select verdict from customer_consumption_history where order_id = '15'")
        == [("withdrawn",)] * 2
    )
    story.expect(real, real)

    # Edited orders. The oldest looks like a purge, as it loses more lines than it gains.
    real = [*order(1, 900, [3]), *without(real, orders([1, 20])), *order(20, 910, [1, 2, 3])]
    story.expect(real, real)

    # A purge that leaves one line of an old order behind.
    shown = [order(3)[0], *(line for line in real if int(line[1]) > 10)]
    story.expect(shown, real)

    # A cancellation after that, near the edge and at the new end.
    shown, real = (without(lines, orders([12, 30])) for lines in (shown, real))
    story.expect(shown, real)

    # An export of only the last days.
    story.expect([line for line in shown if int(line[1]) > 25], real)

    # Renumbered ids, first of the lines and then of everything, and the good file again.
    story.expect(padded(shown, 1), real)
    story.expect(padded(shown, 4), real)
    story.expect(shown, real)

    # An empty table, during which an order is deleted.
    story.expect([], real)
    shown, real = (without(lines, order(22)) for lines in (shown, real))
    story.expect(shown, real)


@pytest.mark.parametrize("engine", EMBEDDED_AND_MARIADB)
def test_is_cancelled_says_it_outright_and_a_verdict_outlasts_the_purge(request, tmp_path, engine):
    def marked(lines, word):
        return [(*line[:-1], word) for line in lines]

    story = Story(Shop(tmp_path, server_for(request, engine)), [*marked(order(1), "Yes"), *orders(range(2, 9))])
    story.expect([*marked(orders([1, 2]), "1"), *orders([3, 4, 6, 7, 8])], orders([3, 4, 6, 7, 8]))
    story.expect([*marked(order(2), "no"), *marked(order(8), "")], orders([2, 3, 4, 6, 7, 8]))

    story.shop.insert("purchases", marked(order(9), "perhaps"))
    assert "purchase_id = 90" in story.shop.build("input_purchases", passes=False)


def test_many_orders_that_go_from_among_the_others_are_pointed_out(tmp_path):
    story = Story(Shop(tmp_path), orders(range(1, 21)))
    story.shop.create("purchases", COLUMNS, orders([*range(1, 9), *range(17, 21)]))
    assert "withdrawn_lines = 16" in story.shop.dbt("--quiet", "build", "--select", "+counted_purchases")


def test_any_run_of_purges_cancellations_and_new_orders_adds_up(tmp_path):
    dice, real = random.Random(12), list(range(1, 31))
    shown = list(real)
    story = Story(Shop(tmp_path), orders(shown))
    for today in range(31, 61, 5):
        shown = [*shown[dice.randrange(5) :], *range(today, today + 5)]
        cancelled = dice.sample(shown[3:], 2)
        shown, real = (without(numbers, cancelled) for numbers in (shown, [*real, *range(today, today + 5)]))
        story.expect(orders(shown), orders(real))
