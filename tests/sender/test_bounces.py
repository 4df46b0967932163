import mailbox
import random
import shlex
import sys
from base64 import b64encode
from contextlib import closing
from urllib.parse import quote

import pytest

from sender.core.links import KEY_HEADER
from sender.ledger.connect import open_ledger
from sender.list_care import mailboxes
from sender.list_care.bounces import days_to_read
from sender.list_care.reports import read_reports
from tests.conftest import missing
from tests.support.imap import DOVECOT, PASSWORD, TOKEN, USER, running_imap
from tests.support.mailed import (
    LINKS,
    bounce,
    complaint,
    original,
    project_with_ledger,
    record_mail,
    report,
    responses,
    suppressed,
)
from tests.support.marts import address

KEY = "0123456789abcdef" * 2
ANN = "ann@example.com"
IN_BASE64 = "Content-Transfer-Encoding: base64"
sqlite_only = pytest.mark.parametrize("project", ["sqlite"], indirect=True)


@pytest.fixture(params=["sqlite", "mariadb"])
def project(request, tmp_path):
    return project_with_ledger(request, tmp_path)


@pytest.fixture(scope="module")
def imap():
    if not DOVECOT:
        missing("Dovecot is not installed: dovecot is not on the PATH")
    with running_imap() as server:
        yield server


def fill(project, mails, kind=mailbox.Maildir):
    with closing(kind(project.folder / "returned")) as box:
        for mail in mails:
            box.add(mail)
    return "returned"


@pytest.mark.parametrize("kind", [mailbox.Maildir, mailbox.mbox])
def test_a_hard_bounce_and_a_complaint_suppress(project, kind):
    keys = [record_mail(project, customer_id) for customer_id in (1, 2, 3)]
    box = fill(project, [bounce(original(keys[0]), address(1).upper()), complaint(original(keys[1]))], kind)
    assert "Mails read: 2. Hard bounces: 1. Complaints: 1." in project.run("bounces", box).stdout
    assert suppressed(project) == [(address(1), "bounce"), (address(2), "complaint")]
    assert sorted(responses(project)) == [("1", "bounce", None), ("2", "complaint", None)]
    assert project.ledger("select status, reply from deliveries order by delivery_id") == [
        ("failed", "550 5.1.1 <CUSTOMER1@EXAMPLE.COM>: Recipient refused"),
        ("sent", "250 OK"),
        ("sent", "250 OK"),
    ]


def test_a_second_run_does_not_undo_a_removal(project):
    box = fill(project, [bounce(original(record_mail(project, 1)), address(1))] * 2)
    project.run("bounces", box)
    project.run("suppress", "remove", address(1))
    assert "Hard bounces: 0. Complaints: 0. Seen before: 2." in project.run("bounces", box).stdout
    assert suppressed(project) == []
    assert responses(project) == [("1", "bounce", None)]


def test_nothing_else_suppresses_anybody(project):
    key = record_mail(project, 1)
    ours = original(key)
    record_mail(project, 2)
    mails = {
        "delayed": bounce(ours, address(1), action="delayed", status="4.4.1"),
        "delayed, with a hard code": bounce(ours, address(1), action="delayed"),
        "refused on policy": bounce(original(record_mail(project, 4)), address(4), status="5.7.1", reply="550 5.1.1"),
        "mailbox full": bounce(original(record_mail(project, 5)), address(5), status="5.2.2"),
        "the sender's address is bad": bounce(original(record_mail(project, 6)), address(6), status="5.1.8"),
        "out of office": f"From: {address(1)}\nAuto-Submitted: auto-replied\n\n550 5.1.1\n{ours}".encode(),
        "forged without a key": bounce("Subject: Picks\n", address(1)),
        "forged with a made-up key": bounce(original(LINKS.new_message_key()), address(1)),
        "forged by a reader against another": bounce(ours, address(2)),
        "forged complaint": complaint(original(LINKS.new_message_key())),
        "not spam": complaint(ours, "not-spam"),
        "DMARC failure": complaint(ours, "auth-failure"),
        "about a rehearsal": complaint(original(record_mail(project, 3, environment="prepub"))),
        "not mail": bytes(range(256)),
    }
    said = project.run("bounces", fill(project, mails.values())).stdout
    assert f"Ignored: {len(mails) - 3}." in said and "Refused or given up: 3." in said
    assert suppressed(project) == []
    assert sorted(responses(project)) == [("4", "refusal", None), ("5", "undelivered", None), ("6", "refusal", None)]
    assert project.ledger("select customer_id from deliveries where status <> 'sent'") == [("4",), ("5",), ("6",)]


