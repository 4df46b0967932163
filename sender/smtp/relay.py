"""Where the relay is, and how a session with it is secured and logged in."""

import re
import smtplib
import socket
import ssl
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

import idna

from sender.core.brand import name_and_address
from sender.core.errors import PickpostError
from sender.core.hosts import is_loopback
from sender.core.replies import Step, Verdict, refusal
from sender.core.settings import Settings
from sender.core.tokens import TokenCommand, Xoauth2, without_secrets
from sender.smtp.deadline import Deadline, Patience, Session, StalledError, TlsSession

DEFAULT_PORTS = {"smtp": 587, "smtps": 465}
NO_FULL_NAME = re.compile(r"^[^.]*$|^localhost|\.(local|localdomain|arpa)$|[^a-z0-9.-]|^[0-9.]*$", re.IGNORECASE)
LONGEST_FIRST_ANSWER = 360  # a command has 512 bytes, and base64 adds a third


class RelayUnreachableError(PickpostError):
    """Nothing answers at the relay's address."""


class RelayBusyError(PickpostError):
    """The relay is there, and wants us to come back later."""


class RelayStalledError(PickpostError):
    """The relay is there, and does not finish its answer."""


@dataclass(frozen=True)
class Relay:
    host: str
    port: int
    is_local: bool
    starts_in_tls: bool
    allows_plaintext: bool
    tls: ssl.SSLContext
    login: tuple[str, str] | None = field(repr=False)
    patience: Patience
    own_name: str
    token_command: TokenCommand | None

    @classmethod
    def from_settings(cls, settings: Settings) -> "Relay":
        settings.require("smtp_url")
        assert settings.smtp_url
        try:
            url = urlsplit(settings.smtp_url.get_secret_value())
            host, port = url.hostname or "", url.port or DEFAULT_PORTS[url.scheme]
            user, password = unquote(url.username or ""), unquote(url.password or "")
            is_plain_url = url.scheme in DEFAULT_PORTS and url.path in ("", "/") and not url.query + url.fragment
            if not (host.encode("idna") and is_plain_url and (user + password).isascii()):
                raise ValueError
        except (ValueError, KeyError):
            raise PickpostError(
                "Setting smtp_url must be like smtp://USER:PASSWORD@HOST:587 or smtps://USER:PASSWORD@HOST:465, "
                "in ASCII; percent-encode any / ? # or % in the user and password."
            ) from None
        is_local, starts_in_tls = is_loopback(host), url.scheme == "smtps"
        # A mail server on this machine usually offers STARTTLS with a self-signed certificate.
        tls = _tls_context(settings.smtp_ca_file, verify=starts_in_tls or not is_local)
        login = (user, password) if user else None
        token_command = TokenCommand.named("smtp_token_command", settings.smtp_token_command, settings.smtp_timeout)
        if token_command and (password or not user):
            raise PickpostError("With smtp_token_command, write smtp_url with a user and no password: USER@HOST:587.")
        return cls(
            host,
            port,
            is_local,
            starts_in_tls,
            settings.smtp_allow_plaintext,
            tls,
            login,
            Patience(settings.smtp_timeout),
            _own_name(settings.from_address or ""),
            token_command,
        )

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"

    def open(self) -> Session:
        """A session that is ready for a mail. Any error but the three above will not pass by itself."""
        token = Xoauth2(self.login[0], self.token_command.run()) if self.login and self.token_command else None
        try:
            session = self._connect()
            try:
                self._greet(session, token)
            except BaseException:
                session.close()
                raise
        except (StalledError, TimeoutError) as error:
            raise RelayStalledError(
                f"The relay {self} stalled before it took any mail ({error}); check that it is up, and the scheme and "
                "port in smtp_url."
            ) from None
        except OSError as error:  # smtplib's and ssl's errors too
            raise self._explain(error, token) from None
        return session

    def _connect(self) -> Session:
        name, deadline = self.own_name, Deadline(self.patience)
        if self.starts_in_tls:
            return TlsSession(deadline, self.host, self.port, local_hostname=name, context=self.tls)
        return Session(deadline, self.host, self.port, local_hostname=name)

    def _greet(self, session: Session, token: Xoauth2 | None) -> None:
        """After a refusal smtplib tries another way, and if the relay has hung up it reports that alone."""
        refused = smtplib.SMTPResponseException
        try:
            self._secure(session)
            refused = smtplib.SMTPAuthenticationError
            if token:
                session.auth("XOAUTH2", token.answer, initial_response_ok=len(token) <= LONGEST_FIRST_ANSWER)
            elif self.login:
                session.login(*self.login)
        except smtplib.SMTPServerDisconnected:
            if session.last_refusal:
                raise refused(*session.last_refusal) from None
            raise

    def _secure(self, session: smtplib.SMTP) -> None:
        session.ehlo_or_helo_if_needed()
        if self.starts_in_tls:
            return
        if session.has_extn("starttls"):
            session.starttls(context=self.tls)
            session.ehlo_or_helo_if_needed()
        elif self.is_local:
            return
        elif self.login:
            raise PickpostError(
                f"The relay {self} offers no TLS, so it gets no password; use its TLS port in smtp_url."
            )
        elif not self.allows_plaintext:
            raise PickpostError(
                f"The relay {self} offers no TLS; use its TLS port in smtp_url, "
                "or set smtp_allow_plaintext if you trust the network."
            )

    def _explain(self, error: OSError, token: Xoauth2 | None) -> PickpostError:
        if isinstance(error, ssl.SSLCertVerificationError):
            return PickpostError(
                f"The certificate of the relay {self} is not trusted ({error.verify_message}); "
                "check the host in smtp_url, or name your own authority in smtp_ca_file."
            )
        if isinstance(error, smtplib.SMTPResponseException):
            words = error.smtp_error if isinstance(error.smtp_error, bytes) else error.smtp_error.encode()
            if self.login and (password := self.login[1]):
                words = without_secrets(words, f"\0{self.login[0]}\0{password}", password)
            reply = refusal(Step.GREETING, error.smtp_code, token.removed_from(words) if token else words)
            if reply.verdict is Verdict.TRY_LATER:
                return RelayBusyError(f"The relay {self} is not taking connections ({reply.text}); try again later.")
            if isinstance(error, smtplib.SMTPAuthenticationError):
                what = "the user in smtp_url, and smtp_token_command" if token else "the user and password in smtp_url"
                return PickpostError(f"The relay {self} refused the login ({reply.text}); check {what}.")
            return PickpostError(f"The relay {self} refused the connection ({reply.text}); ask its provider why.")
        if isinstance(error, smtplib.SMTPException) and not isinstance(error, smtplib.SMTPServerDisconnected):
            return PickpostError(f"Cannot log in to the relay {self} ({error}); check smtp_url.")
        return RelayUnreachableError(
            f"Cannot reach the relay {self} ({error}); check that it is up, and the scheme and port in smtp_url."
        )


def _own_name(from_address: str) -> str:
    """For EHLO. Google's relay, for one, turns `localhost` away, so the shop's domain stands in for such a name."""
    if not NO_FULL_NAME.search(name := socket.getfqdn()):
        return name
    try:
        return idna.encode(name_and_address(from_address)[1].rpartition("@")[2], uts46=True).decode()
    except UnicodeError:  # no mail is sent without a usable from_address
        return "[127.0.0.1]"


def _tls_context(ca_file: str | None, *, verify: bool) -> ssl.SSLContext:
    if not verify:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        return context
    try:
        return ssl.create_default_context(cafile=ca_file)
    except OSError as error:
        raise PickpostError(
            f"Setting smtp_ca_file: cannot use {ca_file} ({error.strerror}); name a PEM file."
        ) from None
