"""`sender log`."""

import sys
from datetime import datetime
from typing import Annotated

import typer

from sender.core.statuses import PREPUB, PROD

Since = Annotated[
    datetime | None, typer.Option(formats=["%Y-%m-%d"], metavar="DAY", help="Only pushes of this day and later.")
]


def log(
    since: Since = None,
    customer: Annotated[str | None, typer.Option(metavar="ID", help="Only this customer, by id or by address.")] = None,
    prepub: Annotated[bool, typer.Option("--prepub", help="The rehearsals of prepub, and not real mail.")] = False,
) -> None:
    """Print who was mailed what, as CSV that is safe to open in a spreadsheet.

    Example: sender log --since 2027-01-01 > mailed.csv
    """
    from sender.core.profile import load_profile
    from sender.ledger.review import write_log
    from sender.list_care.whom import people_meant

    profile = load_profile()
    customer_ids = None if customer is None else [each for ids in people_meant(profile, customer) for each in ids]
    write_log(profile.ledger_url, sys.stdout, PREPUB if prepub else PROD, customer_ids, since and since.date())
