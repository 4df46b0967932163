"""`sender report`."""

from pathlib import Path
from typing import Annotated

import typer

from sender.core.errors import PickpostError


def report(
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="The HTML page to write.")] = None,
    to: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Mail the week's figures here.")] = None,
) -> None:
    """Draw what the mail did, as of the last `dbt build`, on one page that needs no network, or mail its figures.

    Example: sender report report.html
    """
    from sender.core.profile import load_profile
    from sender.core.settings import load_settings
    from sender.tools.report.page import mail_report, write_report

    if file is None and to is None:
        raise PickpostError("Name a page, as in `sender report report.html`, or give --to ADDRESS.")
    if file is not None:
        write_report(load_profile(), load_settings(), file)
        typer.echo(f"The report is in {file}. It shows the mail up to the last `dbt build`.")
    if to is not None:
        mail_report(load_profile(), load_settings(), to)
        typer.echo(f"The week's figures were mailed to {to}.")
