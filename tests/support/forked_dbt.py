"""Runs dbt in a process of its own, forked from one that has imported and warmed it, which halves a run."""

import gc
import json
import multiprocessing
import os
import sys
import tempfile
from pathlib import Path

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(["sender.ledger.dbt_plugin", "dbt.adapters.mariadb", "tests.support.warm_dbt"])


def _run(arguments, folder, environment, output):
    from dbt.cli.main import cli

    gc.disable()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with Path(output).open("w") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    sys.argv = ["dbt", *arguments]
    cli()


def run_dbt(arguments, folder, environment):
    """Returns the exit code and the output."""
    with tempfile.NamedTemporaryFile("r", encoding="utf-8") as output:
        process = _forks.Process(target=_run, args=(arguments, folder, environment, output.name))
        process.start()
        process.join()
        return process.exitcode, output.read()


def in_place_of_the_senders(*arguments, environment, variables):
    code, output = run_dbt([*arguments, "--vars", json.dumps(variables)], Path.cwd(), {**os.environ, **environment})
    assert code == 0, output
