"""Lets dbt use a connection to MySQL again. It would open one for each model and test, with a TLS handshake each."""

from contextlib import suppress
from typing import Any

import mysql.connector


def reuse_connections(adapter_class: Any) -> None:
    idle: list[Any] = []

    class Connections(adapter_class.ConnectionManager):  # type: ignore[misc]
        @classmethod
        def open(cls, connection: Any) -> Any:
            with suppress(IndexError):  # none is idle
                while connection.state != "open":
                    if (handle := idle.pop()).is_connected():
                        connection.handle, connection.state = handle, "open"
            return super().open(connection)

        @classmethod
        def _close_handle(cls, connection: Any) -> None:
            handle, connection.handle = connection.handle, None
            if handle and _make_as_new(handle):
                idle.append(handle)
            elif handle:
                handle.close()

        def cleanup_all(self) -> None:
            super().cleanup_all()
            while idle:
                idle.pop().close()

    adapter_class.ConnectionManager = Connections


def _make_as_new(handle: Any) -> bool:
    """A reset ends the session's transaction, locks, settings and temporary tables. It does not rerun init_connect."""
    try:
        with handle.cursor() as cursor:
            cursor.execute("select @@init_connect")
            [(init_connect,)] = cursor.fetchall()
        return not init_connect and bool(handle.cmd_reset_connection())
    except mysql.connector.Error:
        return False
