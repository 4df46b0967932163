"""`sender backtest` scores a platform as it scores the same data in plain tables."""

import re

import pytest

from tests.support.public_data import load_dump
from tests.support.shop import Shop, field_rows

pytestmark = pytest.mark.slow


def precisions(shop, cutoff):
    said = shop.sender("backtest", "--cutoff", cutoff)
    return re.findall(r"^Scored \d+|^(?:affinity|popular|random) .*", said, re.MULTILINE)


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
def test_a_platform_scores_as_its_data_does(request, tmp_path, platform):
    server = None if platform == "shopify" else request.getfixturevalue("mariadb")
    shop = Shop(tmp_path / "platform", server, shop=platform.partition("/")[0], timezone="Europe/Berlin")
    if server:
        load_dump(server, shop.shop_schema, platform, "before")
    for table in () if server else ("customers", "products", "orders"):
        shop.load(f"shopify_{table}", field_rows(f"{table}_export.csv", "base-shopify"))

    ours = precisions(shop, "2026-10-01")

    assert ours == precisions(as_plain_tables(shop, tmp_path / "plain"), "2026-10-01")
    assert len(ours) > 5 and any(float(row.split()[2]) > 0 for row in ours[1:])
