"""Yields the mails in a Maildir, an mbox or an IMAP folder. It moves, marks and deletes nothing."""

import imaplib
import mailbox
import ssl
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

from sender.errors import PickpostError
from sender.smtp.relay import is_loopback

MAX_BYTES = 512 * 1024  # of each mail; a report says what matters at its start
IMAP_PORTS = {"imap": 143, "imaps": 993}
IMAP_FORM = "imaps://USER@HOST/FOLDER"


def read_mailbox(source: str, imap_password: str | None, imap_days: int) -> Iterator[bytes]:
    if "://" in source:
        return _read_imap(_imap_url(source), imap_password, imap_days)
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
        is_complete = url.scheme in IMAP_PORTS and url.hostname and url.username and url.port != 0
    except ValueError:
        is_complete = False
    if not is_complete:
        raise PickpostError(f"Write the mailbox's address as {IMAP_FORM}.")
    if url.password:
        raise PickpostError("Other users can read a command line; move the password to the setting imap_password.")
    return url


def _read_imap(url: SplitResult, password: str | None, days: int) -> Iterator[bytes]:
    if not password:
        raise PickpostError("Missing setting: imap_password. Set it in sender.toml or as PICKPOST_IMAP_PASSWORD.")
    try:
        with _connect(url) as imap:
            _log_in(imap, url, password)
            folder = unquote(url.path.strip("/")) or "INBOX"
            if imap.select(_quoted(folder), readonly=True)[0] != "OK":
                raise PickpostError(f"{url.hostname} has no folder {folder!r}; name it as in {IMAP_FORM}.")
            since = imaplib.Time2Internaldate(time.time() - days * 86400).strip('"').split()[0]
            for uid in _answer(imap.uid("search", "SINCE", since))[0].split():
                fetched = _answer(imap.uid("fetch", uid.decode(), f"(BODY.PEEK[]<0.{MAX_BYTES}>)"))
                yield from (item[1] for item in fetched if isinstance(item, tuple))
    except ssl.SSLCertVerificationError as error:
        raise PickpostError(
            f"The certificate of {url.hostname} is not trusted ({error.verify_message}); "
            "check the host's name, or name your own authority's file in SSL_CERT_FILE."
        ) from None
    except (OSError, imaplib.IMAP4.error) as error:
        raise PickpostError(
            f"IMAP on {url.hostname} failed: {error}. Check the host and port, and run again."
        ) from None


def _connect(url: SplitResult) -> imaplib.IMAP4:
    host, port = url.hostname or "", url.port or IMAP_PORTS[url.scheme]
    if url.scheme == "imaps":
        return imaplib.IMAP4_SSL(host, port, ssl_context=ssl.create_default_context(), timeout=60)
    imap = imaplib.IMAP4(host, port, timeout=60)
    if not is_loopback(host):
        try:
            imap.starttls(ssl.create_default_context())  # fails, too, where the server does not offer it
        except BaseException:
            with suppress(OSError):
                imap.shutdown()
            raise
    return imap


def _log_in(imap: imaplib.IMAP4, url: SplitResult, password: str) -> None:
    user = unquote(url.username or "")
    try:
        if "AUTH=PLAIN" in imap.capabilities:  # unlike LOGIN, it takes any character
            imap.authenticate("PLAIN", lambda _: f"\0{user}\0{password}".encode())
        else:
            imap.login(_quoted(user), password)
    except (imaplib.IMAP4.error, ValueError):
        # Without the server's words, which may repeat what it was sent.
        raise PickpostError(f"{url.hostname} refused the login of {user!r}; check it and imap_password.") from None


def _quoted(name: str) -> str:
    if not (name.isascii() and name.isprintable()):
        raise PickpostError(f"The IMAP name {name!r} is not plain ASCII; use a folder or user whose name is.")
    return '"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _answer(response: tuple[str, list[Any]]) -> list[Any]:
    status, data = response
    if status != "OK":
        raise imaplib.IMAP4.error(f"the server answered {status}")
    return data
