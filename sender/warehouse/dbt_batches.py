"""Lets dbt fill a table through several connections, as MySQL gives each statement one core."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any


def allow_side_by_side(adapter_class: Any) -> None:
    """Macros can then call `adapter.execute_side_by_side`."""
    adapter_class.execute_side_by_side = _execute_side_by_side
    adapter_class._available_ |= {"execute_side_by_side"}


def _execute_side_by_side(adapter: Any, statements: Sequence[str], session_settings: Sequence[str]) -> int:
    """Runs as many at once as the profile has threads, and commits each. Returns the number of rows written."""

    def execute(statement: str) -> int:
        with adapter.connection_named("batch"):
            for setting in session_settings:
                adapter.execute(setting)
            response, _ = adapter.execute(statement)
            adapter.execute("commit")
            return int(response.rows_affected)

    with ThreadPoolExecutor(adapter.config.threads) as pool:
        return sum(pool.map(execute, statements))
