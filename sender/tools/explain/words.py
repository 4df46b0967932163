"""The facts about a customer, for a terminal."""

from collections.abc import Iterator

from sender.core.delivery import ORDINARY_KIND
from sender.core.markup import plain_text
from sender.core.tally import Skip
from sender.core.text import aligned, printable
from sender.list_care.whom import named
from sender.push.candidates import KINDS_TIER, Candidate
from sender.tools.explain.facts import Facts

NO_MAIL = {
    Skip.MARKETPLACE: "their address is a marketplace's relay, which is for mail about an order alone",
    Skip.NEVER_MAIL: "the var never_mail names them",
    Skip.SHARED_ADDRESS: "another customer with the same address comes earlier in the send order",
    Skip.NO_KIND: "none of the kinds in the var mails fits them, or what it was about has been bought or sold out",
    Skip.FEW_ITEMS: "they have lately been shown nearly all that they could be, so they are written to less often",
    Skip.TOO_SOON: "their last mail is within min_gap_hours, or one of this kind is too recent",
    Skip.FULL_WEEK: "they have had max_mails_per_week within seven days",
    Skip.MAKES_WAY: "a mail now would leave no room for a timely one that is about to begin",
    Skip.NO_CODE: "their mail needs a coupon, and none is left",
    Skip.NO_PICKS: "nothing is left to offer that they have not bought or been mailed lately",
    Skip.HELD_OUT: "they are in the holdout, which is never mailed so that lift can be measured",
}
FOR_EVERY_OFFER = (Skip.INACTIVE, Skip.MARKETPLACE, Skip.NEVER_MAIL, Skip.SUPPRESSED, Skip.PAUSED, Skip.HELD_OUT)
TIE_BREAKS = {"rotate": "drawn anew each week", "priority": "by the seed category_priority, then the alphabet"}


def explanation(facts: Facts) -> list[str]:
    title = f"Customer {named(facts.ids)}"
    if facts.is_forgotten:  # the marts may hold their name until the next build
        return [title, "No mail is due: they were forgotten with `sender forget`."]
    contact = ", ".join(filter(None, [printable(facts.name), printable(facts.email)]))
    sections = [[f"{title}: {contact}" if contact else title, *_verdict(facts)]]
    sections += [
        [*_offers(facts)],
        [*_segment(facts)],
        [*_categories(facts)],
        [*_candidates(facts)],
        [*_signals(facts)],
    ]
    return [line for section in sections if section for line in ("", *section)][1:]


def _verdict(facts: Facts) -> Iterator[str]:
    if facts.skip or not facts.verdict:
        yield f"No mail is due on {facts.now.date()}: {_why_not(facts, facts.skip)}."
        return
    with_picks = "with these picks:" if facts.picks else "with no picks."
    yield f"A mail is due on {facts.now.date()}, of the kind {facts.kind.name}, {with_picks}"
    picks = enumerate(facts.picks, start=1)
    yield from aligned([(f"{n}.", pick.item_id, facts.titles[pick.item_id], pick.reason) for n, pick in picks], "  ")
    yield from filter(None, [facts.rules.why_closed(facts.now)])
    if facts.has_quotas:
        yield "Traffic tasks are running, so a promotion or a cap may replace a pick; `sender push --dry-run` shows it."


def _offers(facts: Facts) -> Iterator[str]:
    rows = []
    for kind, hindrance in facts.verdict.offers if facts.verdict and facts.rules.kinds != ORDINARY_KIND else ():
        why = facts.skip if facts.skip in FOR_EVERY_OFFER else hindrance
        until = f"until {kind.not_after:%Y-%m-%d %H:%M}" if kind.not_after else ""
        rows.append((kind.name, kind.occasion or "", until, why.value if why else "may go"))
    if rows:
        yield "Offers, in their order:"
        yield from aligned(rows, "  ")


def _why_not(facts: Facts, skip: Skip | None) -> str:
    due_on = facts.verdict and facts.verdict.due_on
    if skip is Skip.COOLDOWN:
        return f"the cooldown of this customer or address lasts until {due_on}"
    if skip is Skip.PAUSED:
        return f"they have asked for a pause, which lasts until {due_on}"
    if skip is Skip.UNUSABLE_ADDRESS:
        return "their address is not one that mail can go to" if facts.email else "the shop has no address for them"
    if skip in NO_MAIL:
        return NO_MAIL[skip]
    if not facts.is_in_shop:
        return "they are no longer in the shop"
    if facts.suppression:
        cause, since = facts.suppression
        return f"they have been suppressed since {since:%Y-%m-%d} ({printable(cause)})"
    if not facts.is_active:
        return "they are inactive in the shop"
    return _why_left_out_of_the_build(facts)


