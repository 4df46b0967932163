import random
from collections import defaultdict
from datetime import datetime, timedelta
from functools import cache
from math import sqrt
from statistics import fmean

import pytest

from benchmarks.splits import Split, dry_runs
from tests.support.engines import EMBEDDED_AND_SLOWLY_MARIADB, server_for
from tests.support.public_data import path_of
from tests.support.shop import Shop, customers, items, purchases

LATEST = datetime(2027, 2, 28, 12)
NEWCOMER, UNAVAILABLE, OLD_HIT, NEW_HIT = 131, 5, 79, 80
CANDIDATES = "select customer_id, item_id, is_favorite, reason_kind, reason, weight from push_candidates"


def made_up_lines():
    """Big enough to meet the bounds on buyers, steps, neighbors and tastes; with baskets and repeat purchases."""
    dice, lines = random.Random(3), []
    for customer in range(1, NEWCOMER):
        lines.append((customer, OLD_HIT, LATEST - timedelta(days=200 + customer)))
        for _ in range(12 if customer <= 3 else 2):
            moment = LATEST - timedelta(days=dice.randrange(1, 60))
            lines += [(customer, dice.randint(1, 78), moment) for _ in range(dice.randint(1, 8))]
        if customer % 3 == 0:
            lines.append((customer, NEW_HIT, LATEST))
    return lines


LINES = made_up_lines()


def best(scores, count):
    return sorted(scores, key=lambda item: (-float(f"{scores[item]:.9g}"), item))[:count]


def expected_scores():
    """The method of docs/ranking.md, by (customer, item)."""
    moments, last_line = defaultdict(list), {}
    for number, (customer, item, moment) in enumerate(LINES):
        if item != UNAVAILABLE:
            moments[customer, item].append(moment)
            last_line[customer, item] = number
    last = {key: max(each) for key, each in moments.items()}
    timelines, buyers = defaultdict(list), defaultdict(list)
    for customer, item in sorted(last, key=lambda key: (last[key], last_line[key]), reverse=True):
        timelines[customer].append(item)
    for customer, item in sorted(last, key=lambda key: (LATEST - last[key], key)):
        buyers[item].append(customer)

    def trend(item, which):
        return sum(0.001 + 0.5 ** ((LATEST - which(moments[each, item])).days / 7) for each in buyers[item])

    @cache
    def neighbors(item):
        together = defaultdict(float)
        for customer in buyers[item][:100]:
            here = timelines[customer].index(item)
            for there, other in enumerate(timelines[customer]):
                if 0 < abs(here - there) <= 30:
                    direction = 0.25 if last[customer, other] < last[customer, item] else 1
                    together[other] += direction / sqrt(abs(here - there))
        affinities = {
            other: count / sqrt(len(buyers[item][:100])) * (trend(other, min) / len(buyers[other])) ** 0.6
            for other, count in together.items()
        }
        return {other: affinities[other] for other in best(affinities, 30)}

    scores = defaultdict(float)
    for customer, timeline in timelines.items():
        tastes = sorted(timeline, key=lambda item: (LATEST - last[customer, item], -trend(item, max), item))
        for place, taste in enumerate(tastes[:6], start=1):
            for item, affinity in neighbors(taste).items():
                scores[customer, item] += affinity / sqrt(place)
    return scores


@pytest.fixture(scope="module", params=EMBEDDED_AND_SLOWLY_MARIADB)
def shop(request, tmp_path_factory):
    shop = Shop(tmp_path_factory.mktemp("ranking"), server_for(request))
    guest_and_refund = [(None, 1, LATEST), (2, NEW_HIT, LATEST, -1)]
    shop.stock(
        customers=customers(NEWCOMER),
        items=[(item, title, int(item != UNAVAILABLE)) for item, title, _ in items(80)],
        purchases=purchases(*LINES, *guest_and_refund),
    )
    shop.build("+push_candidates")
    return shop


def weights(shop, customer):
    return dict(shop.execute(f"select item_id, weight from push_candidates where customer_id = {customer}"))


