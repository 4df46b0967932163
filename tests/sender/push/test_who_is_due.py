"""Who gets a mail, and when."""

import csv
import hashlib
import io
import os
from collections import Counter

import pytest

from tests.support.marts import address
from tests.support.pushing import addresses, answer, assert_one_line, ledgers, status_of, statuses
from tests.support.smtp import running_relay

server = ledgers("sqlite", "mariadb")


def test_a_second_push_mails_nobody_and_the_log_matches_the_mail(shop, relay):
    project = shop()

    assert project.run("push").stdout == "10 mailed\n"
    assert project.run("push").stdout == " 0 mailed\n10 skipped: within the cooldown\n"

    assert sorted(relay.recipients) == addresses(range(1, 11))
    log = list(csv.DictReader(io.StringIO(project.run("log").stdout)))
    assert list(log[0]) == [
        "customer_id",
        "email",
        "position",
        "item_id",
        "reason",
        "status",
        "sent_at",
        "kind",
        "variant",
    ]
    assert len(log) == 30
    texts = {mail.recipient: mail.text for mail in relay.received}
    for row in log:
        assert f"{row['position']}. Film {row['item_id']} - 2.99" in texts[row["email"]]
        assert (row["status"], row["sent_at"]) == ("sent", "2027-03-01 09:00:00")


def test_consent_and_address_are_read_at_the_push(shop, relay):
    project = shop(customers=5)
    project.sql(
        "update input_customers set is_active = false where customer_id = 1",
        "delete from input_customers where customer_id = 2",
        "update input_customers set email = 'moved@example.com' where customer_id = 3",
        "insert into input_customers (customer_id, email, is_active) values (5, 'twin@example.com', true)",
    )

    assert "3 skipped: no longer active" in project.run("push").stdout

    assert sorted(relay.recipients) == [address(4), "moved@example.com"]


def test_a_suppression_holds_whatever_its_case_and_in_mid_push(shop, relay):
    project = shop(connections=1)
    project.run("suppress", "add", address(2).upper())
    relay.on_rcpt = answer("450 Later", to=[3], times=1)
    has_left = []

    def leave(recipient):
        if not has_left:
            has_left.append(recipient)
            for number in (4, 10):
                project.ledger(
                    "insert into suppressions (address_hash, email, cause, suppressed_at) "
                    "values (:hash, null, 'unsubscribe', '2027-03-01')",
                    hash=hashlib.sha256(address(number).encode()).hexdigest(),
                )
            project.ledger("insert into forgotten values ('5', '2027-03-01')")

    relay.on_data = leave

    assert "4 skipped: suppressed or forgotten" in project.run("push").stdout

    assert sorted(relay.recipients) == addresses([1, 3, 6, 7, 8, 9])


def test_odd_names_and_addresses_touch_that_customer_alone(shop, relay):
    project = shop(customers=10)
    project.sql("delete from input_customers")
    people = [
        ("Böhm, Lukas", "lukas@example.com"),
        ("Eve\r\nBcc: spy@example.com", "eve@example.com"),
        ("<script>alert(1)</script>", "script@example.com"),
        ("Müller", "müller@example.com"),
        ("No Address", None),
        (None, "  padded@example.com "),
        ("Broken", "broken@example.com\r\nRCPT TO:<spy@example.com>"),
        ("Ann", "Home@Example.com"),
        ("Bob", "home@example.com "),
        ("Straße", "post@straße.example"),
    ]
    project.insert(
        "input_customers",
        [
            {"customer_id": n, "name": name, "email": email, "is_active": True}
            for n, (name, email) in enumerate(people, 1)
        ],
    )

    result = project.run("push")

    mails = {mail.recipient: mail for mail in relay.received}
    assert len(relay.received) == 6
    assert {recipient: mail.message["To"].addresses[0].display_name for recipient, mail in mails.items()} == {
        "lukas@example.com": "Böhm, Lukas",
        "eve@example.com": "Eve Bcc: spy@example.com",
        "script@example.com": "<script>alert(1)</script>",
        "padded@example.com": "",
        "Home@example.com": "Ann",
        "post@xn--strae-oqa.example": "Straße",
    }
    assert "Bcc" not in mails["eve@example.com"].message
    assert "<script>" not in mails["script@example.com"].html
    assert mails["padded@example.com"].text.startswith("Hello,")
    replies = dict(project.ledger("select customer_id, reply from deliveries where status = 'failed'"))
    assert sorted(replies) == ["4", "5", "7"]
    assert "SMTPUTF8" in replies["4"] and "no address" in replies["5"]
    assert "1 skipped: sharing an address" in result.stdout and "2 skipped: without a usable" in result.stdout
    assert project.ledger("select count(*) from responses") == [(0,)]
    project.run("push")
    assert len(relay.received) == 6


def test_an_address_beyond_ascii_goes_to_a_relay_that_takes_it(shop):
    with running_relay(smtputf8=True) as relay:
        project = shop(customers=1, smtp_url=relay.url)
        project.sql("update input_customers set email = 'müller@example.com'")

        project.run("push")

    assert relay.recipients == ["müller@example.com"]
    assert "<müller@example.com>".encode() in relay.received[0].raw


def test_an_unsubscribe_url_of_over_150_characters_stays_unencoded(shop, relay):
    project = shop(customers=1, public_url="https://127.0.0.1/" + "m" * 72)

    project.run("push")

    [line] = [line for line in relay.received[0].raw.split(b"\r\n") if line.startswith(b"List-Unsubscribe:")]
    url = line.decode().removeprefix("List-Unsubscribe: <").removesuffix(">")
    assert len(url) > 150 and url.startswith("https://127.0.0.1/mmm") and url in relay.received[0].text
    assert b"\r\nList-Unsubscribe-Post: List-Unsubscribe=One-Click\r\n" in relay.received[0].raw


