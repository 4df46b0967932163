"""Hands mails to the relay over one connection, and always knows on which side of the final dot a fault fell."""

import select
import socket
import time
from contextlib import suppress

from sender.core.delivery import Envelope
from sender.core.errors import PickpostError
from sender.core.replies import Reply, Step, Verdict, quote, refusal
from sender.smtp.deadline import StalledError
from sender.smtp.relay import Relay

FINAL_REPLY_FACTOR = 2  # a relay may scan the message first, and giving up then leaves its fate unknown
GOODBYE_FACTOR = 0.1
IDLE_SECONDS = 0.1  # no relay gives up on a connection sooner
CLOSING = 421
GO_AHEAD = {Step.MAIL: 2, Step.RCPT: 2, Step.DATA: 3}  # the reply's first digit


class Connection:
    def __init__(self, relay: Relay) -> None:
        self._relay = relay
        self._open()

    def _open(self) -> None:
        self._session = self._relay.open()
        assert self._session.sock
        self._socket = self._session.sock
        # The final dot is a write of its own, and must not wait for the body to be acknowledged.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self.has_delivered, self._used_at = False, time.monotonic()

    @property
    def is_open(self) -> bool:
        return self._session.sock is not None

    def send(self, envelope: Envelope) -> Reply:
        """Never raises. Afterwards the connection is either ready for another mail, or closed."""
        # Under a low rate, a connection waits for its turn for longer than a relay will.
        if time.monotonic() - self._used_at > IDLE_SECONDS and self._has_news():
            self._session.close()
            try:
                self._open()
            except PickpostError as error:
                return Reply(Verdict.TRY_LATER, str(error))
        self._used_at = time.monotonic()
        if not (envelope.recipient.isascii() or self._session.has_extn("smtputf8")):
            return Reply(Verdict.UNSENDABLE, "The address is not ASCII, and the relay does not offer SMTPUTF8.")
        try:
            reply = self._offer(envelope) or self._await_final_reply()
        except (StalledError, TimeoutError) as error:
            self._session.close()
            return Reply(Verdict.STALLED, f"The relay stalled before the end of the message: {error}")
        except OSError as error:
            self._session.close()
            reply = Reply(Verdict.TRY_LATER, f"The link dropped before the end of the message: {error}")
        if reply.verdict is Verdict.TRY_LATER and self.has_delivered and not self.is_open:
            return Reply(Verdict.HUNG_UP, reply.text)
        return reply

    def close(self) -> None:
        self._session.deadline.start_step(GOODBYE_FACTOR)
        with suppress(OSError, StalledError):
            self._session.quit()
        self._session.close()

    def _offer(self, envelope: Envelope) -> Reply | None:
        """Writes everything through the final dot, unless the relay refuses first."""
        self._session.deadline.start_step()
        if refused := self._announce(envelope):
            return refused
        try:
            self._socket.sendall(envelope.message.replace(b"\r\n.", b"\r\n.."))
        except ConnectionError:
            return self._parting_words()
        # A write succeeds even when the other end has gone. Looking first keeps such a mail from ending as unknown.
        if self._has_news():
            return self._parting_words()
        self._socket.sendall(b".\r\n")
        return None

    def _has_news(self) -> bool:
        """Unasked, a relay speaks only to hang up."""
        return bool(select.select([self._socket], [], [], 0)[0])

    def _parting_words(self) -> Reply:
        """A relay that breaks off in the middle of a message may have said why."""
        code, words = self._session.getreply()
        if code < 400:
            raise ConnectionError("the relay broke off")
        self._session.close()
        return refusal(Step.DATA, code, words)

    def _announce(self, envelope: Envelope) -> Reply | None:
        """Says MAIL, RCPT and DATA: in one breath where the relay allows it (RFC 2920), which halves the waiting."""
        options = "" if envelope.recipient.isascii() else " SMTPUTF8"
        commands = [f"MAIL FROM:<{envelope.sender}>{options}\r\n", f"RCPT TO:<{envelope.recipient}>\r\n", "DATA\r\n"]
        is_pipelined = self._session.has_extn("pipelining")
        if is_pipelined:
            self._socket.sendall("".join(commands).encode())
        for number, (step, go_ahead) in enumerate(GO_AHEAD.items()):
            if not is_pipelined:
                self._socket.sendall(commands[number].encode())
            code, words = self._session.getreply()
            if code // 100 != go_ahead:
                return self._refused(step, code, words, unread=len(commands) - number - 1 if is_pipelined else 0)
        return None

    def _await_final_reply(self) -> Reply:
        try:
            self._session.deadline.start_step(FINAL_REPLY_FACTOR)
            code, words = self._session.getreply()
            if code // 100 not in (2, 4, 5):
                raise ConnectionError("the reply makes no sense")
        except StalledError as error:
            return Reply(Verdict.UNCONFIRMED, f"The relay stalled after the end of the message: {error}")
        except OSError as error:
            self._session.close()
            return Reply(Verdict.UNKNOWN, f"The link dropped after the end of the message: {error}")
        if code // 100 != 2:
            return self._refused(Step.DATA, code, words)
        self.has_delivered = True
        return Reply(Verdict.ACCEPTED, quote(code, words))

    def _refused(self, step: Step, code: int, words: bytes, unread: int = 0) -> Reply:
        """Readies the connection for the next mail, after reading the replies that are still to come."""
        try:
            # A relay that says 354 in spite of its refusal is waiting for a message, and only hanging up ends that.
            is_reusable = (
                code != CLOSING
                and all(self._session.getreply()[0] != 354 for _ in range(unread))
                and self._session.rset()[0] == 250
            )
        except (OSError, StalledError):
            is_reusable = False
        if not is_reusable:
            self._session.close()
        return refusal(step, code, words)
