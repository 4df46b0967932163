"""What dbt and the sender promise each other."""

import threading

import pytest

from tests.support.engines import EVERY_ENGINE_SLOWLY, server_for
from tests.support.shop import Shop, customers, items, purchases
from tests.support.smtp import running_relay


def small_shop(folder, server=None, **variables):
    shop = Shop(folder, server, **variables)
    lines = [(n, 1 + n % 5, "2027-01-10", 1, n) for n in range(1, 13)]
    shop.stock(customers=customers(12), items=items(20), purchases=purchases(*lines))
    return shop


@pytest.fixture(scope="module", params=EVERY_ENGINE_SLOWLY)
def pushed_during_a_build(request, tmp_path_factory):
    shop = small_shop(tmp_path_factory.mktemp("both"), server_for(request))
    shop.build()
    shop.execute("update {shop}.customers set is_active = 0 where customer_id = 3")
    is_halfway, is_built = threading.Event(), threading.Event()

    def hold_the_fifth(_):
        if len(relay.received) == 4:
            is_halfway.set()
            is_built.wait(280)

    with running_relay() as relay:
        shop.mail_through(relay)
        shop.set(connections=1)
        shop.sender("suppress", "add", "CUSTOMER5@example.com")
        shop.sender("forget", "7")
        relay.on_data = hold_the_fifth
        push = shop.start_sender("push")
        assert is_halfway.wait(120)
        try:
            shop.build()
        finally:
            is_built.set()
        output, _ = push.communicate()
        assert push.returncode == 0, output
        shop.sender("push")
    return shop, relay


def test_a_build_in_mid_push_skips_and_repeats_nobody_and_the_most_valuable_go_first(pushed_during_a_build):
    _, relay = pushed_during_a_build
    assert relay.recipients == [f"customer{n}@example.com" for n in (12, 11, 10, 9, 8, 6, 4, 2, 1)]


def test_the_shop_can_read_who_is_suppressed(pushed_during_a_build):
    shop, _ = pushed_during_a_build
    assert shop.execute("select customer_id, cause from suppressed_customers order by 1") == [
        (5, "manual"),
        (7, "forgotten"),
    ]


def test_a_forgotten_customer_is_blank_in_every_model(pushed_during_a_build):
    shop, _ = pushed_during_a_build
    relations = shop.execute(
        "select table_schema, table_name from information_schema.tables "
        f"where table_schema in ('{shop.schema}', '{shop.schema}_ledger')"
    )
    everything = str([shop.execute(f"select * from {schema}.{name}") for schema, name in relations])
    assert "Customer 8" in everything and "customer8@" in everything
    assert "Customer 7" not in everything and "customer7@" not in everything


def test_only_a_whole_passing_recent_build_is_mailed_from(tmp_path):
    shop = small_shop(tmp_path)

    def refusal():
        return shop.sender("push", "--dry-run", "out", passes=False)

    shop.build()
    shop.set(now="2027-03-04T10:00:00")
    shop.build("tag:traffic")
    assert "over 3 days ago" in refusal()

    shop.build("push_audience+")
    assert "rebuilt in part" in refusal()

    model = shop.folder / "models/push/push_candidates.sql"
    model.write_text(model.read_text().replace("power(picks.score", "-power(picks.score"))
    assert "candidates_can_be_mailed found" in shop.build("push_candidates", passes=False)
    assert "last build failed" in refusal()