@pytest.mark.parametrize(("moment", "mails"), [("2027-03-08T08:59:00", 20), ("2027-03-07T23:59:00", 10)])
def test_the_cooldown_counts_calendar_days(shop, relay, moment, mails):
    project = shop()
    project.run("push")

    project.travel(moment)
    project.run("push")

    assert len(relay.received) == mails


def test_the_build_says_who_is_due_and_a_test_copy_does_not_ask(shop, relay):
    project = shop(customers=3)
    project.sql("update push_audience set due_on = date '2027-02-27' + customer_id::int, send_order = -customer_id")

    project.run("push", "--to", "me@example.com", "--limit", 1)
    assert "Hello Customer 1" in relay.received.pop().text
    project.run("push")

    assert sorted(relay.recipients) == addresses([1, 2])


def test_due_on_stands_for_the_mail_that_the_build_counted_and_for_no_other(shop, relay):
    project = shop(customers=4)
    project.run("push")
    relay.received.clear()
    # An analyst lets 1 come early, and by mistake 2 at once. The mail of 3 was in flight, and 4 has lost its date.
    project.sql(
        "update push_audience set cooldown_began_on = '2027-03-01' where customer_id <> 3",
        "update push_audience set due_on = '2027-03-03' where customer_id = 1",
        "update push_audience set due_on = '2027-03-01' where customer_id = 2",
        "update input_customers set email = 'new@example.com' where customer_id = 3",
    )

    assert project.run("push").stdout.startswith("0 mailed")
    project.travel("2027-03-03T09:00:00")
    project.run("push")
    project.travel("2027-03-04T09:00:00")
    project.run("push")

    assert sorted(relay.recipients) == addresses([1, 2])


def test_a_push_that_runs_past_midnight_counts_as_the_day_it_started(shop, relay):
    project = shop()
    project.sql("update push_settings set timezone = 'America/New_York'")
    project.travel("2027-03-02T04:59:00")  # 23:59 on 1 March in the shop
    relay.on_data = lambda _: os.environ.update(PICKPOST_NOW="2027-03-02T05:10:00")
    project.run("push")
    relay.reset()

    project.travel("2027-03-09T04:58:00")
    project.run("push")

    assert len(relay.received) == 20
    assert str(project.ledger("select max(sent_at) from deliveries where push_id = 1")[0][0]) >= "2027-03-02 05:10"


def test_no_item_is_repeated_though_the_mart_is_stale(shop, relay):
    project = shop(customers=3, items=7)
    for day in ("01", "08", "15", "22"):
        project.travel(f"2027-03-{day}T09:00:00")
        result = project.run("push", expect=int(day == "22"))

    mailed = Counter(project.ledger("select customer_id, item_id from deliveries join picks using (delivery_id)"))
    assert len(mailed) == mailed.total() == 21
    assert "3 skipped: with no item left" in result.stdout
    project.sql("update push_settings set repeat_after_days = 21")
    assert "3 mailed" in project.run("push").stdout


def test_under_a_daily_limit_everyone_gets_a_turn_in_send_order(shop, relay):
    project = shop(customers=10, daily_limit=4, connections=1)
    project.sql("update push_audience set send_order = 11 - customer_id, cooldown_days = 1")

    project.run("push", "--limit", 1)
    assert "3 mailed\n1 skipped: within the cooldown\n6 still due: over the limit" in project.run("push").stdout
    project.run("push")
    for day in ("02", "03"):
        project.travel(f"2027-03-{day}T09:00:00")
        project.run("push")

    assert relay.recipients == [address(number) for number in (10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 10, 9)]


def test_the_holdout_is_recorded_as_far_as_the_push_reaches(shop, relay):
    project = shop(customers=12)
    project.sql("update push_audience set is_held_out = customer_id % 3 = 0")
    relay.on_rcpt = answer("550 5.2.2 Full", to=[2])

    project.run("push", "--limit", 4)

    assert sorted(relay.recipients) == addresses([1, 4, 5, 7])
    assert [status_of(project, number) for number in (3, 6, 9)] == [["held_out"], ["held_out"], []]
    assert f"3,{address(3)},,,,held_out," in project.run("log").stdout
    project.run("push")
    assert statuses(project) == {"sent": 7, "failed": 1, "held_out": 4}


def test_segments_have_their_own_cooldown_and_can_be_mailed_alone(shop, relay):
    project = shop(customers=4)
    project.sql("update push_audience set segment = 'high', cooldown_days = 2 where customer_id = 4")

    assert project.run("push", "--segment", "high").stdout == "1 mailed\n"
    project.run("push")
    project.travel("2027-03-03T09:00:00")
    project.run("push")

    assert Counter(relay.recipients) == {address(1): 1, address(2): 1, address(3): 1, address(4): 2}
    assert_one_line(project.run("push", "--segment", "hihg", expect=None), "high, regular")


@pytest.mark.parametrize(("built_on", "is_mailed"), [("2027-03-09", True), ("2027-03-01", False)])
def test_the_models_decide_on_repeats_unless_they_were_built_beside_the_push(shop, relay, built_on, is_mailed):
    project = shop(customers=1, items=3)
    project.run("push")
    project.travel(f"{built_on}T09:00:00")
    project.set(now="2027-03-09T09:00:00")
    project.sql(
        "update push_settings set max_build_age_days = 9", "update push_audience set last_mailed_on = '2027-03-01'"
    )

    said = project.run("push", "--dry-run", "out", expect=None)

    assert len(list(project.folder.glob("out/*.eml"))) == is_mailed, said
