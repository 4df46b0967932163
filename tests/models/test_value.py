"""RFM, AHP and k-means, against published figures and scikit-learn."""

import random

import numpy as np
import pytest
from scipy.stats import rankdata
from sklearn.cluster import KMeans

from tests.support.engines import EMBEDDED_AND_MARIADB, server_for
from tests.support.public_data import shop_with
from tests.support.shop import Shop, customers, items, purchases

WEIGHTS = {"recency": 0.07377210603017054, "frequency": 0.2828390247745087, "monetary": 0.6433888691953208}
SEGMENTS = "segment_starts segment_centers customer_value"


def scaled_features(records, classic=False):
    features = np.array(
        [[record[name] for name in ("recency_days", "frequency", "monetary")] for record in records], float
    )
    if not classic:
        features = rankdata(features * [-1, 1, 1], method="min", axis=0)
    return (features - features.min(axis=0)) / np.ptp(features, axis=0)


def inertia_and_strays(records, classic=False):
    """The sum of squared distances to the segments' means, and how many customers are nearer to another's."""
    points, segments = scaled_features(records, classic), np.array([record["segment"] for record in records])
    means = {name: points[segments == name].mean(axis=0) for name in set(segments)}
    own = ((points - [means[name] for name in segments]) ** 2).sum(axis=1)
    nearest = np.min([((points - mean) ** 2).sum(axis=1) for mean in means.values()], axis=0)
    return own.sum(), int((own > nearest + 1e-5).sum())


def judge(shop, *lines):
    (shop.folder / "seeds/ahp_judgments.csv").write_text(
        "\n".join(["criterion,compared_to,times_as_important", *lines])
    )


@pytest.mark.parametrize("engine", EMBEDDED_AND_MARIADB)
def test_scores_segments_and_ranks_of_a_random_shop(request, tmp_path, engine):
    rng = random.Random(4)
    lines = [
        (customer, 1, f"2027-01-{rng.randint(1, 28):02}", 1, rng.randint(1, 50))
        for customer in range(1, 120)
        for _ in range(rng.randint(1, 9))
    ]
    twin = [(120, *line[1:]) for line in lines if line[0] == 1]
    shop = Shop(tmp_path, server_for(request, engine), segment_count=5)
    shop.stock(customers=customers(120), items=items(1), purchases=purchases(*lines, *twin))
    judge(shop, "recency,frequency,1/5", "Monetary,Recency, 7", "frequency,monetary,1/3")
    shop.build("+customer_value")

    weights = {record["criterion"]: record for record in shop.records("select * from ahp_weights")}
    assert {name: record["weight"] for name, record in weights.items()} == pytest.approx(WEIGHTS, abs=1e-12)
    assert weights["recency"]["lambda_max"] == pytest.approx(3.065511827120929, abs=1e-12)
    assert weights["recency"]["consistency_ratio"] == pytest.approx(0.0564757, abs=1e-7)

    records = shop.records("select * from customer_value order by customer_id")
    scores = scaled_features(records) @ list(WEIGHTS.values())
    assert [record["ahp_score"] for record in records] == pytest.approx(list(scores), abs=1e-12)
    assert records[0] | {"customer_id": 120} == records[-1]
    assert inertia_and_strays(records)[1] == 0
    by_score = shop.execute("select segment from customer_value group by segment order by avg(ahp_score) desc")
    assert [name for (name,) in by_score] == ["high", "regular", "regular_2", "regular_3", "low"]
    for record in records:
        better = [r for r in records if r["segment"] == record["segment"] and r["ahp_score"] > record["ahp_score"]]
        assert record["segment_rank"] == len(better) + 1


def test_fewer_distinct_customers_than_segments_and_constant_features(tmp_path):
    shop = Shop(tmp_path)
    shop.stock(
        customers=customers(4), items=items(1), purchases=purchases((1, 1), (2, 1), (3, 1), (4, 1, "2027-01-10", 1, 90))
    )
    shop.build("+customer_value")
    assert shop.execute("select segment, segment_rank, ahp_score from customer_value order by customer_id") == [
        *[("low", 1, 0)] * 3,
        ("high", 1, pytest.approx(WEIGHTS["monetary"])),
    ]


