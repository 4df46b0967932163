"""Makes a project folder: an editable copy of the dbt project, the templates and the settings."""

import re
import secrets
from collections.abc import Callable, Iterator
from pathlib import Path

from sender.core.errors import PickpostError
from sender.core.release import DBT_PROJECT, TEMPLATES
from sender.tools.upgrade.archive import ORIGINAL, Files, pack

DBT_PARTS = ("dbt_project.yml", "profiles.example.yml", "macros", "models", "seeds", "tests/dbt")
MAIL_TEMPLATES = ("subject.txt", "mail.txt", "mail.html", "page.html")
PRIVATE = ("sender.toml", "profiles.yml")
SECRET_LINE = re.compile(r"^#? *secret *=.*$", re.MULTILINE)
GITIGNORE = """\
# Passwords and the secret
profiles.yml
sender.toml
/env
/.env

# Customers' data, and dumps of it
/*.sql
*.duckdb
*.duckdb.wal
*.duckdb.lock
*.sqlite
*.sqlite-*
*.sqlite.lock
*.eml
picks.csv
/exports/
**/pages/[0-9]*-*.html
/*/index.html

# Made by dbt, Python and flock
.venv/
build.lock
daily.lock
/target/
/logs/
.user.yml

# Your files as they were before an upgrade
/.pickpost/*upgrade.zip
"""


def init_project(folder: Path, edit: Callable[[dict[Path, bytes]], dict[Path, bytes]] = dict) -> None:
    """Writes the project into a folder, which may exist. If any of its files is there already, nothing is written."""
    files = edit(project_files())
    try:
        for name in files:
            _require_room(folder, name)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # dbt's own files in it are readable by all
        for name, content in files.items():
            path = folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600 if name.name in PRIVATE else 0o666, exist_ok=False)
            path.write_bytes(content)
    except OSError as error:
        raise PickpostError(f"Cannot write to {folder}: {error.strerror}. Choose another folder.") from None


def project_files() -> dict[Path, bytes]:
    """The content of a new project, by path within it."""
    files = release_files()
    settings = (TEMPLATES / "sender.toml").read_text(encoding="utf-8")
    return {Path(name): content for name, content in files.items()} | {
        Path("profiles.yml"): files["profiles.example.yml"],
        Path("sender.toml"): SECRET_LINE.sub(f'secret = "{secrets.token_hex(32)}"', settings, count=1).encode(),
        Path(ORIGINAL): pack(files),
    }


def release_files() -> Files:
    """What is the same in every new project of this release, and so what an upgrade renews."""
    files = {path.relative_to(DBT_PROJECT).as_posix(): path.read_bytes() for path in _dbt_files()}
    files |= {f"templates/{name}": (TEMPLATES / name).read_bytes() for name in MAIL_TEMPLATES}
    return files | {".gitignore": GITIGNORE.encode()}


def _dbt_files() -> Iterator[Path]:
    for part in (DBT_PROJECT / name for name in DBT_PARTS):
        yield from [part] if part.is_file() else sorted(filter(Path.is_file, part.rglob("*")))


def _require_room(folder: Path, name: Path) -> None:
    for place in (name, *name.parents[:-1]):
        path = folder / place
        if (path.exists() or path.is_symlink()) and (place == name or not path.is_dir()):
            raise PickpostError(f"{path} exists, and `sender init` never overwrites; choose another folder.")
