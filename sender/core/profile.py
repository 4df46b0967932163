"""Reads the connection from dbt's profiles.yml, so that both tools always use the same database."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml
from jinja2 import StrictUndefined, TemplateError
from jinja2.sandbox import SandboxedEnvironment
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from sender.core.database_tls import authority_of, verifying
from sender.core.errors import PickpostError
from sender.core.project_vars import project_vars

ENGINES = ("duckdb", "mysql", "mariadb", "trino")
OUR_TYPES = {"pickpost_mysql": "mysql", "pickpost_mariadb": "mariadb"}  # dbt-mysql's two, with ssl_ca


@dataclass(frozen=True)
class Profile:
    """One target of the profile `pickpost`."""

    target: str
    engine: str
    schema: str
    url: URL
    options: dict[str, Any] = field(default_factory=dict, repr=False)
    as_written: dict[str, Any] = field(default_factory=dict, repr=False)  # the options, with their Jinja

    @property
    def is_mysql(self) -> bool:
        return self.engine in ("mysql", "mariadb")

    @property
    def ledger_url(self) -> URL:
        if moved := moved_ledger_url():
            is_on_a_server = moved.get_backend_name() == "mysql"
            return verifying(moved, self.options.get("ssl_ca")) if is_on_a_server else moved
        if self.engine == "duckdb":
            return ledger_beside(Path(self.url.database or ""), f"{self.schema}_ledger")
        if self.engine == "trino":
            raise PickpostError("On Trino, set PICKPOST_LEDGER_URL to the ledger's schema on your MySQL server.")
        return self.url.set(database=f"{self.schema}_ledger")


def ledger_beside(warehouse_file: Path, ledger_schema: str) -> URL:
    return URL.create("sqlite", database=str(warehouse_file.resolve().with_suffix(f".{ledger_schema}.sqlite")))


def moved_ledger_url() -> URL | None:
    text = os.environ.get("PICKPOST_LEDGER_URL")
    if not text:
        return None
    complaint = PickpostError(
        "PICKPOST_LEDGER_URL must be sqlite:///FILE or mysql://USER:PASSWORD@HOST:PORT/SCHEMA, "
        "with any @ or % in the password percent-encoded."
    )
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise complaint from None
    if url.get_backend_name() not in ("sqlite", "mysql", "mariadb") or not url.database:
        raise complaint
    if "@" in f"{url.host}{url.database}" and url.host:  # the rest of the password, which errors would show
        raise complaint
    return url if url.get_backend_name() == "sqlite" else url.set(drivername="mysql+pymysql")


def load_profile() -> Profile:
    """The target that `dbt build` would use in this folder."""
    path = _find_profiles()
    try:
        profile = yaml.safe_load(path.read_text(encoding="utf-8"))["pickpost"]
        target = render(profile.get("target", "default"))
        outputs = profile["outputs"]
        if target not in outputs:
            raise PickpostError(f"{path} has no target {target!r}; set PICKPOST_TARGET to one of {', '.join(outputs)}.")
        return profile_of(target, {key: render(value) for key, value in outputs[target].items()}, outputs[target])
    except (yaml.YAMLError, TemplateError, KeyError, TypeError, AttributeError, ValueError):
        # The parser's own message quotes the file, which may hold a password.
        raise PickpostError(f"{path} has no usable profile `pickpost`; compare it with profiles.example.yml.") from None


def profile_of(target: str, options: dict[str, Any], as_written: dict[str, Any] | None = None) -> Profile:
    engine = OUR_TYPES.get(options["type"], options["type"])
    return Profile(target, engine, options.get("schema", "main"), _url(engine, options), options, as_written or {})


def refuse_the_samples_database(profile: Profile, *, may_try_own_data: bool = False) -> None:
    """A shell that has not read the project's variables falls back on the target of the sample shop."""
    if profile.target != "demo" or os.environ.get("PICKPOST_TARGET") or moved_ledger_url():
        return
    is_real = may_try_own_data and Path("warehouse.duckdb").exists()
    with suppress(PickpostError):
        is_real |= not may_try_own_data and project_vars().get("shop", "sample") != "sample"
    for file in filter(Path.is_file, map(Path, ("env", ".env"))):
        with suppress(OSError):
            is_real |= bool(re.search(rb"(?m)^[^#]*PICKPOST_(TARGET=(?!\W?demo)|LEDGER_URL)", file.read_bytes()))
    if is_real:
        raise PickpostError(
            "This project is set up for a real shop, and PICKPOST_TARGET is not set, so this would change the sample "
            "shop's data. Read your variables first (`. ./env`), or set PICKPOST_TARGET=demo if you mean that one."
        )


def _find_profiles() -> Path:
    chosen = os.environ.get("DBT_PROFILES_DIR")
    for folder in [Path(chosen)] if chosen else [Path(), Path.home() / ".dbt"]:
        if (folder / "profiles.yml").is_file():
            return folder / "profiles.yml"
    raise PickpostError(
        "No profiles.yml here; go to the project's folder. If you have none, run `sender init DIR`, "
        "or in a checkout copy profiles.example.yml to profiles.yml."
    )


def _env_var(name: str, default: str | None = None) -> str:
    value = os.environ.get(name, default)
    if value is None:
        raise PickpostError(f"profiles.yml needs the environment variable {name}; set it.")
    return value


def render(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    jinja = SandboxedEnvironment(undefined=StrictUndefined)
    jinja.filters.update(dict.fromkeys(("as_number", "as_text", "as_bool", "as_native"), str))
    return jinja.from_string(value).render(env_var=_env_var)


def _url(engine: str, options: dict[str, Any]) -> URL:
    if engine not in ENGINES:
        raise PickpostError(f"The profile's type is {engine!r}; Pickpost runs on {', '.join(ENGINES)}.")
    if engine == "duckdb":
        return URL.create("duckdb", database=str(Path(options["path"]).resolve()))
    authority = authority_of(options, is_obeyed=options["type"] in OUR_TYPES)
    socket = options.get("unix_socket")
    url = URL.create(
        "trino" if engine == "trino" else "mysql+pymysql",
        username=options.get("username") or options.get("user"),
        password=str(options.get("password") or "") or None,
        host=options.get("server") or options.get("host"),
        port=int(options["port"]) if options.get("port") else None,
        database=options.get("database") if engine == "trino" else None,
        query={"unix_socket": socket} if socket else {},
    )
    return verifying(url, authority)
