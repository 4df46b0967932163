"""Installed as dbt.adapters.pickpost_mariadb, where dbt looks for that type."""

from dbt.adapters import mariadb

from sender.warehouse.dbt_adapter import extended

Plugin = extended(mariadb.Plugin)
