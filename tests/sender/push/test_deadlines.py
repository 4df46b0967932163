"""No relay and no lock holds a push for long. A missing deadline shows as a test that never gets its answer."""

import signal
import socketserver
from contextlib import contextmanager, suppress
from threading import Event, Thread

import pytest

from sender.core import databases
from tests.support.marts import Project
from tests.support.pushing import addresses, assert_one_line, statuses

STEPS = {b"EHLO": b"250 relay.test", b"MAIL": b"250 OK", b"RCPT": b"250 OK", b"DATA": b"354 Go on", b".\r\n": b"250 OK"}


@contextmanager
def stalling_relay(step, noise=b"", only_for=b""):
    """Answers until `step`, where it keeps sending `noise` and never ends the reply. Gives its URL and an event."""
    has_stalled, is_over = Event(), Event()

    class Session(socketserver.StreamRequestHandler):
        def stall(self):
            has_stalled.set()
            while not is_over.wait(0.05):
                self.wfile.write(noise)

        def handle(self):
            with suppress(OSError):
                self.stall() if step == b"greeting" else self.wfile.write(b"220 relay.test\r\n")
                is_message = False
                for line in self.rfile:
                    if is_message and line != b".\r\n":
                        continue
                    is_message = line.startswith(b"DATA")
                    if line.upper().startswith(step) and only_for in line:
                        return self.stall()
                    self.wfile.write(STEPS.get(line[:4].upper(), b"221 Bye") + b"\r\n")

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Session) as server:
        Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield f"smtp://127.0.0.1:{server.server_address[1]}", has_stalled
        finally:
            is_over.set()
            server.shutdown()


@pytest.mark.parametrize(
    ("step", "noise", "recorded"),
    [
        (b"greeting", b"", set()),
        (b"greeting", b"2", set()),
        (b"EHLO", b"250-and more\r\n", set()),
        (b"RCPT", b"", {"deferred"}),
        (b"DATA", b"3", {"deferred"}),
        (b".", b"250-wait\r\n", {"unknown"}),
    ],
)
def test_a_stalled_or_dripping_relay_stops_the_push_with_the_cause(shop, step, noise, recorded):
    with stalling_relay(step, noise) as (url, _):
        project = shop(customers=50, smtp_url=url, smtp_timeout=0.5, connections=1)

        assert_one_line(project.run("push", expect=None), "stalled")

    assert set(statuses(project)) == recorded and statuses(project).total() <= 2


def test_one_recipient_who_stalls_the_relay_holds_up_nobody_else(shop):
    with stalling_relay(b"RCPT", only_for=addresses([1])[0].encode()) as (url, _):
        project = shop(smtp_url=url, smtp_timeout=2, connections=1)

        assert_one_line(project.run("push", expect=None), "put off some mails")

    assert statuses(project) == {"sent": 9, "deferred": 1}


@pytest.mark.parametrize(
    ("step", "status"), [(b"RCPT", "deferred"), pytest.param(b".", "unknown", marks=pytest.mark.slow)]
)
def test_a_signal_ends_the_wait_for_a_stalled_relay(shop, step, status):
    with stalling_relay(step, b"2") as (url, has_stalled):
        project = shop(smtp_url=url, smtp_timeout=600, connections=1)
        process = project.start("push")
        assert has_stalled.wait(120)

        process.send_signal(signal.SIGTERM)
        _, errors = process.communicate(timeout=300)

    assert (process.returncode, errors) == (1, "Error: Stopped by SIGTERM; push again to go on.\n")
    assert statuses(project) == {status: 1}


@pytest.mark.parametrize("table", ["{marts}.input_customers", "{ledger}.deliveries"])
def test_a_locked_table_stops_the_push_with_the_cause(tmp_path, relay, mariadb, monkeypatch, table):
    monkeypatch.setattr(databases, "LOCK_SECONDS", 1)
    project = Project(tmp_path, relay=relay, server=mariadb)
    project.run("ledger", "init")
    table = table.format(marts=project.move_marts_to(mariadb), ledger=project.ledger_schema)

    with mariadb.connect() as backup, backup.cursor() as cursor:
        cursor.execute(f"lock tables {table} write")
        assert_one_line(project.run("push", expect=None), "locked")

    assert not relay.received
