"""What keeps the project readable."""

import json
import re

import pytest
import yaml

import sender
from sender.warehouse.contract import contract
from tests.support.features import ALL_ON, FEATURES
from tests.support.shop import ROOT, Shop

FOLDERS = [
    "staging",
    "input",
    "shop",
    "ledger",
    "interest",
    "value",
    "signals",
    "audience",
    "picks",
    "kinds",
    "traffic",
    "promotion",
    "push",
    "reporting",
]
LOGS = {"behavior_events", "debug_events"}  # a log has no key
HELD_BY_THE_LEDGER = {
    f"stg_ledger__{table}" for table in ("checkpoints", "forgotten", "opt_outs", "pauses", "spellings", "suppressions")
}
SUMMARIES = {"rpt_segment_map", "kind_offers"}  # one has its key in no column, and the other may repeat a row


SAMPLES_OWN_COLUMNS = {"rating", "release_year", "store_id"}


def manifest_of(shop):
    return json.loads((shop.folder / "target/manifest.json").read_text())


@pytest.fixture(scope="module")
def with_all_on(tmp_path_factory):
    shop = Shop(tmp_path_factory.mktemp("rules"), shop="sample", **ALL_ON)
    shop.create("coupons", "kind text, code text")
    shop.build()
    return shop


@pytest.fixture(scope="module")
def manifest(with_all_on):
    return manifest_of(with_all_on)


@pytest.fixture
def models(manifest):
    return [node for node in manifest["nodes"].values() if node["resource_type"] == "model"]


def test_a_default_shop_builds_and_tests_nothing_that_is_off(tmp_path, manifest):
    shop = Shop(tmp_path, shop="sample")
    shop.dbt("parse")

    names = {node["name"] for node in manifest_of(shop)["nodes"].values() if node["config"]["enabled"]}
    for feature, (_, theirs) in FEATURES.items():
        assert any(re.search(theirs, node["name"]) for node in manifest["nodes"].values()), feature
        assert [name for name in names if re.search(theirs, name)] == [], feature


def test_every_column_that_an_analyst_meets_is_described(with_all_on, models):
    named = set(re.findall(r"`(\w+)[`.]", " ".join(page.read_text() for page in ROOT.glob("docs/*.md"))))
    built = with_all_on.execute("select table_name, column_name from information_schema.columns")

    amiss = {}
    for model in models:
        if model["columns"] or model["name"] in named or model["fqn"][1] in ("input", "push", "reporting"):
            columns = {column for table, column in built if table == model["name"]} - SAMPLES_OWN_COLUMNS
            if model["name"] == "customer_interest_record":  # the others are named after the shop's categories
                columns = {column for column in columns if not column.endswith("_count")}
            amiss[model["name"]] = columns ^ {name for name, each in model["columns"].items() if each["description"]}
    assert len(amiss) > 50 and {name: columns for name, columns in amiss.items() if columns} == {}


def test_every_model_has_a_description(models):
    assert [model["name"] for model in models if not model["description"]] == []


def test_every_table_has_a_test_of_its_key(manifest, models):
    key_tests = [
        n for n in manifest["nodes"].values() if n.get("test_metadata", {}).get("name") in ("grain", "one_row")
    ]
    tested = {test["attached_node"] for test in key_tests}
    untested = {
        m["name"]
        for m in models
        if m["config"]["materialized"] not in ("view", "ephemeral") and m["unique_id"] not in tested
    }
    assert untested == LOGS | HELD_BY_THE_LEDGER | SUMMARIES


def test_no_key_that_is_tested_holds_a_row_number(manifest):
    """Such a test could never fail."""
    for test in manifest["nodes"].values():
        if test.get("test_metadata", {}).get("name") == "grain" and test["attached_node"] in manifest["nodes"]:
            sql = re.sub(r"\{\{.*?\}\}", "", manifest["nodes"][test["attached_node"]]["raw_code"])
            numbered = re.findall(r"row_number\(\) over \((?:[^()]|\([^()]*\))*\) as (\w+)", sql)
            assert not set(numbered) & set(test["test_metadata"]["kwargs"]["columns"]), test["name"]


def test_only_staging_and_input_read_sources(models):
    assert {model["fqn"][1] for model in models if model["sources"]} <= {"staging", "input"}


def test_folders_follow_the_way_of_the_data(manifest, models):
    """A model reads its own folder and earlier ones, so no folders form a cycle."""
    assert {model["fqn"][1] for model in models} == set(FOLDERS)
    backward = [
        (model["name"], parent["name"])
        for model in models
        for parent in map(manifest["nodes"].get, model["depends_on"]["nodes"])
        if parent in models and FOLDERS.index(parent["fqn"][1]) > FOLDERS.index(model["fqn"][1])
    ]
    assert backward == []


def test_the_push_folder_and_the_contract_name_the_same_models():
    assert {path.stem for path in ROOT.glob("models/push/*.sql")} == set(contract().types)


def test_the_engine_is_asked_for_only_in_its_own_folder():
    asking = [path for path in ROOT.glob("m[ao]*/**/*.sql") if re.search(r"target\.type|by_engine", path.read_text())]
    assert {path.parent for path in asking} == {ROOT / "macros/engines"}


def test_sender_and_project_have_one_version():
    assert yaml.safe_load((ROOT / "dbt_project.yml").read_text())["version"] == sender.__version__


def test_every_var_is_documented():
    rules = re.findall(r"^        '(\w+)': \{", (ROOT / "macros/settings/setting.sql").read_text(), re.MULTILINE)
    documented = (ROOT / "docs/configuration.md").read_text()
    assert len(rules) > 15
    assert [name for name in rules if f"`{name}`" not in documented] == []