def _why_left_out_of_the_build(facts: Facts) -> str:
    as_built, value = facts.row("shop_customers"), facts.row("customer_value")
    most_days = facts.rules.max_days_lapsed
    if not as_built:
        return "they joined after the last build, and `dbt build` will add them"
    if not as_built["is_active"]:
        return "they were inactive at the last build, and `dbt build` will add them"
    if value and most_days is not None and (value["recency_days"] or 0) > most_days:
        return f"they have lapsed, with no order for {value['recency_days']} days (max_days_lapsed is {most_days})"
    return "the last build left them out of push_audience; if their address was suppressed then, run `dbt build`"


def _segment(facts: Facts) -> Iterator[str]:
    if value := facts.row("customer_value"):
        days = "unknown" if value["recency_days"] is None else value["recency_days"]
        yield (
            f"Segment: {printable(value['segment'])}, rank {value['segment_rank']:,}, score {value['ahp_score']:.4f} "
            f"(days from their last order to the shop's latest {days}, orders {value['frequency']:,}, "
            f"spent {value['monetary']:,.2f})"
        )
        yield f"Stage: {value['stage']}, by a rhythm of {value['rhythm_days']:.0f} days between orders"
    else:
        yield "Segment: new (no orders)"
    if audience := facts.row("push_audience"):
        yield f"Cooldown: {audience['cooldown_days']} days. Send order at the last build: {audience['send_order']:,}."
        if audience["is_slowed"]:
            yield "Their mail is slowed, as they have neither bought nor clicked through slow_after_mails mails."
        if variant := facts.rules.variants.get(audience["variant"]):
            yield f"Variant: {variant.name}, in the experiment {variant.experiment}"


def _categories(facts: Facts) -> Iterator[str]:
    favorite = facts.row("customer_favorite_category")
    counts = sorted(facts.rows["customer_category_counts"], key=lambda row: (-row["purchase_count"], row["category"]))
    if not favorite or not counts:
        yield "Favorite category: none, as they have bought nothing that has a category"
        return
    yield f"Favorite category: {printable(plain_text(favorite['category']))}"
    if favorite["tied_categories"] > 1:
        tied = ", ".join(printable(plain_text(row["category"])) for row in counts[: favorite["tied_categories"]])
        rule = facts.rules.tie_break
        yield f"Tie between {tied}: {TIE_BREAKS[rule]} (tie_break: {rule})"
    else:
        yield "No tie to break"
    yield from aligned([(plain_text(row["category"]), f"{row['purchase_count']:,}") for row in counts], "  ")


def _candidates(facts: Facts) -> Iterator[str]:
    is_bought = facts.verdict.is_bought_by_item if facts.verdict else {}
    by_item = {each.item_id: each for each in (*facts.promotions, *reversed(facts.candidates))}
    promoted = {each.item_id for each in facts.promotions}
    rows = []
    for each in sorted(by_item.values(), key=_likeliest_first):
        notes = {
            "favorite": each.is_favorite,
            "promoted": each.item_id in promoted,
            "unavailable": each.item_id not in facts.titles,
            "just bought": is_bought.get(each.item_id),
            "mailed lately": not is_bought.get(each.item_id, True),
        }
        note = ", ".join(words for words, applies in notes.items() if applies)
        title = facts.titles.get(each.item_id, "")
        rows.append(
            (each.item_id, title, each.tier if each.weight else "", f"{each.weight:.3g}", note, plain_text(each.reason))
        )
    if rows:
        yield "Candidates:"
        yield from aligned([("item", "title", "tier", "weight", "notes", "reason"), *rows], "  ")


def _signals(facts: Facts) -> Iterator[str]:
    names, rows = [row["signal_name"] for row in facts.weights], []
    for pick in sorted(facts.rows["scored_picks"], key=lambda pick: (-pick["score"], pick["item_id"])):
        parts = [*(pick[name] for name in names), -facts.crowding.get(str(pick["item_id"]), 0)]
        rows.append((str(pick["item_id"]), *(f"{round(part, 2) + 0:+.2f}" for part in (*parts, sum(parts)))))
    if rows:
        yield "What each signal adds to an item, against the shop's average candidate:"
        yield from aligned([("item", *names, "crowding", "in all"), *rows], "  ")


def _likeliest_first(candidate: Candidate) -> tuple[object, ...]:
    group = candidate.tier != KINDS_TIER, not candidate.is_favorite, not candidate.weight
    return *group, candidate.tier, -candidate.weight, candidate.item_id
