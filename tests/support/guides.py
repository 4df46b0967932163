"""The examples in docs/."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support.shop import ROOT


def blocks(page, language, root=ROOT, under=None):
    """Each code block in this language, with the file that was last named on a line of its own."""
    text = (root / "docs" / page).read_text()
    if under:
        text = text.split(f"\n## {under}\n")[1].partition("\n## ")[0]
    found, name = [], None
    for named, kind, code in re.findall(r"^`(\S+)`$|^```(\w+)\n(.*?)^```", text, re.M | re.S):
        name = named or name
        if kind == language:
            found.append((name, code))
    return found


def run_commands(commands, folder, **variables):
    """Runs them in a shell with Pickpost on its PATH, and returns what they print. Each must succeed."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("PICKPOST_", "DBT_"))}
    environment |= variables
    environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), environment["PATH"]])
    result = subprocess.run(["sh", "-ec", commands], cwd=folder, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def follow_the_analysts_guide(project, root=ROOT):
    apply_diffs("analysts-guide.md", project, root)


def apply_diffs(page, project, root=ROOT):
    for name, diff in blocks(page, "diff", root):
        before, after = ("".join(line[1:] for line in diff.splitlines(True) if line[0] != sign) for sign in "+-")
        text = (project / name).read_text()
        assert text.count(before) == 1
        (project / name).write_text(text.replace(before, after))
