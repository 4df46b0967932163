import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from sender.core.errors import PickpostError
from sender.core.settings import load_settings
from sender.tools.init import init_project

ROOT = Path(__file__).parents[2]


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_it_copies_the_project_and_says_what_comes_next(tmp_path):
    said = subprocess.check_output([sys.executable, "-m", "sender", "init", "my shop"], cwd=tmp_path, text=True)

    project = tmp_path / "my shop"
    assert "cd 'my shop'" in said and "dbt build" in said
    for part in ("models", "macros", "seeds", "tests/dbt"):
        assert contents(project / part) == contents(ROOT / part)
    assert (project / "profiles.yml").read_bytes() == (ROOT / "profiles.example.yml").read_bytes()
    assert {path.name for path in (project / "templates").iterdir()} == {
        "mail.html",
        "mail.txt",
        "page.html",
        "subject.txt",
    }


def test_each_project_has_a_private_secret_of_its_own(tmp_path, monkeypatch):
    monkeypatch.delenv("PICKPOST_SECRET", raising=False)
    secrets = set()
    for project in (tmp_path / "one", tmp_path / "two"):
        init_project(project)
        monkeypatch.chdir(project)
        secrets.add(load_settings().secret.get_secret_value())
        for name in ("sender.toml", "profiles.yml"):
            assert name in (project / ".gitignore").read_text().splitlines()
            assert os.name != "posix" or stat.S_IMODE((project / name).stat().st_mode) == 0o600
    assert len(secrets) == 2 and min(map(len, secrets)) >= 32


@pytest.mark.parametrize("name", ["sender.toml", ".gitignore", "templates", "models/exposures.yml"])
def test_it_writes_nothing_if_anything_is_in_the_way(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")

    with pytest.raises(PickpostError, match="never overwrites"):
        init_project(tmp_path)

    assert contents(tmp_path) == {Path(name): b"mine"}


def test_git_takes_the_models_and_leaves_secrets_and_dumps(tmp_path):
    init_project(tmp_path)
    private = {"env", "pickpost.sql", "warehouse.duckdb", "profiles.yml", "sender.toml"}
    for name in private:
        (tmp_path / name).touch()
    subprocess.run(["git", "init", "--quiet"], cwd=tmp_path, check=True)
    untracked = subprocess.check_output(["git", "ls-files", "--others", "--exclude-standard"], cwd=tmp_path, text=True)
    assert set(map(str, contents(tmp_path / "models"))) == {
        name.removeprefix("models/") for name in untracked.splitlines() if name.startswith("models/")
    }
    assert not private & set(untracked.splitlines())


def test_other_files_may_be_there(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    init_project(tmp_path)
    assert (tmp_path / "README.md").read_text() == "mine" and (tmp_path / "dbt_project.yml").exists()


def test_a_file_is_no_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(PickpostError, match="Choose another folder"):
        init_project(tmp_path / "file")
