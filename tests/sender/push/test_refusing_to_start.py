"""Settings, marts and ledgers that a push must not use."""

import pytest

from sender.core.profile import load_profile
from sender.core.settings import load_settings
from sender.ledger.history import empty_history
from sender.push import copying
from sender.push.scope import Scope
from tests.support.marts import NOW, Project
from tests.support.pushing import addresses, assert_one_line


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        *((name, None) for name in ("smtp_url", "from_address", "postal_address", "public_url", "secret")),
        ("postal_address", " "),
        ("smtp_url", "http://user:hunter2@127.0.0.1"),
        ("smtp_url", "smtp://user:hunter2/x@127.0.0.1"),
        ("from_address", "shop@example.com\nBcc: x@example.com"),
        ("public_url", "http://shop.example"),
        ("public_url", "https://shop.example/a>b"),
        ("connections", 0),
    ],
)
def test_a_bad_setting_is_named(shop, relay, setting, value):
    result = shop(**{setting: value}).run("push", expect=None)

    assert_one_line(result, setting)
    assert "hunter2" not in result.stderr and relay.connections == 0


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (f"insert into build_log values (3, 'push', 'failed', '{NOW}')", "failed"),
        (f"insert into build_log values (3, 'traffic', 'partial', '{NOW}')", "in part"),
        (f"insert into build_log values (3, 'push', 'started', '{NOW}')", "interrupted"),
        ("update build_log set built_at = '2027-02-26 08:59:00' where scope = 'push'", "over 3 days ago"),
        ("alter table push_settings drop contract", "run `sender upgrade`"),
        ("alter table push_items drop image_url", "push_items lacks the column image_url"),
        ("alter table push_offers drop priority", "push_offers lacks the column priority"),
        ("drop table push_candidates", "not built"),
    ],
)
def test_marts_that_cannot_be_trusted_are_not_used(shop, relay, change, words):
    project = shop()
    project.sql(change)

    assert_one_line(project.run("push", expect=None), words, "`dbt build`")

    assert relay.connections == 0
    assert words in project.ledger("select fault from pushes")[0][0]


def test_a_push_never_creates_a_ledger(tmp_path, relay):
    project = Project(tmp_path, relay=relay)

    assert_one_line(project.run("push", expect=None), "sender ledger init")

    assert not list(tmp_path.glob("*.sqlite*")) and relay.connections == 0


def test_the_warehouse_is_free_while_mail_goes_out(shop, relay):
    project = shop()
    relay.on_data = lambda _: project.sql("delete from push_candidates") and None

    project.run("push")

    assert sorted(relay.recipients) == addresses(range(1, 11))
    assert project.sql("select count(*) from push_candidates") == [(0,)]


def test_a_build_during_the_copy_is_waited_for_and_never_mixed_in(tmp_path, mariadb, monkeypatch):
    project = Project(tmp_path, customers=3)
    schema = project.move_marts_to(mariadb)
    steps = [
        [f"insert into build_log values (3, 'push', 'started', '{NOW}')", "update push_candidates set reason = 'Old'"],
        [],
        ["update push_candidates set reason = 'New'", f"insert into build_log values (4, 'push', 'passed', '{NOW}')"],
    ]
    look = copying.usable_build

    def look_and_let_the_build_go_on(*arguments, **options):
        try:
            return look(*arguments, **options)
        finally:
            mariadb.execute(f"use {schema}", *(steps.pop(0) if steps else []))

    monkeypatch.setattr(copying, "usable_build", look_and_let_the_build_go_on)

    with (
        project.entered(),
        empty_history() as history,
        copying.take_snapshot(load_profile(), load_settings(), history, Scope(customer_ids=["2"])) as copy,
    ):
        assert [candidate.reason for candidate in copy.candidates("2")] == ["New"] * 12
        assert copy.candidates("1") == []
