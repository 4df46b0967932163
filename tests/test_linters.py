"""The systemd units in the docs and the GitHub workflow, each checked by its own linter."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

from tests.conftest import missing
from tests.support.guides import blocks
from tests.support.shop import ROOT


def verdict(*command):
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    return result.returncode, result.stdout + result.stderr


def test_the_systemd_units(tmp_path):
    linter = shutil.which("systemd-analyze") or missing("systemd-analyze is not installed")
    for program in (tmp_path / "daily", tmp_path / ".venv/bin/sender"):
        program.parent.mkdir(parents=True, exist_ok=True)
        program.touch(mode=0o755)
    written = blocks("operations.md", "ini") + blocks("going-live.md", "ini")
    units = {tmp_path / Path(text.splitlines()[0]).name: text for _, text in written}
    for path, text in units.items():
        path.write_text(text.replace("/srv/pickpost", str(tmp_path)))

    assert {path.name for path in units} == {"pickpost.service", "pickpost.timer", "pickpost-serve.service"}
    # A misspelled key is only a warning, so the linter must also have nothing to say.
    assert verdict(linter, "verify", *units) == (0, "")


def test_the_github_workflow():
    linter = os.environ.get("PICKPOST_TEST_ACTIONLINT") or shutil.which("actionlint")
    if not linter:
        missing("actionlint is not installed: PICKPOST_TEST_ACTIONLINT is not set")

    assert verdict(*shlex.split(linter), ".github/workflows/ci.yml") == (0, "")
