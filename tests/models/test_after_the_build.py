"""What happens between a build and its push: the shop moves on, or the ledger is restored."""

import re
import sqlite3
from contextlib import closing

import pytest

from sender.core.links import Links
from sender.ledger.connect import open_ledger
from sender.ledger.tables import metadata
from sender.list_care.web import create_app
from tests.support.engines import EMBEDDED_AND_MARIADB, EVERY_ENGINE, server_for
from tests.support.shop import Shop, customers, purchases

pytestmark = pytest.mark.slow

MARTS = "+exposure:sender_push"


@pytest.fixture
def shop(request, tmp_path, relay):
    shop = Shop(tmp_path, server_for(request))
    shop.stock(customers=customers(6), purchases=purchases(*((n, 1) for n in range(1, 7))))
    catalog = [(n, f"Item {n}", 1, 5, f"https://shop.example/{n}") for n in range(1, 13)]
    shop.create("items", "item_id int, title text, is_available int, price decimal(6, 2), url text", catalog)
    shop.mail_through(relay)
    shop.build(MARTS)
    return shop


@pytest.mark.parametrize("shop", EVERY_ENGINE, indirect=True)
def test_stock_text_and_purchases_are_read_at_the_push(shop, relay):
    planned = [int(row["item_id"]) for row in shop.dry_run() if row["customer_id"] == "1"]
    sold_out, bought, changed = planned
    shop.execute(
        f"update {{shop}}.items set is_available = 0 where item_id = {sold_out}",
        "update {shop}.items set price = 7.5, title = 'Renamed', url = 'https://shop.example/new' "
        f"where item_id = {changed}",
    )
    shop.insert("purchases", [(99, 99, 1, bought, "2026-06-01", 1, 5)])

    shop.sender("push")

    mailed = [(row["customer_id"], int(row["item_id"])) for row in shop.log()]
    assert len(mailed) == 18 and ("1", changed) in mailed and ("1", bought) not in mailed
    assert sold_out not in {item for _, item in mailed}
    [mail] = [mail for mail in relay.received if mail.recipient == "customer1@example.com"]
    assert "Renamed - 7.50" in mail.text
    links = Links("", shop.environment["PICKPOST_SECRET"])
    destinations = {links.read_click(token).url.partition("?")[0] for token in re.findall(r"/c/(\S+)", mail.text)}
    assert "https://shop.example/new" in destinations


def copy_ledger(shop, *, back):
    if shop.server:
        source, target = [f"{shop.schema}_ledger", f"{shop.schema}_saved"][:: -1 if back else 1]
        shop.server.execute(f"create schema if not exists {target}")
        for table in metadata.tables:
            shop.server.execute(
                f"create table if not exists {target}.{table} like {source}.{table}",
                f"truncate {target}.{table}",
                f"insert into {target}.{table} select * from {source}.{table}",
            )
    else:
        paths = [shop.ledger_url.database, shop.folder / "saved"][:: -1 if back else 1]
        with closing(sqlite3.connect(paths[0])) as source, closing(sqlite3.connect(paths[1])) as target:
            source.backup(target)


def unsubscribe(shop, mail):
    with open_ledger(shop.ledger_url) as ledger:
        web = create_app(ledger, Links("", shop.environment["PICKPOST_SECRET"])).test_client()
        link = re.search(r"/u/[^>]+", mail.message["List-Unsubscribe"])[0]
        answer = web.post(link, data={"List-Unsubscribe": "One-Click"})
    assert answer.status_code == 200 and "example.com" not in link + answer.text


@pytest.mark.parametrize("shop", EMBEDDED_AND_MARIADB, indirect=True)
def test_a_restored_ledger_mails_nobody_twice_and_nobody_who_left(shop, relay):
    shop.set(connections=1)
    shop.sender("push", "--limit", 2)
    copy_ledger(shop, back=False)
    shop.sender("push")
    before_the_restore, after_the_restore = relay.received[0], relay.received[-1]
    unsubscribe(shop, before_the_restore)
    shop.build(MARTS)

    copy_ledger(shop, back=True)
    shop.build(MARTS, "--full-refresh")
    shop.set(public_url="http://127.0.0.1:9")
    assert re.search("FAIL +ledger .*sender ledger restored", shop.sender("check", passes=False))
    assert "sender ledger restored" in shop.sender("push", passes=False)
    unsubscribe(shop, after_the_restore)

    assert "brought back from the last build: 1" in shop.sender("ledger", "restored")
    assert "0 mailed" in shop.sender("push")
    assert len(relay.received) == 6

    shop.execute("update {shop}.customers set email = concat('new.', email)")
    shop.set(now="2027-03-08T09:00:00")
    shop.build(MARTS)
    shop.sender("push")
    assert sorted(relay.recipients[6:]) == sorted(f"new.{address}" for address in relay.recipients[1:5])
    assert shop.execute("select customer_id, cause from suppressed_customers order by 1") == [
        (1, "unsubscribe"),
        (6, "unsubscribe"),
    ]


@pytest.mark.parametrize("shop", EMBEDDED_AND_MARIADB, indirect=True)
def test_a_new_empty_ledger_is_refused_and_gets_back_who_left_and_who_was_forgotten(shop, relay):
    shop.set(connections=1)
    copy_ledger(shop, back=False)
    shop.sender("push")
    unsubscribe(shop, relay.received[0])
    shop.sender("forget", "2")
    shop.build(MARTS)
    copy_ledger(shop, back=True)
    shop.execute("update {shop}.customers set email = concat('new.', email)")
    shop.build(MARTS)

    assert "sender ledger restored" in shop.sender("push", passes=False)

    shop.sender("ledger", "restored", "--no-wait")
    shop.sender("push")
    assert relay.recipients[6:] == [f"new.customer{n}@example.com" for n in range(3, 7)]
