"""The tables that a platform's folder of models wants loaded. Its yml describes them, as sources with `meta.loaded`."""

from pathlib import Path
from typing import Any

import yaml

from sender.core.errors import PickpostError
from sender.tools.loading.shapes import Column, Kind, Shape


def platform_shapes() -> dict[str, Shape]:
    shapes: dict[str, Shape] = {}
    for path in sorted(Path("models/staging").rglob("*.yml")):
        try:
            for source in (yaml.safe_load(path.read_bytes()) or {}).get("sources", []):
                loaded = [table for table in source.get("tables", []) if table.get("meta", {}).get("loaded")]
                shapes |= {table["name"]: _shape(source["name"], table) for table in loaded}
        except (yaml.YAMLError, AttributeError, KeyError, TypeError) as error:
            raise PickpostError(f"{path} does not describe its sources as docs/your-data.md shows: {error!r}") from None
    return shapes


def _shape(platform: str, table: dict[str, Any]) -> Shape:
    meta = table["meta"]
    columns = tuple(
        Column(
            column["name"],
            Kind[column["data_type"].upper()],
            is_optional=column.get("meta", {}).get("optional", False),
            needs_value=column.get("meta", {}).get("needs_value", False),
            is_indexed=column["name"] == meta.get("merged_by"),
            other_headings=tuple(column.get("meta", {}).get("also", ())),
            blanks=tuple(column.get("meta", {}).get("blanks", ())),
        )
        for column in table["columns"]
    )
    merging = {name: meta.get(name) for name in ("merged_by", "told_apart_by", "headed_by")}
    lists, is_merged = tuple(meta.get("lists", ())), "merged_by" in meta
    return Shape(table["name"], columns, may_be_empty=is_merged or not lists, platform=platform, lists=lists, **merging)
