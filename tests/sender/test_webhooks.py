"""The providers' events, posted to `sender serve`."""

import json
import random
from base64 import b64encode
from pathlib import Path

import pytest

from sender.ledger.connect import open_ledger
from sender.list_care.events import read_events
from sender.list_care.feedback import FAILURES
from sender.list_care.web import create_app
from tests.support.events import PROVIDERS, THEIR_ID, sendgrid, ses
from tests.support.mailed import LINKS, project_with_ledger, record_mail, responses, suppressed
from tests.support.marts import address
from tests.support.serving import client, serving

PASSWORD = "pässword:1"
KINDS = ("bounce", "complaint", "unsubscribe", "soft", "delivery")
every_provider = pytest.mark.parametrize("provider", PROVIDERS)


@pytest.fixture(params=["sqlite"])
def project(request, tmp_path):
    project = project_with_ledger(request, tmp_path)
    project.set(webhook_password=PASSWORD)
    return project


@pytest.fixture
def web(project):
    with project.entered(), open_ledger(project.ledger_url) as ledger:
        yield create_app(ledger, LINKS, webhook_password=PASSWORD).test_client()


def post(port, provider, body, password=PASSWORD):
    headers = {"Content-Type": "text/plain; charset=UTF-8" if provider == "ses" else "application/json"}
    if password is not None:
        headers["Authorization"] = "Basic " + b64encode(f"anyone:{password}".encode()).decode()
    with client(port) as connection:
        connection.request(
            "POST", f"/events/{provider}", body if isinstance(body, bytes) else json.dumps(body), headers
        )
        return connection.getresponse()


def take(web, provider, body):
    assert web.post(f"/events/{provider}", json=body, auth=("anyone", PASSWORD)).status_code == 200


@pytest.mark.parametrize(
    ("project", "provider"), [*(("sqlite", name) for name in PROVIDERS), ("mariadb", "ses")], indirect=["project"]
)
def test_each_providers_events_count_once_and_only_with_the_password(project, provider):
    events = [PROVIDERS[provider](kind, address(n), record_mail(project, n)) for n, kind in enumerate(KINDS, start=1)]

    with serving(project) as (port, _):
        for password in ("wrong", "", None):
            for event in events:
                refusal = post(port, provider, event, password)
                assert (refusal.status, refusal.headers["WWW-Authenticate"]) == (401, 'Basic realm="pickpost"')
        assert suppressed(project) == project.ledger("select * from channels") == []

        assert {post(port, provider, event).status for event in events * 2} == {200}
        assert suppressed(project) == [(address(1), "bounce"), (address(2), "complaint"), (address(3), "unsubscribe")]

        for n in (1, 2, 3):
            project.run("suppress", "remove", address(n))
        assert {post(port, provider, event).status for event in events} == {200}

    assert suppressed(project) == []
    given_up = [] if provider == "mailgun" else [("4", "undelivered", None)]  # Mailgun goes on trying
    assert responses(project) == [
        ("1", "bounce", None),
        ("2", "complaint", None),
        ("3", "unsubscribe", None),
        *given_up,
    ]
    failed = project.ledger("select customer_id from deliveries where status = 'failed' order by 1")
    assert failed == [("1",), *(row[:1] for row in given_up)]
    assert project.ledger("select channel from channels") == [(provider,)]


def test_without_a_password_there_are_no_webhooks(project):
    project.set(webhook_password=None)
    with serving(project) as (port, _):
        assert {post(port, provider, {}, "").status for provider in PROVIDERS} == {404}


def test_sizes_nonsense_a_subscription_and_a_ledger_that_is_away(project):
    batch = [event for n in range(5000) for event in sendgrid("bounce" if n % 10 else "delivery", address(n), None)]
    batch += sendgrid("complaint", address(1), record_mail(project, 1, email=address(1)))
    confirmation = "https://sns.us-east-1.amazonaws.com/?Action=ConfirmSubscription&Token=2336"
    assert len(json.dumps(batch)) > 1_000_000

    with serving(project) as (port, _):
        assert post(port, "sendgrid", batch).status == 200
        assert [kind for _, kind, _ in responses(project)] == ["told_bounce", "complaint"]
        for path, size in (("/events/sendgrid", 10_000_000), ("/u/any", 9000)):
            with client(port) as connection:
                connection.request("POST", path, b"x" * 9000, {"Content-Length": size})
                assert connection.getresponse().status == 413
        for nonsense in (b"", b"{", b"\xff\x00", b"7", b"[" * 500_000):
            assert post(port, "sendgrid", nonsense).status == 400
        for plain in ("Successfully validated SNS topic", "[" * 100_000):
            assert post(port, "ses", {"Type": "Notification", "Message": plain}).status == 200
        for url in (confirmation, "https://other.example/\n\x1b[2J"):
            assert post(port, "ses", {"Type": "SubscriptionConfirmation", "SubscribeURL": url}).status == 200
        assert project.ledger("select channel from channels") == [("sendgrid",)]

        Path(project.ledger_url.database).rename(project.folder / "away")
        answers = {name: post(port, name, make("bounce", address(1), None)).status for name, make in PROVIDERS.items()}
        assert answers == dict.fromkeys(PROVIDERS, 503) | {"brevo": 429}

    log = (project.folder / "serve.log").read_text()
    assert f"open {confirmation}\n" in log and "which is not Amazon SNS" in log
    assert "\x1b" not in log and "Traceback" not in log and PASSWORD not in log


