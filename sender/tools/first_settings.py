"""Writes what `sender init` was told into a new project's three files, so that it builds with no variable set."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path

from sender.core.errors import PickpostError
from sender.tools.loading.load import zone_named
from sender.warehouse.shop_copy import database_url, open_shop_database
from sender.warehouse.shop_tables import WITH_A_DATABASE

OWN_SCHEMAS = {"pickpost", "pickpost_ledger"}
PASSWORD = "DBT_ENV_SECRET_DB_PASSWORD"


@dataclass(frozen=True)
class FirstSettings:
    variables: dict[str, str]  # for dbt_project.yml
    connection: dict[str, str]  # the defaults of the environment's variables in profiles.yml
    settings: dict[str, str]  # for sender.toml

    def written_into(self, files: dict[Path, bytes]) -> dict[Path, bytes]:
        project, profiles, toml = names = [Path(name) for name in ("dbt_project.yml", "profiles.yml", "sender.toml")]
        texts = {name: files[name].decode() for name in names}
        for name, value in self.variables.items():
            word = value if name in ("shop", "consent", "timezone") else _quoted(value)
            texts[project] = _replaced(texts[project], rf"^  {name}: *", f"  {name}: {word} ".ljust(27))
        for name, value in self.connection.items():
            filters = " | as_number" * name.endswith("PORT")
            jinja = f"{{{{ env_var('{name}', {value!r}){filters} }}}}"
            texts[profiles] = _replaced(texts[profiles], rf"\"{{{{ env_var\('{name}'.*", _quoted(jinja))
        for name, value in self.settings.items():
            texts[toml] = _replaced(texts[toml], rf"^# {name} = .*", f"{name} = {_quoted(value)}")
        return files | {name: text.encode() for name, text in texts.items()}


def first_settings(
    variables: dict[str, str], settings: dict[str, str], database: str | None, password: str | None
) -> FirstSettings:
    """Logs in to the database, to see which server it is and whether it has room for Pickpost's tables."""
    shop = variables.get("shop")
    if shop != "woocommerce" and variables.get("consent", "subscribers") != "subscribers":
        raise PickpostError("Only WooCommerce has that plugin; write --consent subscribers, or leave it out.")
    if "timezone" in variables:
        zone_named(variables["timezone"])
    if not shop:
        if database or variables:
            raise PickpostError("Say what the shop runs on, with --shop.")
        return FirstSettings({}, {}, settings)
    if not database:
        if shop in WITH_A_DATABASE:
            raise PickpostError("Say where the shop is, with --database mysql://USER@HOST/DATABASE.")
        return FirstSettings(variables, {"PICKPOST_TARGET": "duckdb"}, settings)
    url = database_url(database, "--database")
    url = url if url.password else url.set(password=password or os.environ.get(PASSWORD))
    with open_shop_database(url) as server:
        engine = "mariadb" if "MariaDB" in server.rows("select version() as version")[0]["version"] else "mysql"
        schemas = {row["name"] for row in server.rows("select schema_name as name from information_schema.schemata")}
    authority = str(Path(str(url.query["ssl_ca"])).resolve()) if "ssl_ca" in url.query else ""
    if schemas >= OWN_SCHEMAS:
        login = {"HOST": url.host, "PORT": url.port or 3306, "USER": url.username, "SSL_CA": authority}
        connection = {f"PICKPOST_DB_{name}": str(value) for name, value in login.items()}
        connection |= {"PICKPOST_TARGET": engine, PASSWORD: url.password or ""}
        return FirstSettings(variables | {"shop_schema": url.database or ""}, connection, settings)
    if shop not in WITH_A_DATABASE:
        raise PickpostError("That server lacks the schemas pickpost and pickpost_ledger; see docs/mysql.md.")
    plain = url.set(drivername="mysql", query={"ssl_ca": authority} if authority else {})
    settings = settings | {"shop_database": plain.render_as_string(hide_password=False)}
    return FirstSettings(variables, {"PICKPOST_TARGET": "duckdb"}, settings)


def _quoted(text: str) -> str:
    """YAML and TOML both read a string of JSON."""
    return json.dumps(text, ensure_ascii=False)


def _replaced(text: str, pattern: str, new: str) -> str:
    return re.sub(pattern, lambda _: new, text, count=1, flags=re.MULTILINE)
