from collections import Counter, defaultdict
from datetime import datetime, timedelta
from hashlib import sha256
from html import unescape

import pytest
from sqlalchemy import NullPool, create_engine, select

from sender.ledger import tables
from tests.support.engines import EMBEDDED_AND_MARIADB, server_for
from tests.support.shop import Shop, customers, items, purchases
from tests.support.smtp import running_relay

pytestmark = pytest.mark.slow

MONDAY, CUSTOMERS = datetime(2027, 3, 1, 9), 400
VARIANTS = {
    "c": {"template": "spring", "cooldown_days": 2, "favorite_picks": 0},
    "a": None,
    "b": {"subject": "{name}, it's {title}", "ranking": "popular"},
    "d": {"mails": ["welcome"]},
}


def lot(*parts):
    return int(sha256(":".join(map(str, parts)).encode()).hexdigest()[:13], 16)


def variant_of(customer):
    return "abcd"[lot("pickpost:experiment:spring", customer) % 4]


def is_held_out(customer):
    return lot("pickpost:holdout", customer) < 0.1 * 2**52


@pytest.fixture(scope="module", params=EMBEDDED_AND_MARIADB)
def shop(request, tmp_path_factory):
    """One push. Everyone in b clicks, and one in five of the others does."""
    variables = {"experiment": {"name": "spring", "variants": VARIANTS}, "holdout": 0.1, "favorite_picks": 3}
    shop = Shop(tmp_path_factory.mktemp("experiment"), server_for(request), **variables)
    (shop.folder / "templates/spring").mkdir(parents=True)
    (shop.folder / "templates/spring/subject.txt").write_text("Spring for {{ variant }}")
    lines = [(who, 1 + (who % 10 * 4 + n * who // 10) % 40) for who in range(1, CUSTOMERS + 1) for n in range(4)]
    shop.stock(
        customers=customers(CUSTOMERS),
        items=items(40),
        item_categories=[(item, "AB"[item % 2]) for item in range(1, 41)],
        purchases=purchases(*lines),
    )
    shop.build("+exposure:sender_push")
    with running_relay() as relay:
        shop.mail_through(relay)
        shop.sender("push")
    shop.subjects = {int(each.recipient[8:].partition("@")[0]): each.message["Subject"] for each in relay.received}
    shop.first_log = shop.log()
    shop.candidates = shop.execute("select customer_id, item_id, tier, is_favorite from push_candidates")
    with create_engine(shop.ledger_url, poolclass=NullPool).begin() as ledger:
        for row in ledger.execute(select(tables.deliveries).where(tables.deliveries.c.status == "sent")).all():
            assert row.experiment == "spring"
            if row.variant == "b" or int(row.customer_id) % 5 == 0:
                click = {"kind": "click", "position": 1, "occurred_at": MONDAY + timedelta(hours=1)}
                ledger.execute(tables.responses.insert(), click | {"delivery_id": row.delivery_id})
    shop.set(now=MONDAY + timedelta(days=2))
    shop.build()
    return shop


def test_the_lot_is_stable_and_apart_from_the_holdout(shop):
    assert all(row["variant"] == variant_of(row["customer_id"]) for row in shop.first_log)
    assert {row["variant"] for row in shop.first_log if row["status"] == "held_out"} == set("abc")
    assert set(shop.subjects) == {n for n in range(1, CUSTOMERS + 1) if variant_of(n) != "d" and not is_held_out(n)}


def test_each_variant_has_its_own_subject(shop):
    first_picks = {int(row["customer_id"]): row["item_id"] for row in shop.first_log if row["position"] == "1"}
    for who, subject in shop.subjects.items():
        title = f"Item {first_picks[who]}"
        wanted = {"a": f"Picked for you: {title} and 2 more", "b": f"Customer {who}, it's {title}", "c": "Spring for c"}
        assert subject == wanted[variant_of(who)]


def test_each_variant_has_its_own_ranking_favorite_picks_and_cooldown(shop):
    tiers, beyond_the_favorite = defaultdict(set), Counter()
    is_favorite = {(str(who), str(item)): is_favorite for who, item, _, is_favorite in shop.candidates}
    for who, _, tier, _ in shop.candidates:
        tiers[variant_of(who)].add(tier)
    for row in shop.first_log:
        beyond_the_favorite[row["variant"]] += not is_favorite.get((row["customer_id"], row["item_id"]), True)
    assert tiers["b"] == {3} and 2 in tiers["a"]
    assert beyond_the_favorite["a"] == 0 < beyond_the_favorite["c"]
    assert {row["variant"] for row in shop.dry_run()} == {"c"}


def test_the_report_counts_everyone_mailed_or_not_and_names_the_planted_winner_alone(shop):
    rows = {row["variant"]: row for row in shop.records("select * from rpt_experiment")}
    in_trial = [who for who in range(1, CUSTOMERS + 1) if not is_held_out(who)]
    assert {name: row["customers"] for name, row in rows.items()} == Counter(map(variant_of, in_trial))
    assert (rows["d"]["mails"], rows["b"]["mails"], rows["b"]["clicks_per_customer"]) == (0, rows["b"]["customers"], 1)
    wins = [(name, key) for name, row in rows.items() for key, value in row.items() if key.startswith("wins") and value]
    assert wins == [("b", "wins_on_clicks")]
    shop.sender("report", "report.html")
    page = unescape((shop.folder / "report.html").read_text("utf-8"))
    assert "Variant “<bdi>b</bdi>” draws the most clicks" in page
    assert "Alex Example, it's Item" in page and "Spring for c" in page and "Picked for you: Item" in page
    assert {name: row["advice"] for name, row in rows.items()} == {
        "a": "baseline",
        "b": "switch",
        "c": "wait",
        "d": "wait",
    }


def test_a_variant_whose_template_is_missing_fails_the_check(shop):
    (shop.folder / "templates/spring/subject.txt").unlink()
    assert "templates/spring, which has none of" in shop.sender("check", passes=False)


def test_whoever_leaves_in_the_shop_stays_in_their_variant_and_counts_against_it(shop):
    figures = "select customers, unsubscribes from rpt_experiment where variant = 'b'"
    [(members, _)] = shop.execute(figures)
    leaver = next(who for who in shop.subjects if variant_of(who) == "b")
    shop.execute(f"update shop_customers set is_active = false where customer_id = {leaver}")
    shop.dbt("run", "--select", "rpt_experiment_customers rpt_experiment")
    assert shop.execute(figures) == [(members, 1)]


def test_other_variants_begin_a_new_trial(shop):
    fewer = {"experiment": {"name": "spring", "variants": {"a": {}, "b": {}}}}
    shop.dbt("run", "--select", "variant_settings customer_variants rpt_experiment_mails+", "--vars", str(fewer))
    assert shop.execute("select variant, mails, customers from rpt_experiment order by 1") == [("a", 0, 0), ("b", 0, 0)]
