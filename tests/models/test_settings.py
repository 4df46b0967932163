"""A wrong var stops the build at once, and the message names it."""

import pytest

from tests.support.servers import running_server
from tests.support.shop import Shop, customers, items, purchases

TASK = {"name": "spring", "items": "item_id = 1", "target": 5, "per": "item", "period": "week"}


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"picks": "three"}, "The var picks is 'three'; it must be a whole number from 1 to 12"),
        ({"shop": "mine"}, "The var shop is 'mine'; it must be one of woocommerce, prestashop, shopify, tables"),
        ({"cooldown_days": {"vip": 3}}, "The var cooldown_days names 'vip'"),
        ({"traffic_tasks": [TASK | {"per": None}]}, "Traffic task spring: per is missing"),
        *(
            pytest.param(*case, marks=pytest.mark.slow)
            for case in [
                ({"cooldown_days": 0}, "The var cooldown_days is '0'"),
                ({"mails": "reorder"}, "The var mails is 'reorder'; it must be a list"),
                ({"mails": ["reoder"]}, "kind_reoder"),
                ({"experiment": {"name": "x", "variants": {"a": {}}}}, "a name and 2 to 8 variants"),
                ({"experiment": {"name": "x", "variants": {"a": {}, "b": {"picks": 2}}}}, "variant b has 'picks'"),
                ({"experiment": {"name": "x", "variants": {"a": {}, "b": {"subject": "{nme}"}}}}, "variants.b.subject"),
                ({"holdout": 10}, "The var holdout is '10'"),
                ({"timezone": "Mars"}, "The var timezone is 'Mars'"),
                ({"traffic_tasks": [TASK | {"taget": 1}]}, "Traffic task spring: taget is not a field"),
                ({"traffic_tasks": [TASK | {"kind": "share"}]}, "Traffic task spring: target is '5'"),
                ({"traffic_tasks": [TASK | {"ends_on": "2027-02-30"}]}, "Traffic task spring: ends_on is '2027-02-30'"),
                ({"traffic_tasks": [TASK, TASK]}, "Traffic task spring: name is used twice"),
            ]
        ),
    ],
)
def test_a_wrong_value_is_named(tmp_path, variables, message):
    output = Shop(tmp_path, **variables).build(passes=False)
    assert message in output
    assert "START sql" not in output


def test_the_target_mysql_on_mariadb_names_the_right_one(tmp_path, mariadb):
    shop = Shop(tmp_path, mariadb)
    shop.set(target="mysql")
    assert "to mariadb for MariaDB" in shop.build(passes=False)


def test_a_condition_that_the_database_rejects_is_traced_to_its_task(tmp_path):
    shop = Shop(tmp_path, traffic_tasks=[TASK, TASK | {"name": "autumn", "items": "colour = 'red'"}])
    shop.stock(customers=customers(1), items=items(1), purchases=purchases((1, 1)))
    output = shop.build("+traffic_task_items", passes=False)
    assert "Traffic task autumn: check items" in output
    assert "Traffic task spring" not in output


@pytest.mark.slow
@pytest.mark.usefixtures("mariadb")
def test_a_server_that_is_too_old_is_named(tmp_path):
    with running_server("mariadb", tmp_path, "--version=10.5.27-MariaDB") as server:
        output = Shop(tmp_path / "shop", server).build("ahp_judgments", passes=False)
    assert "version 10.5.27-MariaDB, and Pickpost needs MariaDB 10.6 or later" in output


def test_consent_cannot_be_frozen_in_a_table(tmp_path):
    shop = Shop(tmp_path)
    model = tmp_path / "models/input/input_customers.sql"
    model.write_text("{{ config(materialized='table') }}" + model.read_text())
    assert "input_customers must be a view" in shop.build("ahp_judgments", passes=False)
