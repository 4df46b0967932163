"""Tells a bad address from a bad relay.

One refusal cannot show which it is: a relay that has lost its DNS calls every domain unknown. So a refusal stays in
doubt, and its customer stays due, until the answers after it have shown that the relay works.
"""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from sender.core.delivery import Delivery
from sender.core.replies import Reply, Verdict

WINDOW = 20  # answers
NEARLY_ALL = 0.8
SHORTEST_RUN, SHORTEST_FINAL_RUN = 10, 5  # of answers, before "nearly all" means anything
POLICY_REFUSALS, SENDER_REFUSALS = 5, 3  # in the window
MOST_LONE_UNKNOWN_USERS = 2
SENDER_ADVICE = "check from_address, the login and its quota"


class Answer(NamedTuple):
    delivery: Delivery
    reply: Reply

    @property
    def is_refusal(self) -> bool:
        return self.reply.verdict is not Verdict.ACCEPTED


class Refusals:
    def __init__(self, was_refused_before: Callable[[Delivery], bool]) -> None:
        self._was_refused_before = was_refused_before
        self.has_evidence = True  # that the relay works; without it, a refusal suppresses nobody
        self.fault: str | None = None  # set once the relay is to blame; no refusal is believed after that
        self._window: deque[Answer] = deque()

    @property
    def in_doubt(self) -> list[Answer]:
        return [answer for answer in self._window if answer.is_refusal]

    def note(self, answer: Answer) -> list[Answer]:
        """Takes an acceptance or a refusal, and returns the refusals that can now be believed."""
        self._window.append(answer)
        if answer.is_refusal:
            self._judge(SHORTEST_RUN)
        if self.fault or len(self._window) <= WINDOW:
            return []
        oldest = self._window.popleft()
        return [oldest] if oldest.is_refusal else []

    def close(self) -> list[Answer]:
        """No more answers will come. Returns the remaining refusals, unless they are the relay's fault."""
        if not (self.fault or self._are_mistyped_sign_ups() or self._are_the_same_few()):
            self._judge(min(SHORTEST_FINAL_RUN, len(self._window)))
            if not self.fault and self._window and self._window[-1].reply.verdict is Verdict.BLAMES_SENDER:
                # No later answer shows whether a quota has just run out, so those whom it may have hit stay due.
                self._blame_sender(self._window[-1])
                believed = [each for each in self.in_doubt if each.reply.verdict is not Verdict.BLAMES_SENDER]
                self._window = deque(each for each in self._window if each not in believed)
                return believed
        if self.fault:
            return []
        believed = self.in_doubt
        self._window.clear()
        return believed

    def _are_mistyped_sign_ups(self) -> bool:
        """A day on which only one or two are due, and have no mailbox, is no cause for alarm."""
        verdicts = {answer.reply.verdict for answer in self._window}
        return len(self._window) <= MOST_LONE_UNKNOWN_USERS and verdicts == {Verdict.DEAD_ADDRESS}

    def _are_the_same_few(self) -> bool:
        """Those who were left due after a refusal, and are alone again, must not fail the push every day."""
        refusals = self.in_doubt
        if not 0 < len(refusals) == len(self._window) < SHORTEST_FINAL_RUN:
            return False
        is_about_us = any(each.reply.verdict in (Verdict.AGAINST_POLICY, Verdict.BLAMES_SENDER) for each in refusals)
        if (is_about_us and len(refusals) > 1) or not all(self._was_refused_before(each.delivery) for each in refusals):
            return False
        self.has_evidence = False
        return True

    def _blame_sender(self, answer: Answer) -> None:
        self.fault = f"The relay refuses this sender ({answer.reply.text}); {SENDER_ADVICE}."

    def _judge(self, shortest_run: int) -> None:
        if self.fault or not (refusals := self.in_doubt):
            return
        blaming = [answer for answer in refusals if answer.reply.verdict is Verdict.BLAMES_SENDER]
        if len(blaming) >= SENDER_REFUSALS:
            return self._blame_sender(blaming[-1])
        against_policy = [answer for answer in refusals if answer.reply.verdict is Verdict.AGAINST_POLICY]
        if len(against_policy) >= POLICY_REFUSALS:
            self.fault = (
                f"The relay keeps refusing mail by its policy ({against_policy[-1].reply.text}); "
                "check that this login may send from from_address, and the relay's view of your mail."
            )
            return
        refused = 0
        for run, answer in enumerate(reversed(self._window), start=1):
            refused += answer.is_refusal
            if run >= shortest_run and refused >= NEARLY_ALL * run:
                self.fault = (
                    f"The relay refused {refused} of the last {run} recipients ({refusals[-1].reply.text}), "
                    "so none was suppressed; check the relay, or see `sender ledger list --status deferred`."
                )
                return
