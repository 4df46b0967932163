"""docs/recipes.md, with the recipes for the weekly mail followed in one shop, and those for timely mail in another."""

import csv
import email
import email.policy
import json
import re

import pytest
import yaml

from sender.tools.init import init_project
from tests.support.guides import blocks, run_commands
from tests.support.shop import Shop, purchases
from tests.support.smtp import running_relay

pytestmark = pytest.mark.slow

PAGE = "recipes.md"
ANN, DUTCH, NO_LANGUAGE, REGULAR = "ann@example.com", "c2@example.com", "c3@example.com", "c4@example.com"
TIMELY = SALE, CART, TWICE, CODE = (
    "Announce a sale",
    "Remind of a cart",
    "Remind of a cart twice",
    "Give a welcome code",
)
ADDRESSES = [ANN, *(f"c{n}@example.com" for n in range(2, 241))]


def commands(heading):
    return [code for _, code in blocks(PAGE, "sh", under=heading)]


def of_the_weekly_mail(language):
    timely = [block for heading in TIMELY for block in blocks(PAGE, language, under=heading)]
    return [block for block in blocks(PAGE, language) if block[1] not in [code for _, code in timely]]


def run(shop, code):
    return run_commands(code, shop.folder, **shop.environment)


def stock(shop):
    languages = {DUTCH: "nl", NO_LANGUAGE: None}
    shop.create(
        "customers",
        "customer_id text, name text, email text, is_active integer, language text",
        [(n, f"Reader {n}", address, 1, languages.get(address, "en")) for n, address in enumerate(ADDRESSES, 1)],
    )
    teas = [(f"TEA-{n}", f"Tea {n}", 1) for n in range(9)]
    once = [(n, f"TEA-{n % 9}", "2027-11-01 12:00:00") for n in range(1, 241)]
    monthly = [(4, "COFFEE", f"2027-{month:02}-27 12:00:00") for month in (8, 9, 10, 11)]
    items = [*teas, ("POT-1", "Glass teapot", 1), ("COFFEE", "Coffee", 1)]
    shop.stock("text", items=items, purchases=purchases(*once, *monthly))


@pytest.fixture(scope="module")
def relay():
    with running_relay() as relay:
        yield relay


@pytest.fixture(scope="module")
def shop(tmp_path_factory, relay):
    shop = Shop(tmp_path_factory.mktemp("settings"))
    shop.folder = tmp_path_factory.mktemp("my-shop")
    init_project(shop.folder)
    shop.set_vars(shop="tables", shop_schema=shop.shop_schema)
    shop.set(now="2027-12-23T09:00:00")
    shop.execute("create schema {shop}")
    stock(shop)
    shop.mail_through(relay)

    run(shop, *commands("Add a language"))
    phrases = shop.folder / "seeds/phrases.csv"
    for _, row in of_the_weekly_mail("csv"):
        language, phrase, _ = row.split(",", 2)
        text, count = re.subn(rf"^{language},{phrase},.*\n", row, phrases.read_text(), flags=re.M)
        assert count == 1
        phrases.write_text(text)
    with (shop.folder / "sender.toml").open("a") as settings:
        settings.writelines(code for _, code in blocks(PAGE, "toml"))
    there = yaml.safe_load((shop.folder / "dbt_project.yml").read_text())["vars"]
    for _, code in of_the_weekly_mail("yaml"):
        variables = yaml.safe_load(code)["vars"]
        assert variables.keys() <= there.keys()
        shop.set_vars(**variables)
    run(shop, blocks(PAGE, "sh")[0][1])
    return shop


@pytest.fixture(scope="module")
def picks(shop):
    with (shop.folder / "preview/picks.csv").open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def mails(shop):
    files = (shop.folder / "preview").rglob("*.eml")
    read = [email.message_from_bytes(path.read_bytes(), policy=email.policy.default) for path in files]
    return {mail["To"].addresses[0].addr_spec: mail for mail in read}


def html(mail):
    return mail.get_body(("html",)).get_content()


def test_change_the_words_or_the_look(mails):
    for ours in ("Fresh from our shelves", "https://shop.example/logo.png", "#1f6f6b"):
        assert ours in html(mails[ANN])


def test_add_a_language(mails):
    assert {address for address, mail in mails.items() if "Hallo Reader" in html(mail)} == {DUTCH, NO_LANGUAGE}


