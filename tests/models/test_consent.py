"""A mailer's list beside a shop's own tables, over some weeks."""

from datetime import datetime

import pytest

from sender.core.addresses import address_hash
from sender.ledger.connect import open_ledger
from sender.ledger.tables import suppressions
from tests.support.engines import EVERY_ENGINE_SLOWLY, server_for
from tests.support.shop import MONDAY, Shop, items, purchases
from tests.support.smtp import running_relay

CUSTOMERS = [
    (1, "Ada Berg", " Ada@Example.com", 0),
    (2, "Bea", "bea@xn--mller-kva.example", 1),
    (3, "Left", "left@example.com", 1),
    (4, "Unlisted", "unlisted@example.com", 1),
    (5, "Twice", "twice@example.com", 1),
]
TEXTS = [
    {"item_id": item, "language": "de", "title": f"Ware {item}", "url": f"https://shop.example/de/{item}"}
    | {"category": "Tee"}
    for item in range(1, 30)
]


def entry(email, status="subscribed", since="2026-05-01 10:00:00", **more):
    return {"email": email, "status": status, "consented_at": since, **more}


LIST = [
    entry("ada@EXAMPLE.com", language="de-AT"),
    entry("bea@müller.example"),
    entry("left@example.com", "unsubscribed"),
    entry("twice@example.com"),
    entry("TWICE@example.com", "unsubscribed"),
    entry("new@example.com", since="2027-02-27 10:00:00", first_name="Noor"),
    entry("old@example.com"),
]


@pytest.fixture(scope="module")
def relay():
    with running_relay() as relay:
        yield relay


@pytest.fixture(scope="module", params=EVERY_ENGINE_SLOWLY)
def shop(request, tmp_path_factory, relay):
    shop = Shop(
        tmp_path_factory.mktemp("consent"),
        server_for(request),
        consent="subscribers",
        max_build_age_days=14,
        mails=["welcome", "picks"],
    )
    shop.stock(
        customers=CUSTOMERS,
        items=items(29),
        item_categories=[(item, "Tea") for item in range(1, 30)],
        purchases=purchases(*((who, item) for who in range(1, 6) for item in (1, who + 1))),
    )
    shop.allow_loads()
    shop.mail_through(relay)
    shop.loaded = shop.load("subscribers", LIST)
    shop.load("item_texts", TEXTS)
    shop.build()
    return shop


def pushed(shop, relay, now):
    shop.set(now=now)
    relay.received.clear()
    shop.sender("push")
    return sorted(recipient.partition("@")[0].lower() for recipient in relay.recipients)


def test_the_list_decides_who_is_a_reader(shop):
    mails = {who.lower(): mail for who, mail in shop.mails().items()}

    assert "Subscribed: 4 of 6 addresses.\nCustomers among them: 2. Readers who have never ordered: 2." in shop.loaded
    assert {who: mail.kind for who, mail in mails.items()} == {"new": "welcome"} | dict.fromkeys(
        ["ada", "bea", "old"], "picks"
    )
    assert "Noor" in mails["new"].text and "signing up" in mails["new"].text and "order" not in mails["new"].text


def test_items_and_reasons_are_in_the_readers_language(shop):
    mails = {who.lower(): mail for who, mail in shop.mails().items()}

    assert all(f"Ware {item}" in mails["ada"].text for item in mails["ada"].items)
    assert "Item" not in mails["ada"].subject + mails["ada"].text and "Tea" not in mails["ada"].text
    assert "Ware" not in mails["bea"].text and "Item" in mails["bea"].text


def test_the_reports_sample_mail_is_in_its_readers_language_too(shop):
    shop.sender("report", "report.html")

    page = (shop.folder / "report.html").read_text()
    assert "Ware " in page and "https://shop.example/de/" in page


def test_a_list_grows_old_until_it_is_final_and_takes_new_sign_ups(shop, relay):
    shop.set(now="2027-03-13T09:00:00")
    assert "subscribers" in shop.sender("push", passes=False)

    shop.set(now=MONDAY)
    shop.load("subscribers", [*LIST[:-1], entry("old@example.com", "unsubscribed")], "--final")
    shop.load("subscribers", [entry("unlisted@example.com"), entry("left@example.com")], "--add")

    assert pushed(shop, relay, "2027-03-13T09:00:00") == ["ada", "bea", "new"]


def test_who_signs_up_again_is_mailed_again_unless_they_complained(shop, relay):
    for cause, address in ("unsubscribe", "ada@example.com"), ("complaint", "new@example.com"):
        (shop.folder / "left.csv").write_text(f"email\n{address}\n" + "bea@müller.example\n" * (cause != "complaint"))
        shop.sender("suppress", "import", "left.csv", "--cause", cause)
    shop.set(now="2027-04-05T09:00:00")
    again = [entry(f"{who}@example.com", since="2027-04-01 10:00:00") for who in ("ada", "new")]
    imported = ["bea@müller.example", *(f"imported{n}@example.com" for n in range(9))]
    said = shop.load("subscribers", again + [entry(each, since="2027-04-02 10:00:00") for each in imported], "--add")
    shop.build()

    assert "Suppressed among them: 3." in said
    assert pushed(shop, relay, "2027-04-05T09:00:00") == ["ada", *(f"imported{n}" for n in range(9)), "unlisted"]


def test_a_no_in_the_shop_outlasts_the_record_until_the_list_has_a_later_yes(shop):
    def readers():
        shop.build("+shop_customers", "--full-refresh")
        return {
            row["email"].strip().lower() for row in shop.records("select email from input_customers where is_active")
        }

    shop.execute(
        "alter table {shop}.customers add column withdrawn_at date",
        "update {shop}.customers set withdrawn_at = '2027-04-04', is_active = 0 where customer_id in (1, 4)",
    )
    before = readers()
    assert "imported0@example.com" in before and not before & {"ada@example.com", "unlisted@example.com"}

    shop.execute(
        "delete from {shop}.customers where customer_id = 1", "update {shop}.customers set withdrawn_at = null"
    )
    assert readers() == before

    shop.set(now="2027-04-12T09:00:00")
    shop.load("subscribers", [entry("ada@example.com", since="2027-04-10 10:00:00")], "--add")
    assert readers() == before | {"ada@example.com"}


def test_a_yes_after_the_shop_was_told_is_a_return_unless_ten_were_set_at_once(tmp_path):
    shop, changed = Shop(tmp_path), dict.fromkeys(range(2, 12), "2027-02-20 10:00:00") | {1: "2027-02-21 10:00:00"}
    shop.stock(items=items(3), purchases=purchases((1, 1)))
    shop.create(
        "customers",
        "customer_id int, name text, email text, is_active int, consent_changed_at timestamp",
        [(n, "", f"customer{n}@example.com", 1, moment) for n, moment in changed.items()],
    )
    shop.sender("ledger", "init")
    left = {"cause": "unsubscribe"} | dict.fromkeys(["suppressed_at", "told_at"], datetime(2027, 2, 10))
    with open_ledger(shop.ledger_url) as ledger, ledger.begin() as connection:
        hashes = [address_hash(f"customer{n}@example.com") for n in (1, 2)]
        connection.execute(suppressions.insert(), [left | {"address_hash": each} for each in hashes])

    shop.build("+suppressed_customers")

    assert shop.execute("select customer_id from suppressed_customers") == [(2,)]
