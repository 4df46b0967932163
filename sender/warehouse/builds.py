"""Decides whether the marts are fit to mail from."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sender.core import clock
from sender.core.errors import PickpostError
from sender.core.project_vars import PROJECT_FILE, var_marks
from sender.core.settings import Settings
from sender.warehouse.connect import Warehouse
from sender.warehouse.contract import Mart
from sender.warehouse.rules import Rules, read_rules

CLOCKS_MAY_DIFFER = timedelta(days=1)
SCOPES = ("push", "traffic")
TRAFFIC_VARS = {"traffic_tasks", "behavior_fields", "behavior_events"}  # `--select tag:traffic` takes these up
COMPLAINTS = {
    "failed": "The last build failed, so its marts are not used; mend what dbt reported and run `dbt build`.",
    "partial": "The marts were last rebuilt in part, untested or by two builds at once; run a plain `dbt build`.",
}


class BuildRunningError(PickpostError):
    def __init__(self) -> None:
        super().__init__("A build is replacing the marts, or was interrupted; let it finish, or run `dbt build`.")


class Build(NamedTuple):
    """Tells one state of the marts from any other."""

    logged_orders: tuple[int, ...]
    built_at: datetime
    rules: Rules


def usable_build(warehouse: Warehouse, settings: Settings, *, may_be_partial: bool = False) -> Build:
    log = warehouse.table("build_log")
    latest = f"select max(logged_order) from {log} group by scope"
    entries = warehouse.rows(f"select * from {log} where logged_order in ({latest}) order by logged_order")
    by_scope = {entry["scope"]: entry for entry in entries}
    statuses = [by_scope[scope]["status"] if scope in by_scope else "partial" for scope in SCOPES]
    if "started" in statuses:
        raise BuildRunningError
    for status in statuses:
        if status != "passed" and not (may_be_partial and status == "partial" and len(by_scope) == len(SCOPES)):
            raise PickpostError(COMPLAINTS.get(status, COMPLAINTS["partial"]))
    built_at, rules = by_scope["push"]["built_at"], read_rules(warehouse, settings)
    if clock.stamp() - built_at > timedelta(days=rules.max_build_age_days):
        raise PickpostError(
            f"The marts were built on {built_at:%Y-%m-%d %H:%M} UTC, over {rules.max_build_age_days} days ago; "
            "run `dbt build`."
        )
    if built_at - clock.stamp() > CLOCKS_MAY_DIFFER:
        raise PickpostError(
            f"The marts are dated {built_at:%Y-%m-%d %H:%M} UTC, which is in the future; check the clock and "
            "PICKPOST_NOW, and run `dbt build`."
        )
    if rules.var_marks and PROJECT_FILE.exists() and not may_be_partial:
        _refuse_edited_vars(warehouse, rules.var_marks)
    return Build(tuple(by_scope[scope]["logged_order"] for scope in SCOPES), built_at, rules)


def _refuse_edited_vars(warehouse: Warehouse, built_marks: str) -> None:
    def edited_since(marks: str) -> set[str]:
        return {mark.partition("=")[0] for mark in var_marks() ^ {*marks.split()}}

    edited = edited_since(built_marks)
    for (refreshed_marks,) in Mart(warehouse, "push_traffic_settings").rows():
        edited = (edited - TRAFFIC_VARS) | (edited_since(refreshed_marks) & TRAFFIC_VARS)
    if edited:
        names = ", ".join(sorted(edited))
        raise PickpostError(f"{PROJECT_FILE} has been edited since the last build ({names}); run `dbt build`.")


def is_dbt_at_work(warehouse: Warehouse) -> bool:
    """Tells a long build on MySQL from one that was interrupted. dbt begins each statement with a comment."""
    running = (
        """select 1 from information_schema.processlist where db = :ours and left(info, 16) = '/* {"app"\\: "dbt"'"""
    )
    return warehouse.profile.is_mysql and bool(warehouse.rows(running, ours=warehouse.profile.schema))
