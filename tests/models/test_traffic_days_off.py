"""Promotions around the days without mail."""

from collections import Counter
from datetime import date, datetime

import pytest

from tests.support.engines import EVERY_ENGINE, server_for
from tests.support.logs import BEHAVIOR, event
from tests.support.shop import Shop, customers, items, purchases

pytestmark = pytest.mark.slow

DAILY = {"name": "daily", "items": "item_id = 11", "target": 4, "per": "item", "period": "day", "logic": "exactly"}
TASKS = [
    DAILY,
    DAILY | {"name": "weekly", "items": "item_id = 12", "period": "week"},
    DAILY | {"name": "total", "items": "item_id = 13", "period": "total"},
    DAILY | {"name": "ended", "items": "item_id = 14", "ends_on": "2026-06-07"},  # a Sunday
    DAILY | {"name": "rehearsal", "items": "item_id = 15", "environment": "prepub"},
]
PROGRESS = "select task, achieved, allotted, shortfall, cause from rpt_traffic_tasks order by task"


@pytest.fixture(scope="module", params=EVERY_ENGINE)
def shop(request, tmp_path_factory):
    """Built on Sunday 7 March. Twelve customers are due on Monday, and the others on Tuesday."""
    variables = {"traffic_tasks": TASKS, "days_without_mail": ["sunday", "2027-03-15 to 2027-03-22"]}
    shop = Shop(tmp_path_factory.mktemp("days_off"), server_for(request), **variables)
    shop.stock(customers=customers(20), items=items(15), purchases=purchases(*((n, n % 9 + 1) for n in range(1, 21))))
    shop.create("behavior", BEHAVIOR, [(event("r", 11)[0], "20270307")])
    shop.sender("ledger", "init")
    for who in range(1, 21):
        shop.record_mails({who: f"customer{who}@example.com"}, datetime(2027, 3, 1 if who <= 12 else 2, 9))
    shop.set(now="2027-03-07T09:00:00")
    shop.build()
    return shop


def test_a_day_off_plans_for_those_who_are_due_on_the_next_day_with_mail(shop):
    allotted = shop.execute("select customer_id, item_id from promotion_allotment where environment = 'prod'")
    assert {who for who, _ in allotted} == set(range(1, 13))
    assert Counter(item for _, item in allotted) == {11: 4, 12: 4, 13: 4}


def test_a_daily_task_asks_nothing_of_the_mail_but_still_asks_the_site(shop):
    asked = shop.execute("select starts_on, remaining from push_quotas where task_id = 1 order by 1 limit 2")
    assert asked == [(date(2027, 3, 7), 0), (date(2027, 3, 8), 4)]
    assert shop.execute("select achieved, remaining from item_recall where task = 'daily'") == [(1, 3)]
    assert shop.value("select is_complated from item_table where item_id = 11") == 1


def test_the_report_misses_no_day_off(shop):
    assert shop.execute(PROGRESS) == [
        ("daily", 1, 0, 0, None),
        ("ended", 0, 0, 0, None),
        ("rehearsal", 0, 4, 0, None),
        ("total", 0, 4, 0, None),
        ("weekly", 0, 0, 4, "no day with mail is left"),
    ]
    shop.sender("report", "report.html")
    page = (shop.folder / "report.html").read_text()
    assert page.count("No mail goes out in this period") == 2 and "who is due today" not in page


def test_a_refresh_of_the_traffic_brings_its_days_off_and_leaves_the_marts_usable(shop):
    shop.execute("drop table days_off")
    shop.set(now="2027-03-08T09:00:00")
    shop.build("tag:traffic")

    mailed = Counter(row["item_id"] for row in shop.dry_run())
    assert [mailed[item] for item in ("11", "12", "13")] == [4, 4, 4]


def test_a_pause_that_outlasts_the_build(shop):
    shop.set(now="2027-03-15T09:00:00")
    shop.build()

    assert shop.execute("select distinct next_mail_day from traffic_tasks where environment = 'prod'") == [
        (date(2027, 3, 23),)
    ]
    assert shop.value("select count(*) from promotion_allotment where environment = 'prod'") == 12
    assert shop.value("select sum(shortfall) from rpt_traffic_tasks") == 0
    past = shop.execute("select starts_on, was_met from rpt_traffic_periods where task = 'daily' order by 1")
    assert [(day.day, was_met) for day, was_met in past] == [(7, None), *((n, False) for n in range(8, 14)), (14, None)]
    shop.sender("report", "report.html")
    assert (shop.folder / "report.html").read_text().count("<td>no mail") == 2
