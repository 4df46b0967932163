"""A build uses its connections to MySQL again, and no model can tell."""

import pytest

from tests.support.shop import Shop

pytestmark = pytest.mark.parametrize("engine", ["mariadb", pytest.param("mysql", marks=pytest.mark.mysql)])
MODELS = 4


def sessions(shop):
    """What each of a few models finds in its session. Each then leaves something behind."""
    for number in range(MODELS):
        (shop.folder / f"models/look_{number}.sql").write_text(
            "{{ config(materialized='table', tags='look', post_hook='set @left_behind = 1') }} "
            "select connection_id() as id, @left_behind is null as is_clean, @welcome is not null as is_welcomed, "
            f"(select count(*) from {shop.shop_schema}.secrets) as secrets"
        )
    shop.build("tag:look", "--threads", "1")
    return shop.records(" union all ".join(f"select * from look_{number}" for number in range(MODELS)))


@pytest.fixture
def shop(request, tmp_path, engine):
    """It may read the shop only through a role."""
    shop = Shop(tmp_path, request.getfixturevalue(engine))
    shop.create("secrets", "n integer", [(1,)])
    role, user = f"{shop.schema}_reader", shop.schema
    shop.execute(
        f"revoke select on {{shop}}.* from {user}",
        f"create role {role}",
        f"grant select on {{shop}}.* to {role}",
        f"grant {role} to {user}",
        f"set default role {role} {'to' if engine == 'mysql' else 'for'} {user}",
    )
    return shop


def test_models_share_a_connection_and_keep_the_role_but_nothing_else(shop):
    found = sessions(shop)

    assert len({each["id"] for each in found}) < MODELS
    assert [(each["is_clean"], each["secrets"]) for each in found] == [(1, 1)] * MODELS


def test_each_model_gets_the_servers_init_connect(shop):
    shop.execute("set global init_connect = 'set @welcome = 1'")
    try:
        assert [each["is_welcomed"] for each in sessions(shop)] == [1] * MODELS
    finally:
        shop.execute("set global init_connect = ''")
