"""A shop in Berlin with every kind on, which builds daily and pushes every quarter of an hour, and is often killed."""

import random
import re
import time
from collections import Counter, defaultdict
from datetime import datetime, timedelta, timezone
from itertools import count, pairwise
from typing import NamedTuple
from zoneinfo import ZoneInfo

from tests.support.marts import Commands
from tests.support.shop import Shop, customers, purchases

BERLIN, HOUR, DAY = ZoneInfo("Europe/Berlin"), timedelta(hours=1), timedelta(days=1)
READERS, ITEMS, DAY_OFF = 60, 80, "2027-03-20"
MAILS = ["cart", "back_in_stock", "price_drop", "follow_up", "welcome", "reorder", "new_arrivals", "winback", "picks"]
# The second runs through the night in which the clocks go forward.
CAMPAIGNS = {
    "first": (datetime(2027, 3, 12, 8), datetime(2027, 3, 13, 12)),
    "second": (datetime(2027, 3, 27, 19), datetime(2027, 3, 28, 18)),
}
KINDS_BY_SUBJECT = {
    "cart": "your cart",
    "back_in_stock": "is back",
    "price_drop": "costs less",
    "follow_up": "How was",
    **{name: f"The {name} sale" for name in CAMPAIGNS},
    "welcome": "Welcome",
    "reorder": "Time for more",
    "new_arrivals": "Just in",
    "winback": "been a while",
    "picks": "Picked for you",
}
TIMELY = list(KINDS_BY_SUBJECT)[:6]


class Mail(NamedTuple):
    """As the relay saw it."""

    at: datetime
    reader: int
    kind: str
    subject: str
    text: str


def local(moment):
    return moment.astimezone(BERLIN).replace(tzinfo=None)


