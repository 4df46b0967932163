"""What the profile types `pickpost_mysql` and `pickpost_mariadb` add to dbt-mysql's own."""

from typing import Any

from dbt.adapters.base.plugin import AdapterPlugin

from sender.warehouse.dbt_batches import allow_side_by_side
from sender.warehouse.dbt_reuse import reuse_connections
from sender.warehouse.dbt_tls import with_ssl_ca


def extended(plain: Any) -> AdapterPlugin:
    allow_side_by_side(plain.adapter)
    plugin = with_ssl_ca(plain)
    reuse_connections(plain.adapter)  # last, so that an idle connection is tried before a verified one is opened
    return plugin