def test_bad_judgments_fail_the_build_and_are_named(tmp_path):
    shop = Shop(tmp_path)
    judge(shop, "frequency,recency,5", "recency,frequency,5", "monetary,frequency,lots", "money,recency,7")
    output = shop.build("+ahp_weights", passes=False)
    assert "monetary against recency, problem = is missing" in output
    assert "frequency,recency,5, problem = contradicts recency,frequency,5" in output
    assert "monetary,frequency,lots, problem = needs" in output
    assert "money,recency,7, problem = needs" in output

    judge(shop, "frequency,recency,5", "monetary,recency,1/7", "monetary,frequency,3")
    assert "judgment = monetary,recency,1/7, consistency_ratio = " in shop.build("+ahp_weights", passes=False)


@pytest.mark.slow
@pytest.mark.parametrize("engine", EMBEDDED_AND_MARIADB)
def test_online_retail(request, tmp_path, engine):
    shop = shop_with("online-retail", tmp_path, server_for(request, engine), rfm_classic=True)

    def value():
        return {record["customer_id"]: record for record in shop.records("select * from customer_value")}

    def figures(record):
        return [record["recency_days"], record["frequency"], float(record["monetary"]), record["ahp_score"]]

    # The published table of the Spark example jiangnanboy/spark_tutorial.
    shop.build("+customer_value")
    classic = value()
    assert len(classic) == 4372
    for customer, published in {
        14646: [1, 77, 279489.02, 0.7306140418787522],
        18102: [0, 62, 256438.49, 0.6609787921304062],
        14911: [1, 248, 132572.62, 0.5933314030496094],
        12940: [46, 4, 876.29, 0.024241021827781713],
        14450: [180, 3, 483.25, 0.04870738944845504],
    }.items():
        assert figures(classic[customer]) == pytest.approx(published, abs=1e-9)
    assert [classic[customer]["segment_rank"] for customer in (14646, 18102, 14911)] == [1, 2, 3]
    assert len({classic[customer]["segment"] for customer in (14646, 18102, 14911, 12940)}) == 1
    assert classic[14450]["segment"] != classic[12940]["segment"]
    assert inertia_and_strays(list(classic.values()), classic=True)[0] <= 1.01 * 75.227

    def rebuild():
        shop.dbt("run", "--select", f"shop_clock customer_rfm customer_scores {SEGMENTS}")
        return value()

    for k in (2, 4, 3):
        shop.set_vars(rfm_classic=False, segment_count=k)
        default = rebuild()
        records = list(default.values())
        best = KMeans(k, n_init=20, random_state=0).fit(scaled_features(records)).inertia_
        inertia, strays = inertia_and_strays(records)
        print(f"k = {k}: inertia {inertia:.3f}, scikit-learn {best:.3f}")
        assert inertia <= 1.01 * best and strays == 0

    high = [record for record in default.values() if record["segment"] == "high"]
    print(f"high: {len(high)} of {len(default)}")
    assert 0.2 < len(high) / len(default) < 0.35
    assert min(record["frequency"] for record in high) > 1 and min(record["monetary"] for record in high) > 0
    assert max(record["monetary"] for record in default.values() if record["segment"] == "low") < 5000

    for outlier in [(1, "1970-01-01", 1, 5), (1, "2011-12-01", 1, 10**9), (14646, "2011-12-01", -1, -(10**9))]:
        customer, *rest = outlier
        shop.execute(
            "delete from customer_consumption_history where purchase_id = 0",
            "insert into customer_consumption_history (purchase_id, customer_id, purchased_at, quantity, amount) "
            f"values {(0, customer, *rest)}",
        )
        after = rebuild()
        moved = sum(after[customer]["segment"] != record["segment"] for customer, record in default.items())
        print(f"{outlier} moves {moved}")
        assert moved <= 0.01 * len(default)
