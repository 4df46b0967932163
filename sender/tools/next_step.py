"""Of all that `sender check` has found, the one thing to do first."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from sender.core.errors import PickpostError
from sender.core.profile import Profile
from sender.core.settings import Settings
from sender.tools.check import Finding
from sender.warehouse.connect import open_warehouse
from sender.warehouse.shop_tables import TO_LOAD, ShopTables

# Each of these needs the ones before it.
ORDER = ("shop", "loads", "marts", "version", "settings", "relay", "ledger", "public_url", "brake", "last push")


def next_step(profile: Profile, settings: Settings, findings: Sequence[Finding]) -> str | None:
    failed = {finding.subject: finding.words for finding in findings if finding.verdict == "FAIL"}
    if "marts" in failed and "shop" not in failed and (table := _first_missing_table(profile)):
        if table.startswith("shopify") and settings.shopify_store:
            return "Fetch the shop with `sender pull`."
        return f"Load the shop's export with `sender load {table} FILE`."
    if [*failed] == ["last push"]:
        return "All else is in order, so run `sender push`."
    if failed:
        return failed[next(subject for subject in (*ORDER, *failed) if subject in failed)]
    if Finding("last push", "ok", "none yet") in findings:
        return "Look at a test copy, with `sender push --to ADDRESS`. If it is right, run `sender push`."
    return None


def _first_missing_table(profile: Profile) -> str | None:
    with suppress(PickpostError):  # there is no project here, or the server does not answer
        tables = ShopTables.of(profile)
        wanted = [*TO_LOAD.get(tables.shop, ()), *["subscribers"] * (tables.variables.get("consent") == "subscribers")]
        present = set()
        if wanted and (profile.engine != "duckdb" or Path(profile.url.database or "").exists()):
            with open_warehouse(profile) as warehouse:
                present = {*warehouse.names_in(tables.schema), *warehouse.names_in(tables.schema_of_added_tables)}
        return next((table for table in wanted if table not in present and profile.engine != "trino"), None)
    return None
