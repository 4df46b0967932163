"""A shop follows its first report's steps, and reads the next reports. The answers are counted from its mails."""

import html
import re
import shlex
from datetime import datetime, timedelta

import pytest
from sqlalchemy import NullPool, create_engine, select

from sender.ledger import tables
from tests.support.servers import free_port
from tests.support.shop import Shop, customers, items, purchases
from tests.support.smtp import running_relay

pytestmark = pytest.mark.slow

MONDAY, WEEK = datetime(2027, 3, 1, 9), timedelta(weeks=1)
ELEVEN_WEEKS = {"per": "task", "period": "total", "starts_on": "2027-03-01", "ends_on": "2027-05-16"}
TASKS = [
    {"name": "even", "items": "item_id in (20, 21, 22, 23)", "target": 200, **ELEVEN_WEEKS},
    {"name": "greedy", "items": "item_id = 24", "target": 5000, **ELEVEN_WEEKS},
    {"name": "over", "items": "item_id = 25", "target": 500, **ELEVEN_WEEKS, "ends_on": "2027-03-07"},
    {"name": "share", "items": "item_id = 26", "kind": "share", "target": 0.9, "period": "week"},
]
SALE = {"name": "sale", "from": "2027-03-10", "until": "2027-03-10", "subject": "A sale", "items": "none"}
EXPERIMENT = {"name": "subjects", "variants": {"question": {"subject": "How about {title}?"}, "usual": {}}}


def report(shop):
    shop.sender("report", "report.html")
    return html.unescape((shop.folder / "report.html").read_text("utf-8"))


def text_of(page):
    return " ".join(re.sub(r"<[^>]*>", " ", re.sub("</?bdi>", "", page)).split())


def follow_the_steps(shop, relay):
    """Does what stands in <code>, in its order."""
    steps = re.search(r'<section id="next">.*?</section>', report(shop), re.S)[0]
    commands = [shlex.split(command) for command in re.findall("<code>(.*?)</code>", steps)]
    start = commands.index(["sender", "serve"])

    def run(program, *arguments):
        if program == "holdout:":
            shop.set_vars(holdout=float(*arguments))
            assert "edited since the last build (holdout)" in shop.sender("push", passes=False)
        else:
            getattr(shop, program)(*arguments)

    shop.use_relay(relay)
    for command in commands[:start]:
        run(*command)
    port = free_port()
    shop.set(public_url=f"http://127.0.0.1:{port}")
    with shop.start_sender("serve", "--port", port) as server:
        try:
            assert any(f"port {port}" in line for line in server.stdout)
            for command in commands[start + 1 :]:
                run(*command)
        finally:
            server.terminate()


def buy(shop, lines):
    values = ", ".join(f"({n}, {n}, {who}, {item}, '{day}', 1, {paid})" for n, who, item, day, paid in lines)
    columns = "purchase_id, order_id, customer_id, item_id, purchased_at, quantity, amount"
    shop.execute(f"insert into {{shop}}.purchases ({columns}) values {values}")


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    variables = {"traffic_tasks": TASKS, "campaigns": [SALE], "experiment": EXPERIMENT, "currency": "EUR"}
    shop = Shop(tmp_path_factory.mktemp("first_weeks"), promoted_picks=3, **variables)
    lines = [(who, 1 + who % 9) for who in range(1, 201)]
    shop.stock(customers=customers(200), items=items(30), purchases=purchases(*lines))
    shop.set(now=MONDAY)
    shop.build()
    with running_relay() as shop.relay:
        follow_the_steps(shop, shop.relay)
        shop.first_page = html.unescape((shop.folder / "report.html").read_text("utf-8"))
        shop.first_log = shop.log()
        mailed = [row for row in shop.first_log if row["status"] == "sent" and row["position"] == "1"]
        buy(
            shop, [(1000 + n, row["customer_id"], row["item_id"], "2027-03-01", 10) for n, row in enumerate(mailed[:7])]
        )

        unpriced = next(row for row in mailed if row["item_id"] not in [each["item_id"] for each in mailed[:7]])
        buy(shop, [(1100, unpriced["customer_id"], unpriced["item_id"], "2027-03-01", "null")])

        shop.set(now=MONDAY + WEEK)
        shop.build()
        shop.sender("push")
        shop.set(now=MONDAY + WEEK + timedelta(days=2))
        shop.sender("push")
        shop.log_of_both = shop.log()
        shop.bought = next(row for row in shop.log_of_both[len(shop.first_log) :] if row["item_id"])
        buy(shop, [(2000, shop.bought["customer_id"], shop.bought["item_id"], "2027-03-09", 25)])
        buy(shop, [(2001, shop.bought["customer_id"], 1 + int(shop.bought["customer_id"]) % 9, "2027-03-11", 40)])
        with create_engine(shop.ledger_url, poolclass=NullPool).begin() as ledger:
            mails = ledger.execute(select(tables.deliveries).filter_by(status="sent", variant="question")).all()
            for kind, answered in ("unsubscribe", mails[:5]), ("click", [m for m in mails if m.mail_kind == "picks"]):
                answer = {"kind": kind, "position": 1 if kind == "click" else None}
                rows = [
                    answer | {"delivery_id": m.delivery_id, "occurred_at": m.sent_at + timedelta(hours=1)}
                    for m in answered
                ]
                ledger.execute(tables.responses.insert(), rows)
        shop.set(now=MONDAY + 2 * WEEK)
        shop.build()
        shop.text = text_of(report(shop))
        yield shop


