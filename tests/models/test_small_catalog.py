"""Shops whose readers have soon seen everything."""

import random
import re
from collections import defaultdict
from datetime import date, timedelta
from itertools import pairwise

import pytest

from tests.support.engines import EMBEDDED_AND_SLOWLY_MARIADB, server_for
from tests.support.shop import Shop, customers, items, purchases

FIRST_DAY = date(2027, 3, 1)
EVERYONE, COLLECTOR = range(1, 13), 12
RESTING = "written to less often"


def small_shop(folder, server=None, **variables):
    """Of its 40 items, everyone has bought three, and the collector all but nine."""
    dice, shop = random.Random(5), Shop(folder, server, **variables)
    shop.bought = {each: set(dice.sample(range(1, 41), 31 if each == COLLECTOR else 3)) for each in EVERYONE}
    shop.stock(
        customers=customers(len(EVERYONE)),
        items=items(40),
        item_categories=[(item, "ABCD"[item % 4]) for item in range(1, 41)],
        purchases=purchases(*((each, item) for each, own in shop.bought.items() for item in sorted(own))),
    )
    return shop


def play(shop, relay, weeks):
    """Builds and pushes each week. Returns what each push said, and each customer's mails as items by week."""
    shop.mail_through(relay)
    said, mails = [], defaultdict(dict)
    for week in weeks:
        shop.set(now=f"{FIRST_DAY + timedelta(weeks=week)}T09:00:00")
        shop.build("+exposure:sender_push")
        seen = len(relay.received)
        said.append(shop.sender("push"))
        for mail in relay.received[seen:]:
            customer = int(re.search(r"\d+", mail.recipient)[0])
            mails[customer][week] = [int(item) for item in re.findall(r"^\d+\. Item (\d+)", mail.text, re.MULTILINE)]
    return said, mails


@pytest.mark.slow
def test_forty_items_last_for_twenty_weeks(tmp_path, relay):
    shop = small_shop(tmp_path)
    said, mails = play(shop, relay, range(20))
    assert mails.keys() == set(EVERYONE)
    for customer, by_week in mails.items():
        shown = [item for own in by_week.values() for item in own]
        assert set(shown[: 40 - len(shop.bought[customer])]) == set(range(1, 41)) - shop.bought[customer]
        assert not shop.bought[customer] & set(shown) and {len(own) for own in by_week.values()} == {3}
        for item in set(shown):
            assert all(b - a >= 8 for a, b in pairwise(week for week, own in by_week.items() if item in own))
        assert list(by_week) == ([0, 1, 2, 8, 10, 12, 16, 18] if customer == COLLECTOR else list(range(20)))
    assert [week for week, output in enumerate(said) if RESTING not in output] == list(mails[COLLECTOR])


@pytest.mark.slow
@pytest.mark.parametrize("engine", EMBEDDED_AND_SLOWLY_MARIADB)
def test_a_push_with_only_resting_readers_passes_unless_the_shop_has_set_the_days(request, engine, tmp_path, relay):
    shop = small_shop(tmp_path, server_for(request, engine), picks=9)
    shop.execute(f"delete from {{shop}}.customers where customer_id <> {COLLECTOR}")
    said, mails = play(shop, relay, [0, 1])
    assert list(mails[COLLECTOR]) == [0] and RESTING in said[1] and "less often" in shop.sender("explain", COLLECTOR)

    shop.set(now="2027-04-26T09:00:00")
    shop.build("+exposure:sender_push")
    assert {int(row["item_id"]) for row in shop.dry_run()} == set(mails[COLLECTOR][0])

    shop.set_vars(repeat_after_days=365)
    shop.build("+exposure:sender_push")
    assert "unset the var repeat_after_days" in shop.sender("push", passes=False)