def test_affinity_scores_equal_an_independent_calculation(shop):
    rows = shop.execute("select customer_id, item_id, score from customer_affinities")
    assert {(customer, item): score for customer, item, score in rows} == pytest.approx(expected_scores(), rel=1e-9)


def test_candidates_are_the_best_unbought_items_weighted_by_the_tenth_power(shop):
    bought = {line[:2] for line in LINES}
    scores = {key[1]: score for key, score in expected_scores().items() if key[0] == 10 and key not in bought}
    expected = {item: (scores[item] / max(scores.values())) ** 10 for item in best(scores, 12)}
    assert weights(shop, 10) == pytest.approx(expected, rel=1e-8)
    for (reason,) in shop.execute("select reason from push_candidates where customer_id = 10"):
        assert (10, int(reason.removeprefix("Because you liked Item "))) in bought


def test_a_new_customer_gets_what_is_selling_now(shop):
    offered = weights(shop, NEWCOMER)
    assert len(offered) == 12
    assert max(offered, key=offered.get) == NEW_HIT
    assert OLD_HIT not in offered


def test_allow_repurchase_offers_what_was_bought(shop):
    def repeats():
        offered = shop.execute("select customer_id, item_id from push_candidates")
        return set(offered) & {line[:2] for line in LINES}

    rebuild = "run", "--select", "personal_picks", "shortlist_gaps", "fallback_picks", "best_scores", "push_candidates"
    assert not repeats()
    try:
        shop.dbt(*rebuild, "--vars", "{allow_repurchase: true}")
        scores = {item: score for (customer, item), score in expected_scores().items() if customer == 1}
        assert set(weights(shop, 1)) == set(best(scores, 12))
        assert repeats()
    finally:
        shop.dbt(*rebuild)


def test_a_wholesale_buyers_work_is_bounded(tmp_path):
    shop = Shop(tmp_path)
    shop.stock(customers=customers(1), items=items(3020), purchases=purchases(*((1, item) for item in range(1, 3001))))
    shop.build("+push_candidates")
    assert shop.value("select count(*) from customer_timeline") == 1000
    assert shop.value("select count(*) from customer_latest_items") == 6
    assert shop.value("select count(*) from item_neighbors") == 1000 * 30
    assert shop.value("select max(abs(item_id - neighbor_id)) from item_neighbors") <= 30
    assert shop.value("select count(*) from customer_affinities") <= 6 * 30
    assert sorted(weights(shop, 1)) == list(range(3001, 3013))


@pytest.fixture(scope="module", params=["online-retail", "movielens"])
def public(request, tmp_path_factory):
    split = Split(path_of(request.param))
    return split, split.build_shop(tmp_path_factory.mktemp(request.param))


@pytest.mark.slow
def test_dry_run_picks_are_good_and_varied_on_public_data(public):
    split, shop = public
    scored, floor = {"online-retail": (1271, 0.095), "movielens": (671, 0.085)}[split.folder.name]
    everyone = {str(customer) for (customer,) in shop.execute("select customer_id from {shop}.customers")}
    runs = dry_runs(shop)
    assert len(split.bought_later) == scored
    for mails in runs:
        assert {customer: len(set(picks)) for customer, picks in mails.items()} == dict.fromkeys(everyone, 3)
        assert len({item for picks in mails.values() for item in picks}) >= 300
    hits = [len(new.intersection(mails[customer])) for mails in runs for customer, new in split.bought_later.items()]
    assert fmean(hits) / 3 >= floor


@pytest.mark.slow
@pytest.mark.exhaustive
def test_engines_agree_on_the_candidates_of_public_data(public, mariadb, tmp_path):
    """Scores are rounded before they are ranked, so even floating-point ties fall the same way."""
    split, on_duckdb = public
    ours, theirs = (
        {(row[0], row[1], bool(row[2]), *row[3:5]): row[5] for row in shop.execute(CANDIDATES)}
        for shop in (on_duckdb, split.build_shop(tmp_path, mariadb))
    )
    assert ours.keys() == theirs.keys()
    assert all(weight == pytest.approx(theirs[key], rel=1e-7, abs=0) for key, weight in ours.items())
