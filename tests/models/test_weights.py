"""Shops in which one thing is planted, and what the practice makes of them."""

import random
from datetime import datetime, timedelta

import pytest

from tests.support.guides import apply_diffs
from tests.support.ranking import DEFAULTS
from tests.support.shop import Shop, customers, items, purchases

pytestmark = pytest.mark.slow

LATEST, DAYS, CUSTOMERS, ITEMS = datetime(2027, 2, 28, 12), 100, 600, 300
RUN = "run", "--select"


def planted(folder, choose, category_of, **variables):
    """Each customer buys twenty times, and `choose` says what."""
    dice, shop = random.Random(11), Shop(folder, **variables)
    times = sorted((dice.uniform(0, DAYS), customer) for customer in range(1, CUSTOMERS + 1) for _ in range(20))
    lines = [(customer, choose(dice, customer, day), LATEST - timedelta(days=DAYS - day)) for day, customer in times]
    shop.stock(
        customers=customers(CUSTOMERS),
        items=items(ITEMS),
        item_categories=[(item, f"Category {category_of(item)}") for item in range(1, ITEMS + 1)],
        purchases=[],
    )
    (folder / "lines.csv").write_text("\n".join(",".join(map(str, line)) for line in purchases(*lines)))
    shop.execute(f"copy {{shop}}.purchases from '{folder}/lines.csv'")
    shop.dbt("seed")
    shop.dbt(*RUN, "+ranking_weights", "+push_settings")
    return shop


def weights(shop):
    return dict(shop.execute("select signal_name, weight from ranking_weights"))


def effects(shop):
    """Each weight, times how much its signal differs among a customer's candidates."""
    spreads = "select sqrt(avg(v)) from (select var_pop({}) as v from practice_outcomes group by customer_id)".format
    return {name: weight * shop.value(spreads(name)) for name, weight in weights(shop).items()}


@pytest.fixture(scope="module")
def fashion(tmp_path_factory):
    """Everyone buys what is in fashion, and each item is for a few weeks."""

    def choose(dice, _, day):
        return 1 + round(day * 2 + dice.gauss(0, 25)) % ITEMS

    return planted(tmp_path_factory.mktemp("fashion"), choose, lambda item: item % 10)


@pytest.fixture(scope="module")
def taste(tmp_path_factory):
    """Everyone keeps to two of fifteen groups of items, which the categories know nothing of."""

    def choose(dice, customer, _):
        return 1 + 20 * dice.choice([customer % 15, customer // 15 % 15]) + dice.randrange(20)

    return planted(tmp_path_factory.mktemp("taste"), choose, lambda item: item % 10)


def test_where_only_trend_matters_it_gets_the_weight(fashion):
    found = effects(fashion)
    assert found["short_trend"] > 0.25
    assert found["short_trend"] > 3 * abs(found["near_latest_items"] + found["bought_together"])
    assert abs(found["category_share"]) < 0.1


def test_where_only_taste_matters_it_gets_the_weight(taste):
    found = effects(taste)
    assert found["bought_together"] > 0.4
    assert max(found[name] for name in ("short_trend", "long_trend", "all_time_buyers", "category_share")) < 0.05
    assert taste.value("select verdict from ranking_weights where signal_name = 'bought_together'") == "counts a lot"


def test_no_slot_is_kept_where_the_category_costs_hits_unless_the_var_is_set(taste):
    assert taste.value("select favorite_picks from push_settings") == 0
    taste.dbt(*RUN, "push_settings", "--vars", "{favorite_picks: 3}")
    assert taste.value("select favorite_picks from push_settings") == 3


@pytest.mark.parametrize(
    "choose",
    [lambda dice, *_: dice.randint(1, ITEMS), lambda dice, customer, _: 1 + customer % 6 + 6 * dice.randrange(50)],
    ids=["nothing can be foreseen", "everyone keeps to one category"],
)
def test_all_slots_are_kept_where_that_costs_nothing(tmp_path, choose):
    assert planted(tmp_path, choose, lambda item: item % 6).value("select favorite_picks from push_settings") == 3


def test_a_day_more_or_less_hardly_moves_the_weights(fashion):
    before = effects(fashion)
    fashion.execute(f"delete from customer_consumption_history where purchased_at > '{LATEST - timedelta(days=1)}'")
    fashion.dbt(*RUN, "shop_clock+,+ranking_weights")
    assert before != effects(fashion) == pytest.approx(before, abs=0.08)


def test_an_analyst_adds_a_signal_as_a_column_and_a_seed_pins_a_weight(taste):
    """The change in docs/ranking.md, in a shop where people lately bought what is cheap."""
    cheap = "select item_id from practice_outcomes group by 1 having avg(was_bought) > 0.09"
    taste.execute(
        "alter table {shop}.items add column price decimal(8, 2) default 50",
        f"update {{shop}}.items set price = 5 where item_id in ({cheap})",
    )
    apply_diffs("ranking.md", taste.folder)
    seed = taste.folder / "seeds/ranking_signals.csv"
    seed.write_text(seed.read_text().replace("short_trend,0.4,", "short_trend,0.4, 1.5"))
    taste.build("input_items ranking_signals candidate_signals+,+ranking_weights")
    assert weights(taste)["short_trend"] == 1.5
    assert weights(taste)["price_level"] < -0.1
    assert taste.execute("select signal_name from ranking_weights where is_pinned") == [("short_trend",)]

    seed.write_text(seed.read_text().replace(" 1.5", '"1,5"').replace("long_trend", "long_trends"))
    output = taste.build("ranking_signals signal_settings", passes=False)
    assert "pinned_weight of short_trend is 1,5" in output and "long_trends, which is no signal" in output


def test_with_little_data_the_weights_stay_near_their_defaults_and_no_title_shows_twice(tmp_path):
    dice, shop = random.Random(2), Shop(tmp_path)
    lines = [(dice.randint(1, 8), dice.randint(1, 45), LATEST - timedelta(days=day)) for day in range(60)]
    titles = {item: "Plain shirt" if item <= 36 else f"Thing {item}" for item in range(1, 46)}
    shop.stock(
        customers=customers(9),
        items=[(item, title.upper() if item % 2 else title, 1) for item, title in titles.items()],
        purchases=purchases(*lines),
    )
    shop.build("+exposure:sender_push")
    assert weights(shop) == pytest.approx(DEFAULTS, abs=0.05)
    picks = shop.dry_run()
    assert len({(pick["customer_id"], pick["title"].lower()) for pick in picks}) == len(picks) == 9 * 3
    assert [pick for pick in picks if pick["title"].lower() in pick["reason"].lower()] == []
