"""EHLO, a refusal with a hang-up, and logging in with a token."""

import shlex
import socket
import sys
from threading import Thread

import pytest

from sender.core.delivery import Envelope
from sender.core.replies import Verdict
from sender.core.settings import Settings
from sender.smtp.connection import Connection
from sender.smtp.relay import Relay
from tests.support.pushing import assert_one_line, statuses
from tests.support.smtp import running_relay


def python(code):
    return shlex.join([sys.executable, "-c", code])


@pytest.fixture
def relay():
    with running_relay(login=("shop", "hunter2")) as relay:
        relay.url = f"smtp://picks%40shop.example@127.0.0.1:{relay.port}"
        yield relay


@pytest.mark.parametrize(
    ("machine", "name"),
    [("localhost", "shop.example"), ("localhost.localdomain", "shop.example"), ("a.host.example", "a.host.example")],
)
def test_ehlo_gives_a_full_name(shop, relay, monkeypatch, machine, name):
    monkeypatch.setattr("socket.getfqdn", lambda: machine)

    shop(customers=1, smtp_url=f"smtp://127.0.0.1:{relay.port}").run("push")

    assert set(relay.names) == {name}


@pytest.mark.parametrize(
    ("step", "reply", "words"),
    [
        ("on_auth", "535 5.7.8 Wrong password", "refused the login"),
        ("on_ehlo", "550 5.7.1 Not from there", "refused the connection"),
        ("on_ehlo", "421 4.7.0 Try later", "not taking connections"),
    ],
)
def test_the_words_of_a_relay_that_refuses_and_hangs_up_are_kept(shop, relay, step, reply, words):
    setattr(relay, step, lambda _: reply)
    project = shop(smtp_url=f"smtp://shop:wrong@127.0.0.1:{relay.port}", retries=0)

    assert_one_line(project.run("push", expect=None), reply, words)


def test_so_are_those_of_one_that_hangs_up_in_the_middle_of_a_message():
    def serve():
        with listener.accept()[0] as link, link.makefile("rb") as lines:
            for reply in (b"220 Hello", b"250 Hello", b"250 OK", b"250 OK", b"354 Go on"):
                link.sendall(reply + b"\r\n")
                lines.readline()
            link.sendall(b"552 5.3.4 Too big\r\n")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        Thread(target=serve, daemon=True).start()
        relay = Relay.from_settings(Settings(smtp_url=f"smtp://127.0.0.1:{listener.getsockname()[1]}"))
        reply = Connection(relay).send(Envelope("a@example.com", "b@example.com", b"line\r\n" * 5_000_000))

    assert reply == (Verdict.REFUSED, "552 5.3.4 Too big")


@pytest.mark.parametrize("padding", [0, 2000])
def test_each_connection_logs_in_with_a_fresh_token(shop, relay, padding):
    command = python(f"import secrets; print(secrets.token_hex() + 'x' * {padding})")
    project = shop(customers=6, connections=1, smtp_token_command=command)
    relay.close_after = 2

    project.run("push")

    assert statuses(project) == {"sent": 6}
    assert len(set(relay.tokens)) == relay.connections >= 3
    for proof in relay.tokens:
        assert proof.startswith("user=picks@shop.example\x01auth=Bearer ") and proof.endswith("\x01\x01")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("echo expired-hush-hush", "refused the login (535 5.7.8 Bad token ... in ...)"),
        (python("print('hush'); raise SystemExit('hush')"), "exit code 1"),
        ("echo hush; touch made-by-a-shell", "the token and nothing else"),
        ("true", "the token and nothing else"),
        ("/no/such/program hush", "cannot be started"),
        ("echo 'hush", "not closed"),
        (python("import time; print('hush', flush=True); time.sleep(600)"), "did not finish in 0.5 seconds"),
    ],
)
def test_a_token_that_fails_stops_the_push_and_is_not_shown(shop, relay, command, words):
    project = shop(smtp_token_command=command, smtp_timeout=0.5 if "finish" in words else 45)

    result = project.run("push", expect=None)

    assert_one_line(result, words, "smtp_token_command")
    assert "hush" not in result.stdout + result.stderr + str(project.ledger("select fault from pushes"))
    assert not statuses(project) and not (project.folder / "made-by-a-shell").exists()
