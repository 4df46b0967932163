"""The reporting models, on a small ledger whose answers can be read off, and in simulation."""

import json
from datetime import date, datetime, timedelta
from hashlib import sha256

import numpy as np
import pytest
from sqlalchemy import NullPool, create_engine

from sender.ledger import tables
from tests.support.engines import EVERY_ENGINE_SLOWLY, server_for
from tests.support.looks import Looks, bounded
from tests.support.shop import Shop, customers, items, purchases

FIRST, SECOND = datetime(2027, 2, 1, 8), datetime(2027, 2, 8, 8)  # UTC, an hour behind the shop
DELIVERIES = [
    # push, customer, status, items, environment
    (FIRST, 1, "sent", [1, 2], "prod"),
    (FIRST, 2, "sent", [1, 2], "prod"),
    (FIRST, 3, "held_out", [], "prod"),
    (FIRST, 4, "failed", [1, 2], "prod"),
    (FIRST, 5, "sent", [1, 2], "prepub"),
    (SECOND, 1, "sent", [1, 3], "prod"),
    (SECOND, 3, "held_out", [], "prod"),
]
RESPONSES = [
    # delivery, kind, position, seconds after it
    (1, "click", 1, 3),
    (1, "click", 2, 4),
    (1, "click", 2, 7200),
    (2, "click", 1, 20),
    (2, "click", 1, 500),
    (2, "complaint", None, 900),
    (2, "unsubscribe", None, 901),
    (4, "bounce", None, 0),
]


def write_ledger(shop, deliveries=DELIVERIES, responses=RESPONSES):
    shop.sender("ledger", "init")
    with create_engine(shop.ledger_url, poolclass=NullPool).begin() as ledger:
        for number, (moment, customer, status, mailed, environment) in enumerate(deliveries, 1):
            delivery = {"delivery_id": number, "push_id": moment.day, "environment": environment, "status": status}
            delivery |= {"message_key": str(number), "customer_id": str(customer), "segment": "low"}
            ledger.execute(tables.deliveries.insert(), delivery | {"push_day": moment.date(), "sent_at": moment})
            for position, item in enumerate(mailed, 1):
                pick = {"delivery_id": number, "position": position, "item_id": str(item), "reason": "Because"}
                kind = "similar" if position == 1 else "popular"
                ledger.execute(tables.picks.insert(), pick | {"reason_kind": kind, "url": "https://example.com"})
        for number, kind, position, seconds in responses:
            moment = deliveries[number - 1][0] + timedelta(seconds=seconds)
            response = {"delivery_id": number, "kind": kind, "position": position, "occurred_at": moment}
            ledger.execute(tables.responses.insert(), response)


@pytest.fixture(scope="module", params=EVERY_ENGINE_SLOWLY)
def shop(request, tmp_path_factory):
    task = {"name": "clicks", "items": "true", "target": 9, "per": "item", "period": "total", "event": "click"}
    weekly = {"name": "weekly", "items": "item_id = 1", "target": 2, "per": "item", "period": "week"}
    variables = {"timezone": "Europe/Berlin", "attribution_days": 10, "holdout": 0.25, "traffic_tasks": [task, weekly]}
    shop = Shop(tmp_path_factory.mktemp("reporting"), server_for(request), **variables)
    shop.stock(
        customers=customers(2000),
        items=items(3),
        purchases=purchases(
            (1, 1, "2027-02-09", 1, 10),  # within the window of both mails
            (1, 2, "2027-02-01 08:30:00", 1, 20),  # half an hour before the mail
            (2, 2, "2027-02-02", 2, 60),
            (2, 2, "2027-02-03", -1, -30),
            (2, 1, "2027-02-12", 1, 40),  # too late
            (3, 1, "2027-02-02", 1, 50),
            (4, 1, "2027-02-02", 1, 60),
            (5, 1, "2027-02-02", 1, 70),
            (1, 3, "2027-02-09", 1, 80),  # returned
            (1, 3, "2027-02-10", -1, -80),
            (2, 1, "2027-02-01", 1, 5),  # on the mail's day, in an export without times
        ),
    )
    write_ledger(shop)
    shop.build()
    return shop


