"""Works out what an upgrade will make of each file, and touches none."""

from codecs import BOM_UTF8
from os.path import commonpath
from pathlib import PurePosixPath

from ruamel.yaml.error import YAMLError

from sender.core.errors import PickpostError
from sender.core.text import one_line
from sender.tools.upgrade.archive import Files
from sender.tools.upgrade.merging import CONFLICT_MARK, merge_lines, merge_yaml

CODE = (".sql", ".yml", ".yaml")
# Conflict marks fail a model's build, but would be mailed from a template or a seed. There ours goes beside theirs.
BESIDE = ".new"


class UpgradePlan:
    def __init__(self, original: Files, yours: Files, release: Files) -> None:
        self.files: Files = {}  # the project as it will be
        self.conflicts: list[str] = []
        self._release = release
        own = dict(yours)
        still_to_add = dict(release)
        moved_by_you, moved_by_us = _moves(original, yours), _moves(original, release)
        for path, content in original.items():
            new_path = path if path in release else moved_by_us.get(path)
            still_to_add.pop(new_path or "", None)
            your_path = path if path in yours else moved_by_you.get(path)
            if your_path is None:
                if new_path and plain(content) != release[new_path] and not path.startswith("templates/"):
                    self.conflicts.append(f"{path}: you removed it and the release has changed it; it stays removed.")
                continue
            self._carry_over(path, your_path, new_path, content, own.pop(your_path))
        for path in own.keys() & self.files.keys():
            if path.endswith(BESIDE) and plain(own[path]) == original.get(path.removesuffix(BESIDE)):
                del own[path]  # the last upgrade left it
        self._add(own, still_to_add)

    def _carry_over(self, path: str, your_path: str, new_path: str | None, original: bytes, yours: bytes) -> None:
        is_edited = plain(yours) != plain(original)
        if new_path is None:
            if is_edited:
                self.files[your_path] = yours
                self.conflicts.append(f"{your_path}: you edited it and the release has no such file; it stays.")
            return
        target = new_path if your_path == path else your_path
        if is_edited:
            self._merge(target, original, yours, self._release[new_path])
        else:
            self.files[target] = self._release[new_path]

    def _add(self, own: Files, new: Files) -> None:
        taken = {_name(path): path for path in self.files | new}
        own |= {path: self.files[path] for path in new if path in self.files}  # moved to where we now put a file
        self.files |= new
        for path, content in own.items():
            if path in self.files:
                self._merge(path, b"", content, self.files[path])
                continue
            self.files[path] = content
            if path.startswith("models/") and path.endswith(".sql") and _name(path) in taken:
                self.conflicts.append(
                    f"{path}: the release has a model of that name, {taken[_name(path)]}; rename yours."
                )

    def _merge(self, path: str, original: bytes, yours: bytes, release: bytes) -> None:
        if release in (plain(original), plain(yours)):
            self.files[path] = yours
            return
        try:
            if path.endswith((".yml", ".yaml")):
                merged, disputed = merge_yaml(plain(original), plain(yours), release)
                self.conflicts += [f"{path}: you and the release both changed {key}" for key in disputed]
            else:
                merged = merge_lines(plain(original), plain(yours), release)
        except (ValueError, YAMLError) as error:
            cause = f"Your version of {path} cannot be read: {one_line(error)[:300]}"
            raise PickpostError(f"{cause}. Nothing was changed; mend it, and save it as UTF-8.") from None
        if CONFLICT_MARK in merged and not path.endswith(CODE):
            self.files |= {path: yours, path + BESIDE: release}
            self.conflicts.append(
                f"{path}: you and the release both changed it; yours stays, and {path}{BESIDE} is ours."
            )
        else:
            self.files[path] = merged.replace(b"\n", b"\r\n") if b"\r\n" in yours else merged


def plain(content: bytes) -> bytes:
    """Without what an editor or git adds on Windows, which is no edit."""
    return content.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n")


def _name(path: str) -> tuple[str, str]:
    """dbt knows a file by its name, wherever it is within its top folder."""
    return path.partition("/")[0], PurePosixPath(path).name


def _moves(before: Files, after: Files) -> dict[str, str]:
    """Where files have gone. Of several with one name, those whose paths end most alike belong together."""
    gone, come = sorted(before.keys() - after.keys()), sorted(after.keys() - before.keys())
    pairs = [(old, new) for old in gone for new in come if _name(old) == _name(new)]
    moves: dict[str, str] = {}
    for old, new in sorted(pairs, key=lambda pair: -len(commonpath([path[::-1] for path in pair]))):
        if old not in moves and new not in moves.values():
            moves[old] = new
    return moves
