"""Has DuckDB read a Parquet file as text, so that its values pass the same checks as a CSV file's."""

from dataclasses import replace
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from sender.core.errors import PickpostError
from sender.tools.loading.headings import Headings
from sender.tools.loading.scratch import Scratch, exact_path
from sender.tools.loading.sheet import Sheet, raw_columns, sheet_from_raw


def read_parquet(scratch: Scratch, path: Path, headings: Headings) -> Sheet:
    try:
        with path.open("rb") as file:
            schema = pq.read_schema(file)  # DuckDB would rename a repeated column
        names = headings.checked_names(path, schema.names)
        columns = raw_columns(len(names))
        cells = ", ".join(f"{_as_text(raw, kind)} as {raw}" for raw, kind in zip(columns, schema.types, strict=True))
        scratch.store(
            "raw",
            f"select row_number() over () as _place, {cells} "
            f"from read_parquet($file, hive_partitioning = false, binary_as_string = true) "
            f"as file({', '.join(columns)})",
            {"file": exact_path(path)},
        )
    except (pa.ArrowException, duckdb.Error) as error:
        raise PickpostError(
            f"{path} cannot be read as Parquet; export it again. ({str(error).splitlines()[0]})"
        ) from None
    except OSError as error:
        raise PickpostError(f"Cannot read {path}: {error.strerror or 'it is damaged'}.") from None
    return replace(sheet_from_raw(scratch, path, names, place_word="row"), has_decimal_points=True)


def _as_text(column: str, kind: pa.DataType) -> str:
    if pa.types.is_nested(kind):
        return f"to_json({column})::varchar"
    if pa.types.is_floating(kind):
        return f"float_as_text({column})"
    return f"{column}::varchar"
