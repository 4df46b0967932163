"""`sender serve` keeps answering, beside a push, without using up files or memory."""

import re
import resource
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.support.mailed import LINKS, record_mail
from tests.support.marts import Project
from tests.support.serving import ask, client, serving
from tests.support.smtp import running_relay

CLIENTS, READERS, FILM = 8, 200, "https://shop.example/films/7"


def few_files():
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))


def megabytes(process):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1024


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("requests", [2000, pytest.param(100_000, marks=pytest.mark.slow)])
def test_eight_clients_beside_a_push(tmp_path, requests):
    mails = requests // 20
    with running_relay() as relay:
        project = Project(tmp_path, customers=mails, relay=relay)
        project.run("ledger", "init")
        keys = [record_mail(project, f"reader{n}", urls=[FILM]) for n in range(READERS)]
        asks = [
            each
            for key in keys
            for each in (
                ("GET", LINKS.click(key, 1, FILM)),
                ("GET", LINKS.unsubscribe(key)),
                ("GET", LINKS.click(key, 1)),
                ("POST", LINKS.unsubscribe(key)),
                ("GET", "/health"),
            )
        ]

        def crowd(count):
            def one_client(number):
                with client(port) as connection:
                    return Counter(ask(connection, *asks[n % len(asks)]) for n in range(number, count, CLIENTS))

            with ThreadPoolExecutor(CLIENTS) as pool:
                return sum(pool.map(one_client, range(CLIENTS)), Counter())

        with serving(project, preexec_fn=few_files) as (port, server):
            push = project.start("push")
            answers = crowd(requests // 2)
            halfway = megabytes(server)
            answers += crowd(requests // 2)
            at_the_end = megabytes(server)
            said, _ = push.communicate()

    print(f"{halfway:.0f} MB halfway, {at_the_end:.0f} MB at the end")
    assert answers == {200: requests * 3 // 5, 302: requests * 2 // 5}
    assert at_the_end < halfway + 15
    assert said == f"{mails:,} mailed\n"
    assert project.ledger("select count(*) from suppressions") == [(READERS,)]
