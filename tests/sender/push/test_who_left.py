"""Nobody who left is mailed, however their address is spelled and whatever it becomes."""

import hashlib
import mailbox
import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sender.core.addresses import address_hash, address_key
from sender.ledger.connect import open_ledger
from sender.list_care.web import create_app
from tests.support.mailed import LINKS, bounce, complaint
from tests.support.marts import address
from tests.support.pushing import addresses, ledgers, suppressed

server = ledgers("sqlite", "mariadb")
INVISIBLE = st.sampled_from(["", "\u200b", "\ufeff", "\u200e", "\xad", "\u2060", "\ufe0f"])


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.text("abéñü", min_size=1, max_size=5),
    st.text("abéü中", min_size=1, max_size=5),
    st.sampled_from(["NFC", "NFD"]),
    st.booleans(),
    INVISIBLE,
    st.integers(0, 20),
)
def test_every_spelling_has_one_key(mailbox, label, form, in_punycode, invisible, place):
    spelled = f"{mailbox}@{label.encode('idna').decode() if in_punycode else label}.example".upper()
    spelled = unicodedata.normalize(form, f"\xa0{spelled[:place]}{invisible}{spelled[place:]} ")
    assert address_key(spelled) == f"{mailbox}@{label}.example"


def test_different_addresses_keep_different_keys():
    others = ["a@straße.example", "a@strasse.example", "á@strasse.example", "a+b@strasse.example", "a@xn--.example"]
    assert len(set(map(address_hash, others))) == len(others)


def set_addresses(project, *emails):
    with project.warehouse() as marts:
        for number, email in enumerate(emails, 1):
            marts.execute("update input_customers set email = ? where customer_id = ?", [email, number])


def test_a_list_in_other_spellings_holds_and_a_stray_mark_in_the_shop_costs_no_mail(shop, relay):
    project = shop(customers=5)
    set_addresses(
        project, "bea@bücher.example", "cleo@example.com", "dan@xn--bcher-kva.example", "\ufeffeve@example.com"
    )
    (project.folder / "left.csv").write_text(
        "email,reason\nbea@xn--bcher-kva.example,left\n\u200bcleo@example.com\u200e,left\ndan@bu\u0308cher.example,left\n",
        encoding="utf-8",
    )

    project.run("suppress", "import", "left.csv")
    project.run("push")

    assert sorted(relay.recipients) == [address(5), "eve@example.com"]


def test_an_address_forgotten_under_one_spelling_stays_forgotten_under_all(shop, relay):
    project = shop(customers=3)
    for spelling in ("bea@xn--bcher-kva.example", "\u200bcleo@example.com"):
        old_hash = hashlib.sha256(spelling.encode()).hexdigest()
        project.ledger(
            "insert into suppressions (address_hash, email, cause, suppressed_at) "
            "values (:hash, null, 'forgotten', '2027-01-01')",
            hash=old_hash,
        )
    set_addresses(project, "Bea@bücher.example", "\u200bcleo@example.com")

    project.run("push")
    project.run("suppress", "add", "bea@bücher.example")

    assert relay.recipients == [address(3)]
    assert project.ledger("select distinct email from suppressions") == [(None,)]
    assert "stays suppressed" in project.run("suppress", "remove", "bea@bücher.example", expect=1).stderr


@pytest.fixture
def moved(shop, relay):
    """1 unsubscribes, 2 complains and 3 bounces. Then they all change their address, and 5 takes the new one of 1."""
    project = shop(customers=5, connections=1)
    project.run("push")
    first, second, third, *_ = relay.received
    with open_ledger(project.ledger_url) as ledger:
        link = re.search(r"/u/[^>]+", first.message["List-Unsubscribe"])[0]
        create_app(ledger, LINKS).test_client().post(link, data={"List-Unsubscribe": "One-Click"})
    returned = mailbox.Maildir(project.folder / "returned")
    returned.add(complaint(second.raw.decode()))
    returned.add(bounce(third.raw.decode(), third.recipient))
    project.run("bounces", "returned")
    set_addresses(project, *map(address, (11, 12, 13, 14, 11)))
    project.travel("2027-03-08T09:00:00")
    relay.received.clear()
    return project


def test_an_unsubscribe_or_complaint_follows_the_customer_and_a_bounce_does_not(moved, relay):
    moved.run("push")
    assert sorted(relay.recipients) == addresses([13, 14])


def test_the_customer_can_come_back_by_the_old_address_or_the_new(moved, relay):
    moved.run("suppress", "remove", address(1))
    moved.run("suppress", "remove", address(12))
    moved.run("push")
    assert sorted(relay.recipients) == addresses([11, 12, 13, 14])
    assert suppressed(moved) == addresses([2, 3])


def test_a_saved_list_brings_back_the_causes_and_so_the_opt_outs(moved, relay):
    (moved.folder / "saved.csv").write_text(moved.run("suppress", "list").stdout)
    for table in ("suppressions", "opt_outs", "deliveries"):
        moved.ledger(f"delete from {table}")

    moved.ledger(
        "insert into suppressions (address_hash, email, cause, suppressed_at) "
        "values (:hash, null, 'bounce', '2027-03-01')",
        hash=address_hash(address(3)),
    )

    assert "Newly suppressed: 2." in moved.run("suppress", "import", "saved.csv").stdout
    moved.run("push")

    assert sorted(relay.recipients) == addresses([13, 14])
    assert suppressed(moved) == addresses([1, 2, 3])
