"""Runs dbt for the commands that need a build of their own."""

import json
import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sender.core.errors import PickpostError
from sender.core.text import one_line

DBT = "from dbt.cli.main import cli; cli(prog_name='dbt')"
ERRORS_AS_JSON = ("--quiet", "--log-format", "json", "--log-format-file", "debug", "--no-use-colors")
# The events that say what went wrong, as opposed to those that count or announce failures.
CAUSES = ("MainEncounteredError", "RunResultError", "RunResultFailure", "RunningOperationCaughtError")
LONGEST_CAUSE = 400


def run_dbt(
    *arguments: str,
    folder: Path = Path(),
    environment: Mapping[str, str] | None = None,
    variables: Mapping[str, Any] | None = None,
) -> None:
    """Runs `dbt ARGUMENTS` in `folder`, with `environment` laid over ours and `variables` over the project's vars.

    It is a process of its own, because dbt keeps a DuckDB file locked for as long as it lives.
    """
    overrides = ["--vars", json.dumps(dict(variables), default=str, ensure_ascii=False)] if variables else []
    finished = subprocess.run(
        [sys.executable, "-c", DBT, *ERRORS_AS_JSON, *arguments, *overrides],
        cwd=folder,
        env={**os.environ, **(environment or {})},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if finished.returncode:
        cause = one_line(_cause(finished))[:LONGEST_CAUSE].rstrip(".")
        raise PickpostError(f"`dbt {arguments[0]}` failed: {cause}. Mend that and try again.")


def _cause(finished: subprocess.CompletedProcess[str]) -> str:
    events = [json.loads(line)["info"] for line in finished.stdout.split("\n") if line.startswith('{"data"')]
    causes = [event["msg"] for event in events if event["name"] in CAUSES] or [event["msg"] for event in events]
    # A wrong option or a crash comes before, or outside, dbt's log.
    last_words = finished.stderr.strip().rpartition("\n")[2]
    return str(causes[0]) if causes else last_words or f"exit code {finished.returncode}"
