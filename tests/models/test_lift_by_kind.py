"""What each kind of mail earned, on planted purchases, against a regression worked out here."""

from datetime import datetime, timedelta

import numpy as np
import pytest
from sqlalchemy import NullPool, create_engine

from sender.ledger import tables
from tests.support.engines import EVERY_ENGINE, server_for
from tests.support.looks import bounded
from tests.support.shop import Shop, customers, items, purchases

pytestmark = pytest.mark.slow

START, EVERYONE, PLANTED = datetime(2027, 1, 4, 8), range(1, 901), 12
# As long as a kind's name may be, and the name of another trial.
WORKS, IDLE = "the_campaign_with_a_long_name_27", "experiment"
# The day, the kind, whom the push reaches, and whether it holds anybody out.
PUSHES = [
    (0, "before", EVERYONE[:5], False),
    (1, WORKS, EVERYONE[:600], True),
    (4, WORKS, EVERYONE[:300], True),
    (20, IDLE, EVERYONE[300:], True),
    (30, WORKS, EVERYONE, False),
]


def is_held_out(customer):
    return customer % 3 == 0


def moment(day):
    return START + timedelta(days=day)


def planted_lines():
    dice, lines = np.random.default_rng(3), []
    for who in EVERYONE:
        habit = int(dice.integers(10, 40))
        lines.append((who, 1, moment(-50), 1, 4 * habit))
        lines += [(who, 1, moment(day + 0.5), 1, habit) for day in range(1, 40) if dice.random() < 0.1]
        if who <= 600 and not is_held_out(who):
            lines.append((who, 2, moment(5.25), 1, PLANTED))  # after both turns, for those who have two
    return lines


def expected(lines, spans):
    """The group sizes, the lift and its standard error. `spans` has the first and last day that count, by customer."""
    spent, earlier = dict.fromkeys(spans, 0), dict.fromkeys(spans, 0)
    for who, _, when, _, amount in lines:
        if who in spans:
            spent[who] += amount * (moment(spans[who][0]) < when <= moment(spans[who][1]))
            earlier[who] += amount * (when < moment(entered(who)))
    mailed, outcome = np.array([not is_held_out(who) for who in spans]), bounded([*spent.values()])
    design = np.column_stack([mailed, bounded([*earlier.values()]), np.ones(len(spans))])
    fit = np.linalg.lstsq(design, outcome, rcond=None)[0]
    rest = outcome - design @ fit
    error = np.sqrt(sum(rest[group].var(ddof=1) / group.sum() for group in (mailed, ~mailed)))
    return (mailed.sum(), (~mailed).sum()), fit[0], error


def entered(customer):
    return 1 if customer <= 600 else 20


@pytest.fixture(scope="module", params=EVERY_ENGINE)
def shop(request, tmp_path_factory):
    shop = Shop(tmp_path_factory.mktemp("lift_by_kind"), server_for(request), holdout=0.3)
    shop.stock(customers=customers(len(EVERYONE)), items=items(3), purchases=purchases(*planted_lines()))
    turns = [
        (day, kind, who, "held_out" if holds_out and is_held_out(who) else "sent", "prod")
        for day, kind, reached, holds_out in PUSHES
        for who in reached
    ]
    turns += [(10, IDLE, 1, "deferred", "prod"), (10, IDLE, 2, "sent", "prepub")]  # neither is a turn
    rows = [
        {"push_id": day + 1, "push_day": moment(day).date(), "sent_at": moment(day), "mail_kind": kind}
        | {"message_key": str(n), "customer_id": str(who), "segment": "low", "status": status, "environment": where}
        for n, (day, kind, who, status, where) in enumerate(sorted(turns))
    ]
    shop.sender("ledger", "init")
    with create_engine(shop.ledger_url, poolclass=NullPool).begin() as ledger:
        ledger.execute(tables.deliveries.insert(), rows)
    shop.build()
    return shop


@pytest.mark.parametrize(
    ("kind", "spans", "effect", "verdict"),
    [
        (WORKS, {who: (1, 11 if who <= 300 else 8) for who in EVERYONE[:600]}, PLANTED, "lift"),
        (IDLE, dict.fromkeys(EVERYONE[300:], (20, 27)), 0, "cannot_tell"),
    ],
)
def test_a_planted_effect_is_found_and_none_is_made_up(shop, kind, spans, effect, verdict):
    sizes, lift, error = expected(planted_lines(), spans)
    [row] = shop.records(f"select * from rpt_kinds where kind = '{kind}'")

    assert (row["mailed_customers"], row["held_out_customers"]) == sizes
    assert row["lift"] == pytest.approx(lift) and row["verdict"] == verdict
    assert row["lift_low"] < effect < row["lift_high"]
    assert 3 < (row["lift_high"] - row["lift_low"]) / 2 / error < 3.3


def test_the_overall_lift_counts_all_that_followed_until_the_held_out_were_mailed(shop):
    sizes, lift, _ = expected(planted_lines(), {who: (entered(who), 30) for who in EVERYONE})
    overall = shop.execute("select mailed_customers, held_out_customers, lift from rpt_lift")
    assert overall == [(*sizes, pytest.approx(lift))]


def test_the_page_claims_only_the_lift_and_says_what_is_in_it(shop):
    shop.sender("report", "report.html")
    page = (shop.folder / "report.html").read_text()

    lift = shop.value(f"select lift from rpt_kinds where kind = '{WORKS}'")
    assert f'{WORKS}<td class="good">spent more<td>{lift:.2f}<td>' in page
    assert f'{IDLE}<td class="">cannot tell<td>\N{EN DASH}<td>' in page
    assert 'before<td class="">nobody held out' in page and "other mail in those days" in page
