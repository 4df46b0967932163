"""Runs dbt or the sender in a process of its own, forked from one that has imported both, which halves a run."""

import gc
import json
import multiprocessing
import os
import sys
import tempfile
from pathlib import Path

SLOW_TO_IMPORT = [
    "alembic.command",
    "dbt.adapters.mariadb",
    "duckdb_sqlalchemy",
    "sender.cli",
    "sender.ledger.dbt_plugin",
    "sender.push.rehearse",
    "sender.tools.check",
    "sender.tools.dbt_start",
    "sender.tools.loading.load",
    "tests.support.warm_dbt",
    "tests.support.warm_pymysql",
]
_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(SLOW_TO_IMPORT)


def _start(program, arguments, folder, environment, output):
    from dbt.cli.main import cli

    from sender.__main__ import main

    gc.disable()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with Path(output).open("w") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    sys.argv = [program, *map(str, arguments)]
    {"dbt": cli, "sender": main}[program]()


def run(program, arguments, folder, environment):
    """Returns the exit code and the output."""
    with tempfile.NamedTemporaryFile("r", encoding="utf-8") as output:
        process = _forks.Process(target=_start, args=(program, arguments, folder, environment, output.name))
        process.start()
        process.join()
        return process.exitcode, output.read()


def in_place_of_the_senders(*arguments, environment, variables):
    code, output = run("dbt", [*arguments, "--vars", json.dumps(variables)], Path.cwd(), {**os.environ, **environment})
    assert code == 0, output
