"""What servers' codes and words are taken to mean."""

from pathlib import Path

import pytest

from benchmarks.bounces import NOT_SUPPRESSED, causes_by_label
from sender.core.meanings import Meaning, meaning_of
from sender.ledger.connect import open_ledger
from sender.list_care.bounces import process_mails
from sender.list_care.reports import read_reports
from tests.support.mailed import bounce, original, record_mail, suppressed
from tests.support.marts import Project
from tests.support.public_data import path_of

CASES = Path(__file__).parents[1] / "cases/bounces"
KEY, ANN = "0123456789abcdef" * 2, "ann@example.com"
DAEMON = "From: MAILER-DAEMON@relay.example\nSubject: failure notice"


@pytest.mark.parametrize(
    ("words", "status", "meaning"),
    [
        ("550 5.1.1 <spam.quota@blocked.example>: Recipient address rejected", "", Meaning.DEAD_MAILBOX),
        ("host mx.antispam.example said: 550 <ann@example.com>: User unknown", "5.0.0", Meaning.DEAD_MAILBOX),
        ("550-The email account that you tried to reach does 550 not exist", "", Meaning.DEAD_MAILBOX),
        ("550 5.1.1 https://www.spamhaus.org/query/ip/192.0.2.1", "", Meaning.POLICY),
        ("550 Please see https://filter.example/why?id=7", "5.1.1", Meaning.POLICY),
        ("550 User unknown, zen.spamhaus.org", "5.1.1", Meaning.POLICY),
        ("550 5.1.1 No such user. https://help.example/no-such-user", "", Meaning.DEAD_MAILBOX),
        ("552 5.2.2 https://help.example/full", "", Meaning.NOT_THIS_MAIL),
        ("550 5.7.1 No such user!", "", Meaning.DEAD_MAILBOX),
        ("all host address lookups failed permanently", "", Meaning.DEAD_DOMAIN),
        ("550 ann@example.com does not exist", "", Meaning.DEAD_MAILBOX),
        ("550 5.2.1 The email account that you tried to reach is disabled", "", Meaning.DEAD_MAILBOX),
        ("552 1 Requested mail action aborted, mailbox not found", "", Meaning.DEAD_MAILBOX),
        ("550 5.1.351 Remote server returned unknown recipient", "", Meaning.DEAD_MAILBOX),
        ("550 Empfänger ist unbekannt", "", Meaning.DEAD_MAILBOX),
        ("宛先のユーザーは存在しません", "", Meaning.DEAD_MAILBOX),
        ("Host or domain name not found. Name service error", "5.4.4", Meaning.DEAD_DOMAIN),
        ("Name service error: Host not found, try again", "", Meaning.PASSING),
        ("450 4.1.1 User unknown", "", Meaning.PASSING),
        ("550-Mailbox unavailable 550 invalid DNS MX or A/AAAA resource record", "", Meaning.POLICY),
        ("550 5.1.0 Sender address has null MX", "", Meaning.SENDER),
        ("550 5.2.1 The user is receiving mail at a rate that prevents more", "", Meaning.POLICY),
        ("550 Listed at zen.spamhaus.org", "5.1.1", Meaning.POLICY),
        ("554 5.7.1 User unknown", "", Meaning.POLICY),
        ("550 5.1.0 <picks@shop.example>: Sender address rejected: User unknown", "", Meaning.SENDER),
        ("550 Mailbox unavailable: over quota", "5.1.1", Meaning.NOT_THIS_MAIL),
        ("550 5.3.0 Cannot do that", "5.1.1", Meaning.UNCLEAR),
        ("5.1.0 - Unknown address error 554-'Transaction failed'", "5.0.0", Meaning.UNCLEAR),
    ],
)
def test_code_and_words_are_read_together(words, status, meaning):
    assert meaning_of(words, status) is meaning


def prose(head, notice, quoted=None):
    return f"{head}\n\n{notice}\n\n--- Below is a copy.\n\n{quoted or original(KEY)}Spam, full mailbox\n".encode()


