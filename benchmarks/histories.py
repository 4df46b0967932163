"""Gives a shop on MariaDB a past: logged events, or a year of mail. Days count back from 1 March 2027."""

from collections.abc import Sequence

from benchmarks.shops import Size
from tests.support.shop import Shop

WEEKS = 52


def log_events(shop: Shop, count: int, days_ago: Sequence[int]) -> None:
    """Appends events, spread evenly over these days. One in ten is a click."""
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
    """Three films a week to each customer."""
    shop.sender("ledger", "init")
    ledger = f"{shop.schema}_ledger"
    for week in range(WEEKS):
        moment, first = f"'2027-03-01 09:00:00' - interval {WEEKS - week} week", week * size.customers
        address = "concat('customer', seq, '@example.com')"
        shop.execute(
            f"insert into {ledger}.pushes (push_id, environment, started_at) values ({week + 1}, 'prod', {moment})",
            f"insert into {ledger}.deliveries (delivery_id, push_id, environment, message_key, customer_id, email, "
            "address_hash, segment, push_day, status, sent_at) "
            f"select {first} + seq, {week + 1}, 'prod', md5({first} + seq), seq, {address}, sha2({address}, 256), "
            f"'regular', date({moment}), 'sent', {moment} from seq_1_to_{size.customers}",
            f"insert into {ledger}.picks (delivery_id, position, item_id, reason_kind, reason) "
            f"select {first} + 1 + seq div 3, 1 + seq % 3, "
            f"1 + (crc32(seq div 3) + {3 * week} + seq % 3) % {size.films}, "
            f"'similar', 'Because you liked a film' from seq_0_to_{3 * size.customers - 1}",
        )
