"""`sender bounces`."""

from typing import Annotated

import typer

from sender.commands.ledger import changing_the_ledger


@changing_the_ledger()
def bounces(
    mailbox: Annotated[str, typer.Argument(help="A Maildir, an mbox file, or imaps://USER@HOST/FOLDER.")],
    days: Annotated[
        int | None, typer.Option(min=1, max=3650, help="On IMAP, how far back to read: 14, or to the last push.")
    ] = None,
) -> None:
    """Suppress the addresses that bounced for good, complained or opted out. Changes no mail, and is safe to repeat.

    Example: sender bounces /var/mail/picks
    """
    from sender.core.profile import load_profile
    from sender.core.settings import load_settings
    from sender.core.tokens import TokenCommand
    from sender.ledger.connect import open_ledger
    from sender.list_care.bounces import days_to_read, process_mails
    from sender.list_care.mailboxes import IMAP_SECONDS, read_mailbox

    settings = load_settings()
    password = settings.imap_password.get_secret_value() if settings.imap_password else None
    token_command = TokenCommand.named("imap_token_command", settings.imap_token_command, IMAP_SECONDS)
    with open_ledger(load_profile().ledger_url) as ledger:
        count = process_mails(ledger, read_mailbox(mailbox, token_command or password, days or days_to_read(ledger)))
    typer.echo(
        f"Mails read: {count.total():,}. Hard bounces: {count['bounce']:,}. Complaints: {count['complaint']:,}. "
        f"Seen before: {count['seen before']:,}. Ignored: {count['ignored']:,}. Opt-outs: {count['unsubscribe']:,}. "
        f"Refused or given up: {count['failed']:,}."
    )
