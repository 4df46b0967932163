"""The guides in docs/, followed to the letter."""

import csv
import re
import shutil
from collections import Counter

import pytest
import typer
import yaml

from sender.cli import app
from tests.support.engines import EMBEDDED_AND_MARIADB, server_for
from tests.support.guides import blocks, follow_the_analysts_guide, run_commands
from tests.support.public_data import load_dump, shop_with
from tests.support.shop import ROOT, Shop
from tests.support.shopify import CLIENT_ID, CLIENT_SECRET, running_admin, tea_shop

pytestmark = pytest.mark.slow


def test_from_three_files_to_a_dry_run(tmp_path):
    for name, text in blocks("your-data.md", "csv"):
        (tmp_path / name).write_text(text)
    [(_, commands)] = blocks("your-data.md", "sh")
    run_commands(commands, tmp_path)

    with (tmp_path / "my-shop/preview/picks.csv").open(encoding="utf-8-sig") as file:
        picks = list(csv.DictReader(file))
    assert Counter(pick["customer_id"] for pick in picks) == {"0001": 3, "0002": 3}
    assert ("0002", "POT-1", "Because you bought Assam tea") in {
        (p["customer_id"], p["item_id"], p["reason"]) for p in picks
    }


@pytest.mark.parametrize("engine", EMBEDDED_AND_MARIADB)
def test_another_schema_in_four_selects(request, tmp_path, engine):
    shop = Shop(tmp_path, server_for(request, engine), shop="custom", picks=1)
    (tmp_path / "models/staging/custom").mkdir()
    for name, text in blocks("your-data.md", "sql") + blocks("your-data.md", "yaml"):
        (tmp_path / name).write_text(text.replace("schema: store", f"schema: {shop.shop_schema}"))
    accounts = [(1, "Ada", "ada@example.com", "on", "SE"), (2, "Omar", "omar@example.com", "off", "PT")]
    shop.create("account", "id int, full_name text, mail text, newsletter text, country text", accounts)
    products = [("T1", "Assam", 5, 650, "Tea"), ("T2", "Jasmine", 5, 700, "Tea"), ("T3", "Oolong", 0, 900, "Tea")]
    shop.create(
        "product",
        "sku text, label text, stock int, cents int, department text",
        [*products, ("P", "Pot", 1, 2400, "Ware")],
    )
    sales = [(1, 1, "2027-01-05", "paid"), (2, 1, "2027-01-06", "cancelled")]
    shop.create("sale", "id int, account_id int, placed_at datetime, state text", sales)
    shop.create(
        "sale_line",
        "id int, sale_id int, sku text, units int, cents int",
        [(1, 1, "T1", 2, 1300), (2, 2, "P", 1, 2400)],
    )
    shop.build()

    assert shop.execute("select customer_id, monetary from customer_value") == [(1, 13)]
    assert [(pick["email"], pick["item_id"]) for pick in shop.dry_run()] == [("ada@example.com", "T2")]


@pytest.mark.parametrize("engine", EMBEDDED_AND_MARIADB)
def test_the_analysts_three_changes(request, tmp_path, engine):
    shop = Shop(tmp_path, server_for(request, engine))
    (tmp_path / "dbt_project.yml").write_text((ROOT / "dbt_project.yml").read_text())
    follow_the_analysts_guide(tmp_path)
    shop.set_vars(shop="sample")
    shop.build()

    rentals = shop.execute(
        "select customer_id, category, purchased_at "
        "from customer_consumption join input_item_categories using (item_id)"
    )
    latest, points, plain = max(moment for *_, moment in rentals).date(), Counter(), Counter()
    for customer, category, moment in rentals:
        points[customer, category] += 3 if (latest - moment.date()).days <= 30 else 1
        plain[customer, category] += 1
    counts = shop.execute("select customer_id, category, purchase_count from customer_category_counts")
    assert {(customer, category): count for customer, category, count in counts} == points != plain

    rating = {str(film): rating for film, rating in shop.execute("select film_id, rating from sample_film")}
    store = {
        str(customer): store for customer, store in shop.execute("select customer_id, store_id from sample_customer")
    }
    shown = Counter((rating[pick["item_id"]], store[pick["customer_id"]]) for pick in shop.dry_run())
    assert {film_rating for film_rating, _ in shown} == {"G", "PG", "PG-13", "R"}
    assert shown["PG", 1] == 50


