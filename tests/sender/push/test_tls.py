"""The rules for a relay on another machine, tried on one on loopback that is taken for such."""

import ssl
from base64 import b64encode
from datetime import datetime, timezone

import pytest
import trustme

from tests.support.pushing import assert_one_line
from tests.support.smtp import running_relay

LOGIN = ("shop", "hunter2")


@pytest.fixture
def remote(monkeypatch):
    monkeypatch.setattr("sender.smtp.relay.is_loopback", lambda host: False)


@pytest.fixture
def project(shop):
    project = shop(customers=2, public_url="https://shop.example/mail")
    project.travel(datetime.now(timezone.utc).replace(tzinfo=None).isoformat())
    project.set(now=None)
    return project


def certificate(project, name="127.0.0.1", trusted=True):
    authority = trustme.CA()
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(name).configure_cert(context)
    if trusted:
        authority.cert_pem.write_to_path(project.folder / "ca.pem")
        project.set(smtp_ca_file="ca.pem")
    return context


@pytest.mark.parametrize(("scheme", "mode"), [("smtp", "starttls"), ("smtps", "tls")])
def test_a_verified_relay_gets_the_login_and_the_mail(remote, project, scheme, mode):
    with running_relay(login=LOGIN, **{mode: certificate(project)}) as relay:
        project.set(smtp_url=f"{scheme}://shop:hunter2@127.0.0.1:{relay.port}")
        project.run("push")

    assert len(relay.received) == 2 and set(relay.logins) == {LOGIN}


@pytest.mark.parametrize(("scheme", "mode"), [("smtp", "starttls"), ("smtps", "tls")])
@pytest.mark.parametrize("flaw", [{"trusted": False}, {"name": "other.example"}])
def test_a_certificate_that_does_not_verify_gets_nothing(remote, project, scheme, mode, flaw):
    with running_relay(login=LOGIN, **{mode: certificate(project, **flaw)}) as relay:
        project.set(smtp_url=f"{scheme}://shop:hunter2@127.0.0.1:{relay.port}", smtp_allow_plaintext=True)
        assert_one_line(project.run("push", expect=None), "certificate", "smtp_ca_file")

    assert not relay.received and not relay.logins


def test_plaintext_needs_the_setting_and_never_carries_a_password(remote, project):
    with running_relay(login=LOGIN) as relay:
        project.set(smtp_url=relay.url)
        assert_one_line(project.run("push", expect=None), "smtp_allow_plaintext")
        project.set(smtp_url=f"smtp://shop:hunter2@127.0.0.1:{relay.port}", smtp_allow_plaintext=True)
        assert_one_line(project.run("push", expect=None), "gets no password")
        assert not relay.received and not relay.logins

        project.set(smtp_url=relay.url)
        project.run("push")

    assert len(relay.received) == 2


def test_a_password_that_the_relay_repeats_reaches_no_log(project):
    forms = [b64encode(b"\0shop\0hunter2").decode(), b64encode(b"hunter2").decode(), "hunter2"]
    with running_relay(login=LOGIN) as relay:
        relay.on_auth = lambda mechanism: f"535 5.7.8 Bad login: {' '.join(forms)}"
        project.set(smtp_url=f"smtp://shop:hunter2@127.0.0.1:{relay.port}")
        result = project.run("push", expect=None)

    assert_one_line(result, "Bad login: ... ... ...")
    assert not any(form in str(project.ledger("select fault from pushes")) for form in forms)


def test_a_relay_on_loopback_may_have_a_self_signed_certificate(project):
    with running_relay(starttls=certificate(project, trusted=False)) as relay:
        project.set(smtp_url=relay.url)
        project.run("push")

    assert len(relay.received) == 2


@pytest.mark.parametrize("options", [(), ("--to", "me@example.com")])
def test_the_sample_shop_stays_on_this_machine(remote, project, relay, options):
    project.sql("update push_settings set shop = 'sample'")

    assert_one_line(project.run("push", *options, expect=None), "sample shop")

    assert relay.connections == 0


@pytest.mark.parametrize("options", [(), ("--to", "me@example.com")])
def test_a_made_up_time_stays_on_this_machine(remote, shop, relay, options):
    assert_one_line(shop().run("push", *options, expect=None), "PICKPOST_NOW")

    assert relay.connections == 0


def test_a_made_up_time_does_not_reach_this_machines_own_mail_server(shop, relay, monkeypatch):
    monkeypatch.setattr("sender.sending.guards.REAL_MAIL_PORTS", [relay.port])

    assert_one_line(shop().run("push", expect=None), "PICKPOST_NOW")

    assert relay.connections == 0


def test_links_to_this_machine_are_not_sent_to_the_world(remote, project, relay):
    project.set(public_url="https://127.0.0.1/mail")

    assert_one_line(project.run("push", expect=None), "no reader could unsubscribe")

    assert relay.connections == 0
