import os
import re
from datetime import datetime
from unittest.mock import patch

import pytest
from typer.testing import CliRunner

from sender.cli import app
from sender.core.errors import PickpostError
from sender.ledger.connect import open_ledger
from sender.ledger.pauses import pause
from tests.support.engines import EMBEDDED_AND_SLOWLY_MARIADB, server_for
from tests.support.shop import Shop, customers, items, purchases
from tests.support.smtp import running_relay

MAILED, TIED, INACTIVE, LAPSED, SUPPRESSED, NO_ADDRESS, BAD_ADDRESS, HAS_ALL, TWIN, LEFT, FORGOTTEN = range(1, 12)
NEWCOMER = 99


@pytest.fixture(scope="module", params=EMBEDDED_AND_SLOWLY_MARIADB)
def shop(request, tmp_path_factory):
    shop = Shop(tmp_path_factory.mktemp("explain"), server_for(request), max_days_lapsed=100, tie_break="priority")
    shop.stock(
        customers=customers(12),
        items=items(10),
        item_categories=[(item, "Drama" if item <= 5 else "Comedy") for item in range(1, 11)],
        purchases=purchases(
            (MAILED, 1, "2027-01-10 12:00:00", 1, 9000),
            (MAILED, 2),
            (MAILED, 6),
            (TIED, 1),
            (TIED, 6),
            (LAPSED, 3, "2026-01-10 12:00:00"),
            *((HAS_ALL, item) for item in range(1, 11)),
        ),
    )
    change = "update {{shop}}.customers set {} where customer_id = {}".format
    shop.execute(
        change("is_active = 0", INACTIVE),
        change("email = null", NO_ADDRESS),
        change("email = 'not an address'", BAD_ADDRESS),
        change("name = 'Eve\x1b[2J\nAdams\u202e'", TIED),
        "update {shop}.items set title = 'Red\x1b[31m\x9b' where item_id = 7",
    )
    shop.build("+exposure:sender_push")
    shop.execute(change("is_active = 0", LEFT), change(f"email = ' CUSTOMER{TIED}@example.com'", TWIN))
    shop.insert("customers", [(NEWCOMER, "New", "new@example.com", 1)])
    shop.without_ledger = sender(shop, "explain", TIED)
    shop.picks = [row for row in shop.dry_run() if row["customer_id"] == str(TIED)]
    with running_relay() as relay:
        shop.mail_through(relay)
        shop.sender("push", "--limit", 1)
    sender(shop, "suppress", "add", f"customer{SUPPRESSED}@example.com")
    shop.sender("forget", FORGOTTEN)
    return shop


def sender(shop, *arguments):
    with pytest.MonkeyPatch.context() as monkeypatch, patch.dict(os.environ, shop.environment, clear=True):
        monkeypatch.chdir(shop.folder)
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, color=True)
    assert result.exit_code == 0, result.output
    return result.output


def test_todays_picks_are_the_dry_runs_even_without_a_ledger(shop):
    assert "A mail is due on 2027-03-01" in shop.without_ledger
    assert len(shop.picks) == 3
    assert re.findall(r"^  \d\.  (\S+)", shop.without_ledger, re.MULTILINE) == [row["item_id"] for row in shop.picks]


def test_it_shows_counts_tie_break_segment_and_every_candidate(shop):
    output = sender(shop, "explain", TIED)
    assert "Favorite category: Comedy\nTie between Comedy, Drama: by the seed category_priority" in output
    assert "  Comedy  1\n  Drama   1\n" in output
    assert f"Segment: {shop.value(f'select segment from customer_value where customer_id = {TIED}')}," in output
    candidates = shop.execute(f"select item_id, weight, reason from push_candidates where customer_id = {TIED}")
    assert len(candidates) == 8
    for item_id, weight, reason in candidates:
        assert re.search(rf"^  {item_id} .* {re.escape(f'{weight:.3g}')} .*{re.escape(reason)}$", output, re.MULTILINE)


def test_it_shows_each_signals_part(shop):
    header, *rows = sender(shop, "explain", TIED).partition("average candidate:\n")[2].splitlines()
    picks = shop.records(f"select * from scored_picks where customer_id = {TIED}")
    shown = {row.split()[0]: dict(zip(header.split()[1:7], map(float, row.split()[1:7]), strict=True)) for row in rows}
    assert len(shown) == len(picks) > 3
    for pick in picks:
        parts = shown[str(pick["item_id"])]
        assert parts == pytest.approx({name: pick[name] for name in parts}, abs=0.0051)


def test_the_shops_text_cannot_steer_the_terminal(shop):
    output = sender(shop, "explain", TIED)
    assert "Eve [2J Adams?" in output
    assert "Red [31m" in output
    assert output.replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("customer", "words"),
    [
        (MAILED, "lasts until 2027-03-08"),
        (INACTIVE, "inactive in the shop"),
        (LEFT, "inactive in the shop"),
        (LAPSED, "no order for 365 days (max_days_lapsed is 100)"),
        (SUPPRESSED, "suppressed since 2027-03-01 (manual)"),
        (NO_ADDRESS, "has no address"),
        (BAD_ADDRESS, "not one that mail can go to"),
        (HAS_ALL, "nothing is left"),
        (TWIN, "same address"),
        (NEWCOMER, "joined after the last build"),
        (FORGOTTEN, "forgotten"),
    ],
)
def test_it_says_why_no_mail_is_due(shop, customer, words):
    verdict = sender(shop, "explain", customer).splitlines()[1]
    assert verdict.startswith("No mail is due")
    assert words in verdict


@pytest.mark.parametrize("due_on", ["null", "date '2099-01-01'"], ids=["due", "in cooldown"])
def test_it_names_the_holdout(shop, due_on):
    shop.execute(f"update push_audience set is_held_out = true, due_on = {due_on} where customer_id = 12")
    assert "in the holdout" in sender(shop, "explain", 12)


def test_it_marks_what_was_mailed_since_the_build(shop):
    assert sender(shop, "explain", MAILED).count("mailed lately") == 3


@pytest.mark.parametrize("customer", ["404", "2x", "02", "' or 1=1", "9" * 40, "\udcff"])
def test_an_id_must_match_exactly(shop, customer):
    with pytest.raises(PickpostError, match="The shop has no customer"):
        sender(shop, "explain", customer)


@pytest.mark.slow
def test_a_pause_ends_on_a_day_of_the_shops(tmp_path):
    shop = Shop(tmp_path, timezone="Europe/Berlin")
    shop.stock(customers=customers(2), items=items(5), purchases=purchases((1, 1)))
    shop.sender("ledger", "init")
    shop.build("+exposure:sender_push")
    with open_ledger(shop.ledger_url) as ledger, ledger.begin() as connection:
        pause(connection, "1", "any", until=datetime(2027, 5, 30, 23, 30))

    assert "a pause, which lasts until 2027-05-31" in sender(shop, "explain", 1)