def test_each_purchase_is_attributed_once_to_the_latest_mail(shop):
    assert shop.execute("select purchase_id, delivery_id from rpt_attributed_purchases order by 1") == [
        (1, 6),
        (3, 2),
        (11, 2),
    ]


def test_weeks_add_up_and_a_scan_is_no_click(shop):
    measures = "sent, failed, held_out, unsubscribes, bounces, complaints, picks, clicks, scanner_clicks, revenue"
    assert shop.execute(f"select week_start, reason_kind, {measures} from rpt_weekly_mail order by 1, 2") == [
        (date(2027, 2, 1), "none", 0, 0, 1, 0, 0, 0, 0, 0, 0, 0),
        (date(2027, 2, 1), "popular", 0, 0, 0, 0, 0, 0, 2, 1, 1, 30),
        (date(2027, 2, 1), "similar", 2, 1, 0, 1, 1, 1, 2, 1, 1, 5),
        (date(2027, 2, 8), "none", 0, 0, 1, 0, 0, 0, 0, 0, 0, 0),
        (date(2027, 2, 8), "popular", 0, 0, 0, 0, 0, 0, 1, 0, 0, 0),
        (date(2027, 2, 8), "similar", 1, 0, 0, 0, 0, 0, 1, 0, 0, 10),
    ]
    assert not any(each for (each,) in shop.execute("select has_many_unsubscribes from rpt_delivery_health")), (
        "one is few"
    )
    assert shop.execute("select complaint_rate from rpt_delivery_health order by week_start") == [(0.5,), (0,)]
    assert shop.execute("select item_id, achieved from item_recall where task = 'clicks' order by 1") == [
        (1, 1),
        (2, 1),
        (3, 0),
    ]


def test_sales_add_up_by_week_product_and_promotion(shop):
    assert shop.execute("select purchases, revenue from rpt_delivery_health order by week_start") == [(2, 35), (1, 10)]
    assert shop.execute("select title, purchases, revenue from rpt_products order by 1") == [
        ("Item 1", 2, 15),
        ("Item 2", 1, 30),
    ]
    assert shop.execute("select task, purchases, revenue from rpt_traffic_totals order by 1") == [
        ("clicks", 3, 45),
        ("weekly", 0, 0),  # item 1 sold in earlier weeks, and like the counts these are of the present one
    ]


def test_customers_count_once_as_assigned_and_too_few_claim_nothing(shop):
    assert shop.execute("select customer_id, is_held_out, revenue from rpt_holdout_customers order by 1") == [
        (1, False, 10),
        (2, False, 75),
        (3, True, 50),
        (4, False, 60),
    ]
    assert shop.execute("select lift, lift_low, verdict from rpt_lift") == [(None, None, "too_few_buyers")]


def test_a_kind_counts_what_followed_its_turns_once(shop):
    assert shop.execute("select customer_id, kind, revenue from rpt_holdout_kinds order by 1") == [
        (1, "picks", 10),  # after both mails
        (2, "picks", 35),
        (3, "picks", 50),
        (4, "picks", 60),
    ]
    assert shop.execute("select mailed_customers, held_out_customers, lift, verdict from rpt_kinds") == [
        (3, 1, None, "too_few_buyers")
    ]


