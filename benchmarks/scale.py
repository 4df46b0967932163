"""Times whole builds on made-up shops, on DuckDB and on a private MariaDB.

python -m benchmarks.scale                   the ratios to the Kettle job, on 1.6 million rentals
python -m benchmarks.scale million traffic   other scenarios; --help lists them
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from benchmarks.histories import begin_a_new_ledger, bounce_late, log_events, mail_for_a_year
from benchmarks.kettle_baseline import time_kettle_job
from benchmarks.processes import peak_megabytes, watch
from benchmarks.shops import Size, add_new_rentals_and_corrections, fill
from benchmarks.smtp_sink import running_sink
from tests.support.month import MAILS
from tests.support.servers import free_port, running_server
from tests.support.shop import Shop

SERVER_OPTIONS = ["--innodb-buffer-pool-size=4G"]
FAVORITES = ("dbt", "run", "--select", "+customer_favorite_category")
BUILD = ("dbt", "build")


@contextmanager
def filled_shop(engine: str, size: Size, **variables: object) -> Iterator[Shop]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print(f"\n{engine}, {size}", flush=True)
        with running_server(engine, folder, *SERVER_OPTIONS) if engine == "mariadb" else nullcontext() as server:
            shop = Shop(folder / "project", server, shop="sakila", **variables)
            fill(shop, size)
            shop.dbt("parse")
            yield shop
            if server:
                pid = int(next(folder.glob("data/*.pid")).read_text())
                print(f"  the server's peak memory: {peak_megabytes(pid)} MB")


def measure(label: str, shop: Shop, program: str, *arguments: str, baseline: float | None = None) -> float:
    """Runs dbt or the sender as a user would, start-up included."""
    with tempfile.TemporaryFile("w+") as output:
        command = [str(Path(sys.executable).with_name(program)), *arguments]
        cost = watch(subprocess.Popen(command, cwd=shop.folder, env=shop.environment, stdout=output, stderr=output))
        if cost.status:
            output.seek(0)
            raise SystemExit(output.read())
    ratio = f", {cost.seconds / baseline:.2f} times the baseline" if baseline else ""
    used = f"{cost.cpu_seconds:.1f} s of CPU and {cost.megabytes} MB in {program}"
    print(f"  {label}: {cost.seconds:.1f} s{ratio}; {used}", flush=True)
    if program == "dbt":
        slowest = sorted(last_run(shop)["results"], key=lambda result: -result["execution_time"])[:5]
        print(
            "    " + ", ".join(f"{r['unique_id'].split('.')[2]} {r['execution_time']:.0f} s" for r in slowest),
            flush=True,
        )
    return cost.seconds


def last_run(shop: Shop) -> Any:
    return json.loads((shop.folder / "target/run_results.json").read_text())


def ratios() -> None:
    """1.6 million rentals, beside the Kettle job."""
    size = sakila_times(100)
    with filled_shop("mariadb", size) as shop:
        baseline = time_kettle_job(shop)
        print(f"  baseline: {baseline:.1f} s")
        measure("favorites, first build", shop, *FAVORITES, baseline=baseline)
        add_new_rentals_and_corrections(shop, size)
        measure("favorites, 1% new and corrections", shop, *FAVORITES, baseline=baseline)
        shop.dbt("run-operation", "discard_history")
        measure("whole first build", shop, *BUILD, baseline=baseline)
        time_the_search(shop)
    with filled_shop("duckdb", size) as shop:
        measure("whole first build", shop, *BUILD, baseline=baseline)
        time_the_search(shop)


def sakila_times(copies: int) -> Size:
    return Size(customers=599 * copies, rentals=16044 * copies)


def build(size: Size, *engines: str) -> None:
    for engine in engines:
        with filled_shop(engine, size) as shop:
            measure("whole first build", shop, *BUILD)
            time_the_search(shop)


def time_the_search(shop: Shop) -> None:
    started = time.perf_counter()
    shop.execute("select * from push_new_purchases")
    print(f"  a push's search for new purchases: {time.perf_counter() - started:.1f} s")


def push(shop: Shop, label: str, *arguments: str) -> float:
    with running_sink() as port:
        shop.use_relay(SimpleNamespace(url=f"smtp://127.0.0.1:{port}"))
        shop.set(connections=8)
        return measure(label, shop, "sender", "push", *arguments)


def million() -> None:
    with filled_shop("duckdb", Size(1_000_000, 25_000_000, films=100_000, skew=4)) as shop:
        measure("whole first build", shop, *BUILD)
        shop.sender("ledger", "init")
        push(shop, "push")
        measure("report", shop, "sender", "report", "report.html")
        print(f"  the report has {(shop.folder / 'report.html').stat().st_size // 1024} kB")


def year_of_mail(engine: str) -> None:
    """After a year of mail, a push with all due and one with 1%, each with its next build. Then one with no mail."""
    size = Size(200_000, 2_000_000, films=5000)
    with filled_shop(engine, size) as shop:
        shop.sender("ledger", "init")
        mail_for_a_year(shop, size)
        measure("the first build, which reads the year", shop, *BUILD)
        most = shop.value("select count(*) from push_audience") * 99 // 100
        all_due = push(shop, f"push with all due, of {most:,} mails", "--limit", str(most))
        bounce_late(shop, size)
        shop.set(now="2027-03-02T09:00:00")
        after_all = measure("daily build after that push", shop, *BUILD)
        few_due = push(shop, "push with 1% due")
        shop.set(now="2027-03-03T09:00:00")
        after_few = measure("daily build after that push", shop, *BUILD)
        begin_a_new_ledger(shop)
        without_mail = measure("daily build with no mail", shop, *BUILD)
        print(f"  the builds' ratios are {after_all / without_mail:.2f} and {after_few / without_mail:.2f}")
        print(f"  the pushes' ratio is {few_due / all_due:.3f}")


def small_build() -> None:
    """Nearly all of it is dbt's own work."""
    for engine in ("duckdb", "mariadb"):
        with filled_shop(engine, Size(60, 600, films=100)) as shop:
            for label in ("first build", "second build", "third build"):
                measure(label, shop, *BUILD)


