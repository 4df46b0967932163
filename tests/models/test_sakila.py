"""The main job on real Sakila, against answers worked out from its files."""

import threading
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cache

import pytest

from tests.support.batches import BY_CUSTOMER, rebuild
from tests.support.engines import EVERY_ENGINE, MARTS, assert_same_rows, server_for
from tests.support.public_data import read, shop_with
from tests.support.smtp import running_relay


@cache
def sakila():
    """Each film's category, and each customer's films."""
    names = {row["category_id"]: row["name"] for row in read("sakila", "category")}
    category_of = {int(row["film_id"]): names[row["category_id"]] for row in read("sakila", "film_category")}
    film_of = {row["inventory_id"]: int(row["film_id"]) for row in read("sakila", "inventory")}
    rented = defaultdict(list)
    for row in read("sakila", "rental"):
        rented[int(row["customer_id"])].append(film_of[row["inventory_id"]])
    return category_of, rented


def top_categories(customer):
    category_of, rented = sakila()
    counts = Counter(category_of[film] for film in rented[customer])
    return sorted(category for category, count in counts.items() if count == max(counts.values()))


@pytest.fixture(scope="module")
def built(request, tmp_path_factory):
    @cache
    def on(engine):
        shop = shop_with("sakila", tmp_path_factory.mktemp(engine), server_for(request, engine))
        shop.build()
        return shop

    return on


@pytest.fixture(params=EVERY_ENGINE)
def shop(request, built):
    return built(request.param)


def test_no_rental_and_no_money_is_lost(shop):
    assert shop.execute("select count(*), sum(amount), count(title) from customer_consumption") == [
        (16044, Decimal("67406.56"), 16044)
    ]
    assert shop.value("select distinct customer_name from customer_consumption where customer_id = 1") == "MARY SMITH"
    assert shop.value("select count(*) from input_items where is_available") == 958
    assert shop.execute("select rating, release_year from input_items where item_id = 1") == [("PG", 2006)]
    assert shop.value("select store_id from input_customers where customer_id = 4") == 2


def test_the_pivot_counts_each_category(shop):
    category_of, rented = sakila()
    categories = sorted(set(category_of.values()))
    columns = [f"{category.lower().replace('-', '_')}_count" for category in categories]
    records = shop.records("select * from customer_interest_record order by customer_id")

    assert list(records[0]) == ["customer_id", *columns]
    assert [records[0][name] for name in ("classics_count", "comedy_count", "drama_count")] == [6, 5, 4]
    expected = {
        c: [[category_of[film] for film in films].count(name) for name in categories] for c, films in rented.items()
    }
    assert {record["customer_id"]: [record[name] for name in columns] for record in records} == expected
    assert dict(shop.execute("select customer_id, interest_record from interest")) == {
        customer: max(counts) for customer, counts in expected.items()
    }


def test_ties_are_shared_fairly(shop):
    favorites = shop.execute("select customer_id, category, tied_categories from customer_favorite_category")
    assert len(favorites) == 599
    assert sum(tied > 1 for *_, tied in favorites) == 233
    assert all(category in top_categories(c) and tied == len(top_categories(c)) for c, category, tied in favorites)
    wins = Counter(category for _, category, _ in favorites)
    for category, fair_share in {"Animation": 55, "Action": 48, "Sci-Fi": 60, "Travel": 21}.items():
        assert abs(wins[category] - fair_share) <= 10


@pytest.mark.parametrize("engine", EVERY_ENGINE[1:])
def test_engines_agree(built, engine):
    for query in MARTS:
        assert_same_rows(built("duckdb"), built(engine), query)


def test_everyone_is_mailed_three_unseen_films_of_their_category_once(shop):
    category_of, rented = sakila()
    favorite_of = dict(shop.execute("select customer_id, category from customer_favorite_category"))
    active = {
        row["email"].lower(): int(row["customer_id"]) for row in read("sakila", "customer") if row["active"] == "1"
    }
    titles = {int(row["film_id"]): row["title"] for row in read("sakila", "film")}
    with running_relay() as relay:
        shop.mail_through(relay)
        shop.sender("push")
        shop.sender("push")

    assert len(relay.received) == 584
    assert {recipient.lower() for recipient in relay.recipients} == set(active)
    picks = defaultdict(set)
    for row in shop.log():
        picks[int(row["customer_id"])].add(int(row["item_id"]))
    for mail in relay.received:
        customer = active[mail.recipient.lower()]
        assert len(picks[customer] - set(rented[customer])) == 3
        assert {category_of[film] for film in picks[customer]} == {favorite_of[customer]}
        assert all(titles[film] in mail.text.upper() for film in picks[customer])


