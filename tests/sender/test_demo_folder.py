"""What the demo may touch. tests/test_install.py plays it whole."""

import os
from datetime import date
from pathlib import Path

import pytest

from sender.core.errors import PickpostError
from sender.core.profile import load_profile
from sender.core.settings import load_settings
from sender.tools.demo.folder import inside, prepare
from sender.tools.init import init_project

DAYS = date(2025, 12, 29), date(2026, 1, 4)


def test_it_leaves_a_real_project_alone(tmp_path):
    init_project(tmp_path)
    settings = (tmp_path / "sender.toml").read_bytes()

    with pytest.raises(PickpostError, match="not a demo's"):
        prepare(tmp_path, *DAYS)

    assert (tmp_path / "sender.toml").read_bytes() == settings


def test_a_second_demo_clears_the_first_and_nothing_else(tmp_path):
    prepare(tmp_path, *DAYS)
    (tmp_path / "mails").mkdir()
    old = [tmp_path / name for name in ("demo.duckdb", "demo.pickpost_ledger.sqlite", "mails/old.eml")]
    kept = [tmp_path / name for name in ("notes.txt", "warehouse.duckdb", "warehouse.pickpost_ledger.sqlite")]
    for path in old + kept:
        path.touch()

    prepare(tmp_path, *DAYS)

    assert [path for path in old + kept if path.exists()] == kept


def test_it_is_deaf_to_the_users_variables(tmp_path, monkeypatch):
    prepare(tmp_path, *DAYS)
    for name in ("PICKPOST_TARGET", "PICKPOST_LEDGER_URL", "DBT_PROFILES_DIR", "DBT_TARGET", "pickpost_daily_limit"):
        monkeypatch.setenv(name, "the user's")
    before = dict(os.environ), Path.cwd()

    with inside(tmp_path):
        assert Path(load_profile().ledger_url.database).parent == tmp_path
        assert load_settings().daily_limit is None

    assert (dict(os.environ), Path.cwd()) == before
