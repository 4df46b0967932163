"""The examples in docs/."""

import re

from tests.support.shop import ROOT


def blocks(page, language, root=ROOT):
    """Each code block in this language, with the file that was last named on a line of its own."""
    found, name = [], None
    for named, kind, code in re.findall(
        r"^`(\S+)`$|^```(\w+)\n(.*?)^```", (root / "docs" / page).read_text(), re.M | re.S
    ):
        name = named or name
        if kind == language:
            found.append((name, code))
    return found


def follow_the_analysts_guide(project, root=ROOT):
    apply_diffs("analysts-guide.md", project, root)


def apply_diffs(page, project, root=ROOT):
    for name, diff in blocks(page, "diff", root):
        before, after = ("".join(line[1:] for line in diff.splitlines(True) if line[0] != sign) for sign in "+-")
        text = (project / name).read_text()
        assert text.count(before) == 1
        (project / name).write_text(text.replace(before, after))
