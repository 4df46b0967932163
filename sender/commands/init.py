"""`sender init`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

NEXT_STEPS = """\
The project is in {folder}. Try it on the sample shop, which needs no server:

    cd {folder}
    dbt build
    sender push --dry-run preview

Then make it yours:

    profiles.yml      your database; PICKPOST_TARGET chooses among its targets
    dbt_project.yml   where your shop's tables are, and who gets what how often
    sender.toml       your mail relay and addresses; it holds a new secret, so keep it private
    templates/        the mail

Before the first real push, run `sender ledger init` and `sender check`."""


def init(folder: Annotated[Path, typer.Argument(metavar="DIR", help="Made if it is not there.")]) -> None:
    """Start a project: an editable copy of the dbt models, the mail templates and the settings. Overwrites nothing.

    Example: sender init my-shop
    """
    from sender.tools.init import init_project

    init_project(folder)
    typer.echo(NEXT_STEPS.format(folder=shlex.quote(str(folder))))
