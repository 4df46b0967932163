"""Pickpost as a user gets it: installed in an environment that cannot see this checkout."""

import csv
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from collections import Counter
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
NEW_RELEASES = {
    film["film_id"]
    for film in csv.DictReader((ROOT / "seeds/sample/sample_film.csv").read_text(encoding="utf-8").splitlines())
    if film["release_year"] == "2025"
}


def run(*command, cwd, **variables):
    unwanted = ("PICKPOST_", "DBT_", "PYTHONPATH", "GIT_")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(unwanted)} | variables
    finished = subprocess.run(list(map(str, command)), cwd=cwd, env=environment, capture_output=True, encoding="utf-8")
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return finished.stdout


def copy_of_the_source(folder):
    for name in ("sender", "macros", "models", "seeds", "tests/dbt"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore", "dbt_project.yml", "profiles.example.yml"):
        shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture(scope="module")
def installed(request, tmp_path_factory):
    """The new environment's bin/. Its dependencies are those of this environment."""
    folder = tmp_path_factory.mktemp(request.param)
    source = copy_of_the_source(folder / "source")
    if request.param == "wheel":
        run(sys.executable, "-m", "build", "--outdir", folder, cwd=source)
        [package] = folder.glob("*.whl")
    else:
        git = "git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"
        for arguments in (["init"], ["add", "."], ["commit", "-m", "Everything"]):
            run(*git, *arguments, cwd=source)
        package = f"git+{source.as_uri()}"

    venv.create(folder / "venv", symlinks=True)
    python = folder / "venv/bin/python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", package, cwd=folder)
    # Python does not read the .pth files in a folder that a .pth file names, and one of those leads to the checkout.
    [site_packages] = folder.glob("venv/lib/*/site-packages")
    (site_packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    shutil.rmtree(source)
    assert str(ROOT) not in run(python, "-c", "import sys; print(*sys.path, sep='\\n')", cwd=folder).splitlines()
    return python.parent


@pytest.mark.parametrize("installed", ["wheel"], indirect=True)
def test_the_demo(installed, tmp_path):
    sender, project = installed / "sender", tmp_path / "pickpost-demo"
    weeks = 2
    foreign = {"PICKPOST_TARGET": "nowhere", "PICKPOST_DAILY_LIMIT": "1", "DBT_PROFILES_DIR": str(tmp_path)}

    said = run(sender, "demo", "--weeks", weeks, cwd=tmp_path, **foreign)

    assert said.splitlines()[-2:] == [f"Report: {project / 'report.html'}", f"Mails:  {project / 'mails'}"]
    mails = len(list(project.glob("mails/*/*.eml")))
    log = list(csv.DictReader(run(sender, "log", cwd=project).lstrip("\ufeff").splitlines()))
    picks = [row for row in log if row["status"] == "sent"]
    assert mails > 250 * weeks and len(picks) == 3 * mails
    assert {row["status"] for row in log} >= {"sent", "failed"}
    promoted = Counter(row["item_id"] for row in picks if row["item_id"] in NEW_RELEASES)
    assert promoted == dict.fromkeys(NEW_RELEASES, 31 * weeks)
    page = (project / "report.html").read_text(encoding="utf-8")
    assert "Simulated." in page and f"In all<td>{mails:,}<" in page and "Met: 186 of 186" in page
    assert "Clicks</dt><dd>0<" not in page and re.search(r"leave out [1-9]\d* by scanners", page)
    assert {row["kind"] for row in picks} == {"welcome", "reorder", "winback", "picks", "cart", "new_year"}
    assert "Experiment: <bdi>subjects" in page and {row["variant"] for row in picks} == {"plain", "question"}
    assert "favorite" in run(sender, "explain", "1", cwd=project).lower()


@pytest.mark.parametrize("installed", ["wheel", "git"], indirect=True)
def test_init_build_and_dry_run(installed, tmp_path):
    project = tmp_path / "shop"

    run(installed / "sender", "init", project, cwd=tmp_path)
    run(installed / "python", shutil.which("dbt", path=sysconfig.get_path("scripts")), "build", cwd=project)
    run(installed / "sender", "push", "--dry-run", "preview", cwd=project)

    assert len(list(project.glob("preview/*.eml"))) == 390  # the sample's active customers
    assert len(list(installed.parent.glob("lib/*/site-packages/dbt/adapters/pickpost_*.py"))) == 2
    assert list(installed.parent.glob("lib/*/site-packages/dbt_pickpost.py"))
    assert list(installed.parent.glob("lib/*/site-packages/sender/core/meanings.yml"))