def mails_in(log):
    return sum(row["status"] == "sent" and row["position"] in ("1", "") for row in log)


def test_the_first_steps_work_as_written_and_hold_some_out(shop):
    assert 5 < sum(row["status"] == "held_out" for row in shop.first_log) < 40
    assert "This week so far, from 1 Mar 2027" in shop.first_page and "holdout: 0.1" not in shop.first_page
    assert f"Mails sent {mails_in(shop.first_log)} " in text_of(shop.first_page)


def test_it_leads_with_the_last_whole_week_beside_the_one_before(shop):
    first, second = mails_in(shop.first_log), mails_in(shop.log_of_both) - mails_in(shop.first_log)
    assert f"Last week, 8 Mar 2027 to 14 Mar 2027 Mails sent {second} the week before: {first} " in shop.text
    assert "Mailed items bought 1 the week before: 8 Revenue from them €25 the week before: €70" in shop.text
    assert "More may come until 17 Mar 2027" in shop.text
    assert f"Best sellers last week Item {shop.bought['item_id']} 1 for €25 Best sellers in all" in shop.text


def test_a_campaign_without_items_shows_what_its_readers_spent(shop):
    sent = sum(row["kind"] == "sale" and row["status"] == "sent" for row in shop.log_of_both)
    assert sent > 150 and f"sale 10 Mar 2027 {sent} 0 0 €0 0 1 €40" in shop.text


def test_a_variant_that_draws_clicks_and_loses_readers_has_to_wait(shop):
    assert "Wait: it is too soon to choose between “question” and “usual”" in shop.text
    assert re.search(
        r"Clicks: The difference is clear. It brings between \d+ more and \d+ more clicks per 100", shop.text
    )
    assert re.search(
        r"5 of its \d+ customers have left, against 0 of \d+\. These are too few to tell. So far, this speaks against",
        shop.text,
    )
    assert "“How about Item" in shop.text and "“Picked for you: Item" in shop.text


def test_promotions_are_judged_by_their_pace(shop):
    def shown(*item_ids):
        return sum(row["status"] == "sent" and row["item_id"] in map(str, item_ids) for row in shop.log_of_both)

    assert shop.execute("select task, standing, due_by_now from rpt_traffic_totals order by 1") == [
        ("even", "met" if shown(20, 21, 22, 23) >= 200 else "on_pace", 200 * 2 // 11),
        ("greedy", "behind", 5000 * 2 // 11),
        ("over", "missed", 500),
        ("share", "under_way", 0),
    ]
    assert f"Behind: {shown(24)} of 5,000 exposures so far" in shop.text and "Ended on 7 Mar 2027. Missed" in shop.text
    assert "Its audience has seen nothing yet" in shop.text and "0 of 0" not in shop.text


def test_a_days_share_of_a_weeks_goal_is_not_on_pace(shop):
    shop.execute(
        "update rpt_traffic_tasks set period_starts_on = '2027-03-14', period_ends_on = '2027-03-20', "
        "goal = 200, achieved = 30 where task = 'greedy'"
    )
    shop.dbt("run", "--select", "rpt_traffic_pace")
    assert shop.value("select standing from rpt_traffic_pace where task = 'greedy'") == "under_way"


def test_the_weeks_figures_are_mailed(shop):
    before, log = len(shop.relay.received), shop.log()
    shop.execute("update rpt_products set title = 'Tea &amp; &lt;b&gt;cups'")
    shop.sender("report", "--to", "owner@example.com")

    [mail] = shop.relay.received[before:]
    assert mail.message["Subject"].startswith("Last week, 8 Mar 2027 to 14 Mar 2027: €25 from ")
    assert "Revenue from them: €25 (the week before: €70)" in mail.text and "Revenue from them €25 €70" in text_of(
        mail.html
    )
    assert "- Tea & <b>cups: 1 for €25" in mail.text and "Tea &amp; &lt;b&gt;cups" in mail.html
    of_the_sale = sum(row["kind"] == "sale" and row["status"] == "sent" for row in log)
    for part in mail.text, text_of(mail.html):
        assert "Wait: it is too soon to choose between “question” and “usual”." in part
        assert f"sale: {of_the_sale} mails, whose readers spent €40 on anything within 7 days" in part
    assert not re.search("<(svg|style|img|iframe)", mail.html) and shop.log() == log
    assert "one mail address" in shop.sender("report", "--to", "a@example.com\nBcc: b@example.com", passes=False)


def test_a_build_with_vars_and_an_edit_that_changes_no_var_do_not_stop_a_push(shop):
    shop.build(None, "--vars", "{picks: 4}")
    with (shop.folder / "dbt_project.yml").open("a") as project:
        project.write("# A remark.\n")
    assert max(row["position"] for row in shop.dry_run("--limit", 3)) == "4"

    shop.set_vars(traffic_tasks=TASKS[:2])
    assert "edited since the last build (traffic_tasks)" in shop.sender("push", passes=False)
    shop.build("tag:traffic")
    assert shop.dry_run("--limit", 1)

    shop.set_vars(traffic_tasks=TASKS)
    assert "edited since the last build (traffic_tasks)" in shop.sender("push", passes=False)
