"""Takes the first two steps of a push, on as little of the list as will do, and hands over its plan."""

from collections.abc import Iterator
from contextlib import contextmanager

from sender.core.profile import Profile
from sender.core.settings import Settings
from sender.core.tally import WAITING
from sender.ledger.history import History
from sender.push.copying import take_snapshot
from sender.push.plan import Plan
from sender.push.scope import SHORT_LIST, Scope, room_today
from sender.push.snapshot import Snapshot
from sender.push.standstill import broken_shop

SPARE_READERS = 200  # beyond its limit, for those whom a rehearsal will skip


@contextmanager
def open_plan(
    profile: Profile,
    settings: Settings,
    history: History,
    scope: Scope = Scope(),  # noqa: B008
    *,
    limit: int | None = None,
    is_rehearsal: bool = False,
) -> Iterator[Plan]:
    """Looks at the head of a long line first. That is enough to find that nobody is due, or to rehearse a few mails."""
    scope = scope._replace(is_sample=is_rehearsal and limit is not None)
    short = scope._replace(first=min(SHORT_LIST, SPARE_READERS + 2 * limit) if is_rehearsal and limit else SHORT_LIST)
    looks = [short, scope]
    for look in looks:
        with take_snapshot(profile, settings, history, look) as snapshot:
            left_today = room_today(scope, history, snapshot.rules, snapshot.began_at)
            most = min((each for each in (limit, left_today) if each is not None), default=None)
            if (
                scope.customer_ids
                or snapshot.is_whole
                or (not broken_shop(snapshot) and _is_enough(snapshot, look, most, is_rehearsal))
            ):
                yield Plan(snapshot, most)
                return
            if look is short and snapshot.rules.has_hours and not snapshot.not_copied[WAITING]:
                looks.insert(1, short._replace(has_all_contacts=True))  # a few carts need no more


def _is_enough(snapshot: Snapshot, look: Scope, most: int | None, is_rehearsal: bool) -> bool:
    """A real mail is never sent without all contacts, as any other customer's wish may bear on its address."""
    trial, has_more = Plan(snapshot, most), snapshot.not_copied[WAITING]
    if is_rehearsal and most:
        return sum(1 for _ in trial.mails()) == most or not has_more
    if most == 0 or (not is_rehearsal and snapshot.rules.why_closed(snapshot.began_at)):
        return True
    return not has_more and (look.has_all_contacts or not next(trial.turns(), None))
