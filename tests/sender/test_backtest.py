import os
import random
from collections import defaultdict
from datetime import date, datetime, timedelta
from pathlib import Path
from statistics import fmean, stdev
from types import SimpleNamespace
from unittest.mock import patch

import pytest
import yaml

from sender.core.delivery import Kind
from sender.core.errors import PickpostError
from sender.core.profile import load_profile
from sender.core.settings import load_settings
from sender.tools.backtest import later, run, sandbox
from sender.tools.backtest.report import report_lines
from sender.tools.backtest.run import Method
from sender.tools.backtest.scoring import KindScore, score, score_kinds
from sender.warehouse.connect import open_warehouse
from tests.support.engines import EMBEDDED_AND_MARIADB, server_for
from tests.support.forked import in_place_of_the_senders
from tests.support.shop import PASSWORD, Shop, customers, items, purchases

pytestmark = pytest.mark.slow

CUTOFF = date(2027, 2, 1)
MIDNIGHT = datetime(2027, 2, 1)


def made_up_lines():
    """Each customer leans to a stretch of the catalog. The first later purchase is on the stroke of the cutoff."""
    dice = random.Random(5)
    lines = [
        (customer, (customer + dice.randrange(15)) % 60 + 1, MIDNIGHT + timedelta(hours=dice.randrange(-900, 300)))
        for customer in range(1, 201)
        for _ in range(10)
    ]
    return sorted([*lines, (1, 40, MIDNIGHT)], key=lambda line: line[2])


LINES = made_up_lines()
EARLIER = [line for line in LINES if line[2] < MIDNIGHT]


def contents(shop, schema):
    query = f"select table_name, table_type from information_schema.tables where table_schema = '{schema}'"
    return {
        name: kind if kind == "VIEW" else sorted(shop.execute(f"select * from {schema}.{name}"), key=repr)
        for name, kind in shop.execute(query)
    }


def hard_code_profile(shop):
    path = shop.folder / "profiles.yml"
    profiles = yaml.safe_load(path.read_text())
    for output in profiles["pickpost"]["outputs"].values():
        output |= {"schema": shop.schema} | ({"password": PASSWORD} if "password" in output else {})
    path.write_text(yaml.safe_dump(profiles))


def production_state(shop):
    files = {path: path.stat().st_mtime_ns for path in (shop.folder / "target").rglob("*")}
    ledger = contents(shop, f"{shop.schema}_ledger"), shop.sender("suppress", "list")
    return contents(shop, shop.schema), contents(shop, shop.shop_schema), ledger, files


@pytest.fixture(scope="module", params=EMBEDDED_AND_MARIADB)
def trial(request, tmp_path_factory):
    """A dry run on the day of the cutoff; then the shop moves on, and a backtest looks back at that day."""
    server = server_for(request)
    shop = Shop(tmp_path_factory.mktemp("backtest"), server)
    spare = f"{shop.schema}_backtest"
    categories = [(item, "ABC"[item % 3]) for item in range(1, 61)]
    shop.stock(customers=customers(200), items=items(60), item_categories=categories, purchases=purchases(*EARLIER))
    shop.set(now=CUTOFF)
    shop.build("+exposure:sender_push")
    mailed_then = defaultdict(list)
    for row in shop.dry_run():
        mailed_then[row["customer_id"]].append(row["item_id"])

    shop.insert("purchases", purchases(*LINES)[len(EARLIER) :])
    shop.set_vars(holdout=0.5, max_days_lapsed=1)
    shop.set(now="2027-06-01", daily_limit=5, ledger_url=f"sqlite:///{shop.folder}/moved.sqlite")
    if server:
        shop.set(ledger_url=f"mysql://{shop.schema}:{PASSWORD}@127.0.0.1:{server.port}/{shop.schema}_ledger")
    shop.sender("ledger", "init")
    shop.sender("suppress", "add", "customer1@example.com")
    hard_code_profile(shop)
    # What a backtest with a later cutoff would leave, if it were killed.
    shop.execute(
        f"create schema {spare}",
        f"create table {spare}.customer_consumption_history as select * from customer_consumption_history",
        f"update {spare}.customer_consumption_history set purchase_id = -purchase_id, item_id = 61 - item_id",
    )
    if server:
        server.execute(
            f"grant select, insert, delete, create, drop, alter, create view, show view on {spare}.* to {shop.schema}"
        )

    before, mails, written = production_state(shop), [], []

    def watched_dbt(*arguments, **options):
        in_place_of_the_senders(*arguments, **options)
        folder = Path(arguments[arguments.index("--profiles-dir") + 1])
        written.extend(path for path in folder.rglob("*") if path.is_file() and PASSWORD.encode() in path.read_bytes())

    def watched_score(planned, *others):
        mails.append(dict(planned))
        return score(mails[-1].items(), *others)

    with pytest.MonkeyPatch.context() as monkeypatch, patch.dict(os.environ, shop.environment, clear=True):
        monkeypatch.chdir(shop.folder)
        monkeypatch.setattr(sandbox, "run_dbt", watched_dbt)
        monkeypatch.setattr(run, "score", watched_score)
        result = run.backtest(load_profile(), load_settings(), CUTOFF)
    return SimpleNamespace(
        shop=shop,
        result=result,
        mails=dict(zip(result.scores, mails, strict=True)),
        mailed_then=mailed_then,
        before=before,
        files_with_password=written,
    )


