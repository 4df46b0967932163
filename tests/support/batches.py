"""Rebuilds the models that are filled in batches."""

from typing import NamedTuple

BY_CUSTOMER = [
    "customer_timeline",
    "category_tastes",
    "ranking_candidates",
    "scored_picks",
    "personal_picks",
    "fallback_picks",
]


class Rebuild(NamedTuple):
    rows: dict  # by model; floats to nine digits
    rows_read: int  # by the server, which measures work without a clock


def rebuild(shop, models, **variables):
    before = _rows_read(shop.server)
    shop.dbt("run", "--select", *models, "--vars", str(variables))
    rows_read = _rows_read(shop.server) - before
    return Rebuild({model: _rows(shop, model) for model in models}, rows_read)


def _rows(shop, model):
    rows = shop.execute(f"select * from {model}")
    return sorted(tuple(f"{value:.9g}" if isinstance(value, float) else value for value in row) for row in rows)


def _rows_read(server):
    counters = server.execute(r"show global status like 'Handler\_read%'") if server else []
    return sum(int(count) for _, count in counters)
