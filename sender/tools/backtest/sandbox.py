"""The schema `<schema>_backtest`, and a dbt that builds there and nowhere else."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from getpass import getuser
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import Any

import yaml
from filelock import FileLock, Timeout
from sqlalchemy.exc import DBAPIError

from sender.core.databases import first_line
from sender.core.errors import PickpostError
from sender.core.profile import Profile, moved_ledger_url, render
from sender.core.project_vars import project_vars
from sender.tools.dbt_runner import run_dbt
from sender.warehouse.connect import open_warehouse

SECRET_OPTION = re.compile("pass|secret|token|key|credential|header", re.IGNORECASE)
# Nobody is left out and nothing is promoted, so that the picks alone are scored.
PLAIN_PICKS: dict[str, Any] = {
    "traffic_tasks": [],
    "campaigns": [],
    "holdout": 0,
    "max_days_lapsed": None,
    "experiment": None,
    "logs": False,
    "tell_the_shop": False,
}
DENIED = (1044, 1142)


class Sandbox:
    def __init__(self, profile: Profile, folder: Path) -> None:
        self.profile = profile
        self._folder = folder
        # With no URL, dbt looks for the ledger of the backtest's schema, finds none, and reads it as empty.
        self._environment = {"PICKPOST_LEDGER_URL": ""}
        output = {**self._without_secrets(profile.as_written), "schema": profile.schema}
        profiles = {"pickpost": {"target": profile.target, "outputs": {profile.target: output}}}
        (folder / "profiles.yml").write_text(yaml.safe_dump(profiles), encoding="utf-8")

    def dbt(self, *arguments: str, **variables: Any) -> None:
        folder = str(self._folder)
        places = "--project-dir", ".", "--profiles-dir", folder, "--target-path", folder, "--log-path", folder
        variables["loaded_schema"] = self.profile.schema.removesuffix("_backtest")
        run_dbt(*arguments, *places, environment=self._environment, variables=PLAIN_PICKS | variables)

    def check_stays_inside(self) -> None:
        """An edited project can send a model to another schema, where a backtest would overwrite it."""
        self.dbt("parse")
        for node in json.loads((self._folder / "manifest.json").read_bytes())["nodes"].values():
            is_stored = node["resource_type"] in ("model", "seed") and node["config"]["materialized"] != "ephemeral"
            if is_stored and node["schema"] != self.profile.schema:
                raise PickpostError(
                    f"{node['name']} would be built in {node['schema']}, outside {self.profile.schema}; "
                    "a backtest needs every model in the target's own schema."
                )

    def empty(self) -> None:
        with open_warehouse(self.profile, writable=True) as warehouse:
            if self.profile.engine == "duckdb":
                # The second holds dbt's copy of the empty ledger.
                for schema in self.profile.schema, f"{self.profile.schema}_ledger":
                    name = warehouse.connection.dialect.identifier_preparer.quote_identifier(schema)
                    warehouse.connection.exec_driver_sql(f"drop schema if exists {name} cascade")
                warehouse.connection.commit()
            else:
                warehouse.drop()  # the schema itself may have been made beforehand, with settings of its own

    def _without_secrets(self, value: Any, path: str = "") -> Any:
        """Moves passwords and their like into dbt's environment, so that none is written to the disk."""
        if isinstance(value, Mapping):
            return {key: self._without_secrets(each, f"{path}.{key}") for key, each in value.items()}
        if isinstance(value, list):
            return [self._without_secrets(each, path) for each in value]
        if not SECRET_OPTION.search(path) or value is None or isinstance(value, bool):
            return value
        name = f"DBT_ENV_SECRET_BACKTEST_{len(self._environment)}"
        self._environment[name] = str(render(value))
        return f"{{{{ env_var('{name}') }}}}"


@contextmanager
def open_sandbox(production: Profile) -> Iterator[Sandbox]:
    """Empty at the start, or a kept history would leak later purchases; and at the end, as it holds names."""
    profile = replace(production, schema=f"{production.schema}_backtest")
    _check_is_spare(profile)
    with _lock(profile), TemporaryDirectory(prefix="pickpost-backtest-") as folder:
        sandbox = Sandbox(profile, Path(folder))
        sandbox.check_stays_inside()
        _check_grants(profile)
        sandbox.empty()
        try:
            yield sandbox
        finally:
            sandbox.empty()


def _check_is_spare(profile: Profile) -> None:
    ledger = moved_ledger_url()
    for owner, schema in ("shop", project_vars().get("shop_schema")), ("ledger", ledger and ledger.database):
        if str(schema).lower() in (profile.schema.lower(), f"{profile.schema}_ledger".lower()):
            raise PickpostError(f"A backtest needs the schema {schema} to itself, and the {owner} is there; move it.")


@contextmanager
def _lock(profile: Profile) -> Iterator[None]:
    name = sha256(f"{getuser()} {profile.url} {profile.schema}".encode()).hexdigest()[:16]
    try:
        lock = FileLock(Path(gettempdir(), f"pickpost-backtest-{name}.lock")).acquire(blocking=False)
    except Timeout:
        raise PickpostError(f"Another backtest is using {profile.schema}; let it finish.") from None
    with lock:
        yield


def _check_grants(profile: Profile) -> None:
    if not profile.is_mysql:
        return
    with open_warehouse(profile) as warehouse:
        name = warehouse.connection.dialect.identifier_preparer.quote_identifier(profile.schema)
        try:
            warehouse.connection.exec_driver_sql(f"create schema if not exists {name}")
        except DBAPIError as error:
            if error.orig is None or error.orig.args[0] not in DENIED:
                raise
            raise PickpostError(
                f"A backtest needs grants on the schema {profile.schema}; see docs/mysql.md. {first_line(error)}"
            ) from None