def test_no_later_purchase_changes_a_pick_nor_does_the_ledger_holdout_or_limit(trial):
    assert len(trial.mailed_then) == 200
    assert trial.mails[trial.result.current] == trial.mailed_then


def test_precision_and_interval_follow_the_protocol(trial):
    had, new = defaultdict(set), defaultdict(set)
    for customer, item, moment in LINES:
        if moment < MIDNIGHT:
            had[customer].add(item)
        elif had[customer] and item not in had[customer]:
            new[str(customer)].add(str(item))
    shares = [len(new[customer] & set(trial.mailed_then[customer])) / 3 for customer in new]
    mean, margin = fmean(shares), 1.96 * stdev(shares) / len(shares) ** 0.5
    mailed_items = {item for picks in trial.mailed_then.values() for item in picks}

    assert trial.result.customers == len(new)
    expected = (mean, mean - margin, mean + margin, len(mailed_items), 0)
    assert trial.result.scores[trial.result.current] == pytest.approx(expected)
    [line] = [line for line in report_lines(trial.result) if "your settings" in line]
    kept = trial.shop.value("select favorite_picks from push_settings")
    assert line.split()[:3] == ["affinity", str(kept), f"{mean:.4f}"]
    assert f"{len(mailed_items) / 60:.1%}" in line


def test_the_weights_of_the_cutoff_are_shown_in_words(trial):
    weight, verdict = trial.shop.execute("select weight, verdict from ranking_weights where signal_number = 5")[0]
    [line] = [line for line in report_lines(trial.result) if "items of any age" in line]
    assert verdict in line and f"{weight:+.2f}" in line


def test_each_method_is_built_and_scored_on_its_own(trial):
    affinity = [Method("affinity", count) for count in (3, 2, 1, 0)]
    assert list(trial.mails) == [*affinity, Method("popular", 3), Method("popular", 0), Method("random", 3)]
    assert len({repr(mails) for mails in trial.mails.values()}) == 7
    scores = trial.result.scores
    assert scores[Method("affinity", 0)].precision > scores[Method("random", 3)].high
    assert scores[Method("popular", 0)].items < scores[Method("random", 3)].items


def test_production_is_untouched_and_nothing_is_left_behind(trial):
    assert production_state(trial.shop) == trial.before
    assert contents(trial.shop, f"{trial.shop.schema}_backtest") == {}
    assert trial.files_with_password == []


@pytest.mark.parametrize(
    ("cutoff", "complaint"),
    [
        (date(2020, 1, 1), "Nothing was bought before 2020-01-01"),
        (date(2030, 1, 1), "Nothing new was bought on or after"),
    ],
)
def test_a_cutoff_outside_the_purchases_names_their_span(trial, monkeypatch, cutoff, complaint):
    trial.shop.dbt("run", "--select", "+rpt_first_purchases")
    monkeypatch.chdir(trial.shop.folder)
    with (
        patch.dict(os.environ, trial.shop.environment, clear=True),
        open_warehouse(load_profile()) as warehouse,
        pytest.raises(PickpostError, match=f"{complaint}.*from {LINES[0][2].date()} to {LINES[-1][2].date()}"),
    ):
        later.bought_later(warehouse, cutoff)


def test_a_missing_pick_or_mail_is_a_miss():
    bought_later = {"1": {"a", "b"}, "2": {"a"}}
    result = score([("1", ["a"]), ("3", ["a", "b", "c"])], bought_later, 3)
    assert (result.precision, result.items, result.unmailed) == (pytest.approx(1 / 6), 3, 1)


def test_no_hits_still_leave_an_interval():
    assert score([], {str(customer): {"a"} for customer in range(100)}, 3)[:3] == (0, 0, 0.03)


def test_a_shop_in_the_backtests_schema_is_not_emptied(tmp_path):
    shop = Shop(tmp_path)
    shop.shop_schema = f"{shop.schema}_backtest"
    shop.set_vars(shop_schema=shop.shop_schema)
    shop.execute("create schema {shop}")
    shop.stock(customers=customers(2))
    assert "the shop is there" in shop.sender("backtest", "--cutoff", CUTOFF, passes=False)
    assert shop.execute("select count(*) from {shop}.customers") == [(2,)]


def test_a_project_that_names_its_own_schemas_is_refused(tmp_path):
    shop = Shop(tmp_path)
    macro = "{% macro generate_schema_name(name, node) %}live{% endmacro %}"
    (tmp_path / "macros/generate_schema_name.sql").write_text(macro)
    assert "would be built in live" in shop.sender("backtest", "--cutoff", CUTOFF, passes=False)


def test_each_kind_is_scored_on_the_readers_who_bought_anything():
    def mail(customer_id, kind, *item_ids):
        picks = [SimpleNamespace(item=SimpleNamespace(item_id=each)) for each in item_ids]
        return SimpleNamespace(customer=SimpleNamespace(customer_id=customer_id, kind=Kind(kind)), picks=picks)

    mails = [mail("1", "reorder", "a", "b"), mail("2", "reorder", "a"), mail("3", "thanks")]
    scores = score_kinds(mails, {"1": {"a", "c"}, "3": {"a"}})
    assert scores == {"reorder": KindScore(2, 1, 2, 1), "thanks": KindScore(1, 1, 0, 0)}
