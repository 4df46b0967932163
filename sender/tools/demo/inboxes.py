"""An SMTP server on loopback that keeps each mail as a file."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import SMTP, Envelope, Session

LOOPBACK = "127.0.0.1"
CLOSED_MAILBOXES = {f"customer{number}@example.com" for number in (17, 133, 251)}


class Inboxes:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    async def handle_RCPT(
        self, server: SMTP, session: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        if address in CLOSED_MAILBOXES:
            return "550 5.1.1 No such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:
        name = Path(envelope.rcpt_tos[0].partition("@")[0]).name
        (self._folder / f"{name}.eml").write_bytes(envelope.original_content or b"")
        return "250 OK"


@contextmanager
def receiving(folder: Path) -> Iterator[str]:
    """Gives the server's `smtp_url`."""
    folder.mkdir(parents=True)
    with socket.create_server((LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    server = Controller(Inboxes(folder), LOOPBACK, port, server_hostname="localhost", ready_timeout=30)
    server.start()
    try:
        yield f"smtp://{LOOPBACK}:{port}"
    finally:
        server.stop()
