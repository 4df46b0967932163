"""Telling a bad relay from a bad list, and the brake."""

import time

import pytest

from sender.core.replies import Step, Verdict, refusal
from sender.sending.pacing import Pace
from tests.support.marts import address
from tests.support.pushing import addresses, answer, assert_one_line, status_of, statuses, suppressed
from tests.support.servers import free_port
from tests.support.smtp import DROP


@pytest.mark.parametrize(
    ("step", "reply", "verdict"),
    [
        (Step.RCPT, "451 4.3.0 Later", Verdict.TRY_LATER),
        (Step.GREETING, "454 4.7.0 Throttled", Verdict.TRY_LATER),
        (Step.RCPT, "552 Too many recipients", Verdict.TRY_LATER),
        (Step.RCPT, "552 5.2.2 Mailbox full", Verdict.REFUSED),
        (Step.RCPT, "550 5.1.10 Null MX", Verdict.DEAD_DOMAIN),
        (Step.RCPT, "550 5.1.11 Something else", Verdict.REFUSED),
        (Step.RCPT, "550 Not from 5.1.1.9", Verdict.REFUSED),
        (Step.DATA, "550 5.1.1 No such user", Verdict.REFUSED),
        (Step.DATA, "554 5.7.1 Spam", Verdict.AGAINST_POLICY),
        (Step.MAIL, "550 5.1.1 No such sender", Verdict.SENDER_FAULT),
        (Step.RCPT, "530 5.7.0 Log in first", Verdict.BLAMES_SENDER),
        (Step.RCPT, "553 5.1.8 Bad sender domain", Verdict.BLAMES_SENDER),
        (Step.DATA, "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException", Verdict.BLAMES_SENDER),
        (Step.RCPT, "550 5.2.0 Cannot deliver", Verdict.REFUSED),
        (Step.RCPT, "550 5.5.0 Requested action not taken: mailbox unavailable", Verdict.DEAD_ADDRESS),
        (Step.RCPT, "550 5.1.1 Your IP is on a block list", Verdict.AGAINST_POLICY),
        (Step.DATA, "554 delivery error: dd This user doesn't have a yahoo.com account", Verdict.DEAD_ADDRESS),
    ],
)
def test_the_meaning_of_a_reply(step, reply, verdict):
    assert refusal(step, int(reply[:3]), reply[4:].encode()) == (verdict, reply)


@pytest.mark.parametrize("reply", ["550 5.7.1 Blocked", "552 5.2.2 Mailbox full"])
def test_a_lone_refusal_fails_that_mail_and_suppresses_nobody(shop, relay, reply):
    project = shop()
    relay.on_rcpt = answer(reply, to=[4])

    project.run("push")

    assert statuses(project) == {"sent": 9, "failed": 1}
    assert suppressed(project) == []


@pytest.mark.parametrize("refused", [range(31, 101), range(95, 101), [n for n in range(1, 101) if n % 10]])
def test_a_relay_that_goes_bad_halfway_or_lets_a_few_through_suppresses_nobody(shop, relay, refused):
    project = shop(customers=100)
    relay.on_rcpt = answer("550 5.1.2 Domain not found", to=refused)

    assert_one_line(project.run("push", expect=None), "none was suppressed")

    assert suppressed(project) == []
    assert set(statuses(project)) <= {"sent", "deferred"}


@pytest.mark.parametrize(
    ("customers", "reply", "is_believed"),
    [(1, "550 5.1.1 No", True), (2, "550 5.1.1 No", True), (1, "550 5.1.2 No", False), (3, "550 5.1.1 No", False)],
)
def test_a_tiny_push_in_which_all_are_refused(shop, relay, customers, reply, is_believed):
    project = shop(customers=customers)
    relay.on_rcpt = answer(reply)

    project.run("push", expect=0 if is_believed else 1)

    assert bool(suppressed(project)) == is_believed


def test_dead_addresses_at_the_head_of_the_line_do_not_block_it_for_good(shop, relay):
    project = shop(customers=300, connections=1)
    relay.on_rcpt = answer("550 5.1.1 No such user", to=range(1, 11))

    project.run("push", expect=1)
    project.run("push", expect=1)
    project.run("push")

    assert sorted(relay.recipients) == addresses(range(11, 301))
    assert suppressed(project) == addresses(range(1, 11))


