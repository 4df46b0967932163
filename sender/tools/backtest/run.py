"""Builds each ranking as of the cutoff, plans a push from it, and scores the mails."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import NamedTuple

from sqlalchemy import RowMapping

from sender.core.delivery import ORDINARY_KIND, Delivery
from sender.core.profile import Profile
from sender.core.project_vars import project_vars
from sender.core.settings import Settings
from sender.push.rehearse import as_if_nobody_was_mailed
from sender.tools.backtest import later
from sender.tools.backtest.sandbox import open_sandbox
from sender.tools.backtest.scoring import KindScore, Score, score, score_kinds
from sender.warehouse.connect import open_warehouse
from sender.warehouse.rules import read_rules
from sender.warehouse.weights import read_weights

RANKINGS = ("affinity", "popular", "random")
MARTS = "+exposure:sender_push"


class Method(NamedTuple):
    ranking: str
    favorite_picks: int | None  # None in a shop without categories, where it changes nothing


@dataclass(frozen=True)
class Backtest:
    cutoff: date
    picks: int
    customers: int  # who were scored
    available_items: int
    current: Method
    scores: dict[Method, Score]
    weights: list[RowMapping]  # as fitted at the cutoff
    kinds: dict[str, KindScore]  # empty if only ordinary picks are on


def backtest(
    profile: Profile, settings: Settings, cutoff: date, on_progress: Callable[[str], None] = lambda step: None
) -> Backtest:
    with open_sandbox(profile) as sandbox:
        on_progress("Reading the shop's purchases")
        inputs = [f"+{model}" for model in later.MODELS]
        untested = "--resource-type", "model", "--resource-type", "seed"
        # With these vars, push_settings needs neither the practice nor any picks.
        sandbox.dbt(
            "build", "--select", *inputs, *untested, favorite_picks=0, mails=[ORDINARY_KIND], allow_repurchase=False
        )
        with open_warehouse(sandbox.profile) as warehouse:
            rules, available_items = read_rules(warehouse, settings), later.available_items(warehouse)
            bought_later = later.bought_later(warehouse, cutoff)
            bought_at_all = later.bought_at_all_later(warehouse, cutoff)

        sandbox.empty()  # its history holds the later purchases now
        scores, chosen, weights, kinds = {}, {}, {}, {}
        back_then = {"purchases_before": cutoff.isoformat()}
        with _clock_at(datetime.combine(cutoff, time(), rules.timezone)):
            for ranking in RANKINGS:
                on_progress(f"Building with ranking: {ranking}")
                # All of it each time, since an edited project may read the var anywhere.
                sandbox.dbt("build", "--select", MARTS, ranking=ranking, mails=[ORDINARY_KIND], **back_then)
                favorite_picks = _favorite_picks(sandbox.profile, settings)
                chosen[ranking] = Method(ranking, favorite_picks)
                with open_warehouse(sandbox.profile) as warehouse:
                    weights[ranking] = read_weights(warehouse)
                for method in _methods(ranking, favorite_picks, rules.picks):
                    mails = _mails(
                        sandbox.profile, settings.model_copy(update={"favorite_picks": method.favorite_picks})
                    )
                    scores[method] = score(map(_items_of, mails), bought_later, rules.picks)
            if project_vars().get("mails") not in (None, [ORDINARY_KIND]):
                on_progress("Building with your kinds of mail")
                sandbox.dbt("build", "--select", MARTS, **back_then)
                kinds = score_kinds(_mails(sandbox.profile, settings), bought_at_all)
    current = chosen[project_vars().get("ranking") or RANKINGS[0]]
    return Backtest(
        cutoff, rules.picks, len(bought_later), available_items, current, scores, weights["affinity"], kinds
    )


def _favorite_picks(profile: Profile, settings: Settings) -> int | None:
    with open_warehouse(profile) as warehouse:
        rules = read_rules(warehouse, settings)
        has_categories = warehouse.rows(f"select category from {warehouse.table('shop_categories')} limit 1")
    return min(rules.favorite_picks, rules.picks) if has_categories else None


def _methods(ranking: str, favorite_picks: int | None, picks: int) -> list[Method]:
    if favorite_picks is None:
        return [Method(ranking, None)]
    compared = {"affinity": set(range(picks + 1)), "popular": {0}, "random": {picks}}[ranking]
    return [Method(ranking, count) for count in sorted({favorite_picks, *compared}, reverse=True)]


def _mails(profile: Profile, settings: Settings) -> Iterator[Delivery]:
    with as_if_nobody_was_mailed(profile, settings) as plan:
        yield from plan.mails()


def _items_of(mail: Delivery) -> tuple[str, list[str]]:
    return mail.customer.customer_id, [pick.item.item_id for pick in mail.picks]


@contextmanager
def _clock_at(moment: datetime) -> Iterator[None]:
    """For this process and for dbt."""
    before = os.environ.get("PICKPOST_NOW", "")
    os.environ["PICKPOST_NOW"] = moment.isoformat()
    try:
        yield
    finally:
        os.environ["PICKPOST_NOW"] = before
