"""`sender check`."""

from datetime import timedelta
from typing import Annotated

import typer


def check(
    max_push_age: Annotated[
        int, typer.Option(min=1, max=3650, metavar="DAYS", help="How long ago the last push may have started.")
    ] = 8,
) -> None:
    """See that all is in order for the next push; exit 1 if not. It sends and changes nothing.

    Example: sender check --max-push-age 2
    """
    from sender.core.profile import load_profile
    from sender.core.settings import load_settings
    from sender.tools.check import Checks
    from sender.tools.next_step import next_step

    profile, settings, findings = load_profile(), load_settings(), []
    for finding in Checks(profile, settings, timedelta(days=max_push_age)).run():
        typer.echo(f"{finding.verdict:4}  {finding.subject:10}  {finding.words}")
        findings.append(finding)
    if step := next_step(profile, settings, findings):
        typer.echo(f"\nNext: {step}")
    raise typer.Exit(1 if any(finding.verdict == "FAIL" for finding in findings) else 0)
