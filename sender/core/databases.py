"""What the warehouse and the ledger have in common, as databases."""

from collections.abc import Generator, Sequence
from typing import Any

from sqlalchemy import URL, Connection, Executable
from sqlalchemy.exc import DBAPIError

LOCK_SECONDS, QUERY_SECONDS = 30, 600
ROWS_PER_FETCH = 2000


def mysql_arguments(url: URL) -> dict[str, Any]:
    """What PyMySQL needs so that no wait is endless: a server would wait a day or a year for a locked table."""
    return {
        "password": (url.password or "").encode(),  # it would send text as Latin-1, where dbt sends UTF-8
        "connect_timeout": 10,
        "read_timeout": QUERY_SECONDS,
        "write_timeout": 60,
        # A ledger in MyISAM would have no transactions.
        # MariaDB would turn a list of over 1,000 ids into a join, which it cannot carry into a view.
        "init_command": f"set session lock_wait_timeout = {LOCK_SECONDS}, innodb_lock_wait_timeout = {LOCK_SECONDS}, "
        "default_storage_engine = InnoDB /*M! , in_predicate_conversion_threshold = 0 */",
    }


def first_line(error: DBAPIError) -> str:
    """The driver's own words, without the statement or its values."""
    return str(error.orig).strip().split("\n")[0]


def stream(connection: Connection, query: Executable) -> Generator[Sequence[Any], None, None]:
    with connection.execute(query, execution_options={"yield_per": ROWS_PER_FETCH}) as rows:
        for batch in rows.partitions(ROWS_PER_FETCH):
            yield from batch
