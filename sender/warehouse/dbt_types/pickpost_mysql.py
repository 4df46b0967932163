"""Installed as dbt.adapters.pickpost_mysql, where dbt looks for that type."""

from dbt.adapters import mysql

from sender.warehouse.dbt_adapter import with_ssl_ca
from sender.warehouse.dbt_batches import allow_side_by_side
from sender.warehouse.dbt_reuse import reuse_connections

allow_side_by_side(mysql.Plugin.adapter)
Plugin = with_ssl_ca(mysql.Plugin)
reuse_connections(mysql.Plugin.adapter)
