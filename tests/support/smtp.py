"""A real SMTP server on loopback that keeps what it accepts, and misbehaves on request."""

import asyncio
import base64
import email
import email.policy
import socket
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import MISSING, SMTP, AuthResult

from tests.support.servers import free_port

# A script's answer that cuts the link without a reply. From `on_data`, the message is kept first.
DROP = "drop"


@dataclass
class Received:
    sender: str
    recipient: str
    raw: bytes
    connection: int  # from 1, in order of arrival

    @cached_property
    def message(self):
        return email.message_from_bytes(self.raw, policy=email.policy.default)

    @property
    def text(self):
        return self.message.get_body(("plain",)).get_content()

    @property
    def html(self):
        return self.message.get_body(("html",)).get_content()


def accept(_):
    return None


class Relay:
    """Each script takes an address and returns a reply such as "550 5.1.1 No such user", DROP, or None to accept.

    on_mail gets the sender. on_rcpt, before_data (at the DATA command) and on_data (after the dot) get the recipient.
    """

    def __init__(self, port):
        self.port = port
        self.url = f"smtp://127.0.0.1:{port}"
        self.received = []
        self.connections = 0
        self.logins = []
        self.names = []  # given in EHLO
        self.tokens = []  # what XOAUTH2 was sent
        self.on_ehlo = self.on_auth = accept
        self.offers_pipelining = True
        self.reset()

    def reset(self):
        """Makes the relay behave again. What it has received stays."""
        self.on_mail = self.on_rcpt = self.before_data = self.on_data = accept
        self.close_after = None  # messages on one connection, before a 421
        self.most_connections = None  # ever; later ones are turned away
        self.idle_seconds = 300  # after which it hangs up
        self.delay = 0  # seconds between keeping a message and saying so

    @property
    def recipients(self):
        return [mail.recipient for mail in self.received]

    async def handle_EHLO(self, server, session, envelope, hostname, responses):
        self.names.append(hostname)
        if reply := self.on_ehlo(hostname):
            return [await server.hang_up(reply)]
        if self.most_connections and server.number > self.most_connections:
            return [await server.refuse("421 4.7.0 Too many connections")]
        session.host_name = hostname
        return [responses[0], *["250-PIPELINING"] * self.offers_pipelining, *responses[1:]]

    async def handle_AUTH(self, server, session, envelope, arguments):
        reply = self.on_auth(arguments[0])
        return await server.hang_up(reply) if reply else MISSING

    async def auth_XOAUTH2(self, server, arguments):
        """Takes any token but an expired one, which it refuses in Gmail's two steps, and quotes."""
        proof = base64.b64decode(arguments[1]) if arguments[1:] else await server.challenge_auth("")
        self.tokens.append(proof.decode())
        if b"expired" not in proof:
            return AuthResult(success=True)
        assert await server.challenge_auth('{"status":"401"}') == b""
        quoted = f"{proof.split()[-1][:-2].decode()} in {base64.b64encode(proof).decode()[:60]}"
        return AuthResult(success=False, handled=False, message=f"535 5.7.8 Bad token {quoted}")

    async def handle_MAIL(self, server, session, envelope, address, options):
        if self.close_after is not None and server.accepted >= self.close_after:
            return await server.refuse("421 4.7.0 Too many messages on this connection")
        if reply := self.on_mail(address):
            return await server.refuse(reply)
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        if reply := self.on_rcpt(address):
            return await server.refuse(reply)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        [recipient] = envelope.rcpt_tos
        reply = self.on_data(recipient)
        if reply in (None, DROP):
            self.received.append(Received(envelope.mail_from, recipient, envelope.original_content, server.number))
            server.accepted += 1
        await asyncio.sleep(self.delay)
        return await server.refuse(reply) if reply else "250 2.0.0 Queued"


class _Session(SMTP):
    line_length_limit = 12288  # which RFC 4954 asks of AUTH

    def __init__(self, relay, **options):
        super().__init__(relay, timeout=relay.idle_seconds, **options)
        relay.connections += 1
        self.number = relay.connections
        self.accepted = 0

    def connection_made(self, transport):
        # Or each reply to pipelined commands would wait for the one before to be acknowledged.
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        super().connection_made(transport)

    async def refuse(self, reply):
        if reply == DROP:
            self.transport.abort()
        elif reply.startswith("421"):
            await self.hang_up(reply)
        return reply

    async def hang_up(self, reply):
        await self.push(reply)
        self.transport.close()
        return reply

    async def smtp_DATA(self, argument):
        if self.envelope.rcpt_tos and (reply := self.event_handler.before_data(self.envelope.rcpt_tos[0])):
            return await self.push(await self.refuse(reply))
        return await super().smtp_DATA(argument)


class _Controller(Controller):
    def factory(self):
        return _Session(self.handler, **self.SMTP_kwargs)


@contextmanager
def running_relay(*, smtputf8=False, starttls=None, tls=None, login=None):
    """`starttls` and `tls` (from the first byte) take a server's SSL context; `login` is (user, password)."""
    relay = Relay(free_port())

    def authenticate(server, session, envelope, mechanism, given):
        relay.logins.append((given.login.decode(), given.password.decode()))
        return AuthResult(success=relay.logins[-1] == login, handled=False)

    options = {"authenticator": authenticate, "auth_require_tls": False} if login else {}
    controller = _Controller(
        relay,
        hostname="127.0.0.1",
        port=relay.port,
        server_hostname="relay.test",
        ready_timeout=60,
        ssl_context=tls,
        tls_context=starttls,
        enable_SMTPUTF8=smtputf8,
        **options,
    )
    controller.start()
    relay.connections = 0  # the controller connects once, to see that the server is up
    try:
        yield relay
    finally:
        controller.stop()
