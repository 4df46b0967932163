"""Promised exposure on Sakila, from the var to the relay."""

import statistics
from collections import Counter, defaultdict

import pytest

from tests.support.engines import EMBEDDED_AND_MARIADB, assert_same_rows, server_for
from tests.support.logs import BEHAVIOR, event
from tests.support.public_data import read, shop_with
from tests.support.smtp import running_relay

pytestmark = pytest.mark.slow

FILMS = range(1, 11)
NEW_RELEASES = {
    "name": "ten",
    "items": "item_id <= 10",
    "target": 31,
    "per": "item",
    "period": "week",
    "logic": "exactly",
}


def delivered(log):
    return [row for row in log if row["status"] in ("sent", "unknown")]


@pytest.mark.parametrize("engine", EMBEDDED_AND_MARIADB)
def test_exactly_holds_with_refusals_a_kill_and_a_stale_mart(request, tmp_path, engine):
    shop = shop_with("sakila", tmp_path, server_for(request, engine), traffic_tasks=[NEW_RELEASES])
    shop.create("behavior", BEHAVIOR, [event(n, 4) for n in range(12)])
    shop.build()
    assert shop.execute("select sum(allotted), sum(shortfall) from rpt_traffic_tasks") == [(298, 0)]
    allotted = shop.execute(
        "select email from push_promotions join input_customers using (customer_id) where is_allotted order by 1"
    )
    refused = {email.lower() for (email,) in allotted[::60]}

    with running_relay() as relay:
        shop.mail_through(relay)
        relay.on_rcpt = lambda address: "550 5.1.1 No such user" if address.lower() in refused else None
        push = shop.start_sender("push")
        relay.on_data = lambda _: push.kill() if len(relay.received) == 100 else None
        push.communicate()
        relay.on_data = lambda _: None
        shop.sender("push")

    log = shop.log()
    assert "unknown" in {row["status"] for row in log}
    assert len(delivered(log)) == 3 * (584 - len(refused))
    controlled = [row for row in delivered(log) if int(row["item_id"]) in FILMS]
    assert Counter(int(row["item_id"]) for row in controlled) == {film: 19 if film == 4 else 31 for film in FILMS}
    assert max(Counter(row["customer_id"] for row in log if row["reason"].startswith("Featured")).values()) == 1
    bought = {(str(c), str(i)) for c, i in shop.execute("select customer_id, item_id from customer_consumption")}
    assert not bought & {(row["customer_id"], row["item_id"]) for row in log}

    shop.build("tag:traffic")
    assert set(shop.execute("select exposures, remaining from item_recall")) == {(31, 0)}
    assert set(shop.execute("select is_complated from item_table")) == {(0,)}


@pytest.fixture(scope="module")
def with_several_tasks(request, tmp_path_factory):
    tasks = [
        {"name": "fifth", "items": "rating = 'G' and item_id > 500", "customers": "store_id = 1"}
        | {"kind": "share", "target": 0.2, "period": "week"},
        NEW_RELEASES | {"name": "wide", "items": "item_id in (1, 2)", "customers": "store_id = 2"},
        NEW_RELEASES
        | {"name": "narrow", "items": "item_id = 2", "customers": "store_id = 2 and segment = 'high'", "target": 20},
        NEW_RELEASES | {"name": "trial", "environment": "prepub", "items": "item_id = 7", "target": 50},
    ]
    shops = {}
    for engine in EMBEDDED_AND_MARIADB:
        shop = shop_with("sakila", tmp_path_factory.mktemp(engine), server_for(request, engine), traffic_tasks=tasks)
        shop.build()
        shops[engine] = shop
    return shops


def test_engines_allot_alike(with_several_tasks):
    for query in ("select * from promotion_allotment", "select * from item_recall", "select * from rpt_traffic_tasks"):
        assert_same_rows(*with_several_tasks.values(), query)


@pytest.mark.parametrize("engine", EMBEDDED_AND_MARIADB)
def test_a_share_overlapping_tasks_and_a_rehearsal(with_several_tasks, engine):
    shop = with_several_tasks[engine]
    store_of = {row["customer_id"]: row["store_id"] for row in read("sakila", "customer")}
    featured = {row["film_id"] for row in read("sakila", "film") if row["rating"] == "G" and int(row["film_id"]) > 500}
    high = {
        str(customer) for (customer,) in shop.execute("select customer_id from customer_value where segment = 'high'")
    }
    with running_relay() as relay:
        shop.mail_through(relay)
        shop.sender("push", "--prepub", "rehearsal")
        assert not relay.received and not shop.log()
        shop.sender("push")
    assert len(relay.received) == 584

    by_store = defaultdict(list)
    for row in shop.log():
        by_store[store_of[row["customer_id"]]].append(row)
    assert sum(row["item_id"] in featured for row in by_store["1"]) / len(by_store["1"]) == pytest.approx(
        0.2, abs=0.005
    )
    promoted = {
        store: {r["item_id"] for r in rows if r["reason"].startswith("Featured")} for store, rows in by_store.items()
    }
    assert promoted["1"] <= featured and promoted["2"] == {"1", "2"}
    assert Counter(row["item_id"] for row in by_store["2"] if row["item_id"] in ("1", "2")) == {"1": 31, "2": 31}
    assert sum(row["item_id"] == "2" and row["customer_id"] in high for row in by_store["2"]) == 20

    shop.build("tag:traffic")
    recall = shop.execute("select task, item_id, exposures, remaining from item_recall where kind = 'quantity'")
    assert sorted(recall) == [("narrow", 2, 20, 0), ("trial", 7, 50, 0), ("wide", 1, 31, 0), ("wide", 2, 31, 0)]


@pytest.mark.parametrize("engine", EMBEDDED_AND_MARIADB)
def test_the_allotment_goes_to_those_who_will_like_the_item(request, tmp_path, engine):
    """Judged by the model's own affinity, and by whose next ten films, which the build has not seen, held the item."""
    earlier = [row for row in read("movielens", "purchases") if row["purchased_at"] < "2016-01-01"]
    films = [film for film, _ in Counter(row["item_id"] for row in earlier).most_common(200)[::20]]
    task = NEW_RELEASES | {"items": f"item_id in ({', '.join(films)})"}
    shop = shop_with("movielens", tmp_path, server_for(request, engine), before="2016-01-01", traffic_tasks=[task])
    shop.build("+push_promotions")
    later = {
        (r["customer_id"], r["item_id"]) for r in read("movielens", "purchases") if r["purchased_at"] >= "2016-01-01"
    }

    # With ten items, every eligible pair is on offer, so the offers' mean is a random allotment's.
    offers = shop.records("select * from push_promotions")
    allotted = [offer for offer in offers if offer["is_allotted"]]
    assert Counter(str(offer["item_id"]) for offer in allotted) == dict.fromkeys(films, 31)
    affinity, chosen = {}, {}
    for name, rows in {"allotted": allotted, "random": offers}.items():
        affinity[name] = statistics.mean(row["affinity"] for row in rows)
        chosen[name] = statistics.mean((str(row["customer_id"]), str(row["item_id"])) in later for row in rows)
    print(f"mean affinity {affinity}; later chosen {chosen}")
    assert affinity["allotted"] > 3 * affinity["random"]
    assert chosen["allotted"] > 2 * chosen["random"]
