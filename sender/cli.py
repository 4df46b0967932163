"""The `sender` command. Each module in `commands` holds a few lines over a library call."""

import contextlib
import sys
from typing import NoReturn

import typer

from sender.commands import (
    backtest,
    bounces,
    check,
    demo,
    explain,
    forget,
    init,
    ledger,
    load,
    log,
    pull,
    push,
    report,
    serve,
    suppress,
    upgrade,
)
from sender.core.errors import PickpostError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(demo.demo)
app.command()(init.init)
app.command()(upgrade.upgrade)
app.command()(push.push)
app.command()(log.log)
app.command()(check.check)
app.command()(explain.explain)
app.command()(backtest.backtest)
app.command()(report.report)
app.add_typer(ledger.app, name="ledger")
app.command()(serve.serve)
app.command()(bounces.bounces)
app.add_typer(suppress.app, name="suppress")
app.command()(forget.forget)
app.command()(load.load)
app.command()(pull.pull)


@app.callback()
def sender() -> None:
    """Mail each customer the items that the dbt project picked. Run it in the project's folder."""


def main() -> None:
    try:
        try:
            app(prog_name="sender")
        finally:
            sys.stdout.flush()  # or a full disk would show only as Python ends
    except PickpostError as error:
        _leave(str(error))
    except OSError as error:
        with contextlib.suppress(OSError):
            sys.stdout.close()  # drops what is still waiting to be written
        _leave(f"{error.filename or 'The output could not be written'}: {error.strerror or error}.")


def _leave(cause: str) -> NoReturn:
    typer.echo(f"Error: {cause}", err=True)
    raise SystemExit(1)
