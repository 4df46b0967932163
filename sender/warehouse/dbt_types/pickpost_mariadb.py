"""Installed as dbt.adapters.pickpost_mariadb, where dbt looks for that type."""

from dbt.adapters import mariadb

from sender.warehouse.dbt_adapter import with_ssl_ca

Plugin = with_ssl_ca(mariadb.Plugin)
