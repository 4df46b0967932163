"""The models that are kept by page follow the ledger through all that can happen to it."""

import random
from collections import Counter
from contextlib import contextmanager
from datetime import date, datetime, timedelta

import pytest
from sqlalchemy import NullPool, create_engine, delete, select, update

from sender.ledger.tables import deliveries, picks, responses
from tests.support.engines import EVERY_ENGINE_SLOWLY, server_for
from tests.support.shop import Shop, customers, items, purchases

KEPT = "path:models/ledger/by_page"
STATUSES = ["sent"] * 6 + ["failed", "unknown", "deferred", "held_out"]
ARRIVED = ("sending", "sent", "unknown")
FIRST_DAY = date(2027, 1, 4)


@contextmanager
def ledger_of(shop):
    with create_engine(shop.ledger_url, poolclass=NullPool).begin() as ledger:
        yield ledger


def write_mail(shop, dice, ids):
    """The same ids get the same days and statuses, whatever the dice."""
    mails, shown = [], []
    for number in ids:
        day, status = FIRST_DAY + timedelta(days=number // 100), random.Random(number).choice(STATUSES)
        mails.append(
            {
                "delivery_id": number,
                "push_id": number // 100,
                "environment": "prepub" if number % 17 == 0 else "prod",
                "message_key": f"{dice.getrandbits(128):032x}",
                "customer_id": str(dice.randint(1, 300)),
                "segment": dice.choice(["low", "high"]),
                "mail_kind": dice.choice([None, "picks", "reorder"]),
                "push_day": day,
                "sent_at": datetime.combine(day, datetime.min.time()),
                "status": status,
            }
        )
        for position, item in enumerate(dice.sample(range(1, 41), 2 * (status != "held_out")), 1):
            pick = {"delivery_id": number, "position": position, "item_id": str(item), "reason": "Because"}
            shown.append(pick | {"reason_kind": dice.choice(["similar", "reorder"])})
    with ledger_of(shop) as ledger:
        ledger.execute(deliveries.insert(), mails)
        ledger.execute(picks.insert(), shown)
    click(shop, dice.sample(shown, 20))


def click(shop, shown):
    clicked = {"kind": "click", "occurred_at": datetime(2027, 2, 28)}
    with ledger_of(shop) as ledger:
        for pick in shown:
            ledger.execute(responses.insert(), clicked | {name: pick[name] for name in ("delivery_id", "position")})


def remove_mail(shop, first, last):
    with ledger_of(shop) as ledger:
        for table in deliveries, picks, responses:
            ledger.execute(delete(table).where(table.c.delivery_id.between(first, last)))


def amend(shop, number, **values):
    with ledger_of(shop) as ledger:
        assert ledger.execute(update(deliveries).where(deliveries.c.delivery_id == number).values(values)).rowcount


def assert_kept_models_follow(shop, selection=f"stg_ledger__pages ledger_pages clicked_pages {KEPT}", as_id=int):
    shop.build(selection)
    with ledger_of(shop) as ledger:
        mails = {row.delivery_id: row for row in ledger.execute(select(deliveries))}
        shown = [(mails[pick.delivery_id], pick) for pick in ledger.execute(select(picks))]
        clicks = {(row.delivery_id, row.position) for row in ledger.execute(select(responses))}
    assert sorted(shop.execute("select delivery_id, position, item_id, push_day from mail_clicks")) == sorted(
        (mail.delivery_id, pick.position, as_id(pick.item_id), mail.push_day)
        for mail, pick in shown
        if (mail.delivery_id, pick.position) in clicks
    )
    arrived = [(mail, pick) for mail, pick in shown if mail.status in ARRIVED]
    assert sorted(shop.execute("select delivery_id, customer_id, push_day, status from turns_by_customer")) == sorted(
        (number, as_id(mail.customer_id), mail.push_day, mail.status) for number, mail in mails.items()
    )
    assert sorted(shop.execute("select delivery_id, customer_id, item_id, push_day from picks_by_customer")) == sorted(
        (mail.delivery_id, as_id(mail.customer_id), as_id(pick.item_id), mail.push_day) for mail, pick in arrived
    )
    counts = shop.execute(
        "select push_day, segment, status, sum(deliveries), sum(picks) from mail_counts group by 1, 2, 3"
    )
    in_prod = Counter((m.push_day, m.segment, m.status) for m in mails.values() if m.environment == "prod")
    picked = Counter((m.push_day, m.segment, m.status) for m, _ in arrived if m.environment == "prod")
    assert sorted(counts) == sorted((*key, count, picked[key]) for key, count in in_prod.items())


@pytest.fixture(scope="module", params=EVERY_ENGINE_SLOWLY)
def shop(request, tmp_path_factory):
    variables = {"slow_after_mails": 5, "mails": ["welcome", "picks"], "holdout": 0.1}
    shop, dice = Shop(tmp_path_factory.mktemp("pages"), server_for(request), **variables), random.Random(1)
    lines = [(dice.randint(1, 300), dice.randint(1, 40), FIRST_DAY + timedelta(days=n % 30)) for n in range(600)]
    shop.stock(customers=customers(300), items=items(40), purchases=purchases(*lines))
    shop.sender("ledger", "init")
    write_mail(shop, dice, range(1, 2500))
    assert_kept_models_follow(shop, f"+{KEPT} +customer_people")
    return shop


def test_they_equal_a_full_rebuild_after_bounces_releases_an_erasure_and_a_restore(shop):
    write_mail(shop, random.Random(2), range(2500, 3200))
    amend(shop, 5, status="failed")
    click(shop, [{"delivery_id": number, "position": 1} for number in range(1100, 1105)])
    shop.sender("ledger", "release", "--status", "unknown", "--since", "2027-01-25")
    assert_kept_models_follow(shop)

    remove_mail(shop, 1200, 1200)  # as a retry does
    amend(shop, 700, push_day=date(2027, 3, 1))
    shop.sender("forget", "7")
    remove_mail(shop, 3000, 3199)  # a restore, after which the same ids go to other mail
    write_mail(shop, random.Random(3), range(3000, 3200))
    assert_kept_models_follow(shop)

    remove_mail(shop, 1900, 3199)
    readers = ["customer_turns", "mailed_kinds", "silent_customers", "rpt_weekly_mail", "rpt_holdout_customers"]
    assert_kept_models_follow(shop, " ".join(f"+{model}" for model in readers))
    kept = [Counter(shop.execute(f"select * from {model}")) for model in readers]
    shop.build(" ".join([KEPT, *readers, "rpt_attributed_purchases"]), "--full-refresh")
    assert [Counter(shop.execute(f"select * from {model}")) for model in readers] == kept
    assert all(kept[:4])


def test_a_page_is_read_again_only_if_it_or_the_way_to_read_it_has_changed(shop):
    marked = "select delivery_id from turns_by_customer where variant = 'kept' order by 1"
    shop.execute("update turns_by_customer set variant = 'kept' where delivery_id in (10, 1010)")
    amend(shop, 1010, status="sending")
    assert_kept_models_follow(shop)
    assert shop.execute(marked) == [(10,)]

    # Not until the views have been built with the new zone.
    shop.set_vars(timezone="Asia/Tokyo")
    assert_kept_models_follow(shop)
    assert shop.execute(marked) == [(10,)]
    assert_kept_models_follow(shop, f"+{KEPT}")
    assert shop.value("select sent_at from turns_by_customer where delivery_id = 10") == datetime(2027, 1, 4, 9)

    shop.stock("varchar(9)", customers=customers(300), items=items(40))
    assert_kept_models_follow(shop, f"+{KEPT}", as_id=str)