@every_provider
def test_the_shops_other_mail_costs_no_reader_and_feeds_no_brake(project, web, provider):
    record_mail(project, 1)
    for kind in KINDS:
        take(web, provider, PROVIDERS[provider](kind, "stranger@example.com", None))
        take(web, provider, PROVIDERS[provider](kind, address(1), LINKS.new_message_key()))
    for kind in KINDS[1:]:
        take(web, provider, PROVIDERS[provider](kind, address(1), None))
    assert suppressed(project) == responses(project) == []

    take(web, provider, dead := PROVIDERS[provider]("bounce", address(1), None))
    assert (suppressed(project), responses(project)) == ([(address(1), "bounce")], [("1", "told_bounce", None)])
    project.run("suppress", "remove", address(1))
    record_mail(project, 1)
    take(web, provider, dead)
    assert suppressed(project) == [] and project.ledger("select distinct status from deliveries") == [("sent",)]


@every_provider
def test_the_servers_words_overrule_the_provider(project, web, provider):
    for n, words in enumerate(["550 5.1.1 Your IP is on a block list", "552 Mailbox full", "550 Nope"]):
        take(web, provider, PROVIDERS[provider]("bounce", address(n), record_mail(project, n), words))
    assert suppressed(project) == [(address(2), "bounce")]


def test_an_event_that_has_lost_the_key(project, web):
    record_mail(project, 1, reply=f"250 Ok {THEIR_ID}")
    record_mail(project, 1)
    take(web, "ses", ses("complaint", address(1), None))
    take(web, "sendgrid", [{"event": "spamreport", "smtp-id": f"<{record_mail(project, 2)}@shop.example>"}])
    record_mail(project, 3)
    take(web, "sendgrid", [{"event": "spamreport", "email": address(3).upper()}])

    assert suppressed(project) == [(address(n), "complaint") for n in (1, 2, 3)]
    expected = [(1, "complaint"), (3, "complaint"), (4, "told_complaint")]
    assert project.ledger("select delivery_id, kind from responses order by 1") == expected


def test_a_reader_who_came_back_can_leave_again_by_an_event_that_names_no_mail(project, web):
    take(web, "sendgrid", sendgrid("unsubscribe", address(1), record_mail(project, 1)))
    project.run("suppress", "remove", address(1))
    record_mail(project, 1)

    take(web, "sendgrid", [{"event": "unsubscribe", "email": address(1)}])

    assert suppressed(project) == [(address(1), "unsubscribe")]


def test_a_mail_that_the_provider_dropped_drew_no_complaint(project, web):
    take(web, "sendgrid", sendgrid("dropped", address(1), record_mail(project, 1)))

    assert (suppressed(project), responses(project)) == ([(address(1), "complaint")], [("1", "told_complaint", None)])
    assert project.ledger("select status from deliveries") == [("failed",)]


def test_a_forgotten_address_is_not_written_back(project, web):
    key = record_mail(project, 1)
    project.run("forget", 1)
    for kind in KINDS:
        for given in (None, key):
            take(web, "sendgrid", sendgrid(kind, address(1), given, f"550 5.1.1 <{address(1)}> unknown"))

    assert suppressed(project) == [(None, "forgotten")]
    assert project.ledger("select email, reply from deliveries") == [(None, None)]


@every_provider
def test_a_field_of_any_type_is_read_without_a_fault(provider):
    chance = random.Random(1)

    def damaged(value):
        if chance.random() < 0.1:
            return chance.choice([None, 7, [], {}, [[]], "\ud800", True])
        if isinstance(value, dict):
            return {name: damaged(each) for name, each in value.items()}
        return list(map(damaged, value)) if isinstance(value, list) else value

    for kind in KINDS * 100:
        event = PROVIDERS[provider](kind, address(1), "0" * 32)
        for found in read_events(provider, damaged(json.loads(event["Message"]) if provider == "ses" else event)):
            assert found.kind in ("nothing", *(("bounce", *FAILURES) if kind in ("bounce", "soft") else (kind,)))
            assert "".join([*found.recipients, found.reply, *found.message_ids]).encode().decode().isprintable()
