"""What a push does for a provider: its headers, its limit, and asking for its feedback."""

import json
import random
import re
from email.header import decode_header, make_header

import pytest

from sender.core.providers import provider_of
from sender.core.settings import Settings
from sender.mail.mime import address_header, text_header
from tests.support.mailed import bounce, original
from tests.support.marts import address
from tests.support.pushing import addresses, assert_one_line, failures


@pytest.mark.parametrize(
    ("host", "provider"),
    [
        ("email-smtp.eu-west-1.amazonaws.com", "ses"),
        ("ec2-192-0-2-1.compute-1.amazonaws.com", "none"),
        ("SMTP.sendgrid.net", "sendgrid"),
        ("smtp.eu.mailgun.org", "mailgun"),
        ("smtp-broadcasts.postmarkapp.com", "postmark"),
        ("smtp-relay.brevo.com", "brevo"),
        ("smtp.notsendgrid.net", "none"),
    ],
)
def test_the_host_tells_the_provider(host, provider):
    assert provider_of(Settings(smtp_url=f"smtp://user:password@{host}:587")) == provider


@pytest.mark.parametrize(
    ("provider", "own", "expected"),
    [
        ("ses", {"X-SES-CONFIGURATION-SET": "picks"}, {"X-SES-CONFIGURATION-SET": "picks", "X-Pickpost-Key": "KEY"}),
        ("sendgrid", {}, {"X-SMTPAPI": '{"unique_args": {"pickpost": "KEY"}}'}),
        ("sendgrid", {"x-smtpapi": '{"a": 1}'}, {"X-SMTPAPI": '{"a": 1, "unique_args": {"pickpost": "KEY"}}'}),
        ("mailgun", {}, {"X-Mailgun-Variables": '{"pickpost": "KEY"}'}),
        ("postmark", {}, {"X-PM-Metadata-pickpost": "KEY", "X-PM-Message-Stream": "broadcast"}),
        ("postmark", {"x-pm-message-stream": "picks"}, {"X-PM-Message-Stream": "picks"}),
        ("brevo", {"X-Tag": "Frühling"}, {"X-Mailin-custom": "KEY", "X-Tag": "Frühling"}),
    ],
)
def test_each_mail_has_its_providers_headers(shop, relay, provider, own, expected):
    project = shop(customers=2, provider=provider, headers=json.dumps(own))

    project.run("push")

    keys = dict(project.ledger("select email, message_key from deliveries"))
    assert len(relay.received) == 2
    for mail in relay.received:
        for name, value in expected.items():
            assert mail.message.get_all(name) == [value.replace("KEY", keys[mail.recipient])]


@pytest.mark.parametrize(
    "headers",
    ['{"X-A": "b\\r\\nBcc: c@example.com"}', '{"X A": "b"}', '{"subject": "b"}', '{"X-SMTPAPI": "[]"}', "X-A: b"],
)
def test_a_header_that_would_damage_the_mail_is_refused(shop, relay, headers):
    result = shop(provider="sendgrid", headers=headers).run("push", expect=1)

    assert "headers" in result.stderr.lower() and not relay.received


def test_an_encoded_word_has_at_most_75_characters():
    chance = random.Random(1)
    for _ in range(300):
        text = "é" + "".join(chance.choices(chance.choice(["abcé", "日本語", "a😀_"]), k=chance.randrange(150)))
        for header in (text_header(text), address_header(text, "a@example.com").removesuffix(" <a@example.com>")):
            assert max(map(len, re.findall(r"=\?\S+\?=", header))) <= 75
            assert str(make_header(decode_header(header))) == text


def import_list(project, customers, cause):
    (project.folder / "list.txt").write_text("\n".join([*addresses(customers), "stranger@example.com"]))
    return project.run("suppress", "import", "list.txt", "--cause", cause).stdout


@pytest.mark.parametrize(
    ("settings", "limit"),
    [({"provider": "ses"}, "0.1%"), ({}, None), ({"provider": "ses", "max_complaint_rate": 0.002}, None)],
)
def test_two_imported_complaints_trip_the_brake_under_ses_alone(shop, settings, limit):
    project = shop(**settings)
    project.run("push")

    assert "Newly suppressed: 3." in import_list(project, [1, 2], "complaint")
    assert "Newly suppressed: 0." in import_list(project, [1, 2], "complaint")

    result = project.run("push", expect=1 if limit else 0)
    assert (f"2 complaints, over the limit of {limit}" in result.stderr) == bool(limit)


def test_imported_bounces_trip_the_brake(shop):
    project = shop(customers=20)
    project.run("push")

    import_list(project, range(1, 12), "bounce")

    assert_one_line(project.run("push", expect=None), "20 mails of 2027-03-01 drew 11 bounces")


@pytest.mark.parametrize(("cause", "mailed"), [("unsubscribe", [3]), ("complaint", [3]), ("bounce", [1, 2, 3])])
def test_an_imported_wish_follows_the_customer_whether_or_not_we_have_mailed_them(shop, relay, cause, mailed):
    project = shop(customers=3)
    project.run("push", "--limit", 1)
    import_list(project, [1, 2], cause)
    project.sql("update input_customers set email = 'new-' || email")
    project.travel("2027-03-09T09:00:00")

    project.run("push")

    assert sorted(relay.recipients[1:]) == [f"new-{email}" for email in addresses(mailed)]


def test_check_fails_once_much_mail_has_drawn_no_feedback(shop, relay, monkeypatch):
    monkeypatch.setattr("sender.sending.brake.MOST_MAILS_UNHEARD", 5)
    project = shop(customers=15)
    mailbox = project.folder / "mbox"
    project.run("push", "--limit", 4)
    project.run("push", "--export", "others.csv", "--limit", 6)
    assert "brake" not in failures(project)

    project.run("push", "--limit", 1)
    mailbox.touch()
    project.run("bounces", mailbox)
    assert "no feedback has ever come back" in failures(project)["brake"]

    [(key,)] = project.ledger("select message_key from deliveries where customer_id = '1'")
    mailbox.write_bytes(b"From relay\n" + bounce(original(key), address(1), status="5.2.2"))
    project.run("bounces", mailbox)
    assert "last heard from mailbox on 2027-03-01" in project.run("check", expect=None).stdout
