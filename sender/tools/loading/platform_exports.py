"""The tables that a platform's folder of models wants loaded. Its yml describes them, as sources with `meta.loaded`."""

from typing import Any

from sender.core.errors import PickpostError
from sender.tools.loading.shapes import Column, Kind, Shape
from sender.warehouse.shop_tables import sources


def platform_shapes(marked: str = "loaded") -> dict[str, Shape]:
    try:
        tables = ((source["name"], table) for source in sources() for table in source.get("tables", []))
        return {table["name"]: _shape(name, table) for name, table in tables if table.get("meta", {}).get(marked)}
    except (AttributeError, KeyError, TypeError) as error:
        raise PickpostError(f"A source in models/staging/ is not as docs/your-data.md shows: {error!r}") from None


def _shape(platform: str, table: dict[str, Any]) -> Shape:
    meta = table["meta"]
    columns = tuple(
        Column(
            column["name"],
            Kind[column["data_type"].upper()],
            is_optional=any(map(column.get("meta", {}).get, ("optional", "pulled"))),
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
