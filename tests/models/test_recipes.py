"""docs/recipes.md, with every recipe followed in one shop."""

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
ADDRESSES = [ANN, *(f"c{n}@example.com" for n in range(2, 241))]


def commands(heading):
    return [code for _, code in blocks(PAGE, "sh", under=heading)]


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
    for _, row in blocks(PAGE, "csv"):
        language, phrase, _ = row.split(",", 2)
        text, count = re.subn(rf"^{language},{phrase},.*\n", row, phrases.read_text(), flags=re.M)
        assert count == 1
        phrases.write_text(text)
    with (shop.folder / "sender.toml").open("a") as settings:
        settings.writelines(code for _, code in blocks(PAGE, "toml"))
    there = yaml.safe_load((shop.folder / "dbt_project.yml").read_text())["vars"]
    for _, code in blocks(PAGE, "yaml"):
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
