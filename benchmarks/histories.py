"""Gives a shop a past: logged events, or a year of mail. Days count back from 1 March 2027."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from hashlib import md5, sha256
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, NullPool, create_engine, text

from benchmarks.shops import Size
from tests.support.shop import Shop

WEEKS = 52
# What SQLite lacks of MariaDB's functions.
FUNCTIONS: dict[str, Any] = {
    "concat": lambda *parts: "".join(map(str, parts)),
    "md5": lambda value: md5(str(value).encode()).hexdigest(),
    "sha2": lambda value, _: sha256(value.encode()).hexdigest(),
}


def log_events(shop: Shop, count: int, days_ago: Sequence[int]) -> None:
    """On MariaDB, appends events, spread evenly over these days. One in ten is a click."""
    shop.execute("create table if not exists {shop}.behavior (content text, ds char(8), key (ds))")
    for ago in days_ago:
        shop.execute(
            "insert into {shop}.behavior select json_object("
            "'user_id', 1 + seq % 599, 'item_id', 1 + crc32(seq) % 1000, "
            f"'event', if(seq % 10, 'expose', 'click'), 'request_id', md5(concat({count}, ':{ago}:', seq)), "
            f"'exp_id', concat('E', seq % 4)), date_format('2027-03-01' - interval {ago} day, '%Y%m%d') "
            f"from seq_1_to_{-(-count // len(days_ago))}"
        )


def mail_for_a_year(shop: Shop, size: Size) -> None:
    """Three films a week to each customer. One mail in fifty is clicked."""
    everyone = f"seq_1_to_{size.customers}"
    if not shop.server:
        counting = f"select 1 union all select seq + 1 from numbers limit {size.customers}"
        everyone = f"(with recursive numbers (seq) as ({counting}) select * from numbers)"
    address = "concat('customer', seq, '@example.com')"
    for week in range(WEEKS):
        moment, ids = datetime(2027, 3, 1, 9) - timedelta(weeks=WEEKS - week), f"{week * size.customers} + seq"
        with _ledger(shop) as ledger:
            for statement in (
                f"insert into pushes (push_id, environment, started_at) values ({week + 1}, 'prod', '{moment}')",
                "insert into deliveries (delivery_id, push_id, environment, message_key, customer_id, email, "
                "address_hash, segment, push_day, status, sent_at) "
                f"select {ids}, {week + 1}, 'prod', md5({ids}), seq, {address}, sha2({address}, 256), "
                f"'regular', '{moment:%F}', 'sent', '{moment}' from {everyone}",
                "insert into picks (delivery_id, position, item_id, reason_kind, reason) "
                f"select {ids}, slot, 1 + (seq * 7919 + {3 * week} + slot) % {size.films}, 'similar', "
                f"'Because you liked a film' from {everyone} "
                "cross join (select 1 as slot union all select 2 union all select 3) as slots order by 1, 2",
                "insert into responses (delivery_id, kind, position, occurred_at) "
                f"select {ids}, 'click', 1 + seq % 3, '{moment + timedelta(hours=2)}' from {everyone} "
                f"where (seq + {week}) % 50 = 0",
            ):
                ledger.execute(text(statement))


def bounce_late(shop: Shop, size: Size) -> None:
    """One in 200 of the mails since the year's end, and one of each week before."""
    with _ledger(shop) as ledger:
        is_new = f"delivery_id > {WEEKS * size.customers} and delivery_id % 200 = 0"
        is_old = f"delivery_id in {tuple(week * size.customers + 7 for week in range(WEEKS))}"
        for which in is_new, is_old:
            ledger.execute(text(f"update deliveries set status = 'failed' where {which}"))


def begin_a_new_ledger(shop: Shop) -> None:
    if shop.server:
        shop.server.execute(f"drop schema {shop.schema}_ledger", f"create schema {shop.schema}_ledger")
    else:
        Path(str(shop.ledger_url.database)).unlink()
    shop.sender("ledger", "init")
    shop.build("stg_ledger__pages ledger_pages clicked_pages path:models/ledger/by_page")


@contextmanager
def _ledger(shop: Shop) -> Iterator[Connection]:
    with create_engine(shop.ledger_url, poolclass=NullPool).begin() as ledger:
        if not shop.server:
            for name, function in FUNCTIONS.items():
                ledger.connection.create_function(name, -1, function)
            ledger.exec_driver_sql("pragma cache_size = -2000000")  # the random keys touch a whole index each week
        yield ledger
