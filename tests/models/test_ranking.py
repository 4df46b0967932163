import random
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from math import exp
from statistics import fmean

import numpy as np
import pytest

from benchmarks.splits import Split, dry_runs
from tests.support.engines import EMBEDDED_AND_SLOWLY_MARIADB, server_for
from tests.support.public_data import path_of
from tests.support.ranking import DEFAULTS, Signals, best, fitted_weights
from tests.support.shop import Shop, customers, items, purchases

LATEST = datetime(2027, 2, 28, 12)
NEWCOMER, UNAVAILABLE, OLD_HIT, NEW_HIT = 131, 5, 79, 80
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


LINES = made_up_lines()
AVAILABLE = [line for line in LINES if line[1] != UNAVAILABLE]
TODAY = Signals(AVAILABLE, LATEST, category_of)


@pytest.fixture(scope="module", params=EMBEDDED_AND_SLOWLY_MARIADB)
def shop(request, tmp_path_factory):
    shop = Shop(tmp_path_factory.mktemp("ranking"), server_for(request))
    guest_and_refund = [(None, 1, LATEST), (2, NEW_HIT, LATEST, -1)]
    shop.stock(
        customers=customers(NEWCOMER),
        items=[(item, title, int(item != UNAVAILABLE)) for item, title, _ in items(80)],
        item_categories=[(item, category_of(item)) for item in range(1, 81)],
        purchases=purchases(*LINES, *guest_and_refund),
    )
    shop.build("+push_candidates")
    shop.favorites = dict(shop.execute("select customer_id, favorite_category from mail_audience"))
    shop.weights = dict(shop.execute("select signal_name, weight from ranking_weights order by signal_number"))
    return shop


def weights(shop, customer, tier=None):
    query = f"select item_id, weight from push_candidates where customer_id = {customer} and tier = {tier or 'tier'}"
    return dict(shop.execute(query))


def parts_of(shop, customer):
    """By item that is new to the customer, what each signal adds to it."""
    signals = TODAY.of(customer, shop.favorites[customer])
    new = {item: np.array(each) for item, each in signals.items() if item not in TODAY.timelines[customer]}
    mean = np.mean(list(new.values()), axis=0)
    return {item: (each - mean) * list(shop.weights.values()) for item, each in new.items()}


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
    then, examples = Signals([line for line in AVAILABLE if line[2] < cutoff], cutoff, category_of), []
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
    leads = shop.value(f"select count(*) from scored_picks where item_id = {NEW_HIT} and place <= 3")
    assert crowding[NEW_HIT] == pytest.approx(leads / (NEWCOMER + 100) - 0.25)
    scores, expected = {item: 9 + sum(parts) for item, parts in parts_of(shop, 10).items()}, {}
    for is_favorite in True, False:
        half = {item: each for item, each in scores.items() if (category_of(item) == shop.favorites[10]) == is_favorite}
        expected |= {item: scores[item] - crowding.get(item, 0) for item in best(half, 12)}
    top = max(expected.values())
    assert weights(shop, 10, 2) == pytest.approx({i: exp(25 * (s - top)) for i, s in expected.items()}, rel=1e-4, abs=0)


def test_a_reason_names_the_signal_with_the_largest_part_and_an_item_that_was_bought(shop):
    kinds = np.array(["trending", "trending", "popular", "similar", "similar", "category"])
    is_for, seen = np.array(list(shop.weights.values())) > 0, Counter()
    for customer in range(10, 40):
        parts = parts_of(shop, customer)
        for _, item, _, kind, reason, _ in shop.execute(f"{CANDIDATES} where customer_id = {customer} and tier = 2"):
            if parts[item][is_for].max() > 0.001 and TODAY.trend(item) >= 2:
                assert kind.replace("favorite", "category") == kinds[is_for][parts[item][is_for].argmax()]
                seen[kind] += 1
            assert kind != "trending" or TODAY.trend(item) >= 2
            if kind == "similar":
                named = int(reason.partition("Item ")[2].split()[0].rstrip(","))
                assert "bought" in reason and named in TODAY.timelines[customer]
                assert item in dict(TODAY.neighbors(named))
    assert len(seen) >= 3


