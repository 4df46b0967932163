"""From seeds/phrases.csv and the var days_without_mail to what a push sends."""

import csv
import json
import os
import re
from datetime import date
from pathlib import Path
from unittest.mock import patch

import pytest

from sender.core.addresses import address_hash
from sender.ledger.connect import open_ledger
from sender.ledger.pauses import pause
from tests.support.engines import EMBEDDED_AND_MARIADB, server_for
from tests.support.shop import ROOT, Shop, customers, items, purchases
from tests.support.smtp import running_relay

pytestmark = pytest.mark.slow

PHRASES = list(csv.DictReader((ROOT / "seeds/phrases.csv").read_text("utf-8").splitlines()))
# What the shop has, and the language and price of the mail. The shop itself is German.
READERS = [
    ("de_DE", "de", "1.299,00\xa0€"),
    (None, "de", "1.299,00\xa0€"),
    ("Klingon", "de", "1.299,00\xa0€"),
    ("de-AT", "de", "€\xa01.299,00"),
    (" EN ", "en", "€1,299.00"),
    ("fr", "fr", "1\u202f299,00\xa0€"),
    ("es", "es", "1.299,00\xa0€"),
    ("zh-Hans-CN", "zh", "€1,299.00"),
]
TASK = {"name": "new", "items": "item_id = 12", "target": 4, "per": "item", "period": "week"}


def pieces_of(language):
    texts = (row["text"] for row in PHRASES if row["language"] == language)
    return {piece.strip(" ,.") for text in texts for piece in re.split(r"\{\w+\}", text) if len(piece) > 4}


@pytest.fixture(scope="module", params=EMBEDDED_AND_MARIADB)
def pushed(request, tmp_path_factory):
    shop = Shop(
        tmp_path_factory.mktemp("languages"),
        server_for(request, request.param),
        language="de",
        currency="EUR",
        traffic_tasks=[TASK],
        max_build_age_days=14,
        days_without_mail=["Sunday", "12-24 to 01-02", "03-01", "2027-03-09 to 2027-03-10", "2026-03-11"],
    )
    shop.create(
        "customers",
        "customer_id int, name text, email text, is_active int, language text",
        [(n, f"K{n}", f"k{n}@example.com", 1, code) for n, (code, _, _) in enumerate(READERS, 1)],
    )
    shop.create(
        "items",
        "item_id int, title text, is_available int, price int, regular_price int, url text",
        [(n, f"<b>Tasse</b> &amp; {n}", 1, 1299, 1500, f"https://shop.example/{n}") for n in range(1, 13)],
    )
    shop.stock(
        item_categories=[(n, "Küche &amp; Bad" if n < 5 else "Garten") for n in range(1, 13)],
        purchases=purchases(*((who, 1 + (who + step) % 6) for who in range(1, 8) for step in range(2))),
    )
    with running_relay() as relay:
        shop.mail_through(relay)
        shop.build()
        shop.on_the_day_off = shop.sender("push"), len(relay.received)
        shop.set(now="2027-03-02T09:00:00")
        shop.sender("push")
    return shop, {mail.recipient: mail for mail in relay.received}


def test_one_push_writes_to_each_reader_in_their_language(pushed):
    _, mails = pushed
    for number, (_, language, price) in enumerate(READERS, 1):
        mail = mails[f"k{number}@example.com"]
        whole = "\n".join([mail.message["Subject"], mail.text, mail.html])
        assert f'<html lang="{language}" dir="ltr">' in mail.html and price in mail.html and price in mail.text
        assert any(piece in mail.message["Subject"] for piece in pieces_of(language))
        assert language == "en" or [piece for piece in pieces_of("en") if piece in whole] == []
        assert not re.search("<b>|&amp;|[{}]", mail.text) and "&amp;amp;" not in mail.html
    german = "".join(mail.text for mail in mails.values() if 'lang="de"' in mail.html)
    assert re.search(r"Weil Sie Tasse & \d gekauft haben", german) and "Von uns empfohlen" in german


