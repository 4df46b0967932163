"""Planted customers, and the kind of mail that each gets, from a build and at the moment of sending."""

import csv
import random
import time
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from itertools import count, pairwise

import pytest

from benchmarks.reorders import REORDER_FLOORS, most_often_bought, reorder_mails, share_bought
from benchmarks.splits import Split
from tests.support.engines import EMBEDDED_AND_SLOWLY_MARIADB, server_for
from tests.support.guides import blocks
from tests.support.public_data import path_of
from tests.support.shop import Shop, customers, items, purchases
from tests.support.smtp import running_relay

MONDAY = datetime(2027, 3, 1, 9)
ALL_KINDS = ["welcome", "reorder", "winback", "picks"]
COFFEE, KETTLE, ITEMS = 1, 2, 240
# Each of these buys coffee every 30 days.
DUE, NOT_YET, RETURNED, BUYS_AFTER_BUILD = range(1, 5)
TRIED_COFFEE, HAS_A_KETTLE, NEW, WEEKLY_GONE, QUARTERLY, GONE_AFTER_ONE, COMES_BACK, LOYAL, NO_ORDER = range(5, 14)


def ago(*days):
    return [MONDAY - timedelta(days=each) for each in days]


def planted_lines():
    fresh = count(10)  # items that nobody buys twice
    coffee = {DUE: 26, NOT_YET: 10, RETURNED: 26, BUYS_AFTER_BUILD: 28}
    orders = {
        TRIED_COFFEE: ago(55),
        NEW: ago(3),
        WEEKLY_GONE: ago(35, 42, 49, 56),
        QUARTERLY: ago(100, 190, 280),
        GONE_AFTER_ONE: ago(130),
        COMES_BACK: ago(40, 47, 54),
        LOYAL: ago(*range(2, 72, 7)),
    }
    return purchases(
        *((who, COFFEE, moment) for who, days in coffee.items() for moment in ago(*range(days, days + 91, 30))),
        (RETURNED, COFFEE, *ago(20), -1, -5),
        (TRIED_COFFEE, COFFEE, *ago(27)),
        (HAS_A_KETTLE, KETTLE, *ago(28)),
        *((who, next(fresh), moment) for who, moments in orders.items() for moment in moments),
    )


def kinds(rows):
    return {int(row["customer_id"]): row["kind"] for row in rows}


def picks_of(rows, customer):
    return [int(row["item_id"]) for row in rows if row["customer_id"] == str(customer)]


def buy(shop, *lines):
    first = shop.value("select max(purchase_id) from {shop}.purchases")
    shop.insert("purchases", [(first + n, first + n, *rest) for n, _, *rest in purchases(*lines)])


