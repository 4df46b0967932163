"""The demo's own project folder: what `sender init` writes, set up for the simulation."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path

import yaml

from sender.core.errors import PickpostError
from sender.tools.init import init_project, project_files

MAILS, REPORT, MARKER = Path("mails"), Path("report.html"), Path(".pickpost-demo")
CARTS = Path("carts.csv")
MADE_BY_PLAYING = (
    str(MAILS),
    str(REPORT),
    str(CARTS),
    "target",
    "logs",
    "demo.duckdb*",
    "demo.pickpost_ledger.sqlite*",
)
FOREIGN_VARIABLES = ("PICKPOST_", "DBT_")

SETTINGS = """\
from_address = "Corner Video <picks@example.com>"
postal_address = "1 Main Street, Springfield"
public_url = "http://127.0.0.1:8025"
secret = "{secret}"
currency = "USD"
shop_url = "https://example.com"
rate = 0
"""


def prepare(folder: Path, first_day: date, last_day: date) -> None:
    try:
        _clear_earlier_demo(folder)
        (folder / MARKER).write_text("The next `sender demo` replaces the project in this folder.\n", encoding="utf-8")
        init_project(folder)
        (folder / "sender.toml").write_text(SETTINGS.format(secret=secrets.token_hex(32)), encoding="utf-8")
        _set_vars(folder / "dbt_project.yml", first_day, last_day)
    except OSError as error:
        raise PickpostError(f"Cannot write to {folder}: {error.strerror}. Name another: `sender demo DIR`.") from None


@contextmanager
def inside(folder: Path) -> Iterator[None]:
    """Works in the folder, and without the variables that could point at a real database, ledger or relay."""
    place, variables = Path.cwd(), dict(os.environ)
    os.chdir(folder)
    for name in variables:
        if name.upper().startswith(FOREIGN_VARIABLES):  # settings are read in either case
            del os.environ[name]
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(variables)
        os.chdir(place)


def _clear_earlier_demo(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()) and not (folder / MARKER).is_file():
        raise PickpostError(f"{folder} holds files that are not a demo's; name another folder: `sender demo DIR`.")
    for pattern in {*(name.parts[0] for name in project_files()), *MADE_BY_PLAYING}:
        for path in list(folder.glob(pattern)):
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()


def _set_vars(project_file: Path, first_day: date, last_day: date) -> None:
    new_releases = {
        "name": "new_releases",
        "items": "release_year = 2025",
        "target": 31,
        "per": "item",
        "period": "week",
        "logic": "exactly",
        "starts_on": str(first_day),
        "ends_on": str(last_day),
    }
    new_year = {
        "name": "new_year",
        "from": f"{first_day + timedelta(days=2)} 08:00",
        "until": f"{first_day + timedelta(days=2)} 20:00",
        "customers": "segment = 'high'",
        "items": "rating = 'G'",
        "subject": "{name}, a film for New Year's Eve?",
        "heading": "For the whole family",
        "text": "Rent any of these tonight, and keep it until Monday.",
        "button": "See all family films",
        "link": "https://example.com/family",
    }
    project = yaml.safe_load(project_file.read_bytes())
    # A real shop holds out far fewer, but 400 customers are few to measure with.
    project["vars"] |= {"holdout": 0.25, "traffic_tasks": [new_releases], "simulated_responses": True}
    project["vars"] |= {
        "mails": ["cart", "welcome", "reorder", "winback", "picks"],
        "campaigns": [new_year],
        "shop_schema": "shop",
        "experiment": {
            "name": "subjects",
            "variants": {"plain": {}, "question": {"subject": "{name}, how about {title}?"}},
        },
    }
    project_file.write_text(yaml.safe_dump(project, sort_keys=False), encoding="utf-8")
