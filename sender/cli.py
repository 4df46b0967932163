"""The `sender` command. Each module in `commands` holds a few lines over a library call."""

import gc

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
    push,
    report,
    serve,
    suppress,
)
from sender.errors import PickpostError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(demo.demo)
app.command()(init.init)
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


@app.callback()
def sender() -> None:
    """Mail each customer the items that the dbt project picked. Run it in the project's folder."""


def main() -> None:
    # A push makes millions of short-lived rows, and by default every 700 of them start a search for cycles.
    gc.set_threshold(100_000)
    try:
        app(prog_name="sender")
    except PickpostError as error:
        typer.echo(f"Error: {error}", err=True)
        raise SystemExit(1) from None
