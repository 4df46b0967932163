"""`sender ledger`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

import typer

from sender.commands.log import Since
from sender.core.errors import PickpostError

app = typer.Typer(no_args_is_help=True, help="Look after the record of who was mailed.")


@contextmanager
def changing_the_ledger() -> Iterator[None]:
    """Around each command that writes to the ledger. It says which one apart from the output, which programs read."""
    from sender.core.profile import load_profile, refuse_the_samples_database
    from sender.ledger.connect import describe

    refuse_the_samples_database(profile := load_profile())
    yield
    typer.echo(f"That was the ledger at {describe(profile.ledger_url)}, of the target {profile.target}.", err=True)


@app.command()
def init() -> None:
    """Create the ledger, or migrate it after an upgrade. Safe to repeat.

    Example: sender ledger init
    """
    from sender.core.profile import load_profile, refuse_the_samples_database
    from sender.ledger.connect import describe, init_ledger

    refuse_the_samples_database(profile := load_profile())
    init_ledger(profile.ledger_url)
    typer.echo(f"The ledger at {describe(profile.ledger_url)} is ready.")


@app.command("list")
def list_deliveries(
    status: Annotated[Literal["unknown", "failed", "deferred"] | None, typer.Option(help="Only this status.")] = None,
    since: Since = None,
) -> None:
    """Print the unknown and failed deliveries with the relay's reply, as CSV.

    Example: sender ledger list --status unknown
    """
    from sender.core.profile import load_profile
    from sender.ledger import review

    statuses = [status] if status else review.UNSETTLED
    review.write_replies(load_profile().ledger_url, sys.stdout, statuses, since and since.date())


@app.command()
@changing_the_ledger()
def release(
    delivery_ids: Annotated[list[int] | None, typer.Argument(min=1, max=2**63 - 1, help="From `ledger list`.")] = None,
    status: Annotated[Literal["unknown", "failed"] | None, typer.Option(help="All that have this status.")] = None,
    since: Since = None,
) -> None:
    """Make the customers of unknown or failed deliveries due again. One whose mail did arrive gets a second.

    Example: sender ledger release --status unknown --since 2027-01-31
    """
    from sender.core.profile import load_profile
    from sender.ledger import review

    url = load_profile().ledger_url
    if delivery_ids and not (status or since):
        released = review.release_by_id(url, delivery_ids)
    elif status and not delivery_ids:
        released = review.release_by_status(url, status, since and since.date())
    else:
        raise PickpostError(
            "Give either delivery ids from `sender ledger list`, or --status (with --since, if wanted)."
        )
    typer.echo(f"Released: {released:,}. The next push mails these customers, unless they are suppressed.")


@app.command()
@changing_the_ledger()
def restored(
    no_wait: Annotated[
        bool, typer.Option("--no-wait", help="The lost pushes were trials that reached no customer.")
    ] = False,
) -> None:
    """Say that the ledger was restored from a backup or begun anew, so that pushes use it again.

    Example: sender ledger restored
    """
    from sender.core.profile import load_profile
    from sender.list_care import recovery

    recovered = recovery.accept_restore(load_profile(), lost_mail_was_real=not no_wait)
    if not recovered.was_behind:
        return typer.echo("The ledger lacks nothing that the warehouse has seen, so nothing was changed.")
    typer.echo(f"Suppressions brought back from the last build: {recovered.suppressions:,}.")
    if recovered.starts_cooldown:
        typer.echo("Nobody knows whom the lost pushes reached, so everyone's cooldown runs from the last of them.")
    if recovered.codes:
        typer.echo(f"They may have given out any of the {recovered.codes:,} coupons, so load new codes.")
    typer.echo("Run `dbt build` before the next push.")


@app.command()
@changing_the_ledger()
def redate() -> None:
    """Move deliveries that a wrong clock dated in the future to today. Their customers are due after one cooldown.

    Example: sender ledger redate
    """
    from sender.core.profile import load_profile
    from sender.list_care import recovery

    typer.echo(f"Deliveries moved to today: {recovery.redate(load_profile()):,}. Run `dbt build` before the next push.")
