"""Where the shop's tables are, by the vars and the sources in models/staging/. It needs no build."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from sender.core.errors import PickpostError
from sender.core.profile import Profile
from sender.core.project_vars import project_vars

STAGING = Path("models/staging")
WITH_A_DATABASE = ("woocommerce", "prestashop")
TO_LOAD = {
    "shopify": ("shopify_customers", "shopify_products", "shopify_orders"),
    "tables": ("customers", "items", "purchases"),
}


def sources() -> Iterator[dict[str, Any]]:
    for path in sorted(STAGING.rglob("*.yml")):
        try:
            yield from (yaml.load(path.read_bytes(), yaml.CSafeLoader) or {}).get("sources", [])
        except (yaml.YAMLError, AttributeError) as error:
            raise PickpostError(f"{path} does not describe its sources as docs/your-data.md shows: {error!r}") from None


@dataclass(frozen=True)
class ShopTables:
    """The macros `setting`, `shop_schema` and `schema_of_added_tables` say the same to the models."""

    shop: str
    schema: str
    schema_of_added_tables: str
    variables: Mapping[str, Any]

    @classmethod
    def of(cls, profile: Profile, variables: Mapping[str, Any] | None = None) -> "ShopTables":
        variables = project_vars() if variables is None else variables
        shop = str(variables.get("shop") or ("sample" if profile.target == "demo" else "sakila"))
        schema = str(variables.get("shop_schema") or ("sakila" if shop == "sakila" else "shop"))
        is_beside_a_platform = shop in WITH_A_DATABASE and profile.engine != "duckdb"
        return cls(
            shop,
            schema,
            variables.get("loaded_schema") or profile.schema if is_beside_a_platform else schema,
            variables,
        )

    def described(self, present: Collection[str]) -> dict[str, dict[str, Any]]:
        """Those of these tables that the shop's source lists, each with its `meta`."""
        source = next((each for each in sources() if each["name"] == self.shop.replace("tables", "shop")), {})
        prefixes = [""]
        if known_by := source.get("meta", {}).get("known_by"):
            prefixes = [name.removesuffix(known_by) for name in present if name.endswith(known_by)]
            prefixes = [self.variables["table_prefix"]] if "table_prefix" in self.variables else prefixes
        named = {prefix + table["name"]: table for prefix in prefixes for table in source.get("tables", [])}
        return {name: table.get("meta", {}) for name, table in named.items() if name in present}