@pytest.fixture(scope="module", params=EMBEDDED_AND_SLOWLY_MARIADB)
def shop(request, tmp_path_factory):
    task = {"name": "kettles", "items": "item_id = 2", "target": 50, "per": "item", "period": "week"}
    variables = {"mails": ["thanks", *ALL_KINDS], "cooldown_days": 1, "traffic_tasks": [task]}
    shop = Shop(tmp_path_factory.mktemp("kinds"), server_for(request), **variables)
    for name, text in blocks("kinds-of-mail.md", "sql") + blocks("kinds-of-mail.md", "jinja"):
        (shop.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (shop.folder / name).write_text(text)
    shop.stock(customers=customers(13), items=items(60), purchases=planted_lines())
    shop.build()
    shop.as_built = shop.dry_run()
    buy(shop, (BUYS_AFTER_BUILD, COFFEE, MONDAY), (COMES_BACK, 59, MONDAY))
    return shop


def test_stages_go_by_each_customers_own_rhythm(shop):
    stages = dict(shop.execute("select customer_id, stage from customer_value"))
    assert [stages[who] for who in (NEW, DUE, QUARTERLY, WEEKLY_GONE, GONE_AFTER_ONE)] == [
        "first_order",
        "active",
        "active",
        "lapsing",
        "lapsed",
    ]


def test_each_customer_gets_the_first_kind_that_fits(shop):
    expected = dict.fromkeys(range(1, 14), "picks") | {NEW: "welcome", LOYAL: "thanks"}
    expected |= dict.fromkeys([DUE, BUYS_AFTER_BUILD, TRIED_COFFEE], "reorder")
    assert kinds(shop.as_built) == expected | dict.fromkeys([WEEKLY_GONE, GONE_AFTER_ONE, COMES_BACK], "winback")


def test_a_reorder_leads_with_its_item_and_takes_ordinary_picks_and_a_promotion(shop):
    first, *others = picks_of(shop.as_built, DUE)
    assert first == COFFEE and KETTLE in others and len(others) == 2
    assert COFFEE not in picks_of(shop.as_built, RETURNED) + picks_of(shop.as_built, NOT_YET)


def test_a_purchase_since_the_build_ends_a_reorder_and_a_winback(shop):
    rows = shop.dry_run()
    assert kinds(rows) == kinds(shop.as_built) | {BUYS_AFTER_BUILD: "picks", COMES_BACK: "picks"}
    assert COFFEE not in picks_of(rows, BUYS_AFTER_BUILD)
    assert "of the kind reorder" in shop.sender("explain", DUE) and "with no picks" in shop.sender("explain", LOYAL)


def test_each_kind_has_its_words_and_goes_once_even_from_the_same_build(shop, relay):
    shop.mail_through(relay)
    shop.sender("push")
    mails = {each.recipient: each.message for each in relay.received}
    subjects = [mails[f"customer{who}@example.com"]["Subject"] for who in (DUE, NEW, WEEKLY_GONE, LOYAL)]
    assert subjects == [
        "Time for more Item 1?",
        "Welcome to Corner Video",
        "It has been a while",
        "Thank you from Corner Video",
    ]
    assert "THANKS" in mails[f"customer{LOYAL}@example.com"].get_body(["html"]).get_content()
    [thanks] = shop.log("--customer", LOYAL)
    assert (thanks["item_id"], thanks["status"], *list(thanks.values())[-2:]) == ("", "sent", "thanks", "")

    shop.set(now=MONDAY + timedelta(days=1))
    assert set(kinds(shop.dry_run()).values()) == {"picks"}
    shop.build()
    assert set(kinds(shop.dry_run()).values()) == {"picks"}
    sent = dict(shop.execute("select kind, sent from rpt_kinds"))
    assert sent == {"picks": 7, "reorder": 2, "winback": 2, "welcome": 1, "thanks": 1}
    assert set(shop.execute("select held_out_customers, lift, verdict from rpt_kinds")) == {(None, None, "no_holdout")}


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["duckdb", "mariadb"])
def test_a_kind_without_picks_keeps_promotions_out_only_while_it_can_go(request, tmp_path, engine):
    def promoted():
        shop.build("+exposure:sender_push")
        return {int(row["customer_id"]) for row in shop.dry_run() if row["item_id"] == "12"}

    task = {"name": "new", "items": "item_id = 12", "target": 5, "per": "item", "period": "week"}
    shop = Shop(tmp_path, server_for(request, engine), mails=["thanks", "picks"], picks=1, traffic_tasks=[task])
    for name, text in blocks("kinds-of-mail.md", "jinja"):
        (shop.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (shop.folder / name).write_text(text)
    (shop.folder / "models/kinds/kind_thanks.sql").write_text("""
        select
            customer_id,
            false as has_ordinary_picks,
            case when customer_id = 1 then timestamp '2027-04-01 00:00:00' end as not_before,
            case when customer_id = 2 then timestamp '2027-02-01 00:00:00' end as not_after,
            case when customer_id = 3 then 30 end as min_days_apart,
            case when customer_id = 4 then 'once' end as occasion
        from {{ ref('mail_audience') }}
    """)
    bought = purchases(*((who, item) for who in range(6, 12) for item in range(1, 6)))
    shop.stock(customers=customers(5), items=items(12), purchases=bought)
    assert promoted() == {1, 2}

    with running_relay() as relay:
        shop.mail_through(relay)
        shop.sender("push", "--segment", "new")
    shop.set(now=MONDAY + timedelta(days=7))
    assert promoted() == {3, 4}, "the first two have had it, and the fifth is thanked again"


def test_a_check_renders_every_kind(shop):
    shop.execute(
        f"update customer_kinds set kind = 'winback' where customer_id = {NO_ORDER}",
        f"update push_audience set value_order = 99 where customer_id = {NO_ORDER}",
    )
    (shop.folder / "templates/winback").mkdir()
    (shop.folder / "templates/winback/subject.txt").write_text("{{ nmae }}")
    shop.set(smtp_url="smtp://127.0.0.1:1", public_url="http://127.0.0.1:1", from_address="a@shop.example")
    shop.set(postal_address="1 Main Street", secret="a-secret")
    assert "Template winback/subject.txt, line 1" in shop.sender("check", passes=False)


def test_a_reorder_and_a_reason_name_the_customers_own_variant_and_a_stalled_import_lapses_nobody(tmp_path):
    shop, (puppy, senior, bowl) = Shop(tmp_path, mails=ALL_KINDS, picks=2), range(1, 4)
    shop.create(
        "items",
        "item_id integer, title varchar(80), is_available integer, product_id varchar(8)",
        [(puppy, "Puppy food", 1, "food"), (senior, "Senior food", 1, "food"), (bowl, "Food bowl", 1, None)]
        + [(n, f"Toy {n}", 1, None) for n in range(4, 9)],
    )
    lines = [(who, puppy if who == 1 else senior, at) for who in (1, 2, 3) for at in ago(100, 107, 114, 121)]
    shop.stock(customers=customers(3), purchases=purchases(*lines, (2, bowl, *ago(100))))
    shop.dbt("seed")
    shop.dbt("run", "--select", "+push_candidates", "+repeat_purchases")
    assert shop.execute("select distinct stage from customer_value") == [("active",)]
    assert shop.execute("select item_id from repeat_purchases order by customer_id") == [(puppy,), (senior,), (senior,)]
    reason = f"select reason from push_candidates where customer_id = 1 and item_id = {bowl}"
    assert "Puppy food" in shop.value(reason)


def test_without_ordinary_mail_the_others_get_none_and_an_export_has_the_kind(tmp_path):
    shop = Shop(tmp_path, mails=["thanks", "reorder"])
    [(name, text)] = blocks("kinds-of-mail.md", "sql")
    (tmp_path / name).write_text(text)
    shop.stock(customers=customers(13), items=items(60), purchases=planted_lines())
    shop.sender("ledger", "init")
    shop.build("+exposure:sender_push")
    buy(shop, (BUYS_AFTER_BUILD, COFFEE, MONDAY))

    assert "10 skipped: whom no kind of mail fits today" in shop.sender("push", "--export", "picks.csv")
    rows = csv.DictReader((tmp_path / "picks.csv").read_text("utf-8-sig").splitlines())
    assert kinds(rows) == kinds(shop.log()) == {DUE: "reorder", TRIED_COFFEE: "reorder", LOYAL: "thanks"}
    assert {row["status"] for row in shop.log()} == {"sent"}
    assert "none of the kinds" in shop.sender("explain", NEW)

    shop.dbt("run", "--select", "+push_candidates", "--vars", "{mails: [picks], allow_repurchase: true}")
    again = shop.execute("select customer_id, item_id, weight from push_candidates where tier = 1 order by 1")
    assert again == [(who, COFFEE, 1) for who in (NOT_YET, BUYS_AFTER_BUILD)], "the others were just mailed it"


@pytest.mark.slow
def test_twenty_six_weeks_with_all_kinds_on_and_a_kill(tmp_path, relay):
    shop, dice = Shop(tmp_path, mails=ALL_KINDS, slow_after_mails=10), random.Random(4)
    coffee_lovers, regulars, lapses_twice, joins_late, silent, wakes_up = range(1, 6), range(6, 40), 40, 41, 42, 43
    unused = {who: dice.sample(range(3, ITEMS + 1), 40) for who in range(1, 44)}

    def bought_in(week):
        moment = MONDAY + timedelta(weeks=week, days=1)
        buyers = [*regulars, *[lapses_twice] * (week < 2 or 10 <= week < 14)]
        buyers += [joins_late] * (week >= 7) + [wakes_up] * (week == 16)
        lines = [(who, unused[who].pop(), moment) for who in buyers]
        return lines + [(who, COFFEE, moment) for who in coffee_lovers if week % 4 == 0]

    lines = [line for week in range(-12, 0) for line in bought_in(week)]
    shop.stock(customers=customers(43), items=items(ITEMS), purchases=purchases(*lines))
    shop.mail_through(relay)
    for week in range(26):
        shop.set(now=MONDAY + timedelta(weeks=week))
        shop.build("+exposure:sender_push")
        if week in (4, 8):
            shop.set(rate=20)
            push, before = shop.start_sender("push"), len(relay.received)
            while len(relay.received) < before + 3 and push.poll() is None:
                time.sleep(0.01)
            push.kill()
            assert push.wait() < 0
            shop.set(rate=0)
        shop.sender("push")
        shop.set(now=MONDAY + timedelta(weeks=week, days=2))
        assert shop.sender("push").split()[:2] == ["0", "mailed"]
        buy(shop, *bought_in(week))

    weeks = defaultdict(lambda: defaultdict(list))
    for row in shop.log():
        if row["position"] == "1":
            weeks[int(row["customer_id"])][row["kind"]].append(
                (datetime.fromisoformat(row["sent_at"]) - MONDAY).days // 7
            )
    for who, by_kind in weeks.items():
        mailed = sorted(week for each in by_kind.values() for week in each)
        assert all(later > earlier for earlier, later in pairwise(mailed)), who
    received = Counter(each.recipient for each in relay.received)
    assert all(received[f"customer{who}@example.com"] <= sum(map(len, weeks[who].values())) for who in weeks)
    # Coffee bought on a Tuesday is due from day 21, and the Monday after that is day 27.
    assert all(weeks[who]["reorder"] == [0, 4, 8, 12, 16, 20, 24] for who in coffee_lovers)
    assert all(list(weeks[who]) == ["picks"] and len(weeks[who]["picks"]) == 26 for who in regulars)
    assert weeks[lapses_twice]["winback"] == [6, 18]
    assert weeks[joins_late]["welcome"] == [8] and weeks[wakes_up]["welcome"] == [17]
    assert weeks[silent]["picks"] == [*range(10), 13, 17, 21, 25]
    assert sorted(week for each in weeks[wakes_up].values() for week in each) == [*range(10), 13, *range(17, 26)]


@pytest.mark.slow
@pytest.mark.parametrize("name", REORDER_FLOORS)
def test_reorders_are_bought_on_public_data(name, tmp_path):
    split = Split(path_of(name))
    mails = reorder_mails(split, tmp_path)
    assert share_bought(split, mails.items_due)[0] >= share_bought(split, mails.all_picks)[0] >= REORDER_FLOORS[name]
    assert share_bought(split, most_often_bought(split))[0] == pytest.approx(
        {"grocery": 0.475}.get(name, 0.321), abs=0.01
    )
