"""`sender bounces`."""

from typing import Annotated

import typer

from sender.core.profile import load_profile
from sender.core.settings import load_settings
from sender.core.tokens import TokenCommand
from sender.ledger.connect import open_ledger


def bounces(
    mailbox: Annotated[str, typer.Argument(help="A Maildir, an mbox file, or imaps://USER@HOST/FOLDER.")],
    days: Annotated[int, typer.Option(min=1, max=3650, help="On IMAP, how far back to read.")] = 14,
) -> None:
    """Suppress the addresses that bounced for good, complained or opted out. Changes no mail, and is safe to repeat.

    Example: sender bounces /var/mail/picks
    """
    from sender.list_care.bounces import process_mails
    from sender.list_care.mailboxes import IMAP_SECONDS, read_mailbox

    settings = load_settings()
    password = settings.imap_password.get_secret_value() if settings.imap_password else None
    token_command = TokenCommand.named("imap_token_command", settings.imap_token_command, IMAP_SECONDS)
    mails = read_mailbox(mailbox, token_command or password, days)
    with open_ledger(load_profile().ledger_url) as ledger:
        count = process_mails(ledger, mails)
    typer.echo(
        f"Mails read: {count.total():,}. Hard bounces: {count['bounce']:,}. Complaints: {count['complaint']:,}. "
        f"Seen before: {count['seen before']:,}. Ignored: {count['ignored']:,}. Opt-outs: {count['unsubscribe']:,}."
    )