@pytest.mark.parametrize(
    ("weeks", "groups"),
    [
        (["MHH", "MMH", "MMH"], {1: (False, 2), 2: (False, 2), 3: (True, 2)}),
        (["MMH", "MHH"], {1: (False, 2), 2: (True, 2), 3: (True, 2)}),
        (["MHH", "MMM"], {1: (False, 1), 2: (True, 1), 3: (True, 1)}),
        (["MHH", "MMM", "MHH"], {1: (False, 3), 2: (True, 3), 3: (True, 3)}),
    ],
)
def test_a_change_of_the_holdout_begins_a_new_trial(tmp_path, weeks, groups):
    """A letter for each customer says whether they were mailed or held out. A group is (is held out, since week)."""
    shop = Shop(tmp_path)
    shop.stock(customers=customers(3), items=items(1), purchases=purchases((1, 1)))
    turns = [
        (FIRST + timedelta(weeks=week), customer, "held_out" if letter == "H" else "sent", [], "prod")
        for week, letters in enumerate(weeks)
        for customer, letter in enumerate(letters, 1)
    ]
    write_ledger(shop, turns, [])
    shop.dbt("run", "--select", "+rpt_holdout_customers")
    rows = shop.execute("select customer_id, is_held_out, assigned_at from rpt_holdout_customers")
    assert {customer: (is_held_out, (since - FIRST).days // 7 + 1) for customer, is_held_out, since in rows} == groups


@pytest.mark.parametrize("engine", EVERY_ENGINE_SLOWLY)
@pytest.mark.parametrize(("mailed_later", "revenue"), [(1, 2), (2, 1)], ids=["goes on", "has ended"])
def test_a_holdout_counts_spending_until_its_members_are_mailed(request, tmp_path, engine, mailed_later, revenue):
    shop = Shop(tmp_path, server_for(request, engine), attribution_days=14)
    times = [FIRST + timedelta(days=1), SECOND + timedelta(days=1)]
    lines = [(10 * who + n, 10 * who + n, who, 1, at, 1, 1) for who in (1, 2) for n, at in enumerate(times)]
    shop.stock(customers=customers(2), items=items(1), purchases=lines)
    turns = [(FIRST, 1, "sent"), (FIRST, 2, "held_out"), (SECOND, mailed_later, "sent")]
    write_ledger(shop, [(*turn, [], "prod") for turn in turns], [])

    shop.dbt("run", "--select", "+rpt_holdout_kinds")

    for model in ("rpt_holdout_customers", "rpt_holdout_kinds"):
        assert shop.execute(f"select customer_id, revenue from {model} order by 1") == [(1, revenue), (2, revenue)]


def test_the_holdout_is_the_seeded_share(shop):
    def is_held_out(customer):
        return int(sha256(f"pickpost:holdout:{customer}".encode()).hexdigest()[:13], 16) < 0.25 * 2**52

    held_out = {customer for (customer,) in shop.execute("select customer_id from push_audience where is_held_out")}
    assert held_out == set(filter(is_held_out, range(1, 2001)))
    assert 450 < len(held_out) < 550


def test_docs_generate_with_the_sender_and_the_report_as_exposures(shop):
    shop.dbt("docs", "generate")
    assert shop.dry_run("--limit", 1), "generating docs must leave the marts usable"
    catalog, manifest = (
        json.loads((shop.folder / f"target/{name}.json").read_text()) for name in ("catalog", "manifest")
    )
    assert "weight" in catalog["nodes"]["model.pickpost.push_candidates"]["columns"]
    assert {exposure["name"] for exposure in manifest["exposures"].values()} == {"sender_push", "sender_report"}


def test_a_traffic_tasks_past_weeks_are_counted(shop):
    weeks = "select starts_on, goal, achieved, was_met from rpt_traffic_periods order by 1"
    assert [(day.day, goal, achieved, bool(was_met)) for day, goal, achieved, was_met in shop.execute(weeks)] == [
        (1, 2, 2, True),
        (8, 2, 1, False),
        (15, 2, 0, False),
        (22, 2, 0, False),
    ]


def test_a_scan_is_told_by_its_haste_over_all_links_however_late_it_comes(tmp_path):
    shop = Shop(tmp_path)
    shop.stock(customers=customers(5), items=items(3), purchases=purchases((1, 1)))
    # By mail: the seconds after sending at which each link was followed, and whether that was a scanner.
    mails = [([25], False), ([2], True), ([900, 901, 903], True), ([900, 930, 990], False), ([20, 21, None], False)]
    write_ledger(
        shop,
        [(FIRST, who, "sent", range(1, len(links) + 1), "prod") for who, (links, _) in enumerate(mails, 1)],
        [
            (n, "click", at, after)
            for n, (links, _) in enumerate(mails, 1)
            for at, after in enumerate(links, 1)
            if after
        ],
    )
    shop.dbt("run", "--select", "+mail_clicks")
    verdicts = shop.execute("select distinct delivery_id, was_scanned, clicked_at is null from mail_clicks order by 1")
    assert verdicts == [(n, is_scan, is_scan) for n, (_, is_scan) in enumerate(mails, 1)]


@pytest.mark.parametrize("shop", ["duckdb"], indirect=True)
def test_the_interval_equals_the_formula_and_earlier_spend_narrows_it(shop):
    dice = np.random.default_rng(1)
    earlier, is_mailed = dice.normal(100, 20, 4000), np.arange(4000) % 2 == 1
    noise = np.repeat(dice.normal(0, 10, 2000), 2)  # the same in both groups, so that the difference has no skew
    revenue, orders = (0.8 * earlier + noise + 3 * is_mailed)[None], np.ones((1, 4000), int)
    adjusted, plain = (Looks(shop).differences(is_mailed, {"revenue": (revenue, x, orders)}) for x in (earlier, 0))

    fit, [squares], *_ = np.linalg.lstsq(
        np.column_stack([is_mailed, bounded(earlier), orders[0]]), bounded(revenue[0]), rcond=None
    )
    margin = np.sqrt((1 + 100 / 4000) * np.log((1 + 4000 / 100) / 0.05**2)) * np.sqrt(squares / 4000 * 2 / 2000)
    assert adjusted["difference"][0] == pytest.approx(fit[0])
    assert (adjusted["low"][0], adjusted["high"][0]) == pytest.approx((fit[0] - margin, fit[0] + margin), abs=0.01)
    assert plain["high"][0] - plain["low"][0] > 1.7 * 2 * margin


@pytest.mark.parametrize("shop", ["duckdb"], indirect=True)
@pytest.mark.parametrize(("during", "before"), [(6000, 0), (-6000, 6000), (0, 6000)])
@pytest.mark.parametrize("whale", [0, 1], ids=["held out", "mailed"])
def test_one_huge_order_neither_hides_a_lift_nor_makes_one(shop, whale, during, before):
    dice, is_mailed, looks = np.random.default_rng(2), np.arange(1500) % 4 > 0, Looks(shop)
    for planted, verdict in (0, "cannot_tell"), (0.25, "more"):
        orders = (dice.random((1, 1500)) < 0.25 + planted * is_mailed).astype(int)
        revenue, earlier = orders * dice.uniform(10, 50, 1500), dice.uniform(10, 50, 1500)
        plain = looks.differences(is_mailed, {"revenue": (revenue, earlier, orders)})
        revenue[0, whale] += during
        earlier[whale] += before
        found = looks.differences(is_mailed, {"revenue": (revenue, earlier, orders)})
        assert found["verdict"][0] == verdict
        assert found["difference"][0] == pytest.approx(plain["difference"][0], abs=0.3)


@pytest.mark.slow
@pytest.mark.parametrize("shop", ["duckdb"], indirect=True)
@pytest.mark.parametrize("trial", ["holdout", "experiment"])
@pytest.mark.parametrize(("planted", "trials"), [(0, 200), (0.4, 30)])
def test_a_year_of_weekly_looks_claims_little_by_luck_and_finds_what_was_planted(shop, trial, planted, trials):
    """Customers differ in how often they buy, and amounts are skewed. Group 1 buys and clicks `planted` more."""
    dice, looks, claims, size = np.random.default_rng(7), Looks(shop), [], (52, 2000)
    for _ in range(trials):
        group, keenness = dice.random(2000) < (0.9 if trial == "holdout" else 0.5), dice.gamma(1, 0.06, 2000)
        orders, clicks = (dice.poisson(keenness * (1 + planted * group), size) for _ in range(2))
        earlier = (dice.poisson(keenness, size) * dice.lognormal(3, 0.8, size)).sum(axis=0)
        measures = {"revenue": ((orders * dice.lognormal(3, 0.8, size)).cumsum(axis=0), earlier, orders.cumsum(axis=0))}
        if trial == "experiment":
            clicked, left = clicks.cumsum(axis=0), ((dice.random(size) < 0.004).cumsum(axis=0) > 0).astype(int)
            measures |= {"clicks": (clicked, 0, clicked), "unsubscribes": (left, 0, left)}
        claims.append(looks.claims(group, measures))
    found = np.mean([each == {"more"} if planted else bool(each) for each in claims])
    print(f"{trial}, planted {planted}: claimed in {found:.1%} of {trials} trials")
    assert found >= 0.8 if planted else found <= 0.05
