"""All that the ledger and the models hold on one person, for an access request."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, column, literal_column, or_, select, text

from sender.core import clock
from sender.core.addresses import address_hash, spelling_hashes
from sender.core.errors import PickpostError
from sender.core.private_files import kept_private
from sender.core.profile import Profile
from sender.ledger import tables
from sender.ledger.connect import NoLedgerError, open_ledger
from sender.list_care.forget import Erased
from sender.list_care.whom import StrangerError, one_person
from sender.tools.loading.erasure import rows_in_tables
from sender.warehouse.connect import Warehouse, open_warehouse
from sender.warehouse.customers import INTEGER_ID

Rows = list[dict[str, Any]]
# Views only show the shop's own tables again. input_customers stands for them all.
COLUMNS_THAT_NAME_A_PERSON = """
    select c.table_name as model, c.column_name as name, c.data_type as kind
    from information_schema.columns as c
    inner join information_schema.tables as t on c.table_schema = t.table_schema and c.table_name = t.table_name
    where c.table_schema = :ours and t.table_schema = :ours and c.column_name in ('customer_id', 'user_id')
        and (t.table_type <> 'VIEW' or t.table_name = 'input_customers')
    order by 1
"""
KEY_TO_THE_LINKS = "message_key"


def write_access_file(profile: Profile, given: str, file: Path) -> tuple[list[str], int]:
    """`given` is an id or an address. Returns the ids that the file covers, and how many rows it has."""
    customer_ids: list[str] = []
    hashes: set[str] = set()
    addresses = [given]  # a stranger's may still be on the list of suppressions
    with suppress(StrangerError), one_person(profile, given) as person:
        customer_ids, hashes = person.ids, {*person.hashes}
        known = {*filter(None, person.addresses), *_mailed_at(profile, person.ids)}
        addresses += [address for address in known if not person.is_anothers(address)]
    with open_warehouse(profile) as warehouse:
        models: dict[str, Rows] = {}
        for model, rows in _in_models(warehouse, customer_ids):
            models.setdefault(model, []).extend(rows)
        loaded = dict(rows_in_tables(warehouse, Erased(set(customer_ids), {*hashes, *map(address_hash, addresses)})))
    try:
        with open_ledger(profile.ledger_url) as engine, engine.connect() as connection:
            ledger = _in_ledger(connection, customer_ids, addresses)
    except NoLedgerError:
        ledger = {}
    if not (count := sum(map(len, [*ledger.values(), *models.values(), *loaded.values()]))):
        raise PickpostError(f"Nothing is held on {given!r}; give the id or the address exactly as the shop has it.")
    held = {
        "written_at": clock.now(),
        "customer_ids": customer_ids,
        "ledger": ledger,
        "models": models,
        "loaded_tables": loaded,
    }
    try:
        with kept_private(file), file.open("x", encoding="utf-8") as written:
            json.dump(held, written, indent=2, ensure_ascii=False, default=str)
    except OSError as error:
        raise PickpostError(
            f"Cannot write {file}: {error.strerror}. Name a new file in a folder that exists."
        ) from None
    return customer_ids, count


def _mailed_at(profile: Profile, customer_ids: Sequence[str]) -> list[str]:
    theirs = select(tables.deliveries.c.email).where(tables.deliveries.c.customer_id.in_(customer_ids)).distinct()
    with suppress(NoLedgerError), open_ledger(profile.ledger_url) as engine, engine.connect() as connection:
        return list(filter(None, connection.scalars(theirs)))
    return []


def _in_models(warehouse: Warehouse, customer_ids: Sequence[str]) -> Iterator[tuple[str, Rows]]:
    numbers = [int(each) for each in customer_ids if INTEGER_ID.fullmatch(each)]
    for found in warehouse.rows(COLUMNS_THAT_NAME_A_PERSON, ours=warehouse.profile.schema):
        if found["model"].startswith("stg_ledger__"):
            continue
        is_number = any(word in str(found["kind"]).lower() for word in ("int", "decimal"))
        theirs: ColumnElement[bool] = column(found["name"]).in_(numbers if is_number else customer_ids)
        query = select(literal_column("*")).select_from(text(warehouse.table(found["model"])))  # type: ignore[var-annotated]
        if rows := list(map(dict, warehouse.connection.execute(query.where(theirs)).mappings())):
            yield found["model"], rows


def _in_ledger(connection: Connection, customer_ids: Sequence[str], addresses: Sequence[str]) -> dict[str, Rows]:
    def read(table: Table, *which: ColumnElement[bool]) -> Rows:
        columns = [each for each in table.columns if each.name != KEY_TO_THE_LINKS]
        return list(map(dict, connection.execute(select(*columns).where(or_(*which))).mappings()))

    held = {
        table.name: read(table, table.c.customer_id.in_(customer_ids))
        for table in (tables.deliveries, tables.offers, tables.opt_outs, tables.pauses, tables.forgotten)
    }
    delivery_ids = [row["delivery_id"] for row in held["deliveries"]]
    held |= {
        table.name: read(table, table.c.delivery_id.in_(delivery_ids)) for table in (tables.picks, tables.responses)
    }
    hashes = {each for address in addresses for each in (address_hash(address), *spelling_hashes(address))}
    hashes |= {row["address_hash"] for row in held["deliveries"] if row["address_hash"] and not row["email"]}
    return held | {
        table.name: read(table, table.c.address_hash.in_(hashes))
        for table in (tables.suppressions, tables.later_causes)
    }
