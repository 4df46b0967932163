import random
from collections import Counter
from datetime import datetime, timedelta
from math import exp

import numpy as np
import pytest

from tests.support.engines import EMBEDDED_AND_SLOWLY_MARIADB, server_for
from tests.support.ranking import DEFAULTS, Item, Signals, best, fitted_weights
from tests.support.shop import Shop, customers, items, purchases

LATEST = datetime(2027, 2, 28, 12)
NEWCOMER, UNAVAILABLE, OLD_HIT, NEW_HIT, JUST_ADDED, NEVER_SOLD = 131, 5, 79, 80, 81, 82
CANDIDATES = "select customer_id, item_id, is_favorite, reason_kind, reason, weight from push_candidates"


def made_up_lines():
    """Big enough to meet the bounds on buyers, steps and neighbors; with baskets and repeat purchases."""
    dice, lines = random.Random(3), []
    for customer in range(1, NEWCOMER):
        lines.append((customer, OLD_HIT, LATEST - timedelta(days=200 + customer)))
        for _ in range(12 if customer <= 3 else 3):
            moment = LATEST - timedelta(days=dice.randrange(1, 60), minutes=customer)
            in_season = (LATEST - moment).days + dice.randint(1, 18)
            lines += [
                (customer, dice.choice([in_season, dice.randint(1, 78)]), moment) for _ in range(dice.randint(1, 8))
            ]
        if customer % 3 == 0:
            lines.append((customer, NEW_HIT, LATEST))
    return lines


def category_of(item):
    return "ABC"[item % 3]


def made_up_catalog():
    dice, added = (
        random.Random(4),
        {JUST_ADDED: LATEST, NEW_HIT: LATEST - timedelta(days=9), 7: LATEST - timedelta(days=9)},
    )
    looks, things = (
        ["red", "green", "plain", "vintage", "striped", "dotted", "wooden"],
        ["mug", "bowl", "lamp", "towel", "clock", "rug", "vase", "pot"],
    )
    return {
        item: Item(
            f"Item {item}: {dice.choice(looks)} {dice.choice(things).upper()}",
            category_of(item),
            f"Maker {item % 11}" if item % 4 else None,
            item != UNAVAILABLE,
            added.get(item),
        )
        for item in range(1, NEVER_SOLD + 1)
    }


LINES, CATALOG = made_up_lines(), made_up_catalog()
ITEMS_EACH = len({line[:2] for line in LINES}) / (NEWCOMER - 1)
TODAY = Signals(LINES, LATEST, CATALOG, ITEMS_EACH)


@pytest.fixture(scope="module", params=EMBEDDED_AND_SLOWLY_MARIADB)
def shop(request, tmp_path_factory):
    shop = Shop(tmp_path_factory.mktemp("ranking"), server_for(request))
    guest_and_refund = [(None, 1, LATEST), (2, NEW_HIT, LATEST, -1)]
    shop.create(
        "items",
        "item_id integer, title varchar(80), brand varchar(80), is_available integer, added_at datetime",
        [(n, item.title, item.brand, int(item.is_available), item.added_at) for n, item in CATALOG.items()],
    )
    shop.stock(
        customers=customers(NEWCOMER),
        item_categories=[(item, category_of(item)) for item in CATALOG],
        purchases=purchases(*LINES, *guest_and_refund),
    )
    shop.build("+push_candidates")
    shop.favorites = dict(shop.execute("select customer_id, favorite_category from mail_audience"))
    shop.weights = dict(shop.execute("select signal_name, weight from ranking_weights order by signal_number"))
    shop.usual = np.mean([x for c, own in shop.favorites.items() for x in TODAY.of(c, own).values()], axis=0)
    return shop


def weights(shop, customer, tier=None):
    query = f"select item_id, weight from push_candidates where customer_id = {customer} and tier = {tier or 'tier'}"
    return dict(shop.execute(query))


def parts_of(shop, customer):
    """By item that is new to the customer, what each signal adds to it."""
    signals = TODAY.of(customer, shop.favorites[customer])
    new = {item: np.array(each) for item, each in signals.items() if item not in TODAY.timelines[customer]}
    return {item: (each - shop.usual) * list(shop.weights.values()) for item, each in new.items()}


def test_signals_equal_an_independent_calculation(shop):
    rows = shop.execute(
        f"select customer_id, item_id, {', '.join(DEFAULTS)} from candidate_signals where not is_practice"
    )
    expected = {
        (c, item): each for c, favorite in shop.favorites.items() for item, each in TODAY.of(c, favorite).items()
    }
    assert {row[:2] for row in rows} == expected.keys()
    assert np.allclose([row[2:] for row in rows], [expected[row[:2]] for row in rows], rtol=1e-9)


