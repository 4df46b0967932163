"""What a release stored opens whole. Each folder holds that format's dumps, which are never edited.

In them customers 1 and 2 have each bought an item and had a mail on 1 March; then 2 was forgotten and 3 suppressed.
From 0002 on, 5 and 6 have had a mail in an experiment too; 5 has unsubscribed and 6 has paused; and events are kept.
From 0003 on, a cart and two codes are loaded, and 7 has had an untracked campaign with the first code.
"""

import sqlite3
from contextlib import closing
from datetime import datetime
from hashlib import sha256
from pathlib import Path

import pytest
from sqlalchemy import NullPool, create_engine, text

from tests.support.engines import EMBEDDED_AND_SLOWLY_MARIADB, server_for
from tests.support.shop import Shop, customers, items
from tests.support.smtp import running_relay

FORMATS = sorted(Path(__file__).parent.glob("[0-9]*"))


def statements(path):
    return path.read_text().split(";\n")[:-1]


def restore(shop, folder):
    if shop.server:
        shop.execute(*statements(folder / "history.mariadb.sql"))
        shop.execute(f"use {shop.schema}_ledger", *statements(folder / "ledger.mariadb.sql"))
    else:
        shop.execute(*statements(folder / "history.duckdb.sql"))
        with closing(sqlite3.connect(shop.folder / f"warehouse.{shop.schema}_ledger.sqlite")) as ledger:
            ledger.executescript((folder / "ledger.sqlite.sql").read_text())


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
@pytest.mark.parametrize("engine", EMBEDDED_AND_SLOWLY_MARIADB)
def test_the_history_and_the_ledger_carry_on(request, tmp_path, engine, folder):
    shop = Shop(tmp_path, server_for(request, engine), shop_name="corner")
    restore(shop, folder)
    # The shop has purged purchase 1.
    shop.stock(customers=customers(4), items=items(9), purchases=[(2, 2, 2, 2, "2027-01-11 08:30:00", 2, 7.5)])
    shop.set(now="2027-03-02T09:00:00")

    with running_relay() as relay:
        shop.mail_through(relay)
        shop.build("+exposure:sender_push suppressed_customers")
        shop.sender("push")

    assert shop.execute("select purchase_id, item_id, purchased_at, amount from customer_consumption order by 1") == [
        (1, 1, datetime(2027, 1, 10, 12), 5),
        (2, 2, datetime(2027, 1, 11, 8, 30), 7.5),
    ]
    assert relay.recipients == ["customer4@example.com"]
    assert [(row["customer_id"], row["email"], row["item_id"]) for row in shop.log()[:6]] == [
        *(("2", "", item) for item in "196"),
        *(("1", "customer1@example.com", item) for item in "265"),
    ]
    assert shop.execute("select customer_id, cause from suppressed_customers order by 1") == [
        (2, "forgotten"),
        (3, "manual"),
    ]


@pytest.mark.parametrize("folder", FORMATS[1:], ids=lambda folder: folder.name)
@pytest.mark.parametrize("engine", EMBEDDED_AND_SLOWLY_MARIADB)
def test_opt_outs_pauses_variants_and_events_carry_on(request, tmp_path, engine, folder):
    shop = Shop(tmp_path, server_for(request, engine), shop_name="corner")
    restore(shop, folder)
    moved = [(n, "Name", f"moved{n}@example.com", 1) for n in (4, 5, 6)]
    shop.stock(customers=moved, items=items(9), purchases=[(2, 2, 2, 2, "2027-01-11 08:30:00", 2, 7.5)])
    shop.set(now="2027-03-09T09:00:00")

    with running_relay() as relay:
        shop.mail_through(relay)
        shop.build("+exposure:sender_push")
        shop.sender("push")

    assert relay.recipients == ["moved4@example.com"]
    assert shop.execute("select customer_id from customer_deliveries where experiment = 'spring' order by 1") == [
        (5,),
        (6,),
    ]
    assert shop.execute("select item_id, event from behavior_events order by 2") == [(3, "click"), (3, "expose")]
    assert shop.execute("select item_id, event from debug_events") == [(3, "expose")]


