"""`sender upgrade`."""

import typer

from sender import __version__
from sender.core.errors import PickpostError


def upgrade() -> None:
    """Bring the project's folder to this release, and keep your edits. Safe to repeat.

    Example: sender upgrade
    """
    from sender.core.profile import load_profile
    from sender.tools.upgrade.archive import FINISHED
    from sender.tools.upgrade.run import drop_gone_tables, upgrade_files

    done = upgrade_files()
    kept = f" Your earlier ones are in {FINISHED}." if done.changed_files else ""
    typer.echo(f"The project is of release {__version__}. Files changed: {done.changed_files}.{kept}")
    for conflict in (
        *done.conflicts,
        *(f"{path}: choose between the lines marked <<<<<<< and >>>>>>>." for path in done.marked),
    ):
        typer.echo(f"Conflict in {conflict}")
    profile = load_profile()
    if dropped := drop_gone_tables(profile):
        typer.echo(f"Dropped from {profile.schema} on the target {profile.target}: {', '.join(dropped)}.")
    if done.marked:
        raise PickpostError("Edit the marked files, and then run `sender ledger init` and `dbt build`.")
    typer.echo("Run `sender ledger init` and `dbt build` next.")
