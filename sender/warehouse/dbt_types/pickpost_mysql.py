"""Installed as dbt.adapters.pickpost_mysql, where dbt looks for that type."""

from dbt.adapters import mysql

from sender.warehouse.dbt_adapter import with_ssl_ca

Plugin = with_ssl_ca(mysql.Plugin)
