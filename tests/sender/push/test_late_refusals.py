"""The relay has taken the mail, and it has not arrived."""

import json
from pathlib import Path

import pytest

from sender.ledger.connect import open_ledger
from sender.list_care.web import create_app
from tests.support.events import sendgrid
from tests.support.mailed import LINKS, bounce, original, responses, suppressed
from tests.support.marts import address
from tests.support.pushing import answer, assert_one_line, failures, ledgers, status_of, statuses
from tests.support.smtp import DROP

CASES = Path(__file__).parents[2] / "cases"
EVENTS = [json.loads(line) for line in (CASES / "provider-events.jsonl").read_text().splitlines()]
UNAUTHENTICATED = "550 5.7.26 Your email has been blocked because the sender is unauthenticated."
server = ledgers("sqlite", "mariadb")
sqlite_only = pytest.mark.parametrize("server", ["sqlite"], indirect=True)


def post(project, provider, body):
    with project.entered(), open_ledger(project.ledger_url) as ledger:
        web = create_app(ledger, LINKS, webhook_password="word").test_client()
        assert web.post(f"/events/{provider}", json=body, auth=("anyone", "word")).status_code == 200


def keys(project):
    return dict(project.ledger("select email, message_key from deliveries order by delivery_id"))


def refuse(project, emails):
    key_of = keys(project)
    post(project, "sendgrid", [sendgrid("soft", email, key_of[email], UNAUTHENTICATED)[0] for email in emails])


def test_each_kind_of_event_does_what_it_means(shop):
    project = shop(customers=len(EVENTS) + 1)
    project.run("push")
    key_of = keys(project)
    by_name = (CASES / "field/ses-display-name/event.json").read_text().replace("@TO@", "Ann Lee <@ADDRESS@>")
    events = [*EVENTS, {"name": "dead address: ses", "provider": "ses", "body": json.loads(by_name)}]

    for n, event in [*enumerate(events, start=1)] * 2:
        body = json.dumps(event["body"]).replace("@KEY@", key_of[address(n)]).replace("@ADDRESS@", address(n))
        post(project, event["provider"], json.loads(body))

    causes, drawn = dict(suppressed(project)), responses(project)
    found = {
        event["name"]: (
            *status_of(project, n),
            causes.get(address(n)),
            *(kind for who, kind, _ in drawn if who == str(n)),
        )
        for n, event in enumerate(events, start=1)
    }
    by_start = {
        "policy": ("failed", None, "refusal"),
        "never sent: brevo error": ("failed", None, "refusal"),
        "never sent": ("failed", "bounce", "told_bounce"),
        "complaint": ("sent", "complaint", "complaint"),
        "dead": ("failed", "bounce", "bounce"),
        "full": ("failed", None, "undelivered"),
        "dropped: ses EmailValidation": ("failed", None, "undelivered"),
        "dropped": ("failed", "bounce", "told_bounce"),
    }
    assert found == {name: next(it for start, it in by_start.items() if name.startswith(start)) for name in found}
    assert project.ledger("select count(*) from deliveries where strike = 'counts'") == [(1,)]


@pytest.mark.parametrize(("mails", "few", "many"), [(300, 9, 30), (8, 2, 8)])
def test_common_refusals_fail_the_check_and_stop_the_next_push(shop, relay, mails, few, many):
    project = shop(customers=mails + 1)
    project.run("push", "--limit", mails)

    refuse(project, relay.recipients[:few])
    assert "brake" not in failures(project)
    refuse(project, relay.recipients[:many])

    assert UNAUTHENTICATED in failures(project)["brake"]
    assert_one_line(project.run("push", expect=1), f"{many} of the {mails} mails", UNAUTHENTICATED)
    assert (statuses(project)["failed"], suppressed(project), len(relay.received)) == (many, [], mails)
    project.run("push", "--reset-brake")
    assert len(relay.received) == mails + 1


def test_one_large_provider_is_enough_and_one_firm_is_not(shop, relay):
    project = shop(customers=300)
    for domain, remainder in (("firm.example", 0), ("hotmail.co.uk", 1), ("Outlook.com", 2)):
        project.sql(
            f"update input_customers set email = customer_id || '@{domain}' where customer_id % 75 = {remainder}"
        )
    project.sql("update input_customers set email = customer_id || '@firm.example' where customer_id in (5, 6)")
    project.run("push")

    refuse(project, [email for email in keys(project) if "firm" in email])
    assert "brake" not in failures(project)
    refuse(project, [email for email in keys(project) if "example" not in email])

    assert "8 of the 8 mails to Outlook" in failures(project)["brake"]
    assert_one_line(project.run("push", expect=1), UNAUTHENTICATED)


@sqlite_only
@pytest.mark.parametrize("channel", ["sendgrid", "mailbox"])
def test_feedback_that_has_stopped_fails_the_check(shop, monkeypatch, channel):
    monkeypatch.setattr("sender.sending.brake.MOST_MAILS_UNHEARD", 15)
    project = shop()
    project.run("push")
    key = keys(project)[address(1)]
    (project.folder / "mbox").write_bytes(b"From relay\n" + bounce(original(key), address(1)) * (channel == "mailbox"))
    post(project, "sendgrid", sendgrid("delivery", address(1), key) * (channel == "sendgrid"))

    for day, is_blind in (("01", False), ("10", False), ("17", True)):
        project.travel(f"2027-03-{day}T09:00:00")
        project.run("bounces", "mbox")
        project.run("push")
        assert (f"since {channel} was last heard from, on 2027-03-01" in failures(project).get("brake", "")) == is_blind

    post(project, "sendgrid", sendgrid("delivery", address(2), keys(project)[address(2)]))
    assert "brake" not in failures(project)


@sqlite_only
@pytest.mark.parametrize(
    ("step", "reply", "code"),
    [("on_data", DROP, 1), ("on_rcpt", "552 5.2.2 Full", 1), ("on_rcpt", "550 5.1.1 Gone", 0)],
)
def test_a_push_whose_every_mail_failed_or_is_in_doubt_fails_unless_they_are_dead(shop, relay, step, reply, code):
    project = shop(customers=2)
    setattr(relay, step, answer(reply))

    for day in ("01", "02"):
        project.travel(f"2027-03-{day}T09:00:00")
        project.run("ledger", "release", "--status", "unknown")
        project.run("push", expect=code)
