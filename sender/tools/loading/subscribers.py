"""Brings any mailer's export of its list into the shape of the table `subscribers`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from sender.core import clock
from sender.core.addresses import address_key, all_spellings
from sender.tools.loading.consent_words import BEARS_ON_CONSENT, is_subscribed
from sender.tools.loading.headings import Headings
from sender.tools.loading.readers import read_sheet
from sender.tools.loading.scratch import Scratch
from sender.tools.loading.sheet import Sheet, quoted

SUBSCRIBERS = "subscribers"
EMAIL_HEADINGS = (
    *("email_address", "e_mail_address", "emailaddress", "e_mail_adresse", "recipient_email", "subscriber_email"),
    *("contact_email", "recipient", "subscriber", "address"),
)
# Of each row, the first that is filled counts.
CONSENT_TIMES = (
    *("consented_at", "email_marketing_consent_timestamp", "confirm_time", "optin_time", "email_opt_in_date"),
    *("opt_in_date", "subscribed_at", "subscribed_on", "date_subscribed", "subscribed"),
)
SIGN_UP_TIMES = ("signed_up_at", *CONSENT_TIMES, "date_added", "added_time", "created_at", "date")
OTHERS = ("first_name", "last_name", "name", "language", "locale", "status")
ODD_ADDRESS = r"[^!-~]|xn--|\.$"


class Listing(NamedTuple):
    """What the user says about a list."""

    adds: bool = False
    is_final: bool = False
    all_are_subscribed: bool = False


def read_subscribers(scratch: Scratch, path: Path, chosen: Mapping[str, str], encoding: str, listing: Listing) -> Sheet:
    """One file, or one part. Mailchimp's parts have different columns, so each is judged alone."""
    advice = 'If it goes by another name, say which with --column OURS="ITS NAME".'
    synonyms = dict.fromkeys(EMAIL_HEADINGS, "email")
    headings = Headings(
        ["email"], [*OTHERS, *SIGN_UP_TIMES], synonyms, advice, chosen, keeps_others=False, also_kept=BEARS_ON_CONSENT
    )
    sheet = read_sheet(scratch, path, headings, encoding)
    sheet.refuse("email", {"not contains(email, '@')": "is no mail address; mend the cell, or remove the row"})
    status = is_subscribed(sheet, path, is_chosen="status" in chosen, all_are=listing.all_are_subscribed)

    def first_of(names: Sequence[str]) -> str:
        return f"coalesce({', '.join([*(quoted(name) for name in names if name in sheet.names), 'null::text'])})"

    def first_time_of(names: Sequence[str]) -> str:
        times = (f"list_time({quoted(name)}, {name == 'added_time'})" for name in names if name in sheet.names)
        return f"coalesce({', '.join([*times, 'null::text'])})"

    # MailerLite's `Name` is the first name, and listmonk's the whole.
    first_name = first_of(["first_name", "name"] if "last_name" in sheet.names else ["first_name"])
    whole_name = f"nullif(concat_ws(' ', {first_name}, {first_of(['last_name'])}), '')"
    spelling = "coalesce(odd.spelling, lower(unguarded_address(sheet.email)))"
    cells = {
        "email": "coalesce(odd.address, unguarded_address(sheet.email))",
        "spelling": spelling,
        "status": f"case when {status} then 'subscribed' else 'no' end",
        "entry": f"concat(case when {status} then 'yes ' else 'no ' end, {spelling})",
        "name": whole_name if "last_name" in sheet.names else f"coalesce({first_of(['name'])}, {whole_name})",
        "first_name": first_name,
        "language": first_of(["language", "locale"]),
        "signed_up_at": first_time_of(SIGN_UP_TIMES),
        "consented_at": first_time_of(CONSENT_TIMES),
        "listed_at": f"'{clock.stamp()}'",
        "grows_old": f"'{not (listing.adds or listing.is_final)}'",
    }
    _spell_odd_addresses(scratch)
    sheet.narrow(
        f"select _place, {', '.join(f'{value} as {name}' for name, value in cells.items())} from sheet "
        "left join odd on unguarded_address(sheet.email) = odd.written where sheet.email is not null order by _place"
    )
    [(row_count,)] = scratch.database.execute("select count(*) from sheet").fetchall()
    open_ends = [(place, column) for place, column in sheet.open_ends if column == "email"]
    return replace(sheet, names=list(cells), row_count=row_count, open_ends=open_ends)


def _spell_odd_addresses(scratch: Scratch) -> None:
    """SQL cannot turn one spelling of an accent or a foreign domain into another, so each gets a row."""
    query = "select distinct unguarded_address(email) from sheet where regexp_matches(lower(email), ?)"
    rows = [
        {"written": email, "address": address_key(email), "spelling": spelling}
        for (email,) in scratch.database.execute(query, [ODD_ADDRESS]).fetchall()
        for spelling in all_spellings(email)
    ]
    shape = pa.schema(dict.fromkeys(["written", "address", "spelling"], pa.string()))
    scratch.database.register("odd", pa.Table.from_pylist(rows, shape))