@pytest.mark.parametrize(
    ("mail", "is_dead"),
    [
        (prose(DAEMON, f"<{ANN}>:\nSorry, no mailbox here by that name. (#5.1.1)"), True),
        (prose(DAEMON, f"{ANN}\n  SMTP error after RCPT TO:<{ANN}>:\n  550 No such user"), True),
        (prose(DAEMON, f"Delivery to '{ANN}' failed: 550 5.1.1 User unknown"), True),
        (prose(DAEMON, f"宛先{ANN}へは送信できません 550 5.1.1 User unknown"), True),
        (prose(DAEMON, f"<bob&{ANN}>: 550 5.1.1 User unknown"), False),
        (prose(DAEMON, f"{ANN}\n  SMTP error after end of data:\n  550 Unknown user"), False),
        (prose(DAEMON, f"<{ANN}>: user unknown", quoted="Subject: Your order\n"), False),
        (prose(DAEMON, f"Mail to {ANN} has not yet been delivered: host not found"), False),
        (prose(DAEMON, f"Not delivered to {ANN}", quoted=f"{original(KEY)}The Unknown User, a film. "), False),
        (prose(f"From: {ANN}\nSubject: Re: Picks", f"Your site says 550 5.1.1 user unknown for {ANN}"), False),
        (prose(f"From: {ANN}\nReturn-Path: <>\nAuto-Submitted: auto-replied", f"{ANN}: account closed"), False),
        (prose("From: postmaster@example.com\nSubject: Automatic reply: Picks", f"{ANN}: account closed"), False),
    ],
    ids=[
        "qmail",
        "exim",
        "quotes",
        "no spaces",
        "another",
        "filter",
        "no key",
        "delay",
        "our own words",
        "reader",
        "out of office",
        "automatic",
    ],
)
def test_a_bounce_in_prose(mail, is_dead):
    assert any(found.kind == "bounce" and ANN in found.recipients for found in read_reports(mail)) == is_dead


@pytest.mark.parametrize(
    ("notice", "kind"),
    [
        (f"Your Security Suite could not deliver to {ANN}: 550 5.1.1 User unknown --- Content filter 9.1", "bounce"),
        (f"{ANN}: 550 5.1.1 Your IP is blocked", "refusal"),
        (f"Warning: mail to {ANN} is delayed. 451 4.7.1 Greylisted", "nothing"),
    ],
)
def test_the_servers_reply_decides_and_not_the_notice_around_it(notice, kind):
    assert [found.kind for found in read_reports(prose(DAEMON, notice))] == [kind]


def test_a_delay_for_a_full_mailbox_is_no_strike():
    [found] = read_reports(prose(f"{DAEMON}\nX-Failed-Recipients: {ANN}", "Mailbox full. We will keep trying."))
    assert found.kind == "nothing"


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path)
    project.run("ledger", "init")
    return project


def process(project, mails):
    with open_ledger(project.ledger_url) as ledger:
        return process_mails(ledger, mails)


def test_the_cases(project):
    emails = {path: f"{path.stem}@example.com" for path in CASES.iterdir()}
    emails[CASES / "idn.eml"] = "anna@bücher.example.com"
    keys = {path: record_mail(project, path.stem, email=email) for path, email in emails.items()}

    process(project, [path.read_text().replace("@KEY@", key).encode() for path, key in keys.items()])

    dead = [f"{name}@example.com" for name in ("plain", "nodomain", "m365", "outlook", "yahoo", "prose")]
    assert dict(suppressed(project)) == dict.fromkeys([*dead, "anna@bücher.example.com"], "bounce") | {
        "arf@example.com": "complaint",
        "optout@example.com": "unsubscribe",
    }


@pytest.mark.parametrize(("status", "is_given_up"), [("5.2.2", True), ("5.7.1", False), ("4.4.1", False)])
def test_the_third_bounce_running_suppresses_in_any_order(project, status, is_given_up):
    mails = []
    for push in (1, 2, 3):
        mails.append(bounce(original(record_mail(project, 1, email=ANN)), ANN, status=status))
        record_mail(project, 2)
        project.ledger(f"update deliveries set push_id = {push + 1} where push_id = 1")

    process(project, [mails[2], mails[0]] * 2)
    assert suppressed(project) == []
    process(project, mails)
    assert suppressed(project) == [(ANN, "bounce")] * is_given_up
    if is_given_up:
        project.run("suppress", "remove", ANN)
        process(project, mails)
        assert suppressed(project) == []


def test_real_bounces():
    counts = causes_by_label(path_of("bounces"))

    assert counts["dead"]["bounce"] >= 0.8 * counts["dead"].total()
    assert counts["other"][NOT_SUPPRESSED] >= 0.99 * counts["other"].total()
    assert counts["complaint"][NOT_SUPPRESSED] == 0
