"""`sender backtest`."""

import signal
from datetime import datetime
from typing import Annotated

import typer


def backtest(
    cutoff: Annotated[
        datetime, typer.Option(formats=["%Y-%m-%d"], metavar="DATE", help="Build from the purchases before this day.")
    ],
) -> None:
    """Score the picks of an earlier day against what customers bought next. Production is left alone.

    Example: sender backtest --cutoff 2027-01-04
    """
    from sender.core.profile import load_profile
    from sender.core.settings import load_settings
    from sender.tools.backtest import report, run

    # A scheduler's stop should empty the backtest's schema, as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    result = run.backtest(load_profile(), load_settings(), cutoff.date(), lambda step: typer.echo(step, err=True))
    typer.echo("\n".join(report.report_lines(result)))
