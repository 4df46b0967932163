"""`sender push`."""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from sender.commands.ledger import changing_the_ledger
from sender.core.errors import PickpostError
from sender.core.tally import WAITING, Report, Skip

if TYPE_CHECKING:
    from sender.core.profile import Profile
    from sender.core.settings import Settings


def push(
    limit: Annotated[int | None, typer.Option(min=0, metavar="N", help="Send at most this many mails.")] = None,
    segment: Annotated[str | None, typer.Option(metavar="NAME", help="Mail this segment alone.")] = None,
    dry_run: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write the mails to this folder, and record nothing.")
    ] = None,
    to: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Send a few test copies here, and record nothing.")
    ] = None,
    kind: Annotated[
        str | None, typer.Option(metavar="NAME", help="With --dry-run or --to: this kind or campaign, due or not.")
    ] = None,
    customer: Annotated[
        str | None, typer.Option(metavar="ID_OR_ADDRESS", help="With --dry-run or --to: their mail, due or not.")
    ] = None,
    everyone: Annotated[
        bool, typer.Option("--everyone", help="With --dry-run or --to: every reader's mail, due or not.")
    ] = False,
    prepub: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Rehearse prepub's traffic tasks into this folder.")
    ] = None,
    export: Annotated[
        Path | None, typer.Option(metavar="FILE.csv", help="Write a row per customer for another mailer to send.")
    ] = None,
    layout: Annotated[
        Literal["plain", "mailchimp", "listmonk"],
        typer.Option(help="With --export: the columns that the mailer takes."),
    ] = "plain",
    reset_brake: Annotated[
        bool, typer.Option("--reset-brake", help="Count bounces and complaints afresh from this push on.")
    ] = False,
) -> None:
    """Mail everyone who is due. Run it again to resume or retry: nobody is mailed twice.

    Example: sender push --limit 500
    """
    from sender.core.profile import load_profile
    from sender.core.settings import load_settings
    from sender.push import rehearse, send
    from sender.push.export import export_picks
    from sender.push.scope import Scope
    from sender.warehouse.shop_copy import refresh_shop_copy

    if sum([dry_run is not None, to is not None, prepub is not None, export is not None, reset_brake]) > 1:
        raise PickpostError("Give only one of --dry-run, --to, --prepub, --export and --reset-brake.")
    is_preview = kind is not None or customer is not None or everyone
    if is_preview and to is None and not dry_run:
        raise PickpostError(
            "--kind, --customer or --everyone shows mail that need not be due, so it goes only with --dry-run or --to."
        )
    if customer is not None and everyone:
        raise PickpostError("Give only one of --customer and --everyone.")
    if layout != "plain" and not export:
        raise PickpostError("--layout goes only with --export.")
    # A push makes millions of short-lived rows, and by default every 700 of them start a search for cycles.
    gc.set_threshold(100_000)
    profile, settings = load_profile(), load_settings()
    if dry_run or to is not None:  # a real push does so under its lock
        refresh_shop_copy(profile, settings)
    shown = Scope(segment, kind=kind, is_preview=is_preview)
    if customer is not None:
        from sender.list_care.whom import people_meant

        shown = shown._replace(customer_ids=[ids[0] for ids in people_meant(profile, customer)])
    if to is not None:
        copies = rehearse.send_test_copies(profile, settings, to, shown, limit)
        typer.echo(f"Test copies sent to {to}: {copies}. Nothing was recorded.")
    elif dry_run:
        report = rehearse.dry_run(profile, settings, dry_run, shown, limit)
        typer.echo("\n".join(report.lines(f"written to {dry_run}; nothing was sent or recorded")))
        if report.fault:
            typer.echo(f"A push would fail: {report.fault}", err=True)
        elif customer is not None and not report.sent:
            raise PickpostError(rehearse.NO_MAIL)
        elif report.tally[Skip.COOLDOWN] and not (report.sent or report.tally[WAITING]):
            typer.echo("Nobody is due. To see the mail anyway, add --everyone, or run: sender push --to ADDRESS")
    elif prepub:
        with changing_the_ledger():
            report = rehearse.prepub(profile, settings, prepub, limit=limit, segment=segment)
            _conclude(report, f"written to {prepub}, and recorded for prepub")
    elif export:
        with changing_the_ledger(), _telling_the_shop(profile, settings):
            report = export_picks(profile, settings, export, Scope(segment), limit, layout)
            _conclude(report, f"exported to {export}, and recorded as mailed")
    else:
        with changing_the_ledger(), _telling_the_shop(profile, settings):
            with _progress_bar() as show:
                report = send.push(
                    profile, settings, limit=limit, segment=segment, reset_brake=reset_brake, on_progress=show
                )
            if report.is_routine and not sys.stdout.isatty():
                raise typer.Exit  # or cron would mail its output every quarter of an hour
            _conclude(report, "mailed")


def _conclude(report: Report, what_was_done: str) -> None:
    typer.echo("\n".join(report.lines(what_was_done)))
    if report.fault:
        raise PickpostError(report.fault)


@contextmanager
def _telling_the_shop(profile: "Profile", settings: "Settings") -> Iterator[None]:
    """After the mail, which it must not hold up, and even if that has failed. `sender check` fails if it cannot."""
    from sender.tools.telling import is_telling, tell_the_shop

    is_on = False
    with suppress(PickpostError):  # the push says what is wrong with the marts
        is_on = is_telling(profile)
    try:
        yield
    finally:
        try:
            if (
                is_on
                and not isinstance(sys.exc_info()[1], KeyboardInterrupt)
                and (told := tell_the_shop(profile, settings))
            ):
                typer.echo(f"Unsubscribes passed on to the shop: {told:,}.")
        except PickpostError as error:
            typer.echo(f"The shop was not told who has left; the next push tries again. {error}", err=True)


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None]]:
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("Reading the marts", total=None)
        yield lambda done, total: progress.update(task, description="Sending", completed=done, total=total)
