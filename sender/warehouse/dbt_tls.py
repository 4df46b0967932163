"""Adds `ssl_ca` to dbt-mysql, which drops that key without a word.

A profile's type only chooses the class of its credentials. Ours still call themselves `mysql` or `mariadb`, so dbt goes
on to use dbt-mysql's own adapter and macros, and `target.type` stays as models know it. Only the opening of a
connection is replaced.
"""

from dataclasses import dataclass
from typing import Any

import mysql.connector
from dbt.adapters.base.plugin import AdapterPlugin
from dbt.exceptions import DbtRuntimeError, FailedToConnectError

from sender.core.database_tls import authority_of
from sender.core.errors import PickpostError


def with_ssl_ca(plain: Any) -> AdapterPlugin:
    """From one of dbt-mysql's plugins, the one whose type has `pickpost_` in front."""

    @dataclass(init=False)
    class Credentials(plain.credentials):  # type: ignore[misc]
        ssl_ca: str | None = None

        @classmethod
        def validate(cls, data: dict[str, Any]) -> None:
            try:
                authority_of(data, is_obeyed=True)
            except PickpostError as error:
                raise DbtRuntimeError(str(error)) from None
            super().validate(data)

        def _connection_keys(self) -> tuple[str, ...]:
            return *super()._connection_keys(), "ssl_ca"

    class Connections(plain.adapter.ConnectionManager):  # type: ignore[misc]
        @classmethod
        def open(cls, connection: Any) -> Any:
            if connection.state != "open" and getattr(connection.credentials, "ssl_ca", None):
                _open_verified(connection)
            return super().open(connection)

    name = f"pickpost_{plain.adapter.type()}"
    plain.adapter.ConnectionManager = Connections
    named: Any = type(name, (plain.adapter,), {"type": staticmethod(lambda: name)})
    return AdapterPlugin(named, Credentials, plain.include_path, dependencies=[plain.adapter.type()])


def _open_verified(connection: Any) -> None:
    given = connection.credentials
    optional = {name: getattr(given, name) for name in ("port", "charset", "collation") if getattr(given, name)}
    try:
        connection.handle = mysql.connector.connect(
            host=given.server,
            user=given.username,
            password=given.password,
            buffered=True,
            ssl_ca=given.ssl_ca,
            ssl_verify_cert=True,
            ssl_verify_identity=True,
            **optional,
        )
    except mysql.connector.Error as error:
        connection.handle, connection.state = None, "fail"
        raise FailedToConnectError(str(error)) from None
    connection.state = "open"