@pytest.mark.parametrize(
    "mail",
    [
        bounce(original(KEY), ANN).replace(b"\n", b"\r\n"),
        bounce(original(KEY), ANN, returned_type="text/rfc822-headers"),
        bounce(f"Message-ID: <{KEY}@shop.example>\n", ANN),
        bounce(f"Message-ID: <rewritten@relay.example>\n{KEY_HEADER.lower()}: {KEY}\n", ANN),
        bounce(original(KEY), ANN, status="5.0.0", reply="550-5.1.1"),
        bounce(original(KEY), ANN, status="5.1.10 (recipient not found)", action="Failed"),
        bounce(original(KEY), "forwarded@example.org", more=f"Original-Recipient: rfc822;<{ANN}>\n"),
        bounce(original(KEY) + "long\n" * 9999, ANN)[:2000],
        bounce(f"{KEY_HEADER}: {KEY}\nContent-Type: multipart/mixed; boundary=x\n\nNachricht gekürzt\n", ANN),
        bounce(b64encode(original(KEY).encode()).decode(), ANN, returned_type=f"message/global\n{IN_BASE64}"),
        bounce(original(KEY), ANN, status="4.1.1", reply="450 4.1.1 User unknown"),
        bounce(original(KEY), ANN, status="4.1.1").replace(b"Diagnostic", b"X").replace(b"This is", b"User unknown"),
    ],
    ids=[
        *("crlf", "headers only", "id only", "key only", "exim", "commented", "forwarded", "cut short"),
        *("body replaced", "base64", "put off for days", "put off in the text"),
    ],
)
def test_bounces_as_servers_write_them(mail):
    [found] = read_reports(mail)
    assert (found.kind, found.message_key, found.recipients[0]) == ("bounce", KEY, ANN)


@pytest.mark.parametrize("why", ["connect to mx.example.com: No route to host", "Mailbox unavailable"])
def test_a_gateway_whose_server_is_down_shows_no_address_to_be_dead(why):
    [found] = read_reports(bounce(original(KEY), ANN, status="4.1.1", reply=f"450 4.1.1 {why}"))
    assert found.kind == "undelivered"


@pytest.mark.parametrize("feedback_type", ["abuse", "virus", "other"])
def test_a_complaint_of_any_type_and_in_base64(feedback_type):
    fields = b64encode(f"Feedback-Type: {feedback_type}\nVersion: 1\n".encode()).decode()
    encoded = report("feedback-report", fields, original(KEY)).replace(b"-report\n", f"-report\n{IN_BASE64}\n".encode())
    assert [found.kind for found in read_reports(encoded)] == ["complaint"]


def test_a_bounce_of_an_address_that_is_not_ascii():
    types = {"report_type": "global-delivery-status", "returned_type": "message/global"}
    [found] = read_reports(bounce(original(KEY), "müller@example.com", **types))
    assert found.recipients == ("müller@example.com",)


def test_no_damaged_or_deeply_nested_mail_stops_the_run():
    assert read_reports(b"Content-Type: message/rfc822\n\n" * 5000) == []
    chance = random.Random(1)
    for whole in (bounce(original(KEY), ANN), complaint(original(KEY))) * 500:
        start = chance.randrange(len(whole))
        damaged = whole[:start] + chance.randbytes(chance.randrange(4)) + whole[start + chance.randrange(40) :]
        assert all(found.message_key == KEY for found in read_reports(damaged))


@sqlite_only
@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("nowhere", "Cannot read nowhere"),
        (".", "not a Maildir"),
        ("profiles.yml", "not an mbox"),
        ("pop3://picks@127.0.0.1", "imaps://USER@HOST/FOLDER"),
        ("imap://picks:hunter2@127.0.0.1", "move the password"),
        ("imap://picks@127.0.0.1", "PICKPOST_IMAP_PASSWORD"),
    ],
)
def test_a_wrong_mailbox_is_one_line(project, source, words):
    [line] = project.run("bounces", source, expect=1).stderr.splitlines()
    assert words in line
    assert "hunter2" not in line


