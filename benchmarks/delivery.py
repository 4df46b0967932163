"""How fast `sender push` delivers with a durable ledger, and in how much memory.

    python -m benchmarks.delivery                 # speed, slow-relay and memory
    python -m benchmarks.delivery large-ledger    # a million customers who have had ten mails each

Each push is timed as a whole process, from start-up and the copy of the marts to the last commit.
"""

import argparse
import smtplib
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from email import message_from_bytes, policy
from email.message import EmailMessage
from pathlib import Path
from typing import NamedTuple

from benchmarks.processes import watch
from benchmarks.smtp_sink import HOST, postfix_command, running_sink, running_slow_sink
from tests.support.marts import Project, address
from tests.support.servers import Server, running_server, server_command
from tests.support.smtp import Relay

CANDIDATES = 24
SLOW_RELAY_SECONDS, SLOW_RELAY_CONNECTIONS = 0.05, 16


class Run(NamedTuple):
    mails: int
    seconds: float
    cpu_seconds: float
    megabytes: float

    @property
    def rate(self) -> float:
        return self.mails / self.seconds

    def __str__(self) -> str:
        return (
            f"{self.mails:,} mails in {self.seconds:.1f} s, {self.rate:,.0f} a second, "
            f"{self.cpu_seconds / self.mails * 1000:.2f} ms of CPU each, peak {self.megabytes:.0f} MB"
        )


@contextmanager
def shop(customers: int, port: int, server: Server | None = None) -> Iterator[Project]:
    with tempfile.TemporaryDirectory() as folder:
        project = Project(folder, customers=customers, items=CANDIDATES, relay=Relay(port), server=server)
        project.run("ledger", "init")
        yield project


def timed_push(project: Project, mails: int, connections: int) -> Run:
    project.set(connections=connections)
    process = project.start("push", "--limit", mails)
    cost = watch(process)
    output, errors = process.communicate()
    if cost.status or f"{mails:,} mailed" not in output:
        raise SystemExit(f"The push went wrong: {output}{errors}")
    return Run(mails, cost.seconds, cost.cpu_seconds, cost.megabytes)


def plain_loop(sample: bytes, mails: int, port: int) -> float:
    """The rate of the obvious program, which sends the same mail, renders nothing and keeps no record."""
    model = message_from_bytes(sample, policy=policy.default)
    text, html = (part.get_content() for part in model.iter_parts())
    headers = {name: str(value) for name, value in model.items() if name not in ("MIME-Version", "Content-Type")}
    started = time.perf_counter()
    with smtplib.SMTP(HOST, port) as session:
        for number in range(mails):
            message = EmailMessage()
            for name, value in (headers | {"To": address(number)}).items():
                message[name] = value
            message.set_content(text)
            message.add_alternative(html, subtype="html")
            session.send_message(message)
    return mails / (time.perf_counter() - started)


def smtp_source(size: int, mails: int, port: int) -> float:
    """The rate of Postfix's own load generator, which no sender will beat."""
    options = ["-d", "-s", "8", "-m", str(mails), "-l", str(size), "-f", address(0), "-t", address(1)]
    started = time.perf_counter()
    subprocess.run([*postfix_command("smtp-source"), *options, f"{HOST}:{port}"], check=True)
    return mails / (time.perf_counter() - started)


def speed(mails: int = 40_000) -> None:
    with running_sink() as port, tempfile.TemporaryDirectory() as folder:
        with shop(mails, port) as project:
            project.run("push", "--dry-run", "sample", "--limit", 1)
            sample = next(project.folder.glob("sample/*.eml")).read_bytes()
            baseline = plain_loop(sample, mails // 8, port)
            print(f"EmailMessage and smtplib, no record: {baseline:,.0f} a second")
            print(f"smtp-source, the limit: {smtp_source(len(sample), mails, port):,.0f} a second")
            run = timed_push(project, mails, connections=8)
            print(f"push, SQLite ledger, 8 connections: {run}; {run.rate / baseline:.1f} times the loop")
        if server_command("mariadb"):
            with running_server("mariadb", Path(folder)) as server, shop(mails, port, server) as project:
                run = timed_push(project, mails, connections=8)
                print(f"push, MariaDB ledger, 8 connections: {run}; {run.rate / baseline:.1f} times the loop")


def slow_relay(mails: int = 20_000) -> None:
    with running_slow_sink(SLOW_RELAY_SECONDS) as port, shop(mails, port) as project:
        run = timed_push(project, mails, SLOW_RELAY_CONNECTIONS)
    ideal = SLOW_RELAY_CONNECTIONS / SLOW_RELAY_SECONDS
    print(f"push, 50 ms relay, 16 connections: {run}; {run.rate / ideal:.0%} of the ideal {ideal:.0f}")


def memory(customers: int = 600_000) -> None:
    with running_sink() as port, shop(customers, port) as project:
        print(f"push to {customers:,} customers: {timed_push(project, customers, connections=8)}")


def large_ledger(customers: int = 1_000_000, weeks: int = 10, mails: int = 20_000) -> None:
    with running_sink() as port, shop(customers, port) as project:
        project.ledger(
            f"""
            with recursive serial (n) as (select 0 union all select n + 1 from serial limit {customers * weeks})
            insert into deliveries
                (push_id, environment, message_key, customer_id, address_hash, segment, push_day, status, sent_at)
            select
                0, 'prod', printf('%032x', n), n % {customers} + 1, printf('%064x', n % {customers}), 'regular',
                date('2027-03-01', ((n / {customers} - {weeks}) * 7) || ' days'), 'sent', '2027-01-01 00:00:00'
            from serial
            """
        )
        project.ledger(
            f"""
            insert into picks (delivery_id, position, item_id, reason_kind, reason)
            select delivery_id, slot, delivery_id / {customers} * 3 + slot + 12, 'favorite', 'Popular in Drama'
            from deliveries cross join (select 1 as slot union all select 2 union all select 3)
            """
        )
        run = timed_push(project, mails, connections=8)
    print(f"push --limit, {customers:,} customers, {customers * weeks:,} deliveries in the ledger: {run}")


def main() -> None:
    parts: dict[str, Callable[[], None]] = {
        "speed": speed,
        "slow-relay": slow_relay,
        "memory": memory,
        "large-ledger": large_ledger,
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", nargs="?", choices=parts)
    chosen = parser.parse_args().part
    for name in [chosen] if chosen else ["speed", "slow-relay", "memory"]:
        parts[name]()


if __name__ == "__main__":
    main()
