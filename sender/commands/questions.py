"""What `sender init` asks at a terminal."""

import os
from collections.abc import Sequence
from urllib.parse import quote, urlsplit

from rich.prompt import Confirm, Prompt

from sender.warehouse.shop_tables import WITH_A_DATABASE

Answers = dict[str, str | None]


def ask_for_the_rest(
    variables: Answers, settings: Answers, database: str | None, shops: Sequence[str]
) -> tuple[str | None, str | None]:
    """Fills in the answers. Returns the database and its password. With --shop, it asks only for what must be known."""
    asks_all = not variables["shop"]

    def ask(answers: Answers, name: str, question: str, *, is_secret: bool = False) -> None:
        answers[name] = answers[name] or Prompt.ask(question, password=is_secret).strip()

    shop = variables["shop"] = variables["shop"] or Prompt.ask("Your shop", choices=[*shops], default="sample")
    if shop == "sample":
        return database, None
    if shop in WITH_A_DATABASE and not database:
        host, name, user = (
            Prompt.ask(f"Its database's {each}").strip() for each in ("host or host:port", "name", "user")
        )
        database = f"mysql://{quote(user, safe='')}@{host}/{name}"
    password = None
    if database and ":" not in urlsplit(database).netloc.rpartition("@")[0]:
        password = os.environ.get("DBT_ENV_SECRET_DB_PASSWORD") or Prompt.ask("The database's password", password=True)
    if shop == "shopify" and asks_all:
        ask(settings, "shopify_store", "Its NAME.myshopify.com, or nothing to work from exports")
    if settings["shopify_store"]:
        ask(settings, "shopify_client_id", "The app's client id")
        ask(settings, "shopify_client_secret", "The app's secret", is_secret=True)
    elif asks_all and shop not in WITH_A_DATABASE:
        ask(variables, "shop_url", "The shop's address, such as https://shop.example")
        ask(variables, "timezone", "Its time zone, such as Europe/Berlin")
    if asks_all:
        if not variables["consent"] and Confirm.ask("Is your list kept in a mailer, such as Klaviyo?", default=False):
            variables["consent"] = "subscribers"
        ask(settings, "smtp_url", "Your relay as smtp://USER:PASSWORD@HOST:587, or nothing for now", is_secret=True)
    if settings["smtp_url"]:
        ask(settings, "from_address", "Who the mail is from, such as Corner Video <picks@shop.example>")
    return database, password
