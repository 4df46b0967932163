"""What Pickpost's plugin does before dbt reads the project."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from dbt.config.profile import Profile as DbtProfile
from dbt.config.profile import read_profile
from dbt.config.renderer import ProfileRenderer
from dbt.flags import get_flags
from sqlalchemy import select

from sender.core.database_tls import authority_of
from sender.core.errors import PickpostError
from sender.core.profile import Profile, profile_of
from sender.core.project_vars import project_vars
from sender.core.statuses import HELD_OUT
from sender.ledger.connect import open_ledger
from sender.ledger.tables import deliveries
from sender.warehouse.connect import open_warehouse

LOGS, KEPT_EVENTS = ("behavior", "debug_log"), ("behavior_events", "debug_events")


def before_parsing() -> None:
    flags: Any = get_flags()  # type: ignore[no-untyped-call]
    name = flags.PROFILE or "pickpost"
    if not (written := read_profile(flags.PROFILES_DIR).get(name)):
        return
    target, options = DbtProfile.render_profile(written, name, flags.TARGET, ProfileRenderer(flags.VARS))
    if options.get("type") in ("mysql", "mariadb"):
        authority_of(options, is_obeyed=False)  # dbt-mysql's own types would pass over ssl_ca
    folder = Path(flags.PROJECT_DIR or "")
    options |= {"path": folder / options["path"]} if "path" in options else {}
    with suppress(PickpostError):
        found = _findings(profile_of(target, options), project_vars(folder) | dict(flags.VARS))
        os.environ["DBT_PICKPOST_FOUND"] = " ".join(found)


def _findings(profile: Profile, variables: Mapping[str, Any]) -> Iterator[str]:
    """What a shop has that no var tells, for macros/settings/features.sql. If this fails, dbt will say why itself."""
    shop = variables.get("shop") or ("sample" if profile.target == "demo" else "sakila")
    schema = variables.get("shop_schema") or ("sakila" if shop == "sakila" else "shop")
    catalog = f"{variables.get('shop_catalog') or 'mysql'}." if profile.engine == "trino" else ""
    with suppress(PickpostError), open_warehouse(profile) as warehouse:
        query = f"select table_name as name from {catalog}information_schema.tables where table_schema = :schema"
        has_logs = shop != "sample" and any(row["name"].lower() in LOGS for row in warehouse.rows(query, schema=schema))
        kept = (f"select 1 from {warehouse.table(name)} limit 1" for name in KEPT_EVENTS if warehouse.has(name))
        if has_logs or any(map(warehouse.rows, kept)):
            yield "logs"
    with suppress(PickpostError), open_ledger(profile.ledger_url) as ledger, ledger.connect() as connection:
        if connection.scalar(select(deliveries.c.delivery_id).where(deliveries.c.status == HELD_OUT).limit(1)):
            yield "holdout"
