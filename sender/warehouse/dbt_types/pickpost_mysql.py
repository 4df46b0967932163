"""Installed as dbt.adapters.pickpost_mysql, where dbt looks for that type."""

from dbt.adapters import mysql

from sender.warehouse.dbt_adapter import extended

Plugin = extended(mysql.Plugin)