def test_a_day_without_mail_is_no_fault(pushed):
    shop, _ = pushed
    said, mailed = shop.on_the_day_off
    assert "2027-03-01 is in days_without_mail" in said and mailed == 0
    days = [str(day) for (day,) in shop.execute("select * from push_days_off order by 1")]
    assert [day[5:] for day in days[:6]] == ["02-28", "03-01", "03-07", "03-09", "03-10", "03-14"]
    assert {"2027-12-24", "2028-01-01", "2028-03-01"} < set(days) and days[-1] == "2028-04-02"


def test_an_access_request_gets_all_that_is_held_on_one_person(pushed):
    shop, _ = pushed
    shop.sender("suppress", "add", "k2@example.com", "stranger@example.com")

    shop.sender("explain", "K2@example.com", "--export", "k2.json")
    shop.sender("explain", "stranger@example.com", "--export", "stranger.json")

    written = (shop.folder / "k2.json").read_text("utf-8")
    held = json.loads(written)
    assert [len(held["ledger"][table]) for table in ("deliveries", "picks", "suppressions")] == [1, 3, 1]
    assert [len(held["models"][model]) for model in ("customer_consumption_history", "customer_value")] == [2, 1]
    assert set(re.findall(r"\w+@example.com", written)) == {"k2@example.com"}
    assert {str(row["customer_id"]) for rows in held["models"].values() for row in rows} == {"2"}
    assert (shop.folder / "k2.json").stat().st_mode & 0o077 == 0
    assert "stranger@example.com" in (shop.folder / "stranger.json").read_text()
    assert "Name a new file" in shop.sender("explain", "2", "--export", "k2.json", passes=False)
    assert "Nothing is held" in shop.sender("explain", "nobody@example.com", "--export", "no.json", passes=False)


def test_a_missing_phrase_or_language_fails_the_build(tmp_path):
    shop, seed = Shop(tmp_path, language="it-IT"), tmp_path / "seeds/phrases.csv"
    text = (
        seed.read_text("utf-8")
        .replace("de,view_item,Ansehen", "de,view_item,")
        .replace("compraste {title}", "{titulo}")
    )
    seed.write_text(re.sub(r".*,heading,.*\n", "", text).replace("Tag {name}", "Tag {nmae}"), "utf-8")

    said = shop.build("+phrases_are_complete", passes=False)

    assert "lacks the phrase view_item (de)" in said and "language of the shop, it-it" in said
    assert "reason_similar (es) has an unknown word" in said and "greeting (de) has an unknown word" in said
    assert "lacks the phrase heading (en)" in said


def test_each_language_fills_in_the_same_words():
    wanted = {row["phrase"]: set(re.findall(r"\{\w*\}", row["text"])) for row in PHRASES if row["language"] == "en"}
    assert [row for row in PHRASES if set(re.findall(r"\{\w*\}", row["text"])) != wanted[row["phrase"]]] == []


def test_a_pause_reaches_the_models_and_outlives_a_restore(tmp_path):
    shop = Shop(tmp_path)
    shop.stock(customers=customers(3), items=items(9), purchases=purchases((1, 1), (2, 2)))
    shop.sender("ledger", "init")
    before = Path(shop.ledger_url.database).read_bytes()
    with open_ledger(shop.ledger_url) as ledger, ledger.begin() as connection, patch.dict(os.environ, shop.environment):
        pause(connection, "1", address_hash("customer2@example.com"))

    shop.build("+push_audience +seen_suppressions +push_settings")
    Path(shop.ledger_url.database).write_bytes(before)
    shop.sender("ledger", "restored")

    assert shop.execute("select due_on from push_audience order by customer_id") == [(date(2027, 5, 30),)] * 2 + [
        (None,)
    ]
    with open_ledger(shop.ledger_url) as ledger, ledger.connect() as connection:
        assert connection.exec_driver_sql("select customer_id from pauses").all() == [("1",)]
        assert connection.exec_driver_sql("select * from opt_outs").all() == []
