"""From the two logs to `item_table`."""

from datetime import date

import pytest

from tests.support.engines import EVERY_ENGINE_SLOWLY, server_for
from tests.support.logs import BEHAVIOR, DEBUG_LOG, FOUR_ITEMS, answer, event
from tests.support.shop import Shop, customers, items, purchases

TASK = {"name": "daily", "items": "item_id <= 104", "target": 31, "per": "item", "period": "day"}
NESTED_ITEMS = r'101:0.9:{"a":{"b":[1,2]},"t":"x\",102:0.5,},"}, 103:0.1'


@pytest.fixture(scope="module", params=EVERY_ENGINE_SLOWLY)
def shop(request, tmp_path_factory):
    shop = Shop(
        tmp_path_factory.mktemp("logs"),
        server_for(request),
        timezone="Asia/Tokyo",
        behavior_fields={"user_id": "who.id"},
        behavior_events={"expose": ["expose", "view"]},
        traffic_tasks=[
            TASK,
            TASK | {"environment": "prepub", "target": 2},
            TASK
            | {"name": "clicked", "items": "item_id = 101", "customers": "customer_id = 2", "event": "click"}
            | {"per": "task", "period": "total", "target": 3, "starts_on": date(2027, 2, 1)},
            TASK | {"name": "over", "items": "item_id = 105", "ends_on": "2027-02-01"},
        ],
    )
    shop.stock(customers=customers(3), items=items(105), purchases=purchases((1, 1)))
    shop.create(
        "items_prepub",
        "item_id varchar(9), title text, is_available int",
        [(str(n), "Trial", 1) for n in range(100, 105)],
    )
    shop.create("behavior", BEHAVIOR, production_log())
    shop.create(
        "debug_log",
        DEBUG_LOG,
        prepub_log(),
    )
    shop.build()
    return shop


def production_log():
    return [
        *(event(f"r{n}", 101) for n in range(30)),
        *(event(f"r{n}", "102", "view", exp_id="B") for n in range(31)),
        *(event(f"r{n}", 101, "click", user=n % 4) for n in range(8)),
        event("r0", 101),  # delivered twice
        event("old", 101, day="20270228"),
        event("old", 101),  # and again, a day late
        event("", 101),
        event(None, 101),
        event("r", "0101"),
        event("r", 101, "purchase"),
        event("r", 101, day="20270231"),
        (event("cut", 101)[0][:-3], "20270301"),
        (None, "20270301"),
        ("[1]", "20270301"),
    ]


def prepub_log():
    """In Tokyo, 1 March begins at 15:00."""
    return [
        answer("a", FOUR_ITEMS, 15),
        answer("a", FOUR_ITEMS, 15),
        answer("b", NESTED_ITEMS, 16),
        answer("yesterday", "104:1", 14),
        answer("c", "104:1", 16, module="rank"),
        answer("d", "", 16),
        answer("", "104:1", 16),
    ]


def progress(shop, environment, task):
    rows = shop.execute(
        "select item_id, exposures, remaining from item_recall "
        f"where environment = '{environment}' and task = '{task}' and item_id > 99"
    )
    return {item: rest for item, *rest in rows}


def test_thirty_exposures_are_not_enough_and_thirty_one_are(shop):
    assert progress(shop, "prod", "daily") == {100: [0, 31], 101: [30, 1], 102: [31, 0], 103: [0, 31], 104: [0, 31]}
    assert shop.execute("select * from item_table where item_id in (101, 102) order by 1") == [(101, 1), (102, 0)]


def test_prepub_counts_its_own_log_and_items(shop):
    assert progress(shop, "prepub", "daily") == {100: [0, 2], 101: [2, 0], 102: [1, 1], 103: [2, 0], 104: [1, 1]}
    assert dict(shop.execute("select * from item_table_prepub")) == {100: 1, 101: 0, 102: 1, 103: 0, 104: 1}


def test_a_click_target_counts_its_audiences_clicks_and_keeps_promoting(shop):
    assert shop.execute("select achieved, remaining from item_recall where task = 'clicked'") == [(2, 1)]
    assert shop.execute("select allotted from rpt_traffic_tasks where task = 'clicked'") == [(1,)]


def test_a_missed_target_is_reported_with_its_cause(shop):
    shortfall = "select shortfall, cause from rpt_traffic_tasks where environment = 'prod' and item_id = {}".format
    assert shop.execute(shortfall(105)) == [(31, "the task has ended")]
    assert shop.execute(shortfall(102)) == [(0, None)]
    [(missing, cause)] = shop.execute(shortfall(103))
    assert (missing >= 28, cause) == (True, "too few in the audience are due")


def test_rows_that_do_not_count_are_counted(shop):
    problems = shop.execute("select environment, problem, sum(row_count) from uncounted_log_rows group by 1, 2")
    assert {(environment, problem): count for environment, problem, count in problems} == {
        ("prod", "no request id"): 2,
        ("prod", "other event"): 1,
        ("prod", "malformed day"): 1,
        ("prod", "malformed JSON"): 2,
        ("prod", "no item or event"): 1,
        ("prepub", "no item or event"): 1,
        ("prepub", "no request id"): 1,
    }


def test_counts_by_experiment(shop):
    counts = shop.execute("select exp_id, sum(exposures), sum(clicks) from events_by_experiment group by 1 order by 1")
    assert counts == [("A", 31, 8), ("B", 31, 0), ("P", 7, 0)]


def test_a_refresh_takes_new_and_late_events_and_leaves_the_marts_usable(shop):
    # The clicks of today are purged, and count all the same.
    shop.execute("delete from {shop}.behavior where content like '%click%'")
    shop.insert("behavior", [event("new", 101), event("late", 101, "click", day="20270202", user=2)])
    shop.insert("debug_log", [answer("e", "102:1", 17)])
    shop.execute("delete from {shop}.behavior where ds = '20270228'")
    shop.build("tag:traffic")

    assert progress(shop, "prod", "daily")[101] == [31, 0]
    assert progress(shop, "prepub", "daily")[102] == [2, 0]
    assert shop.value("select remaining from item_recall where task = 'clicked'") == 0
    assert shop.value("select is_complated from item_table where item_id = 101") == 0
    assert len(shop.dry_run()) == 9


def test_a_full_refresh_takes_rows_edited_in_place_and_loses_no_purged_event(shop):
    def counted(day):
        return shop.execute(f"select item_id, count(*) from behavior_events where log_day = '{day}' group by 1")

    shop.insert("behavior", [event(n, 103, day=f"2027010{n // 2}") for n in range(2, 8)])
    shop.build("log_days behavior_events")
    shop.execute(
        "delete from {shop}.behavior where ds = '20270101' or content like '%\"request_id\": 4,%' and ds = '20270102'",
        "update {shop}.behavior set content = replace(content, '103', '104') where ds = '20270103'",
    )

    shop.build("log_days behavior_events", "--full-refresh")

    assert [counted(f"2027010{day}") for day in (1, 2, 3)] == [[(103, 2)], [(103, 2)], [(104, 2)]]
