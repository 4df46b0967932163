"""`sender init`."""

import shlex
import sys
from pathlib import Path
from typing import Annotated, Literal, get_args

import typer

Shop = Literal["woocommerce", "prestashop", "shopify", "tables", "sample"]
Consent = Literal["subscribers", "mailpoet", "newsletter", "fluentcrm"]

NEXT_STEPS = """\
The project is in {folder}. {about}

    {commands}

Then make it yours:

    dbt_project.yml   who gets what how often
    sender.toml       your mail relay and addresses; it holds secrets, so keep it private
    profiles.yml      where Pickpost keeps its tables
    templates/        the mail

At any time, `sender check` names the next step."""


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Made if it is not there.")],
    shop: Annotated[Shop | None, typer.Option(help="What the shop runs on; `tables` is any other's files.")] = None,
    database: Annotated[
        str | None,
        typer.Option(
            metavar="mysql://USER@HOST/DATABASE",
            help="The shop's. The password is asked for, or read from DBT_ENV_SECRET_DB_PASSWORD.",
        ),
    ] = None,
    consent: Annotated[Consent | None, typer.Option(help="`subscribers` for a mailer's list, or a plugin.")] = None,
    shopify_store: Annotated[str | None, typer.Option(metavar="NAME.myshopify.com", help="For `sender pull`.")] = None,
    shopify_client_id: Annotated[str | None, typer.Option(help="Of the store's app.")] = None,
    shopify_client_secret: Annotated[
        str | None, typer.Option(envvar="PICKPOST_SHOPIFY_CLIENT_SECRET", help="Of that app.")
    ] = None,
    shop_url: Annotated[str | None, typer.Option(help="Of a shop that comes as files.")] = None,
    timezone: Annotated[str | None, typer.Option(help="Of a shop that comes as files, such as Europe/Berlin.")] = None,
    smtp_url: Annotated[str | None, typer.Option(metavar="smtp://USER:PASSWORD@HOST:587", help="Your relay.")] = None,
    from_address: Annotated[str | None, typer.Option(help='Such as "Corner Video <picks@shop.example>".')] = None,
) -> None:
    """Start a project for your shop. At a terminal it asks for what it needs. It overwrites nothing.

    Example: sender init my-shop --shop woocommerce --database mysql://shop@db.example/wordpress
    """
    from sender.tools.first_settings import first_settings
    from sender.tools.init import init_project
    from sender.warehouse.shop_tables import TO_LOAD

    variables = {"shop": shop, "consent": consent, "shop_url": shop_url, "timezone": timezone}
    settings = {"smtp_url": smtp_url, "from_address": from_address, "shopify_store": shopify_store}
    settings |= {"shopify_client_id": shopify_client_id, "shopify_client_secret": shopify_client_secret}
    password = None
    if sys.stdin.isatty() and sys.stdout.isatty():
        from sender.commands.questions import ask_for_the_rest

        database, password = ask_for_the_rest(variables, settings, database, get_args(Shop))
    first = first_settings(
        {name: value for name, value in variables.items() if value and (name, value) != ("shop", "sample")},
        {name: value for name, value in settings.items() if value},
        database,
        password,
    )
    init_project(folder, first.written_into)

    commands = [f"cd {shlex.quote(str(folder))}"]
    if "shopify_store" in first.settings:
        commands.append("sender pull")
    elif not database:
        commands += [f"sender load {table} FILE" for table in TO_LOAD.get(first.variables.get("shop", ""), ())]
    commands += ["sender load subscribers FILE"] * (variables["consent"] == "subscribers")
    commands += ["dbt build", "sender push --dry-run preview"]
    commands += ["sender push --to ADDRESS"] * ("smtp_url" in first.settings and bool(first.variables))
    about = "To see its first mails:" if first.variables else "Try it on the sample shop, which needs no server:"
    if "shop_database" in first.settings:
        about = f"It only reads the shop's database, and keeps its own tables in that folder. {about}"
    typer.echo(NEXT_STEPS.format(folder=shlex.quote(str(folder)), about=about, commands="\n    ".join(commands)))