def test_weights_equal_least_squares_on_what_was_known_before_the_hidden_stretch(shop):
    """The expected signals see no hidden line, so a leak would show here."""
    cutoff = sorted((moment for *_, moment in LINES), reverse=True)[len(LINES) // 10 - 1]
    listed = {n: item for n, item in CATALOG.items() if not item.added_at or item.added_at < cutoff}
    then, examples = Signals([line for line in LINES if line[2] < cutoff], cutoff, listed, ITEMS_EACH), []
    had = {line[:2] for line in LINES if line[2] < cutoff}
    later = {line[:2] for line in LINES} - had
    for customer in {customer for customer, _ in later}:
        counts = Counter(category_of(item) for buyer, item, moment in LINES if buyer == customer and moment < cutoff)
        signals = then.of(customer, favorite=best(counts, 1)[0])
        examples.append([(x, (customer, item) in later) for item, x in signals.items() if (customer, item) not in had])
    assert shop.weights == pytest.approx(fitted_weights(examples), abs=1e-4)
    assert shop.weights != pytest.approx(DEFAULTS, abs=0.05)


def test_candidates_are_the_best_new_items_in_and_beyond_the_favorite_category(shop):
    crowding = dict(shop.execute("select item_id, crowding from crowded_items"))
    rows = shop.execute("select customer_id, is_favorite, place, item_id, score from scored_picks where place <= 4")
    fourth = {(customer, half): score for customer, half, place, _, score in rows if place == 4}
    margins = [score - fourth[c, half] for c, half, place, item, score in rows if item == NEW_HIT and place <= 3]
    assert sum(margin > crowding[NEW_HIT] for margin in margins) == int(0.15 * (NEWCOMER + 100)) < len(margins)
    scores, expected = {item: 9 + sum(parts) for item, parts in parts_of(shop, 10).items()}, {}
    for is_favorite in True, False:
        half = {item: each for item, each in scores.items() if (category_of(item) == shop.favorites[10]) == is_favorite}
        expected |= {item: scores[item] - crowding.get(item, 0) for item in best(half, 12)}
    top = max(expected.values())
    assert weights(shop, 10, 2) == pytest.approx({i: exp(25 * (s - top)) for i, s in expected.items()}, rel=1e-4, abs=0)


def test_a_reason_is_true_and_names_the_signal_with_the_largest_part(shop):
    kinds = np.array(["trending", "trending", "popular", "similar", "similar", "category", "lookalike", "brand", "new"])
    is_for, seen = np.array(list(shop.weights.values())) > 0, Counter()
    all_new = sum(map(TODAY.trend, CATALOG))
    least_trend = max(2, all_new**0.5 / 10, all_new / len(TODAY.sold) / 2)
    for customer in range(10, 60):
        parts, had = parts_of(shop, customer), TODAY.timelines[customer]
        for _, item, _, kind, reason, _ in shop.execute(f"{CANDIDATES} where customer_id = {customer} and tier = 2"):
            seen[kind] += 1
            strongest = kinds[is_for][parts[item][is_for].argmax()]
            is_true = {
                "similar": False,
                "trending": TODAY.trend(item) >= least_trend,
                "new": TODAY.newness(item) >= 0.25,
            }
            if parts[item][is_for].max() > 0.001 and is_true.get(strongest, strongest != "popular"):
                assert {"favorite": "category", "words": "lookalike"}.get(kind, kind) == strongest
            assert kind != "trending" or TODAY.trend(item) >= least_trend
            assert kind != "new" or TODAY.newness(item) >= 0.25
            if kind == "brand":
                assert CATALOG[item].brand in reason and CATALOG[item].brand in {CATALOG[n].brand for n in had}
            if kind in ("similar", "lookalike"):
                [named] = [own for own in had if CATALOG[own].title in reason]
                assert item in (TODAY.neighbors if kind == "similar" else TODAY.lookalikes)(named)
                assert kind == "similar" or category_of(named) == category_of(item)
    assert {"trending", "similar", "lookalike", "words", "brand", "new"} <= seen.keys()


def test_what_has_sold_out_is_learned_from_and_never_offered(shop):
    assert shop.value(f"select count(*) from item_neighbors where item_id = {UNAVAILABLE} and not is_practice") == 30
    assert shop.value(f"select count(*) from push_candidates where item_id = {UNAVAILABLE}") == 0


def test_an_item_that_nobody_has_bought_finds_readers_by_its_words_and_its_brand(shop):
    assert not TODAY.buyers[JUST_ADDED] and not TODAY.buyers[NEVER_SOLD]
    found = shop.execute(f"select customer_id from scored_picks where item_id = {NEVER_SOLD}")
    linked = {own for own in CATALOG if NEVER_SOLD in {*TODAY.lookalikes(own), *TODAY.of_its_brand(own)}}
    assert found and all(linked.intersection(TODAY.timelines[customer]) for (customer,) in found)
    assert shop.value(f"select count(*) from push_candidates where item_id = {JUST_ADDED} and weight = 1") >= 5


def test_a_new_customer_gets_what_is_selling_now(shop):
    offered = weights(shop, NEWCOMER, 2)
    assert set(offered) == set(best(TODAY.appeal, 5))
    assert len(weights(shop, NEWCOMER)) == 12 and OLD_HIT not in weights(shop, NEWCOMER)
    reason = f"select reason from push_candidates where customer_id = {NEWCOMER} and item_id = {NEW_HIT}"
    assert shop.value(reason) == "Just added to our shop"


def test_a_wholesale_buyers_work_is_bounded(tmp_path):
    shop = Shop(tmp_path)
    shop.stock(customers=customers(1), items=items(3020), purchases=purchases(*((1, item) for item in range(1, 3001))))
    shop.build("+push_candidates")
    assert shop.value("select count(*) from customer_timeline") == 1000
    assert shop.value("select count(*) from item_neighbors") == 1000 * 30
    assert shop.value("select max(abs(item_id - neighbor_id)) from item_neighbors") <= 40
    assert shop.value("select count(*) from ranking_candidates") <= 200
    assert sorted(weights(shop, 1)) == list(range(3001, 3013))
