"""Parameters for tests that run on each engine."""

import pytest

EMBEDDED_AND_MARIADB = ["duckdb", "mariadb"]
EMBEDDED_AND_SLOWLY_MARIADB = ["duckdb", pytest.param("mariadb", marks=pytest.mark.slow)]
EVERY_ENGINE = [*EMBEDDED_AND_MARIADB, pytest.param("mysql", marks=pytest.mark.mysql)]
EVERY_ENGINE_SLOWLY = [*EMBEDDED_AND_SLOWLY_MARIADB, pytest.param("mysql", marks=pytest.mark.mysql)]


def server_for(request, engine=None):
    """The server fixture for this engine, by default the test's parameter; None for DuckDB."""
    engine = engine or request.param
    return None if engine == "duckdb" else request.getfixturevalue(engine)


def assert_same_rows(one, other, query):
    """Equal row for row, floats to nine digits."""

    def rows(shop):
        return sorted(shop.execute(query), key=lambda row: [str(v) for v in row if not isinstance(v, float)])

    ours, theirs = rows(one), rows(other)
    assert len(ours) == len(theirs) > 0, query
    for our_row, their_row in zip(ours, theirs, strict=True):
        if our_row != their_row:
            close = [pytest.approx(v, rel=1e-9, abs=1e-300) if isinstance(v, float) else v for v in their_row]
            assert list(our_row) == close, query


MARTS = [
    "select signal_name, weight, verdict, practice_customers, practice_purchases from ranking_weights",
    "select favorite_picks from push_settings",
    "select * from customer_consumption",
    "select * from customer_interest_record",
    "select * from interest",
    "select * from customer_favorite_category",
    "select * from customer_value",
    "select customer_id, segment, cooldown_days, value_order, send_order, favorite_category from push_audience",
    "select customer_id, item_id, tier, weight, case when is_favorite then 1 else 0 end, reason_kind, reason "
    "from push_candidates",
]
