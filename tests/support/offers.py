"""Offers in marts that are written by hand. The clock starts on Monday, 2027-03-01 at 9:00."""

import csv
from datetime import datetime, timedelta

from tests.support.marts import NOW

START = datetime.fromisoformat(NOW)


def hours(count):
    return START + timedelta(hours=count)


def offer(project, kind, customers, **columns):
    """A timely offer with an occasion, before the ordinary mail, unless the columns say otherwise."""
    row = {"kind": kind, "occasion": "once", "priority": 0, "is_timely": True, "has_ordinary_picks": True}
    row |= {"has_items": False, "is_ended_by_purchase": False}
    project.insert("push_offers", [{"customer_id": who} | row | columns for who in customers])
    project.sql(f"update push_settings set has_hours = true, kinds = kinds || ' {kind}'")


def push_at(project, hour, *arguments):
    """Who got which kind."""
    [(before,)] = project.ledger("select coalesce(max(delivery_id), 0) from deliveries")
    project.travel(hours(hour).isoformat())
    project.said = project.run("push", *arguments)
    query = f"select customer_id, mail_kind from deliveries where delivery_id > {before} and status = 'sent'"
    return {int(who): kind for who, kind in project.ledger(query)}


def exported(project, name="list.csv"):
    project.run("push", "--export", name)
    with (project.folder / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