@pytest.mark.parametrize("engine", EMBEDDED_AND_SLOWLY_MARIADB)
def test_what_format_0001_counted_twice_or_kept_under_a_spelling_comes_right(request, tmp_path, engine):
    shop = Shop(tmp_path, server_for(request, engine), shop_name="corner")
    restore(shop, FORMATS[0])
    ledger = create_engine(shop.ledger_url, poolclass=NullPool)
    with ledger.begin() as connection:
        for email, cause in [
            ("bea@xn--bcher-kva.example", "import"),
            ("bea@bücher.example", "bounce"),
            ("\u200bcleo@example.com", "manual"),
            ("dan@bu\u0308cher.example", "forgotten"),
            ("customer1@example.com", "unsubscribe"),
        ]:
            row = {"hash": sha256(email.encode()).hexdigest(), "email": None if cause == "forgotten" else email}
            connection.execute(text(f"insert into suppressions values (:hash, :email, '{cause}', '2027-03-01')"), row)
        connection.execute(text("insert into responses values (1, 2, 'unsubscribe', null, '2027-03-01')"))
        connection.execute(text("insert into responses values (2, 1, 'bounce', null, '2027-03-02 09:00:00')"))
    emails = [
        "moved@example.com",
        "",
        "",
        "BEA@xn--bcher-kva.example",
        "cleo@example.com",
        "dan@bücher.example",
        "eve@example.com",
    ]
    # Purchase 2 has been written anew as 3.
    lines = [(1, 1, 1, 1, "2027-01-10 12:00:00", 1, 5), (3, 2, 2, 2, "2027-01-11 08:30:00", 2, 7.5)]
    shop.stock(customers=[(n, "Name", email, 1) for n, email in enumerate(emails, 1)], items=items(9), purchases=lines)
    shop.set(now="2027-03-09T09:00:00")

    with running_relay() as relay:
        shop.mail_through(relay)
        # As after a migration that was interrupted at its very end.
        with ledger.begin() as connection:
            connection.execute(text("update alembic_version set version_num = '0001'"))
        shop.sender("ledger", "init")
        shop.build("+exposure:sender_push")
        shop.sender("push")

    assert relay.recipients == ["eve@example.com"]
    assert shop.execute("select customer_id from suppressed_customers order by 1")[:4] == [(1,), (2,), (4,), (5,)]
    assert shop.execute("select purchase_id, verdict from customer_consumption_history order by 1") == [
        (1, None),
        (2, "withdrawn"),
        (3, None),
    ]
    with ledger.connect() as connection:
        assert connection.scalar(text("select count(*) from suppressions")) == 6
        assert connection.scalars(text("select channel from channels")).all() == ["mailbox"]


@pytest.mark.parametrize("folder", FORMATS[2:], ids=lambda folder: folder.name)
@pytest.mark.parametrize("engine", EMBEDDED_AND_SLOWLY_MARIADB)
def test_occasions_codes_wishes_and_loaded_tables_carry_on(request, tmp_path, engine, folder):
    sale = {"name": "sale", "from": "2027-03-01", "until": "2027-03-12", "subject": "A sale"}
    shop = Shop(tmp_path, server_for(request, engine), shop_name="corner", campaigns=[sale], mails=["price_drop"])
    restore(shop, folder)
    shop.execute("use {shop}", *statements(folder / f"loaded.{engine}.sql"))
    shop.execute("delete from {shop}.carts")
    shop.stock(customers=customers(8)[6:], items=items(9), purchases=[(2, 2, 2, 2, "2027-01-11 08:30:00", 2, 7.5)])
    shop.set(now="2027-03-03T09:00:00")

    with running_relay() as relay:
        shop.mail_through(relay)
        shop.build("+exposure:sender_push")
        shop.sender("push")

    assert relay.recipients == ["customer8@example.com"] and "SECOND" in relay.received[0].text
    assert shop.execute("select kind, is_tracked from customer_deliveries where customer_id = 7") == [("sale", False)]
    assert shop.execute("select customer_id, item_id from wish_history") == [("7", "4")]
    assert shop.value("select min(began_at) from catalog_history") == datetime(2027, 3, 1, 15)