@pytest.mark.parametrize("engine", EVERY_ENGINE[1:])
def test_a_build_neither_blocks_the_shop_nor_shows_readers_a_gap(built, engine):
    shop, done, seen = built(engine), threading.Event(), []

    def read_on():
        with shop.cursor() as cursor:
            while not done.wait(0.01):
                try:
                    cursor.execute("select count(*) from customer_favorite_category")
                    seen.append(cursor.fetchone()[0])
                except Exception as error:
                    seen.append(error)

    reader = threading.Thread(target=read_on)
    reader.start()
    # A build that wanted locks on the shop's rows would wait for these until it failed.
    with shop.cursor() as till:
        till.execute("begin")
        for table in ("rental", "payment", "customer", "film"):
            till.execute(f"update {shop.shop_schema}.{table} set last_update = '2020-01-01'")
        try:
            shop.dbt("run", "--select", "+customer_favorite_category")
        finally:
            done.set()
            reader.join()
    assert set(seen) == {599}


@pytest.mark.parametrize("engine", EVERY_ENGINE[1:])
def test_batches_change_no_row_and_repeat_no_work(built, engine):
    whole, batched = (rebuild(built(engine), BY_CUSTOMER, batch_size=size) for size in (1000, 50))
    assert batched.rows == whole.rows
    assert whole.rows_read != batched.rows_read < 1.3 * whole.rows_read


def test_all_picks_stay_in_the_favorite_category(built):
    assert built("duckdb").value("select favorite_picks from push_settings") == 3


def test_the_kettle_jobs_settings(tmp_path):
    category_of, rented = sakila()
    shop = shop_with("sakila", tmp_path, ranking="random", tie_break="priority", picks=1)
    shop.build()

    favorite_of = dict(shop.execute("select customer_id, category from customer_favorite_category"))
    assert favorite_of == {customer: top_categories(customer)[0] for customer in rented}
    wins = Counter(favorite_of.values())
    assert [wins[category] for category in ("Animation", "Action", "Sci-Fi", "Travel")] == [82, 80, 53, 10]
    assert shop.execute("select distinct weight from push_candidates") == [(1,)]
    picks = shop.dry_run()
    assert len(picks) == 584
    assert all(category_of[int(pick["item_id"])] == favorite_of[int(pick["customer_id"])] for pick in picks)
    # 584 even draws from 958 films give about 420 different ones; a ranking would give far fewer.
    assert len({pick["item_id"] for pick in picks}) > 370

    shortlists = "select customer_id, item_id from push_candidates where is_favorite"
    this_week = set(shop.execute(shortlists))
    shop.set(now="2027-03-08T09:00:00")
    shop.dbt("run", "--select", "fallback_lists shortlist_gaps fallback_picks best_scores push_candidates")
    assert len(this_week & set(shop.execute(shortlists))) < 0.15 * len(this_week)


@pytest.mark.slow
def test_thirty_weeks_repeat_nothing_and_never_run_dry(tmp_path):
    category_of, rented = sakila()
    shop = shop_with("sakila", tmp_path)
    favorites = set()
    with running_relay() as relay:
        shop.mail_through(relay)
        for week in range(30):
            shop.set(now=(datetime(2027, 3, 1, 9) + timedelta(weeks=week)).isoformat())
            shop.build(None, "--exclude", "tag:reporting")
            shop.sender("push")
            assert len(relay.received) == 584
            relay.received.clear()
            favorites.add(tuple(shop.execute("select category from customer_favorite_category order by customer_id")))

    log = shop.log()
    mailed = {(int(row["customer_id"]), int(row["item_id"])) for row in log}
    assert len(log) == len(mailed) == 30 * 584 * 3
    assert not any(film in rented[customer] for customer, film in mailed)
    assert len(favorites) == 30
    favorite_of = dict(shop.execute("select customer_id, favorite_category from mail_audience"))
    beyond = [row for row in log[-1000:] if category_of[int(row["item_id"])] != favorite_of[int(row["customer_id"])]]
    assert beyond and not any("your favorite" in row["reason"] for row in beyond)
