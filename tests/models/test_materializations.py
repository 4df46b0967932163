"""Our own ways of storing a model keep dbt's promises to an analyst's models."""

import pytest

from tests.support.engines import EVERY_ENGINE, server_for
from tests.support.shop import Shop, customers, items


def write(shop, **files):
    for name, text in files.items():
        (shop.folder / "models" / (name.replace("_yml", ".yml") if "_yml" in name else f"{name}.sql")).write_text(text)


def test_batches_fill_a_contracts_columns_by_name(tmp_path):
    shop = Shop(tmp_path, batch_size=1)
    write(
        shop,
        numbers="select unnest([1, 2, 3]) as n",
        tens="{{ config(meta={'batched_by': 'numbers.n'}) }} select n, 10 * n as ten from {{ ref('numbers') }}",
        mine_yml="models: [{name: tens, config: {contract: {enforced: true}}, "
        "columns: [{name: ten, data_type: int}, {name: n, data_type: int}]}]",
    )
    shop.build("+tens")
    assert shop.execute("select n, ten from tens order by n") == [(1, 10), (2, 20), (3, 30)]


@pytest.mark.parametrize("engine", EVERY_ENGINE)
def test_an_incremental_model_obeys_on_schema_change(request, tmp_path, engine):
    shop = Shop(tmp_path, server_for(request, engine))
    policies = ("ignore", "fail", "append_new_columns", "sync_all_columns")
    for policy in policies:
        kept = ", 3 as old" if policy == "ignore" else ""
        model = (
            f"{{{{ config(materialized='incremental', on_schema_change='{policy}', tags='mine') }}}} select "
            f"{{% if is_incremental() %}} 2 as n, 'longer' as word, 4 as added {kept}"
            "{% else %} 1 as n, 'a' as word, 3 as old {% endif %}"
        )
        write(shop, **{f"on_{policy}": model})
    shop.build("tag:mine")

    assert "on_schema_change" in shop.build("tag:mine", passes=False)

    first, second = {"n": 1, "word": "a"}, {"n": 2, "word": "longer"}
    assert {policy: shop.records(f"select * from on_{policy} order by n") for policy in policies} == {
        "ignore": [first | {"old": 3}, second | {"old": 3}],
        "fail": [first | {"old": 3}],
        "append_new_columns": [first | {"old": 3, "added": None}, second | {"old": None, "added": 4}],
        "sync_all_columns": [first | {"added": None}, second | {"added": 4}],
    }


def test_an_iteration_that_runs_out_of_rounds_says_so_even_when_quiet(tmp_path):
    shop = Shop(tmp_path)
    model = "{{ config(materialized='iterated', meta={'starts_from': 'zero', 'max_rounds': 3}) }}"
    model += "select STEP as n from {{ ref('zero') }}"
    write(
        shop,
        zero="select 0 as n",
        endless=model.replace("STEP", "n + 1"),
        settles=model.replace("STEP", "least(n + 1, 2)"),
    )

    output = shop.dbt("--quiet", "build", "--select", "zero+")

    assert "endless was still changing after its last round (max_rounds is 3)" in output
    assert "settles" not in output


def test_a_project_that_was_moved_reads_its_own_seeds(tmp_path):
    shop = Shop(tmp_path / "before")
    shop.dbt("parse")
    shop.folder = shop.folder.rename(tmp_path / "after")

    shop.dbt("seed", "--select", "ahp_judgments")

    assert shop.value("select count(*) from ahp_judgments") == 3


def test_a_grain_with_latest_finds_the_doubles_of_the_last_day(tmp_path):
    shop = Shop(tmp_path)
    write(
        shop,
        days="select * from (values (1, 1), (1, 1), (2, 2), (2, 2), (3, 2)) as rows (n, day)",
        mine_yml="models: [{name: days, tests: [{grain: {columns: [n], latest: day}}]}]",
    )

    output = shop.build("days", passes=False)

    assert "n = 2, row_count = 2" in output and "n = 1," not in output


def test_nothing_is_kept_in_a_servers_default_engine_that_has_no_transactions(tmp_path, mariadb):
    shop = Shop(tmp_path, mariadb)
    shop.stock(customers=customers(2), items=items(3), purchases=[])
    made = "select table_schema, table_name, engine from information_schema.tables where engine is not null"
    before = set(shop.execute(made))
    mariadb.execute("set global default_storage_engine = MyISAM")
    try:
        shop.sender("ledger", "init")
        shop.build("+customer_consumption_history")
    finally:
        mariadb.execute("set global default_storage_engine = InnoDB")

    engines = {name: engine for _, name, engine in set(shop.execute(made)) - before}
    assert {"deliveries", "customer_consumption_history"} <= set(engines) and set(engines.values()) == {"InnoDB"}
