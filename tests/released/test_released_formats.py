"""What a release stored opens whole. Each folder holds that format's dumps, which are never edited.

In them customers 1 and 2 have each bought an item and had a mail on 1 March; then 2 was forgotten and 3 suppressed.
"""

import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest

from tests.support.engines import EMBEDDED_AND_SLOWLY_MARIADB, server_for
from tests.support.shop import Shop, customers, items, purchases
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
    # The shop has purged purchase 2.
    shop.stock(customers=customers(4), items=items(9), purchases=purchases((1, 1)))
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
