"""Installed as dbt.adapters.pickpost_mariadb, where dbt looks for that type."""

from dbt.adapters import mariadb

from sender.warehouse.dbt_adapter import with_ssl_ca
from sender.warehouse.dbt_batches import allow_side_by_side
from sender.warehouse.dbt_reuse import reuse_connections

allow_side_by_side(mariadb.Plugin.adapter)
Plugin = with_ssl_ca(mariadb.Plugin)
reuse_connections(mariadb.Plugin.adapter)
