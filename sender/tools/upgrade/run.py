"""Writes the whole upgrade down first, and then carries it out, so that a second run can finish a broken-off one."""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import yaml

from sender import __version__
from sender.core.errors import PickpostError
from sender.core.profile import Profile
from sender.core.project_vars import PROJECT_FILE
from sender.tools.init import release_files
from sender.tools.upgrade.archive import FINISHED, ORIGINAL, UNFINISHED, Files, pack, unpack
from sender.tools.upgrade.merging import CONFLICT_MARK
from sender.tools.upgrade.plan import BESIDE, UpgradePlan
from sender.warehouse.connect import open_warehouse

FOLDERS = ("analyses", "macros", "models", "seeds", "snapshots", "templates", "tests")
KEPT_TABLES = {
    "customer_consumption_history",
    "customer_addresses",
    "withdrawal_history",
    "behavior_events",
    "debug_events",
    "ledger_marks",
    "seen_suppressions",
}
CONFLICTS, GONE_MODELS = "conflicts.txt", "gone-models.txt"


class Upgraded(NamedTuple):
    changed_files: int
    conflicts: list[str]  # that this run has met, and in which the user's version stays
    marked: list[str]  # files with conflict marks, of this run or an earlier one


def upgrade_files() -> Upgraded:
    """Of the project in the present folder."""
    if not PROJECT_FILE.is_file():
        raise PickpostError(f"No {PROJECT_FILE} here; go to the project's folder.")
    changed, conflicts = _finish() if Path(UNFINISHED).exists() else (0, [])
    original, release = _original(), release_files()
    if original != release:
        _write(Path(UNFINISHED), pack(_planned(original, release)))
        more_changed, more_conflicts = _finish()
        changed, conflicts = changed + more_changed, conflicts + more_conflicts
    marked = [path for path, content in _read(Path()).items() if re.search(b"(?m)^" + CONFLICT_MARK, content)]
    return Upgraded(changed, conflicts, marked)


def drop_gone_tables(profile: Profile) -> list[str]:
    """Those of the models that the last upgrade took away. Returns the ones that were there."""
    gone = set(unpack(Path(FINISHED))[GONE_MODELS].decode().split()) if Path(FINISHED).exists() else set()
    gone -= KEPT_TABLES | _models(_read(Path()))
    if not gone or (profile.engine == "duckdb" and not Path(profile.url.database or "").exists()):
        return []
    with open_warehouse(profile, writable=True) as warehouse:
        return warehouse.drop(gone)


def _original() -> Files:
    if not Path(ORIGINAL).exists():
        raise PickpostError(
            f"This project has no {ORIGINAL} to tell your edits by. Bring it back from a backup, "
            "or upgrade a project of 0.2.0 with 0.3.0 first."
        )
    original = unpack(Path(ORIGINAL))
    if _version(original) > _numbers(__version__):
        raise PickpostError(f"The project is of a later release than this sender, {__version__}; upgrade the sender.")
    return original


def _planned(original: Files, release: Files) -> Files:
    yours = _read(Path())
    plan = UpgradePlan(original, yours, release)
    changed = {path for path in yours | plan.files if yours.get(path) != plan.files.get(path)}
    return {
        **{f"before/{path}": yours[path] for path in changed & yours.keys()},
        **{f"after/{path}": plan.files[path] for path in changed & plan.files.keys()},
        ORIGINAL: pack(release),
        CONFLICTS: "\n".join(plan.conflicts).encode(),
        GONE_MODELS: "\n".join(sorted(_models(original) - _models(release))).encode(),
    }


def _finish() -> tuple[int, list[str]]:
    planned = unpack(Path(UNFINISHED))
    conflicts = planned[CONFLICTS].decode().splitlines()
    # Sorted, so that a moved file is written before its old self is removed.
    names = dict.fromkeys(name.partition("/")[2] for name in sorted(planned) if name.startswith(("after/", "before/")))
    for name in names:
        path, before, after = Path(name), planned.get(f"before/{name}"), planned.get(f"after/{name}")
        present = path.read_bytes() if path.exists() else None
        if present not in (before, after):
            conflicts.append(f"{name}: you changed it in the middle of the upgrade; it stays as it is.")
            if after is not None:
                _write(Path(name + BESIDE), after)
        elif after is None:
            path.unlink(missing_ok=True)
            with suppress(OSError):  # the folder has other files
                os.removedirs(path.parent)
        elif present != after:
            _write(path, after)
    _write(Path(ORIGINAL), planned[ORIGINAL])
    Path(UNFINISHED).replace(FINISHED)
    return len(names), conflicts


def _write(path: Path, content: bytes) -> None:
    path = path.resolve()
    draft = path.with_name(f".{path.name}.draft")
    path.parent.mkdir(parents=True, exist_ok=True)
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    if path.exists():
        shutil.copymode(path, draft)
    draft.replace(path)


def _read(folder: Path) -> Files:
    paths = [path for name in FOLDERS for path in (folder / name).rglob("[!.]*")]
    paths += [folder / name for name in (PROJECT_FILE, "profiles.example.yml", ".gitignore")]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in sorted(paths) if path.is_file()}


def _models(files: Files) -> set[str]:
    return {
        Path(path).stem for path in files if path.startswith(("models/", "seeds/")) and path.endswith((".sql", ".csv"))
    }


def _version(files: Files) -> tuple[int, ...]:
    return _numbers(str(yaml.safe_load(files[str(PROJECT_FILE)]).get("version", "")))


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", version)))
