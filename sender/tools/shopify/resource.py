"""Works out one of Shopify's tables: from what has changed, the rows that are kept, and the list of all that exists."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import Template

import pyarrow as pa
import pyarrow.parquet as pq
from sqlalchemy import text

from sender.core.profile import Profile
from sender.tools.loading.scratch import BATCH_ROWS, Scratch, exact_path
from sender.tools.shopify.api import Api, source
from sender.warehouse.connect import open_warehouse

NODES = """
    select node['id'] as id, node['__parentId'] as parent_id, node
    from read_ndjson($file, records = false, columns = {node: 'map(text, text)'}, hive_partitioning = false)
"""


@dataclass(frozen=True)
class Resource:
    name: str
    key: str  # the column with Shopify's number for it
    only: str = ""  # in Shopify's search syntax
    is_long: bool = True  # grows with the years, and has short rows

    def queries(self, since: str | None, locales: Sequence[str]) -> list[str]:
        """For all that exist, and for those that have changed."""
        fields = (f'in_{n}: translations(locale: "{each}") {{ locale key value }}' for n, each in enumerate(locales))
        changed = " AND ".join(filter(None, [self.only, since and f"updated_at:>='{since}'"]))
        written = Template(source(f"resources/{self.name}.graphql"))
        queries = written.substitute(all=self.only, changed=changed, translations="\n    ".join(["", *fields]))
        return [query[query.index("{") :].replace('(query: "")', "") for query in queries.split("\n\n")]


class Puller:
    def __init__(self, api: Api, profile: Profile, schema: str, since: str | None, locales: Sequence[str]) -> None:
        self._api, self._profile, self._schema, self._since, self._locales = api, profile, schema, since, locales

    def rows(self, resource: Resource, scratch: Scratch) -> str:
        """A query for the whole table. If the kept rows lack anything that exists, all of it is fetched."""
        of_changes, of_the_table = source(f"resources/{resource.name}.sql").split(";\n")
        run, key = scratch.database.execute, resource.key
        if resource.is_long:
            run("set memory_limit = '80MB'")  # past that, joins go through files
        self._fetch(resource.queries(None, self._locales)[0], "everything", scratch)
        for since in dict.fromkeys([self._since, None]):
            self._fetch(resource.queries(since, self._locales)[1], "changed", scratch)
            scratch.database.execute("drop view if exists fresh")
            scratch.store("fresh", f"select columns(*)::text from ({of_changes})")
            known = "from fresh"
            if since and self._keep(f"shopify_{resource.name}", scratch):
                known += f" union all by name from kept anti join fresh using ({key})"
            run(f"create or replace view known as from ({known}) where {key} in (select number_of(id) from everything)")
            if not run(f"from everything anti join known on known.{key} = number_of(everything.id) limit 1").fetchone():
                break
        return of_the_table

    def _fetch(self, query: str, view: str, scratch: Scratch) -> None:
        self._api.fetch_in_bulk(query, file := scratch.folder / f"{view}.jsonl")
        scratch.database.execute(f"drop view if exists {view}_lines")
        scratch.store(f"{view}_lines", NODES, {"file": exact_path(file)})
        file.unlink()
        for name, which in (view, "null"), (f"{view}_parts", "not null"):
            scratch.database.execute(f"create or replace view {name} as from {view}_lines where parent_id is {which}")

    def _keep(self, table: str, scratch: Scratch) -> bool:
        """Copies the table as the last pull left it, unless it lacks a column that pulls now fill."""
        names = [name for name, *_ in scratch.database.execute("from fresh limit 0").description]
        shape = pa.schema(dict.fromkeys(names, pa.string()))
        with open_warehouse(self._profile) as warehouse, pq.ParquetWriter(scratch.file("kept"), shape) as writer:
            if not {*names} <= {*warehouse.columns(table, self._schema)}:
                return False
            if self._profile.engine == "duckdb":  # or it would keep each block that it has read
                warehouse.connection.exec_driver_sql(
                    "set memory_limit = '96MB'; set threads = 1; set enable_progress_bar = false"
                )
            values = ", ".join(f"cast({name} as char)" for name in names)
            query = text(f"select {values} from {warehouse.table(table, self._schema)}")
            with warehouse.connection.execute(query, execution_options={"yield_per": BATCH_ROWS}) as result:
                for rows in result.partitions(BATCH_ROWS):
                    writer.write_table(pa.table(list(zip(*rows, strict=True)), schema=shape))
        scratch.open("kept")
        return True