def test_one_address_that_is_always_put_off_stays_due_and_holds_up_nobody(shop, relay):
    project = shop(retries=2)
    relay.on_rcpt = script = answer(f"450 4.1.2 <{address(1)}> not found", to=[1])

    assert_one_line(project.run("push", expect=None), "put off some mails")

    assert len(script.given) == 3
    assert statuses(project) == {"sent": 9, "deferred": 1}
    assert "450 4.1.2" in project.run("ledger", "list", "--status", "deferred").stdout


def test_a_relay_that_puts_off_everything_is_not_offered_the_whole_list(shop, relay):
    project = shop(customers=500, retries=1)
    relay.on_rcpt = answer("454 4.7.0 Quota of <boss@example.com> exceeded")

    assert_one_line(project.run("push", expect=None), "keeps putting off", "454")

    assert statuses(project).total() < 130
    assert "@" not in project.ledger("select fault from pushes")[0][0]


def test_a_relay_that_never_confirms_does_not_use_up_the_list(shop, relay):
    project = shop(customers=100)
    relay.on_data = answer(DROP)

    assert_one_line(project.run("push", expect=None), "keeps hanging up")

    assert 6 <= statuses(project)["unknown"] <= 8


def test_a_relay_that_is_down(shop):
    project = shop(smtp_url=f"smtp://127.0.0.1:{free_port()}", retry_wait=600)

    assert_one_line(project.run("push", expect=None), "Cannot reach the relay")

    assert not statuses(project)


def test_a_relay_that_allows_fewer_connections_than_asked_for(shop, relay):
    project = shop(customers=40, connections=6, retries=1)
    relay.most_connections = 2
    relay.delay = 0.01

    project.run("push")

    assert statuses(project) == {"sent": 40}
    assert {mail.connection for mail in relay.received} == {1, 2}


def test_a_connection_that_the_relay_has_closed_as_idle_costs_no_try(shop, relay):
    project = shop(customers=4, connections=3, rate=1, retries=0)
    relay.idle_seconds = 0.6

    project.run("push")

    assert statuses(project) == {"sent": 4} and len(relay.received) == 4


def test_the_brake_stops_at_too_many_bounces_and_holds_until_it_is_reset(shop, relay):
    project = shop(customers=200)
    relay.on_rcpt = answer("550 5.1.1 No such user", to=range(1, 100, 5))

    assert_one_line(project.run("push", expect=None), "bounces, over the limit of 5.0%", "--reset-brake")
    mailed = len(relay.received)
    project.travel("2027-03-02T09:00:00")
    assert_one_line(project.run("push", expect=None), "--reset-brake")

    assert len(relay.received) == mailed < 80
    project.run("push", "--reset-brake")
    project.run("push")
    assert len(relay.received) == 180


@pytest.mark.parametrize(("complaints", "exit_code"), [(3, 0), (4, 1)])
def test_the_brake_sees_complaints_that_come_in_mid_push(shop, relay, complaints, exit_code):
    project = shop(customers=150)

    def complain(recipient):
        if recipient == address(50):
            project.ledger(
                "insert into responses (delivery_id, kind, occurred_at) "
                f"select delivery_id, 'complaint', sent_at from deliveries limit {complaints}"
            )

    relay.on_data = complain

    project.run("push", expect=exit_code)

    assert bool(status_of(project, 150)) == (exit_code == 0)


def test_the_pace_is_even_and_saves_up_no_burst():
    moment = 0
    pace = Pace(10, now=lambda: moment)
    starts = []
    for pause in [0, 0, 0, 60, 0, 0]:
        moment += pause
        moment += pace.wait()
        pace.count()
        starts.append(moment)

    assert starts == pytest.approx([0, 0.1, 0.2, 60.2, 60.3, 60.4], abs=0.021)


def test_the_rate_holds_across_connections(shop, relay):
    project = shop(customers=12, rate=20, connections=6)
    moments = []
    relay.on_mail = lambda _: moments.append(time.monotonic())

    project.run("push")

    assert moments[-1] - moments[0] > 0.3  # 0.55 s, less any delay to the first mail
