"""`sender report`."""

from pathlib import Path
from typing import Annotated

import typer


def report(file: Annotated[Path, typer.Argument(metavar="FILE", help="The HTML page to write.")]) -> None:
    """Draw what the mail did, as of the last `dbt build`, on one page that needs no network.

    Example: sender report report.html
    """
    from sender.core.profile import load_profile
    from sender.core.settings import load_settings
    from sender.tools.report.page import write_report

    write_report(load_profile(), load_settings(), file)
    typer.echo(f"The report is in {file}. It shows the mail up to the last `dbt build`.")
