"""Simulated customers. They follow a mail's links as a browser would, and their rentals join the sample's seeds."""

import csv
import os
import random
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from email import message_from_bytes, policy
from pathlib import Path
from urllib.parse import urlsplit

from flask.testing import FlaskClient

from sender.core.links import CLICK_PATH, UNSUBSCRIBE_PATH

SEEDS = Path("seeds/sample")
# Chances: of a mail, of a pick, of a clicked pick, and of a customer's week.
SCANNED, UNSUBSCRIBES = 0.03, 0.007
CLICKS, RENTS_AFTER_CLICK, RENTS_UNPROMPTED = 0.12, 0.45, 0.25
CLICKS_IF_NAMED = 0.24  # the planted truth of the experiment, whose second subject is a question to the reader
POPCORN_LOVERS, POPCORN_DAYS = range(5, 400, 9), 21


def set_clock(moment: datetime) -> None:
    os.environ["PICKPOST_NOW"] = moment.isoformat()


def sell_popcorn(until: datetime) -> None:
    """Nobody rents a film every three weeks, so the demo's shop also sells something that runs out."""
    film_id, inventory_id, rental_id = (_last_id(table) + 1 for table in ("film", "inventory", "rental"))
    _append("film", [film_id, "Popcorn, a Box of Six", "Sweet or salted, for the microwave.", 2000, 4.5, "G"])
    _append("inventory", [inventory_id, film_id])
    for customer_id in POPCORN_LOVERS:
        for boxes_ago in range(4):
            moment = until - timedelta(days=1 + customer_id % POPCORN_DAYS + boxes_ago * POPCORN_DAYS)
            _append("rental", [rental_id, moment, inventory_id, customer_id])
            _append("payment", [rental_id, rental_id, 4.5])
            rental_id += 1


def leave_carts(file: Path, moment: datetime) -> None:
    rows = (f"{who},{who // 2},{moment},https://example.com/cart\n" for who in range(4, 400, 20))
    file.write_text("customer_id,item_id,updated_at,url\n" + "".join(rows), encoding="utf-8")


class Customers:
    def __init__(self, browser: FlaskClient) -> None:
        self._browser = browser
        self._dice = random.Random("pickpost")
        self._prices = {film["film_id"]: film["rental_rate"] for film in _read("film")}
        self._copies = {copy["film_id"]: copy["inventory_id"] for copy in _read("inventory")}
        self._mailboxes = {row["customer_id"]: row["email"].partition("@")[0] for row in _read("customer")}
        self._last_rental_id = _last_id("rental")

    def live_a_week(self, monday: datetime, inboxes: Mapping[datetime, Path]) -> Counter[str]:
        """Counts their clicks and rentals. Mailed or not, everyone may rent something unprompted."""
        done: Counter[str] = Counter()
        for customer_id, mailbox in self._mailboxes.items():
            for mailed_at, folder in inboxes.items():
                if (mail := folder / f"{mailbox}.eml").exists():
                    done += self._read_mail(customer_id, mail, mailed_at)
            if self._dice.random() < RENTS_UNPROMPTED:
                self._rent(customer_id, self._dice.choice(list(self._copies)), self._some_time_after(monday))
                done["rentals"] += 1
        return done

    def _read_mail(self, customer_id: str, mail: Path, mailed_at: datetime) -> Counter[str]:
        message = message_from_bytes(mail.read_bytes(), policy=policy.default)
        body, clicks = message.get_body(["plain"]), CLICKS_IF_NAMED if "how about" in message["Subject"] else CLICKS
        text = body.get_content() if body else ""
        links = re.findall(rf"http://\S+/{CLICK_PATH}/\S+", text)
        done: Counter[str] = Counter()
        if self._dice.random() < SCANNED:
            set_clock(mailed_at + timedelta(seconds=4))
            for link in links:
                self._browser.get(link)
        opened_at = self._some_time_after(mailed_at)
        set_clock(opened_at)
        for link in links:
            if self._dice.random() < clicks:
                opened_at += timedelta(minutes=1)
                set_clock(opened_at)
                film_id = urlsplit(self._browser.get(link).headers["Location"]).path.rpartition("/")[2]
                done["clicks"] += 1
                if film_id in self._prices and self._dice.random() < RENTS_AFTER_CLICK:
                    self._rent(customer_id, film_id, opened_at + timedelta(minutes=10))
                    done["rentals"] += 1
        if self._dice.random() < UNSUBSCRIBES:
            [link] = re.findall(rf"http://\S+/{UNSUBSCRIBE_PATH}/\S+", text)
            self._browser.post(link, data={"List-Unsubscribe": "One-Click"})
        return done

    def _some_time_after(self, moment: datetime) -> datetime:
        return moment + timedelta(minutes=self._dice.randrange(10, 5 * 24 * 60))

    def _rent(self, customer_id: str, film_id: str, moment: datetime) -> None:
        self._last_rental_id += 1
        _append("rental", [self._last_rental_id, moment, self._copies[film_id], customer_id])
        _append("payment", [self._last_rental_id, self._last_rental_id, self._prices[film_id]])


def _read(table: str) -> list[dict[str, str]]:
    with (SEEDS / f"sample_{table}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _last_id(table: str) -> int:
    return max(int(row[f"{table}_id"]) for row in _read(table))


def _append(table: str, row: Sequence[object]) -> None:
    with (SEEDS / f"sample_{table}.csv").open("a", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerow(row)
