"""Sakila, Online Retail and MovieLens, from the folder that PICKPOST_TEST_DATA names. None is in this repository."""

import csv
import gzip
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from tests.support.shop import ROOT, Shop

FOLDER = Path(os.environ.get("PICKPOST_TEST_DATA", ROOT.parent / "shared" / "data"))

# The loader uses plain types; these are Sakila's own.
SAKILA_TYPES = (
    "alter table {shop}.film modify film_id smallint unsigned, modify release_year year, "
    "modify rating enum('G', 'PG', 'PG-13', 'R', 'NC-17'), modify last_update timestamp, "
    "modify special_features set('Trailers', 'Commentaries', 'Deleted Scenes', 'Behind the Scenes')",
    "alter table {shop}.customer modify customer_id smallint unsigned, modify store_id tinyint unsigned, "
    "modify active boolean",
    "alter table {shop}.inventory modify inventory_id mediumint unsigned, modify film_id smallint unsigned",
    "alter table {shop}.rental modify customer_id smallint unsigned, modify inventory_id mediumint unsigned",
    "alter table {shop}.category modify category_id tinyint unsigned",
)


def path_of(dataset):
    if not (FOLDER / dataset).is_dir():
        pytest.skip(f"{dataset} is not in {FOLDER}; PICKPOST_TEST_DATA names another folder")
    return FOLDER / dataset


@cache
def read(dataset, table):
    with gzip.open(path_of(dataset) / f"{table}.csv.gz", "rt", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def shop_with(dataset, folder, server=None, before=None, **variables):
    path_of(dataset)
    shop = Shop(folder, server, **{"shop": "sakila" if dataset == "sakila" else "tables", **variables})
    destination = f"mysql://root@127.0.0.1:{server.port}" if server else shop.folder / "warehouse.duckdb"
    command = [sys.executable, FOLDER / "load.py", dataset, destination, "--schema", shop.shop_schema]
    is_managed = server and server.engine == "mysql"
    if is_managed:  # Sakila's link tables come without a primary key
        server.execute("set global sql_require_primary_key = off")
    subprocess.run([*command, *(["--before", before] if before else [])], check=True)
    if is_managed:
        server.execute("set global sql_require_primary_key = on")
    if server and dataset == "sakila":
        shop.execute(*SAKILA_TYPES)
    return shop


def load_dump(server, schema, dump, state):
    statements = gzip.decompress((path_of(dump) / f"{state}.sql.gz").read_bytes())
    if server.engine == "mysql":  # some of PrestaShop's tables have no primary key
        statements = b"set session sql_require_primary_key = off;" + statements
    server.execute(f"drop schema if exists {schema}", f"create schema {schema}")
    client = ["mariadb", "--no-defaults", "--ssl", "-h127.0.0.1", f"-P{server.port}", "-uroot", schema]
    subprocess.run(client, input=statements, check=True)
