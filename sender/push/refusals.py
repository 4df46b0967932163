"""Tells a bad address from a bad relay.

One refusal cannot show which it is: a relay that has lost its DNS calls every domain unknown. So a refusal stays in
doubt, and its customer stays due, until the answers after it have shown that the relay works.
"""

from collections import deque
from typing import NamedTuple

from sender.core.delivery import Delivery
from sender.core.replies import Reply, Verdict

WINDOW = 20  # answers
NEARLY_ALL = 0.8
SHORTEST_RUN, SHORTEST_FINAL_RUN = 10, 5  # of answers, before "nearly all" means anything
POLICY_REFUSALS = 5  # in the window


class Answer(NamedTuple):
    delivery: Delivery
    reply: Reply

    @property
    def is_refusal(self) -> bool:
        return self.reply.verdict is not Verdict.ACCEPTED


class Refusals:
    def __init__(self) -> None:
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
        # A day on which the only customer due is a mistyped sign-up is no cause for alarm.
        is_one_unknown_user = len(self._window) == 1 and " 5.1.1 " in self._window[0].reply.text
        if not is_one_unknown_user:
            self._judge(min(SHORTEST_FINAL_RUN, len(self._window)))
        if self.fault:
            return []
        believed = self.in_doubt
        self._window.clear()
        return believed

    def _judge(self, shortest_run: int) -> None:
        if self.fault or not (refusals := self.in_doubt):
            return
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