def test_turn_on_reorders(picks):
    reminders = [pick for pick in picks if pick["kind"] == "reorder"]
    assert {pick["email"] for pick in reminders} == {REGULAR}
    assert "COFFEE" in {pick["item_id"] for pick in reminders}


def test_test_a_subject(shop, picks, mails):
    asked = {address for address, mail in mails.items() if ", how about " in mail["Subject"]}
    assert asked == {pick["email"] for pick in picks if pick["variant"] == "b"}
    assert 90 < len(asked) < 150

    run(shop, *commands("Test a subject"))
    assert "<html" in (shop.folder / "report.html").read_text()


def test_promote_a_product(picks):
    assert sum(pick["item_id"] == "POT-1" for pick in picks) >= 200


def test_pause_over_the_holidays(shop, relay):
    sent = len(relay.received)
    run_commands("sender push", shop.folder, **shop.environment | {"PICKPOST_NOW": "2027-12-24T09:00:00"})
    assert len(relay.received) == sent

    shop.sender("push", "--limit", 1)
    assert len(relay.received) == sent + 1


def test_answer_a_privacy_request(shop):
    stop, tell, erase = commands("Answer a privacy request")

    run(shop, stop)
    assert ANN in shop.sender("suppress", "list")

    run(shop, tell)
    held = json.dumps(json.loads((shop.folder / "ann.json").read_text()))
    assert ANN in held and "TEA-1" in held and DUTCH not in held

    run(shop, erase)
    assert ANN not in shop.sender("suppress", "list")
    assert shop.execute(f"select email from input_customers where email in ('{ANN}', '{DUTCH}')") == [(DUTCH,)]


def test_a_sale_two_cart_reminders_and_a_welcome_code(tmp_path):
    shop = Shop(tmp_path)
    stock(shop)
    shop.execute("update {shop}.customers set language = 'en', is_active = (customer_id::int < 6)::int")
    shop.insert("customers", [("241", "Newcomer", "new@example.com", 1, "en")])
    shop.insert("purchases", [(999, 999, "241", "TEA-1", "2027-12-22 12:00:00", 1, 5)])
    shop.load(
        "carts",
        [
            {
                "customer_id": "2",
                "item_id": "POT-1",
                "updated_at": "2027-12-24 10:00",
                "url": "https://shop.example/cart",
            }
        ],
    )
    for name, text in blocks(PAGE, "sql", under=TWICE) + blocks(PAGE, "csv", under=CODE):
        (shop.folder / name).write_text(text)
    with (shop.folder / "seeds/phrases.csv").open("a") as phrases:
        phrases.writelines(rows for _, rows in blocks(PAGE, "csv", under=TWICE))
    chosen = [yaml.safe_load(code)["vars"] for heading in TIMELY for _, code in blocks(PAGE, "yaml", under=heading)]
    for variables in chosen:
        shop.set_vars(**variables)
    shop.set_vars(mails=[*chosen[2]["mails"][:-1], *chosen[3]["mails"]], max_build_age_days=7, max_mails_per_week=4)
    shop.set(now="2027-12-23T09:00:00")
    run(shop, *commands(CODE))
    shop.build()
    run(shop, *commands(SALE))
    assert len(list(shop.folder.glob("preview/*.eml"))) == 6

    with running_relay() as relay:
        shop.mail_through(relay)
        shop.set(public_url="http://127.0.0.1:1")
        for moment in ("23T09", "24T13", "24T14", "26T09", "26T10", "27T09"):
            shop.set(now=f"2027-12-{moment}:00:00")
            shop.sender("push")

    def subjects(address):
        return [mail.message["Subject"] for mail in relay.received if mail.recipient == address]

    assert subjects(DUTCH)[1:3] == ["You left something in your cart", "Your cart will not wait much longer"]
    assert subjects("new@example.com") == ["Welcome to Corner Video", "Newcomer, 20% off all tea"]
    assert sum("HELLO-7K2P" in mail.text for mail in relay.received) == 1

    shop.insert("purchases", [(1000, 1000, "242", "TEA-1", "2027-12-26 12:00:00", 1, 5)])
    shop.insert("customers", [("242", "Latecomer", "late@example.com", 1, "en")])
    shop.load("coupons", [{"kind": "winter_sale", "code": "W"}])
    shop.set(now="2027-12-29T09:00:00")
    shop.build("+exposure:sender_push")
    assert shop.mails()["late"].kind == "picks" and "welcome has 0 codes" in shop.sender("check", passes=False)
