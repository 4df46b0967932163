"""A project that the real 0.3.0 made, built and mailed from, taken to this release as the docs say."""

import shutil
import subprocess
import sys
from collections import Counter

import pytest

from tests.support.engines import EMBEDDED_AND_MARIADB, server_for
from tests.support.guides import follow_the_analysts_guide
from tests.support.marts import Project
from tests.support.shop import ROOT, Shop
from tests.support.smtp import running_relay

pytestmark = pytest.mark.slow

COMMIT = "c34f942"


@pytest.fixture(scope="module")
def old_release(tmp_path_factory):
    archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"this checkout's history lacks {COMMIT}")
    folder = tmp_path_factory.mktemp("0.3.0")
    subprocess.run(["tar", "--extract"], input=archive.stdout, cwd=folder, check=True)
    shutil.copy(folder / "sender/warehouse/dbt_types/dbt_pickpost.py", folder)  # where its install put the plugin
    return folder


def replace(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize("engine", EMBEDDED_AND_MARIADB)
def test_edits_ledger_and_history_come_through(request, tmp_path, old_release, engine):
    def old(program, *arguments, cwd=tmp_path / "shop"):
        command = [
            sys.executable,
            *(["-m", "sender"] if program == "sender" else ["-c", "from dbt.cli.main import cli; cli()"]),
        ]
        environment = shop.environment | {"PYTHONPATH": str(old_release)}
        finished = subprocess.run([*command, *arguments], cwd=cwd, env=environment, capture_output=True, text=True)
        assert finished.returncode == 0, finished.stdout + finished.stderr

    shop = Shop(tmp_path / "settings", server_for(request, engine))
    shop.folder = tmp_path / "shop"
    old("sender", "init", "shop", cwd=tmp_path)
    follow_the_analysts_guide(shop.folder, old_release)
    replace(shop.folder / "dbt_project.yml", "  shop:   ", "  shop: sample")
    replace(shop.folder / "templates/mail.html", '{{ phrase("heading") }}</h1>', "Chosen by Corner Video</h1>")
    (shop.folder / "models/top_shelf.sql").write_text("select item_id from {{ ref('fallback_lists') }} where place = 1")

    with running_relay() as relay:
        shop.use_relay(relay)
        old("sender", "ledger", "init")
        old("dbt", "build")
        old("sender", "push", "--limit", "40")
        old("sender", "suppress", "add", "customer7@example.com")
        rentals = (shop.folder / "seeds/sample/sample_rental.csv").read_text().splitlines(keepends=True)
        (shop.folder / "seeds/sample/sample_rental.csv").write_text("".join([rentals[0], *rentals[501:]]))
        counts = shop.execute("select * from customer_category_counts order by 1, 2")

        said = shop.sender("upgrade")
        assert "Files changed: 0" in shop.sender("upgrade")
        assert "sender ledger init" in shop.sender("push", passes=False)
        shop.sender("ledger", "init")
        assert "dbt build" in shop.sender("push", passes=False)
        shop.build()
        shop.sender("push")

    assert [line for line in said.splitlines() if "Conflict" in line and "templates/" not in line] == []
    assert len(relay.recipients) == len(set(relay.recipients))
    assert len(relay.received) >= 389 and "customer7@example.com" not in relay.recipients[40:]
    assert all("Chosen by Corner Video" in mail.html for mail in relay.received)

    assert shop.value("select count(*) from customer_consumption") == len(rentals) - 1
    assert shop.execute("select * from customer_category_counts order by 1, 2") == counts
    rating = {str(film): rating for film, rating in shop.execute("select film_id, rating from sample_film")}
    store = {
        str(customer): store for customer, store in shop.execute("select customer_id, store_id from sample_customer")
    }
    shown = Counter((rating[row["item_id"]], store[row["customer_id"]]) for row in shop.log())
    assert shown["PG", 1] == 50 and "NC-17" not in {film_rating for film_rating, _ in shown}

    assert shop.value("select count(*) from top_shelf") > 0


def test_its_templates_still_render(tmp_path, old_release):
    with running_relay() as relay:
        project = Project(tmp_path, customers=1, items=1, relay=relay)
        project.set(currency="€")
        shutil.copytree(old_release / "sender/templates", tmp_path / "templates")
        project.run("ledger", "init")
        project.run("push")

    [mail] = relay.received
    assert mail.message["Subject"] == "Picked for you: Film 1"
    assert "Hello Customer 1," in mail.text and "Film 1 - €2.99" in mail.text
    assert '<html lang="en"' in mail.html and "Take a look" in mail.html
