"""A backtest as a table."""

from collections.abc import Iterator

from sqlalchemy import RowMapping

from sender.core.text import aligned
from sender.tools.backtest.run import Backtest
from sender.tools.backtest.scoring import KindScore

HEADER = ("ranking", "favorite_picks", "precision", "95% interval", "items", "coverage", "")


def report_lines(result: Backtest) -> list[str]:
    rows: list[tuple[str, ...]] = [HEADER]
    for method, score in result.scores.items():
        notes = {
            "best sellers": method.ranking == "popular" and not method.favorite_picks,
            "your settings": method == result.current,
        }
        rows.append(
            (
                method.ranking,
                "any" if method.favorite_picks is None else str(method.favorite_picks),
                f"{score.precision:.4f}",
                f"{score.low:.4f} to {score.high:.4f}",
                f"{score.items:,}",
                f"{score.items / result.available_items:.1%}",
                ", ".join(note for note, applies in notes.items() if applies),
            )
        )
    lines = [
        f"Scored {result.customers:,} customers who bought before {result.cutoff}, and something new from that day on.",
        "",
        *aligned(rows),
        "",
        f"Precision is the share of {result.picks} picks each that the customer went on to buy for the first time.",
        f"Coverage is the share of the {result.available_items:,} available items that were mailed to anyone.",
    ]
    if unmailed := result.scores[result.current].unmailed:
        lines.append(f"Scored customers who would have had no mail, and count as misses: {unmailed:,}.")
    return [*lines, "", *_weights(result.weights), *_kinds(result.kinds)]


def _kinds(kinds: dict[str, KindScore]) -> Iterator[str]:
    rows = [
        (kind, f"{each.mails:,}", f"{each.buyers:,}", f"{each.bought / each.picks:.4f}" if each.picks else "")
        for kind, each in sorted(kinds.items())
    ]
    if rows:
        yield from ("", "With your kinds of mail, where an item that is bought again counts too:")
        yield from aligned([("kind", "mails", "readers who bought later", "share of their picks bought"), *rows], "  ")


def _weights(weights: list[RowMapping]) -> Iterator[str]:
    customers = weights[0]["practice_customers"] if weights else 0
    yield f"What the ranking had learned by then, from practice on {customers:,} customers:"
    rows = [
        (row["meaning"], row["verdict"], f"{row['weight']:+.2f}", "pinned" if row["is_pinned"] else "")
        for row in weights
    ]
    yield from aligned(rows, "  ")
