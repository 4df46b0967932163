"""`sender backtest` scores a platform as it scores the same data in plain tables."""

import os
import random
from datetime import date
from unittest.mock import patch

import pytest

from sender.core.profile import load_profile
from sender.core.settings import load_settings
from sender.tools.backtest import run, sandbox
from tests.support.forked import in_place_of_the_senders
from tests.support.public_data import load_dump
from tests.support.shop import Shop, field_rows

pytestmark = pytest.mark.slow


def backtest(shop, monkeypatch):
    """Of the default ranking alone, as each other one costs a build."""
    if shop.server:
        shop.server.execute(f"grant all on {shop.schema}_backtest.* to {shop.schema}")
    monkeypatch.chdir(shop.folder)
    monkeypatch.setattr(run, "RANKINGS", ["affinity"])
    monkeypatch.setattr(sandbox, "run_dbt", in_place_of_the_senders)
    with patch.dict(os.environ, shop.environment, clear=True):
        result = run.backtest(load_profile(), load_settings(), date(2026, 10, 1))
    return result.customers, result.scores


def load_shopify(shop):
    dice, exports = random.Random(3), {}
    for table in ("customers", "products", "orders"):
        exports[table] = field_rows(f"{table}_export.csv", "base-shopify")
    exports["orders"] = [
        exports["orders"][0]
        | {"Name": f"#{number}", "Id": number, "Email": dice.choice(exports["customers"])["Email"]}
        | {
            "Created at": f"2026-{dice.randint(7, 11):02}-15",
            "Lineitem name": dice.choice(exports["products"])["Title"],
        }
        for number in range(150)
    ]
    for table, rows in exports.items():
        shop.load(f"shopify_{table}", rows)


def as_plain_tables(shop, folder):
    """The same shop, from copies of its input layer."""
    shop.build("+input_purchases +input_items +input_customers +input_item_categories")
    plain = Shop(folder, shop.server, timezone="Europe/Berlin")
    for table in ("customers", "items", "item_categories", "purchases"):
        if shop.server:
            plain.execute(f"create table {{shop}}.{table} as select * from {shop.schema}.input_{table}")
        else:
            shop.execute(f"copy input_{table} to '{folder}/{table}.parquet'")
            plain.execute(f"create table {{shop}}.{table} as from '{folder}/{table}.parquet'")
    return plain


@pytest.mark.parametrize("platform", ["shopify", "woocommerce/hpos", "prestashop/first"])
def test_a_platform_scores_as_its_data_does(request, tmp_path, monkeypatch, platform):
    server = None if platform == "shopify" else request.getfixturevalue("mariadb")
    shop = Shop(tmp_path / "platform", server, shop=platform.partition("/")[0], timezone="Europe/Berlin")
    if server:
        load_dump(server, shop.shop_schema, platform, "before")
    else:
        load_shopify(shop)

    customers, scores = backtest(shop, monkeypatch)

    assert (customers, scores) == backtest(as_plain_tables(shop, tmp_path / "plain"), monkeypatch)
    assert customers > 5 and max(score.precision for score in scores.values()) > 0
