"""Puts the user's changes to a file and the release's together."""

import json
import subprocess
from collections.abc import Iterator, Mapping
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.util import load_yaml_guess_indent

from sender.core.errors import PickpostError

CONFLICT_MARK = b"<<<<<<< yours"
ABSENT = object()


def merge_lines(original: bytes, yours: bytes, release: bytes) -> bytes:
    """Where both have changed the same lines, the result has git's conflict marks."""
    versions = {"yours": yours, "original": original, "release": release}
    with TemporaryDirectory() as folder:
        for name, content in versions.items():
            Path(folder, name).write_bytes(content)
        try:
            merged = subprocess.run(
                ["git", "merge-file", "--stdout", "--diff3", *versions], cwd=folder, capture_output=True
            )
        except FileNotFoundError:
            raise PickpostError("Your edits are merged by git, which is not installed; install it.") from None
    if not 0 <= merged.returncode < 128:  # up to there it counts the conflicts
        raise ValueError(merged.stderr.decode(errors="replace"))
    return merged.stdout


def merge_yaml(original: bytes, yours: bytes, release: bytes) -> tuple[bytes, list[str]]:
    """Key by key, since programs reorder and reindent YAML. Also names the keys that both changed."""
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, 4096
    _, indent, dash_offset = load_yaml_guess_indent(yours.decode())
    yaml.indent(mapping=2, sequence=max(indent or 0, (dash_offset or 0) + 2), offset=dash_offset or 0)
    document, merged = yaml.load(yours) or {}, BytesIO()
    disputed = list(_apply(yaml.load(original) or {}, document, yaml.load(release)))
    yaml.dump(document, merged)
    return merged.getvalue(), disputed


def _apply(original: Any, yours: Any, release: Any, path: str = "") -> Iterator[str]:
    """Makes in `yours` the changes that lead from `original` to `release`."""
    old, mine, new = map(_entries, (original, yours, release))
    assert old is not None and mine is not None and new is not None
    for key in {**new, **old}:
        was, has, will = (entries.get(key, ABSENT) for entries in (old, mine, new))
        if will in (was, has):
            continue
        if has == was:
            _put(yours, key, has, will)
        elif all(_entries(each) is not None for each in (has, will)) and (was is ABSENT or _entries(was) is not None):
            yield from _apply({} if was is ABSENT else was, has, will, f"{path}{key}.")
        elif _can_be_joined(was, has, will):
            has[:] = [each for each in has if each in will or each not in was]
            has.extend([each for each in will if each not in was and each not in has])
        else:
            ours = "gone" if will is ABSENT else json.dumps(will, default=str)[:200]
            yield f"{path}{key}; yours stays, and ours is {ours}."


def _can_be_joined(was: Any, has: Any, will: Any) -> bool:
    """Lists, such as a model's tests. An element that both lack may have been reworded, and must not come twice."""
    if not all(isinstance(each, list) for each in (was, has, will)):
        return False
    return all(each in has or each in will for each in was) or all(each in was or each in has for each in will)


def _entries(value: Any) -> dict[Any, Any] | None:
    """A mapping, or one of dbt's lists of named things, by key."""
    if isinstance(value, Mapping):
        return dict(value.items())
    if isinstance(value, list) and value and all(isinstance(each, Mapping) and "name" in each for each in value):
        return {each["name"]: each for each in value}
    return None


def _put(container: Any, key: Any, present: Any, value: Any) -> None:
    if isinstance(container, list):
        place = len(container) if present is ABSENT else container.index(present)
        container[place : place + 1] = [] if value is ABSENT else [value]
    elif value is ABSENT:
        del container[key]
    else:
        container[key] = value
