"""Yields the mails in a Maildir, an mbox or an IMAP folder. It moves, marks and deletes nothing."""

import mailbox
import ssl
from collections.abc import Iterator
from contextlib import closing
from datetime import date, timedelta
from email.utils import quote
from pathlib import Path
from urllib.parse import SplitResult, unquote, urlsplit

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError

from sender.core.errors import PickpostError
from sender.core.hosts import is_loopback
from sender.core.tokens import TokenCommand, Xoauth2

MAX_BYTES = 512 * 1024  # of each mail; a report says what matters at its start
IMAP_FORM = "imaps://USER@HOST/FOLDER"
IMAP_SECONDS = 60


def read_mailbox(source: str, imap_login: str | TokenCommand | None, imap_days: int) -> Iterator[bytes]:
    """`imap_login` is a password, or the command that gives a token."""
    if "://" in source:
        return _read_imap(_imap_url(source), imap_login, imap_days)
    return _read_local(Path(source))


def _read_local(path: Path) -> Iterator[bytes]:
    try:
        with closing(_open_local(path)) as box:
            for key in box.iterkeys():
                try:
                    with closing(box.get_file(key)) as file:
                        yield file.read(MAX_BYTES)
                except (KeyError, FileNotFoundError):  # a mail program has just moved it
                    continue
    except OSError as error:
        raise PickpostError(f"Cannot read {path}: {error.strerror}.") from None


def _open_local(path: Path) -> mailbox.Maildir | mailbox.mbox:
    if path.is_dir():
        if not ((path / "cur").is_dir() and (path / "new").is_dir()):
            raise PickpostError(f"{path} is not a Maildir; name the folder that holds cur and new.")
        return mailbox.Maildir(path, create=False)
    with path.open("rb") as file:
        if file.read(5) not in (b"From ", b""):
            raise PickpostError(f"{path} is not an mbox, which starts with `From `; name an mbox or a Maildir.")
    return mailbox.mbox(path, create=False)


def _imap_url(source: str) -> SplitResult:
    try:
        url = urlsplit(source)
        is_complete = url.scheme in ("imap", "imaps") and url.hostname and url.username and url.port != 0
    except ValueError:
        is_complete = False
    if not is_complete:
        raise PickpostError(f"Write the mailbox's address as {IMAP_FORM}.")
    if url.password:
        raise PickpostError("Other users can read a command line; move the password to the setting imap_password.")
    return url


def _read_imap(url: SplitResult, login: str | TokenCommand | None, days: int) -> Iterator[bytes]:
    if not login:
        raise PickpostError(
            "Missing setting: imap_password or imap_token_command. Use sender.toml, or set PICKPOST_IMAP_PASSWORD."
        )
    user = unquote(url.username or "")
    proof = login if isinstance(login, str) else Xoauth2(user, login.run())
    host, tls = url.hostname or "", ssl.create_default_context()
    try:
        with IMAPClient(host, url.port, ssl=url.scheme == "imaps", ssl_context=tls, timeout=IMAP_SECONDS) as imap:
            if url.scheme == "imap" and not is_loopback(host):
                imap.starttls(tls)  # fails, too, where the server does not offer it
            _log_in(imap, host, user, proof)
            _open_folder(imap, url)
            for uid in imap.search(["SINCE", date.today() - timedelta(days)]):
                fetched = imap.fetch(uid, f"BODY.PEEK[]<0.{MAX_BYTES}>")
                if mail := fetched.get(uid, {}).get(b"BODY[]<0>"):  # none if it has just been deleted
                    yield mail
    except ssl.SSLCertVerificationError as error:
        raise PickpostError(
            f"The certificate of {url.hostname} is not trusted ({error.verify_message}); "
            "check the host's name, or name your own authority's file in SSL_CERT_FILE."
        ) from None
    except (OSError, IMAPClientError) as error:
        cause = str(error).partition("\n")[0]
        raise PickpostError(f"IMAP on {host} failed: {cause}. Check the host and port, and run again.") from None


def _log_in(imap: IMAPClient, host: str, user: str, proof: str | Xoauth2) -> None:
    try:
        if isinstance(proof, Xoauth2):
            imap.sasl_login("XOAUTH2", proof.answer)
        elif imap.has_capability("AUTH=PLAIN"):  # unlike LOGIN, it takes any character
            imap.plain_login(user, proof)
        else:
            imap.login(f'"{quote(user)}"', proof)  # the library quotes only the password
    except (LoginError, ValueError):
        # Without the server's words, which may repeat what it was sent.
        setting = "imap_token_command" if isinstance(proof, Xoauth2) else "imap_password"
        raise PickpostError(f"{host} refused the login of {user!r}; check it and {setting}.") from None


def _open_folder(imap: IMAPClient, url: SplitResult) -> None:
    folder = unquote(url.path.strip("/")) or "INBOX"
    try:
        imap.select_folder(folder, readonly=True)
    except IMAPClientAbortError:  # the connection is at fault, not the name
        raise
    except IMAPClientError:
        raise PickpostError(f"{url.hostname} has no folder {folder!r}; name it as in {IMAP_FORM}.") from None
