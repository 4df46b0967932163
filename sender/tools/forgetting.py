"""`sender forget`: erases from the ledger first, so that no load brings anybody back, and then from the tables."""

from collections.abc import Iterator

from sender.core.addresses import address_hash
from sender.core.profile import Profile
from sender.ledger.connect import open_ledger
from sender.list_care.forget import Erased, forget_address, forget_gone, forget_person, forgotten_people, is_listed
from sender.list_care.whom import StrangerError, named, one_person
from sender.tools.loading.erasure import erase_from_tables
from sender.warehouse.connect import open_warehouse
from sender.warehouse.people import departed


def forget_one(profile: Profile, given: str) -> Iterator[str]:
    """Yields the lines to show the user."""
    tables = []
    with open_ledger(profile.ledger_url) as ledger:
        try:
            with one_person(profile, given) as person:
                kept = forget_person(ledger, person)
            who = named(person.ids)
            yield f"Customer {who} is erased from the ledger. Addresses that stay suppressed by hash: {kept}."
        except StrangerError:
            if not (
                is_listed(ledger, given) or (tables := erase_from_tables(profile, Erased(set(), {address_hash(given)})))
            ):
                raise
            forget_address(ledger, given)
            yield "That address, which is no customer's, is erased from the ledger. It stays suppressed by its hash."
        yield from _in_tables(tables + erase_from_tables(profile, forgotten_people(ledger)))
    yield "Run `dbt build` to blank them in the models, and erase them from the shop itself."


def forget_those_gone(profile: Profile, days: int) -> Iterator[str]:
    with open_warehouse(profile) as warehouse:
        ids, hashes, present = departed(warehouse, days)
    with open_ledger(profile.ledger_url) as ledger:
        ids -= forgotten_people(ledger).ids
        erased = forget_gone(ledger, Erased(ids, hashes), present)
    yield f"Customers whom the shop has not had for {days:,} days: {len(ids):,}. Addresses erased now: {erased:,}."
    yield from _in_tables(erase_from_tables(profile, Erased(ids, hashes)) if ids else [])


def _in_tables(tables: list[str]) -> list[str]:
    return [f"Loaded tables in which rows were blanked: {', '.join(dict.fromkeys(tables))}."] if tables else []