def time_the_check(shop: Shop) -> float:
    web_port = free_port()
    with running_sink() as port:
        shop.use_relay(SimpleNamespace(url=f"smtp://127.0.0.1:{port}"))
        shop.set(public_url=f"http://127.0.0.1:{web_port}")
        with shop.start_sender("serve", "--port", web_port) as server:
            try:
                next(line for line in server.stdout if f"port {web_port}" in line)
                return measure("check", shop, "sender", "check")
            finally:
                server.terminate()


def small_questions() -> None:
    """What a short list can answer should not take longer on a long one."""
    for engine in ("duckdb", "mariadb"):
        times = []
        for copies in (1, 100):
            with filled_shop(engine, sakila_times(copies)) as shop:
                shop.sender("ledger", "init")
                shop.build()
                check = time_the_check(shop)
                three = measure("dry run of three", shop, "sender", "push", "--dry-run", "out", "--limit", "3")
                push(shop, "push to all")
                idle = push(shop, "push with nobody due")
                shop.build()
                times.append([check, three, idle, push(shop, "the same after a build")])
        print("  ratios:", ", ".join(f"{large / small:.2f}" for small, large in zip(*times, strict=True)))


def idle_pushes(engine: str) -> None:
    """With every kind on, 2,000 carts and a campaign for all, in each state in which a push finds nothing to do."""
    sale = {
        "name": "sale",
        "from": "2027-03-01 12:00",
        "until": "2027-03-03",
        "items": "item_id < 200",
        "subject": "Sale",
    }
    with filled_shop(engine, Size(200_000, 2_000_000, films=5000), mails=MAILS, campaigns=[sale]) as shop:
        carts = [(who, who % 5000 + 1, "2027-03-01 12:00:00") for who in range(1, 200_000, 100)]
        shop.create("carts", "customer_id integer, item_id integer, updated_at datetime", carts)
        shop.sender("ledger", "init")
        measure("whole first build", shop, *BUILD)
        whole, idle = push(shop, "the weekly push"), []
        for moment, label, is_idle in [
            ("01T09:15", "nothing is due", True),
            ("01T17:00", "the campaign and the carts wait for the gap", True),
            ("02T06:00", "the campaign", False),
            ("02T06:15", "the campaign is done, and the carts wait", True),
            ("03T06:00", "the carts, and all else that has waited", False),
            ("03T06:00", "all is done", True),
            ("03T06:15", "the follow-ups of a quarter of an hour", False),
        ]:
            shop.set(now=f"2027-03-{moment}:00")
            seconds = push(shop, label)
            idle += [seconds] if is_idle else []
        print(f"  the slowest idle push over the weekly one: {max(idle) / whole:.3f}")


def traffic() -> None:
    task = {"name": "ten", "items": "item_id <= 10", "target": 1_000_000, "per": "item", "period": "total"}
    with filled_shop("mariadb", sakila_times(1), traffic_tasks=[task]) as shop:
        shop.build()
        times = []
        for label, events, days in [("5 million events", 5_000_000, range(30)), ("50,000 more", 50_000, (0, 9))]:
            log_events(shop, events, days)
            measure(label, shop, *BUILD, "--select", "tag:traffic")
            times.append(last_run(shop)["elapsed_time"])
        print(f"  without dbt's start-up: {times[0]:.1f} s, then {times[1]:.1f} s ({times[1] / times[0]:.2f})")


SCENARIOS: dict[str, Callable[[], None]] = {
    "ratios": ratios,
    "tenth": partial(build, sakila_times(10), "duckdb", "mariadb"),
    "tenfold-duckdb": partial(build, sakila_times(1000), "duckdb"),
    "tenfold-mariadb": partial(build, sakila_times(1000), "mariadb"),
    "million": million,
    "year-of-mail": partial(year_of_mail, "mariadb"),
    "year-of-mail-duckdb": partial(year_of_mail, "duckdb"),
    "wholesale": partial(build, Size(5990, 200_000, films=60_000, wholesale=50_000), "duckdb", "mariadb"),
    "categories": partial(build, Size(5990, 160_440, films=10_000, categories=500), "duckdb", "mariadb"),
    "small-build": small_build,
    "small-questions": small_questions,
    "idle-pushes": partial(idle_pushes, "mariadb"),
    "idle-pushes-duckdb": partial(idle_pushes, "duckdb"),
    "traffic": traffic,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenarios", nargs="*", choices=list(SCENARIOS), default="ratios")
    chosen = parser.parse_args().scenarios
    for scenario in [chosen] if isinstance(chosen, str) else chosen:
        SCENARIOS[scenario]()
