import os
import shutil

import pytest

import tests.support.warm_pymysql  # noqa: F401
from tests.support.servers import running_server, server_command
from tests.support.smtp import running_relay

# No test cuts the power, and what is written outlives a killed server.
NO_SYNCING = ["--innodb-flush-log-at-trx-commit=2", "--sync-binlog=0", "--innodb-doublewrite=0"]
# Emulated, MySQL spends most of a small build on making files and on threads that wait by spinning.
LIGHT_TABLES = ["--innodb-file-per-table=OFF", "--innodb-log-writer-threads=OFF", "--innodb-stats-persistent=OFF"]
ROOM = "--innodb-buffer-pool-size=1G"  # for the public data sets


def missing(what):
    """Skips for want of a program. CI installs them all, so there it fails."""
    if os.environ.get("PICKPOST_TEST_REQUIRE_ALL"):
        pytest.fail(f"{what}, and PICKPOST_TEST_REQUIRE_ALL is set")
    pytest.skip(what)


@pytest.fixture(scope="session")
def mariadb(tmp_path_factory):
    if not server_command("mariadb"):
        missing("MariaDB is not installed: mariadbd is not on the PATH")
    with running_server("mariadb", tmp_path_factory.mktemp("mariadb"), *NO_SYNCING, ROOM) as server:
        yield server


@pytest.fixture(scope="session")
def mysql(tmp_path_factory):
    if not server_command("mysql"):
        missing("MySQL is not installed: PICKPOST_TEST_MYSQLD is not set")
    with running_server("mysql", tmp_path_factory.mktemp("mysql"), *NO_SYNCING, *LIGHT_TABLES) as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("google-chrome") or missing("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def relay():
    with running_relay() as relay:
        yield relay
