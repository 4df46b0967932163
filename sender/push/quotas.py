"""Counts the quotas that SQL published down against the ledger and this push's plan."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from sender.ledger.history import History
from sender.push.snapshot import QuotaRow, Snapshot

# What is left is rounded to the nearest whole. The slack absorbs the error of summing a share many times.
HALF = 0.5 - 1e-6


@dataclass(eq=False)
class Quota:
    row: QuotaRow
    left: float

    @property
    def has_need(self) -> bool:
        return self.left >= HALF

    def includes(self, tasks: frozenset[int]) -> bool:
        """Whether the audience holds a customer whom these tasks list."""
        return bool(self.row.is_for_everyone) or self.row.task_id in tasks


class Quotas:
    def __init__(self, snapshot: Snapshot, history: History) -> None:
        by_id = {row.quota_id: Quota(row, float(row.remaining)) for row in snapshot.quotas}
        self._all = list(by_id.values())
        self._shares = [quota for quota in self._all if quota.row.share]
        self._by_item: dict[str, list[Quota]] = defaultdict(list)
        for row in snapshot.quota_items:
            if quota := by_id.get(row["quota_id"]):
                self._by_item[str(row["item_id"])].append(quota)
        self._catch_up(snapshot, history)

    @property
    def has_need(self) -> bool:
        return any(quota.has_need for quota in self._all)

    def toward(self, tasks: frozenset[int], item_id: str) -> list[Quota]:
        """The quotas that this item counts toward, for a reader whom these tasks list."""
        return [quota for quota in self._by_item.get(item_id, ()) if quota.includes(tasks)]

    def count(self, tasks: frozenset[int], item_ids: Iterable[str], times: int) -> None:
        """Counts picks as mailed, or with `times` = -1 takes that back."""
        for item_id in item_ids:
            for quota, change in self._changes(tasks, item_id):
                quota.left += change * times

    def _changes(self, tasks: frozenset[int], item_id: str) -> list[tuple[Quota, float]]:
        """Any pick to a share's audience raises its need; one that counts toward a quota lowers it."""
        raised = [(quota, float(quota.row.share)) for quota in self._shares if quota.includes(tasks)]
        return raised + [(quota, -1) for quota in self.toward(tasks, item_id)]

    def _catch_up(self, snapshot: Snapshot, history: History) -> None:
        """Counts what was mailed after the marts were built."""
        earliest = min(quota.row.counted_through for quota in self._all)
        for delivery_id, day, customer_id, item_id in history.picks_after(earliest):
            for quota, change in self._changes(snapshot.tasks_of(customer_id), item_id):
                if delivery_id > quota.row.counted_through and quota.row.covers(day):
                    quota.left += change