@sqlite_only
@pytest.mark.xdist_group("imap")
@pytest.mark.parametrize("scheme", ["imap", "imaps"])
def test_imap_is_read_and_left_unread(project, imap, scheme):
    folder = f"Returned by {scheme}"
    with imap.connect() as client:
        client.create(f'"{folder}"')
        client.append(f'"{folder}"', None, None, bounce(original(record_mail(project, 1)), address(1)))
        client.append(f'"{folder}"', None, 1e9, bounce(original(record_mail(project, 2)), address(2)))
    project.set(imap_password=PASSWORD)
    project.environment["SSL_CERT_FILE"] = str(imap.authority)
    port = imap.tls_port if scheme == "imaps" else imap.port
    project.run("bounces", f"{scheme}://{quote(USER)}@127.0.0.1:{port}/{quote(folder)}")
    assert suppressed(project) == [(address(1), "bounce")]
    with imap.connect() as client:
        client.select(f'"{folder}"')
        assert client.search(None, "UNSEEN") == ("OK", [b"1 2"])


@pytest.mark.xdist_group("imap")
def test_an_imap_folder_may_have_any_name_and_a_long_mail_is_cut(imap, monkeypatch):
    monkeypatch.setattr(mailboxes, "MAX_BYTES", 11)
    with imap.connect() as client:
        client.create('"R&APw-ckl&AOQ-ufer &- Co"')
        client.append('"R&APw-ckl&AOQ-ufer &- Co"', None, None, b"Subject: Hi\r\n\r\nText")
    source = f"imap://{USER}@127.0.0.1:{imap.port}/Rückläufer & Co"
    assert list(mailboxes.read_mailbox(source, PASSWORD, 1)) == [b"Subject: Hi"]


@sqlite_only
@pytest.mark.xdist_group("imap")
def test_imap_needs_a_trusted_certificate_except_on_loopback(project, imap, monkeypatch):
    project.set(imap_password=PASSWORD)
    assert "not trusted" in project.run("bounces", f"imaps://{USER}@127.0.0.1:{imap.tls_port}", expect=1).stderr
    monkeypatch.setattr(mailboxes, "is_loopback", lambda host: False)
    assert "not trusted" in project.run("bounces", f"imap://{USER}@127.0.0.1:{imap.port}", expect=1).stderr
    project.environment["SSL_CERT_FILE"] = str(imap.authority)
    assert "Mails read: 0" in project.run("bounces", f"imap://{USER}@127.0.0.1:{imap.port}").stdout


@sqlite_only
@pytest.mark.xdist_group("imap")
def test_a_wrong_imap_folder_or_password_is_named(project, imap):
    source = f"imap://{USER}@127.0.0.1:{imap.port}"
    project.set(imap_password=PASSWORD)
    assert "no folder 'Lost'" in project.run("bounces", f"{source}/Lost", expect=1).stderr
    project.set(imap_password="hunter2")
    refusal = project.run("bounces", source, expect=1).stderr
    assert "refused the login" in refusal
    assert "hunter2" not in refusal


@sqlite_only
@pytest.mark.xdist_group("imap")
def test_imap_takes_a_token_from_a_command(project, imap):
    source = f"imap://{USER}@127.0.0.1:{imap.port}"
    project.set(imap_token_command=shlex.join([sys.executable, "-c", f"print({TOKEN!r})"]))
    assert "Mails read: 0" in project.run("bounces", source).stdout
    project.set(imap_token_command="echo expired-token")
    refusal = project.run("bounces", source, expect=1).stderr
    assert "refused the login" in refusal and "imap_token_command" in refusal
    assert "expired-token" not in refusal


@pytest.mark.parametrize("project", ["sqlite"], indirect=True)
def test_after_a_long_break_imap_is_read_back_to_the_last_mail(project):
    record_mail(project, 1)
    for now, days in (("2027-03-02", 14), ("2027-04-10", 42)):
        project.set(now=now)
        with project.entered(), open_ledger(project.ledger_url) as ledger:
            assert days_to_read(ledger) == days