def test_the_three_best_of_a_shortlist_have_three_reasons(shop):
    reasons = defaultdict(list)
    for customer, *_, reason, _ in shop.execute(f"{CANDIDATES} where is_favorite and tier = 2 order by weight desc"):
        reasons[customer].append(reason)
    assert len(reasons) > 100 and all(len(set(own[:3])) == len(own[:3]) for own in reasons.values())


def test_a_new_customer_gets_what_is_selling_now(shop):
    offered = weights(shop, NEWCOMER, 2)
    assert set(offered) == set(best({item: TODAY.trend(item) for item in TODAY.buyers}, 5))
    assert len(weights(shop, NEWCOMER)) == 12 and OLD_HIT not in weights(shop, NEWCOMER)
    reason = f"select reason from push_candidates where customer_id = {NEWCOMER} and item_id = {NEW_HIT}"
    assert shop.value(reason) in ("Selling well right now", "Customers are discovering this one", "In demand lately")


def test_a_wholesale_buyers_work_is_bounded(tmp_path):
    shop = Shop(tmp_path)
    shop.stock(customers=customers(1), items=items(3020), purchases=purchases(*((1, item) for item in range(1, 3001))))
    shop.build("+push_candidates")
    assert shop.value("select count(*) from customer_timeline") == 1000
    assert shop.value("select count(*) from item_neighbors") == 1000 * 30
    assert shop.value("select max(abs(item_id - neighbor_id)) from item_neighbors") <= 30
    assert shop.value("select count(*) from ranking_candidates") <= 200
    assert sorted(weights(shop, 1)) == list(range(3001, 3013))


@pytest.fixture(scope="module", params=["online-retail", "movielens", "grocery"])
def public(request, tmp_path_factory):
    split = Split(path_of(request.param))
    return split, split.build_shop(tmp_path_factory.mktemp(request.param))


@pytest.mark.slow
def test_dry_run_picks_are_good_and_varied_on_public_data(public):
    split, shop = public
    scored, floor, commonest, favorite_picks = {
        "online-retail": (1271, 0.143, 0.45, 3),
        "movielens": (671, 0.122, 0.3, 3),
        "grocery": (1978, 0.063, 0.6, 1),
    }[split.folder.name]
    assert shop.value("select favorite_picks from push_settings") == favorite_picks
    everyone = {str(customer) for (customer,) in shop.execute("select customer_id from {shop}.customers")}
    titles = {str(item): title for item, title in shop.execute("select item_id, title from shop_items")}
    runs = dry_runs(shop, favorite_picks=0)
    assert len(split.bought_later) == scored
    for mails in runs:
        assert {each: len({*map(titles.get, picks)}) for each, picks in mails.items()} == dict.fromkeys(everyone, 3)
        mailed = Counter(item for picks in mails.values() for item in picks)
        assert len(mailed) >= 120 and max(mailed.values()) < commonest * len(mails)
    hits = [len(new.intersection(mails[customer])) for mails in runs for customer, new in split.bought_later.items()]
    assert fmean(hits) / 3 >= floor


@pytest.mark.slow
def test_engines_agree_on_the_candidates_of_public_data(public, mariadb, tmp_path):
    """Scores are rounded before they are ranked, so even floating-point ties fall the same way."""
    split, on_duckdb = public
    ours, theirs = (
        {(row[0], row[1], bool(row[2]), *row[3:5]): row[5] for row in shop.execute(CANDIDATES)}
        for shop in (on_duckdb, split.build_shop(tmp_path, mariadb))
    )
    assert ours.keys() == theirs.keys()
    assert all(weight == pytest.approx(theirs[key], rel=1e-5, abs=0) for key, weight in ours.items())
