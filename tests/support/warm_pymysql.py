"""PyMySQL reads all of the machine's certificates for each connection, even for one that verifies nothing."""

from pymysql.connections import Connection

_create = Connection._create_ssl_ctx
_unverified = _create(None, {})
Connection._create_ssl_ctx = lambda connection, options: _create(connection, options) if options else _unverified
