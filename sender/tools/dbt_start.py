"""What Pickpost's plugin does before dbt reads the project."""

import os
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from dbt.config.profile import Profile as DbtProfile
from dbt.config.profile import read_profile
from dbt.config.renderer import ProfileRenderer
from dbt.flags import get_flags
from dbt.version import __version__ as dbt_version
from sqlalchemy import select

from sender.core.database_tls import authority_of
from sender.core.errors import PickpostError
from sender.core.profile import Profile, profile_of
from sender.core.project_vars import project_vars, var_marks
from sender.core.statuses import HELD_OUT
from sender.ledger.connect import NoLedgerError, open_ledger
from sender.ledger.tables import deliveries
from sender.warehouse.connect import open_warehouse
from sender.warehouse.shop_tables import WITH_A_DATABASE, ShopTables

LOGS, KEPT_EVENTS = ("behavior", "debug_log"), ("behavior_events", "debug_events")


def spare_unlogged_events() -> None:
    """dbt 1.7 writes out each debug event before it asks whether any log wants it: a seventh of a small build."""
    from dbt.events.functions import EVENT_MANAGER as manager

    fire = manager.fire_event

    def fire_if_wanted(event: Any, level: Any = None) -> None:
        logs = manager.loggers
        if (level or event.level_tag()) != "debug" or manager.callbacks or any(log.level == "debug" for log in logs):
            fire(event, level)

    manager.fire_event = fire_if_wanted  # type: ignore[method-assign, assignment]


def before_parsing() -> None:
    if dbt_version.startswith("1.7."):
        spare_unlogged_events()
    flags: Any = get_flags()  # type: ignore[no-untyped-call]
    name = flags.PROFILE or "pickpost"
    if not (written := read_profile(flags.PROFILES_DIR).get(name)):
        return
    target, options = DbtProfile.render_profile(written, name, flags.TARGET, ProfileRenderer(flags.VARS))
    if options.get("type") in ("mysql", "mariadb"):
        authority_of(options, is_obeyed=False)  # dbt-mysql's own types would pass over ssl_ca
    folder = Path(flags.PROJECT_DIR or "").resolve()
    options |= {"path": folder / options["path"]} if "path" in options else {}
    variables = project_vars(folder) | dict(flags.VARS)
    os.environ["DBT_PICKPOST_VAR_MARKS"] = " ".join(sorted(var_marks(folder)))
    tables = cache(lambda: _tables(profile_of(target, options), variables))
    looks: dict[str, Callable[[], bool]] = {
        "logs": lambda: not tables().isdisjoint(LOGS + KEPT_EVENTS),
        "coupons": lambda: "coupons" in tables(),
        "item_texts": lambda: "item_texts" in tables(),
        "pull": lambda: "shopify_shop" in tables(),
        "holdout": lambda: _had_a_holdout(profile_of(target, options)),
    }
    if options.get("type") == "duckdb" and variables.get("shop") in WITH_A_DATABASE:
        has_copy = _copy_the_shop(folder, profile_of(target, options), variables, flags.WHICH in ("build", "run"))
        looks["shop_database"] = lambda: has_copy
    # What a shop has that no var tells, for macros/settings/features.sql.
    os.environ["DBT_PICKPOST_FOUND"] = " ".join(name for name, look in looks.items() if _may_be(look))


def _copy_the_shop(folder: Path, profile: Profile, variables: Mapping[str, Any], is_building: bool) -> bool:
    from sender.core.settings import load_settings  # slow to import, and most builds never need it
    from sender.warehouse.shop_copy import copied_database, refresh_shop_copy

    before = Path.cwd()
    os.chdir(folder)
    try:
        settings = load_settings()
        if is_building:
            refresh_shop_copy(profile, settings, variables)
        return bool(copied_database(profile, settings))
    finally:
        os.chdir(before)


def _may_be(look: Callable[[], bool]) -> bool:
    """In doubt a feature is built: that costs seconds, where leaving it out could lose events."""
    try:
        return look()
    except NoLedgerError:
        return False
    except PickpostError:
        return True


def _tables(profile: Profile, variables: Mapping[str, Any]) -> set[str]:
    """The shop's, and those of the kept events that have rows."""
    if profile.engine == "duckdb" and not Path(profile.url.database or "").exists():
        return set()
    shop = ShopTables.of(profile, variables)
    with open_warehouse(profile) as warehouse:
        quoted = warehouse.connection.dialect.identifier_preparer.quote_identifier
        catalog = f"{quoted(variables.get('shop_catalog') or 'mysql')}." if profile.engine == "trino" else ""
        query = f"select table_name as name from {catalog}information_schema.tables where lower(table_schema) = :schema"
        schemas = {shop.schema.lower(), shop.schema_of_added_tables.lower()}
        names = {row["name"].lower() for each in schemas for row in warehouse.rows(query, schema=each)} - {*KEPT_EVENTS}
        kept = (name for name in KEPT_EVENTS if warehouse.has(name))
        kept = (name for name in kept if warehouse.rows(f"select 1 from {warehouse.table(name)} limit 1"))
        return {*kept, *(names - {*LOGS} if shop.shop == "sample" else names)}


def _had_a_holdout(profile: Profile) -> bool:
    with open_ledger(profile.ledger_url) as ledger, ledger.connect() as connection:
        return bool(connection.scalar(select(deliveries.c.delivery_id).where(deliveries.c.status == HELD_OUT).limit(1)))