def test_pai_recs_rule_runs_on_sakila(tmp_path):
    shop = shop_with("sakila", tmp_path, **yaml.safe_load(blocks("traffic.md", "yaml")[0][1]))
    shop.build()
    shown = Counter(int(pick["item_id"]) for pick in shop.dry_run())
    assert min(shown[film] for film in range(1, 11)) >= 31


def anchors(page):
    prose = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)
    return [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in re.findall(r"^#+ (.*)", prose, re.M)]


def test_links_between_pages_lead_somewhere():
    links = [
        (page.name, page.parent / path if path else page, anchor)
        for page in [ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/*.md")]
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text())
    ]
    assert len(links) > 100
    assert [
        f"{name}: {target.name}#{anchor}"
        for name, target, anchor in links
        if not target.exists() or (anchor and anchor not in anchors(target))
    ] == []


def test_every_command_is_documented():
    documented = "".join(page.read_text() for page in ROOT.glob("docs/*.md")) + (ROOT / "README.md").read_text()
    commands = typer.main.get_command(app).commands
    names = [f"{name} {inner}".strip() for name, each in commands.items() for inner in getattr(each, "commands", [""])]
    assert len(names) > 15
    assert [name for name in names if f"sender {name}" not in documented] == []


def to_a_test_mail(commands, folder, relay, **variables):
    """Runs a page's commands with a relay named, and then the one of going-live.md. Returns the dry run's picks."""
    first, rest = commands.split("\n", 1)
    commands = f"{first} --smtp-url {relay.url} --from-address picks@shop.example\n{rest}"
    run_commands(commands + blocks("going-live.md", "sh")[0][1], folder, **variables)
    assert set(relay.recipients) == {"you@shop.example"}
    with (folder / "my-shop/preview/picks.csv").open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def test_the_shopify_page_by_the_api(tmp_path, relay):
    with running_admin(tea_shop()) as admin:
        commands = blocks("shopify.md", "sh")[0][1].replace("corner-video.myshopify.com", admin.url)
        commands = commands.replace("CLIENT_ID", CLIENT_ID)
        picks = to_a_test_mail(commands, tmp_path, relay, PICKPOST_SHOPIFY_CLIENT_SECRET=CLIENT_SECRET)
    assert {pick["email"] for pick in picks} == {f"{name}@example.com" for name in ("ada", "bea", "cy", "dan")}


def test_the_shopify_page_by_exports(tmp_path, relay):
    shutil.copytree(ROOT / "tests/cases/shopify", tmp_path, dirs_exist_ok=True)
    picks = to_a_test_mail(blocks("shopify.md", "sh")[1][1], tmp_path, relay)
    assert {pick["email"] for pick in picks} == {"Ada@example.com", "lena@example.com"}


@pytest.mark.parametrize(("dump", "schema"), [("woocommerce/third", "wordpress"), ("prestashop/second", "prestashop")])
def test_a_platforms_page_on_a_real_dump(tmp_path, mariadb, relay, dump, schema):
    load_dump(mariadb, schema, dump, "after")
    mariadb.execute("create user if not exists shop identified by 'p@ss/word'", f"grant select on {schema}.* to shop")
    commands = blocks(f"{dump.partition('/')[0]}.md", "sh")[0][1].replace("3306", str(mariadb.port))

    picks = to_a_test_mail(commands, tmp_path, relay, DBT_ENV_SECRET_DB_PASSWORD="p@ss/word")

    assert len(picks) > 150 and all(pick["link"].startswith("https://shop.example.com/") for pick in picks)
    assert sum(bool(pick["price"]) for pick in picks) > 0.9 * len(picks)
