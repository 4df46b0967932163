"""Counts the quotas down against this push's plan, from what quotas.sql says is left of them."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from sender.push.snapshot import Snapshot

# What is left is rounded to the nearest whole. The slack absorbs the error of summing a share many times.
HALF = 0.5 - 1e-6


@dataclass(eq=False)
class Quota:
    task_id: int
    share: float
    is_cap: bool
    is_for_everyone: bool
    left: float

    @property
    def has_need(self) -> bool:
        return self.left >= HALF

    def includes(self, tasks: frozenset[int]) -> bool:
        """Whether the audience holds a customer whom these tasks list."""
        return bool(self.is_for_everyone) or self.task_id in tasks


class Quotas:
    def __init__(self, snapshot: Snapshot) -> None:
        self._all: list[Quota] = []
        self._by_item: dict[str, list[Quota]] = defaultdict(list)
        for *row, item_ids in snapshot.run("quotas"):
            self._all.append(quota := Quota(*row))
            for item_id in json.loads(item_ids):
                self._by_item[item_id].append(quota)
        self._shares = [quota for quota in self._all if quota.share]

    @property
    def has_need(self) -> bool:
        return any(quota.has_need for quota in self._all)

    def toward(self, tasks: frozenset[int], item_id: str) -> list[Quota]:
        """The quotas that this item counts toward, for a reader whom these tasks list."""
        return [quota for quota in self._by_item.get(item_id, ()) if quota.includes(tasks)]

    def count(self, tasks: frozenset[int], item_ids: Iterable[str], times: int) -> None:
        """Counts picks as mailed, or with `times` = -1 takes that back."""
        for item_id in item_ids:
            for quota in self._shares:
                quota.left += quota.share * times * quota.includes(tasks)
            for quota in self.toward(tasks, item_id):
                quota.left -= times