class Month:
    def __init__(self, folder, server, relay, first_day, seed=1):
        self.relay, self.dice, self.ids = relay, random.Random(seed), count(10_000)
        self.now = datetime.fromisoformat(first_day).replace(hour=2, tzinfo=timezone.utc)
        self.mails, self.kills, self.pushes = [], 0, 0
        self.carts, self.orders = {}, defaultdict(list)  # when each cart was left, by its number; and each reader's
        campaigns = [
            {
                "name": name,
                "from": str(begins),
                "until": str(ends),
                "items": "item_id > 40",
                "subject": f"The {name} sale",
            }
            for name, (begins, ends) in CAMPAIGNS.items()
        ]
        variables = {"timezone": "Europe/Berlin", "send_hours": "9 to 20", "days_without_mail": [DAY_OFF]}
        variables["track_clicks"] = False  # so that a cart's link shows its number
        self.shop = Shop(folder, server, mails=MAILS, campaigns=campaigns, **variables)
        self._stock()
        self.shop.mail_through(relay)
        self.sender = Commands(self.shop.folder, self.shop.environment)

    def _stock(self):
        days_ago, shop = [(2,), (83, 55, 27), (400, 390, 380), (100, 6)], self.shop
        lines = [
            (who, who % 5 + 1 if who % 4 == 1 else self.dice.randint(6, ITEMS), local(self.now - ago * DAY))
            for who in range(1, READERS + 1)
            for ago in days_ago[who % 4]
        ]
        categories = [(item, f"Shelf {item % 4}") for item in range(1, 200)]
        shop.stock(customers=customers(READERS), purchases=purchases(*lines), item_categories=categories)
        columns = "item_id integer, title varchar(80), is_available integer, price decimal(8, 2)"
        shop.create("items", columns, [(n, f"Item {n}", int(n > 2), 50) for n in range(1, ITEMS + 1)])
        shop.create("carts", "customer_id integer, item_id integer, updated_at datetime, url varchar(80)")
        codes = [(kind, f"{kind}-{n}") for kind in ("welcome", "cart", *CAMPAIGNS) for n in range(50)]
        shop.create("coupons", "kind varchar(32), code varchar(32)", codes)

    def play(self, days):
        for day in range(days):
            if day:
                self._change_the_catalog(day)
            self.shop.set(now=self.now.isoformat())
            self.shop.build("+exposure:sender_push")
            for _ in range(96):
                self.now += HOUR / 4
                self.shop.set(now=self.now.isoformat())
                self._shop_a_little()
                self._push()

    def _change_the_catalog(self, day):
        self.shop.execute(
            f"update {{shop}}.items set is_available = {int(day == 1 or self.dice.random() < 0.7)} where item_id < 3",
            f"update {{shop}}.items set price = price * 0.8 where item_id = {3 + day % 8}",
            f"insert into {{shop}}.items values ({100 + day}, 'Item {100 + day}', 1, 50)",
        )

    def _shop_a_little(self):
        who, item, chance, number = (
            self.dice.randint(1, READERS),
            self.dice.randint(1, 10),
            self.dice.random(),
            next(self.ids),
        )
        if chance < 0.1:
            self.carts[number] = self.now
            self.shop.execute(f"delete from {{shop}}.carts where customer_id = {who}")
            self.shop.insert("carts", [(who, item, local(self.now), f"https://shop.example/cart/{number}")])
        elif chance < 0.14:  # the cart stays, as in a shop that does not empty it
            self.orders[who].append(self.now)
            self.shop.insert("purchases", [(number, number, who, item + 10, local(self.now), 1, 5)])

    def _push(self):
        self.pushes += 1
        is_busy = local(self.now).time().isoformat() in ("09:00:00", "19:00:00") and self._has_mail()
        for _ in range(3 if is_busy else self.dice.random() < 0.01):
            self._kill_a_push()
        self.sender.run("push")
        for mail in self.relay.received[len(self.mails) :]:
            subject = mail.message["Subject"]
            [kind] = (kind for kind, words in KINDS_BY_SUBJECT.items() if words in subject)
            self.mails.append(Mail(self.now, int(re.sub(r"\D", "", mail.recipient)), kind, subject, mail.text))

    def _has_mail(self):
        return not self.sender.run("push", "--dry-run", "preview", "--limit", 1).stdout.lstrip().startswith("0 ")

    def _kill_a_push(self):
        process, goal = self.sender.start("push"), len(self.relay.received) + self.dice.randint(1, 3)
        deadline = time.monotonic() + self.dice.uniform(0.5, 6)
        while len(self.relay.received) < goal and time.monotonic() < deadline and process.poll() is None:
            time.sleep(0.001)
        process.kill()
        process.communicate()
        self.kills += process.returncode < 0

    def faults(self):
        """Every rule that the mails have broken, worked out without the ledger."""
        codes = Counter(code for mail in self.mails for code in re.findall(r"Your code: (\S+)", mail.text))
        found = [f"the code {code} went {times} times" for code, times in codes.items() if times > 1]
        for reader in range(1, READERS + 1):
            theirs = [mail for mail in self.mails if mail.reader == reader]
            found += [f"reader {reader}: {fault}" for fault in (*_of_the_pace(theirs), *self._of_each(theirs))]
        return found

    def _of_each(self, mails):
        last = {}
        for mail in mails:
            shown, key = local(mail.at), mail.subject if mail.kind == "back_in_stock" else mail.kind
            begins, ends = CAMPAIGNS.get(mail.kind, (datetime.min, datetime.max))
            if not (9 <= shown.hour < 20 and begins <= shown < ends) or str(shown.date()) == DAY_OFF:
                yield f"{mail.kind} at {shown}"
            if mail.kind == "price_drop":  # an item drops every eighth day, and its price tells which drop it is
                key = re.search(r"^1\. (.*\d\.\d\d)", mail.text, re.MULTILINE)[1]
            days_apart = {"cart": 7, "back_in_stock": 14, "follow_up": 14}.get(mail.kind, 0)
            is_once = mail.kind in ("welcome", "price_drop", *CAMPAIGNS)
            if key in last and (is_once or (shown.date() - last[key]).days < days_apart):
                yield f"{key} again at {shown}"
            last[key] = shown.date()
            if ("Your code" in mail.text) != (mail.kind in ("welcome", "cart", *CAMPAIGNS)):
                yield f"{mail.kind} at {shown} is wrong about its code"
            if mail.kind == "cart":
                left_at = self.carts[int(re.search(r"/cart/(\d+)", mail.text)[1])]
                has_ordered = any(left_at <= at <= mail.at for at in self.orders[mail.reader])
                if has_ordered or not 4 * HOUR <= mail.at - left_at < 72 * HOUR:
                    yield f"the cart of {left_at} at {mail.at}"


def _of_the_pace(mails):
    for earlier, later in pairwise(mails):
        if {earlier.kind, later.kind} & {*TIMELY} and later.at - earlier.at < 20 * HOUR:
            yield f"{later.kind} follows {earlier.kind} too soon at {later.at}"
    for first, fourth in zip(mails, mails[3:], strict=False):
        if fourth.at - first.at < 7 * DAY:
            yield f"four mails in the week to {fourth.at}"
    for earlier, later in pairwise(mail for mail in mails if mail.kind not in TIMELY):
        if (local(later.at).date() - local(earlier.at).date()).days < 7:
            yield f"{later.kind} within the cooldown at {later.at}"
