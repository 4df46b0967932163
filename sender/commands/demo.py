"""`sender demo`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

WHERE_TO_LOOK = """
The mails went through a real SMTP server on this machine. What readers did with them is simulated.
The folder is a working project: try `cd {project}`, then `sender explain 1` or `sender log`.

Report: {report}
Mails:  {mails}"""


def demo(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="A new folder, or an earlier demo's.")] = Path(
        "pickpost-demo"
    ),
    weeks: Annotated[int, typer.Option(min=1, max=8, metavar="N", help="How many weeks to play.")] = 3,
) -> None:
    """Play some weeks of the sample shop: build, mail, simulated readers, report. Nothing leaves this machine.

    Example: sender demo
    """
    from sender.tools.demo.folder import MAILS, REPORT
    from sender.tools.demo.play import play

    play(folder, weeks, say=typer.echo)
    project = folder.resolve()
    typer.echo(WHERE_TO_LOOK.format(project=shlex.quote(str(folder)), report=project / REPORT, mails=project / MAILS))
