from collections import Counter
from statistics import fmean

import pytest

from benchmarks.splits import Split, dry_runs
from tests.support.public_data import path_of

pytestmark = pytest.mark.slow

CANDIDATES = "select customer_id, item_id, is_favorite, reason_kind, reason, weight from push_candidates"


@pytest.fixture(scope="module", params=["online-retail", "movielens", "grocery"])
def public(request, tmp_path_factory):
    split = Split(path_of(request.param))
    return split, split.build_shop(tmp_path_factory.mktemp(request.param))


def test_the_default_picks_are_good_and_varied(public):
    split, shop = public
    expected = {"online-retail": (1271, 0.155), "movielens": (671, 0.122), "grocery": (1978, 0.075)}
    scored, floor = expected[split.folder.name]
    everyone = {str(customer) for (customer,) in shop.execute("select customer_id from {shop}.customers")}
    titles = {str(item): title for item, title in shop.execute("select item_id, title from shop_items")}
    runs = dry_runs(shop, range(2))
    assert len(split.bought_later) == scored
    for mails in runs:
        assert {each: len({*map(titles.get, picks)}) for each, picks in mails.items()} == dict.fromkeys(everyone, 3)
        mailed = Counter(item for picks in mails.values() for item in picks)
        assert len(mailed) >= 120 and max(mailed.values()) < 0.49 * len(mails)
    hits = [len(new.intersection(mails[customer])) for mails in runs for customer, new in split.bought_later.items()]
    assert fmean(hits) / 3 >= floor


def test_engines_agree_on_the_candidates(public, mariadb, tmp_path):
    """Scores are rounded before they are ranked, so even floating-point ties fall the same way."""
    split, on_duckdb = public
    ours, theirs = (
        {(row[0], row[1], bool(row[2]), *row[3:5]): row[5] for row in shop.execute(CANDIDATES)}
        for shop in (on_duckdb, split.build_shop(tmp_path, mariadb))
    )
    assert ours.keys() == theirs.keys()
    assert all(weight == pytest.approx(theirs[key], rel=1e-5, abs=0) for key, weight in ours.items())


def test_a_sparse_shop_of_which_half_has_sold_out_still_knows_its_customers(tmp_path):
    split = Split(path_of("beauty"), is_half_sold_out=True)
    shop, best = split.build_shop(tmp_path), {}
    for customer, item in shop.execute("select customer_id, item_id from push_candidates order by tier, weight desc"):
        best.setdefault(str(customer), []).append(str(item))
    assert fmean(bool(new.intersection(best[customer][:10])) for customer, new in split.bought_later.items()) >= 0.125
