import os
import pty
import stat
import subprocess
import sys
import termios
from pathlib import Path

import pytest
import yaml

from sender.core.errors import PickpostError
from sender.core.settings import load_settings
from sender.tools.init import init_project
from tests.support.forked import run
from tests.support.marts import Commands
from tests.support.pushing import assert_one_line, wait_until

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


def test_with_two_schemas_of_its_own_a_project_works_on_the_server_and_knows_its_login(tmp_path, mariadb):
    password = 'it\'s "{{odd}}" #1'
    mariadb.execute(
        "create schema if not exists pickpost",
        "create schema if not exists pickpost_ledger",
        "create schema store",
        f"create user owner identified by {password!r}",
        "grant all on *.* to owner",
    )
    login = Commands(tmp_path, {"DBT_ENV_SECRET_DB_PASSWORD": password})
    said = login.run("init", "shop", "--shop", "tables", "--database", f"mysql://owner@127.0.0.1:{mariadb.port}/store")

    project = Commands(tmp_path / "shop", {})
    assert "{odd}" not in said.stdout and "pickpost_ledger" in project.run("ledger", "init").stdout
    assert "Next: Load the shop's export with `sender load customers FILE`." in project.run("check", expect=1).stdout
    assert run("dbt", ["debug", "--connection"], project.folder, project._variables())[0] == 0
    mariadb.execute("drop schema pickpost", "drop schema pickpost_ledger")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--shop", "woocommerce"], "--database"),
        (["--shop", "woocommerce", "--database", "mysql://me:p@ss@127.0.0.1/shop"], "percent-encoded"),
        (["--shop", "woocommerce", "--database", "mysql://me:p4ss@127.0.0.1:1/shop"], "127.0.0.1"),
        (["--shop", "shopify", "--consent", "mailpoet"], "Only WooCommerce"),
        (["--shop", "tables", "--timezone", "Berlin"], "Europe/Berlin"),
    ],
)
def test_wrong_options_leave_no_project(tmp_path, options, words):
    result = Commands(tmp_path, {}).run("init", "shop", *options, expect=1)
    assert_one_line(result, words)
    assert "p4ss" not in result.stderr and not contents(tmp_path)


def test_at_a_terminal_it_asks(tmp_path, monkeypatch):
    ours, terminal = pty.openpty()
    command = [sys.executable, "-m", "sender", "init", "."]
    streams = {"stdin": terminal, "stdout": terminal, "stderr": terminal}
    answers = {"Your shop": "shopify", "myshopify": "tea", "client id": "an-app", "secret": "hush", "Klaviyo": "y"}
    with subprocess.Popen(command, cwd=tmp_path, start_new_session=True, **streams):
        os.close(terminal)
        for question, answer in (answers | {"relay": ""}).items():
            said = ""
            while not (question in said and said.endswith(": ")):
                said += os.read(ours, 999).decode()
            if question in ("secret", "relay"):  # what is typed before the echo is off gets dropped
                wait_until(lambda: not termios.tcgetattr(ours)[3] & termios.ECHO)
            os.write(ours, f"{answer}\n".encode())

    monkeypatch.chdir(tmp_path)
    variables, settings = yaml.safe_load(Path("dbt_project.yml").read_text())["vars"], load_settings()
    assert (variables["shop"], variables["consent"], settings.shopify_store) == ("shopify", "subscribers", "tea")
    assert settings.shopify_client_secret.get_secret_value() == "hush"
