"""Writes a rehearsal: a file per mail, picks.csv, and an index.html in which to look through them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from pathlib import Path

from sender.core.delivery import Delivery
from sender.core.errors import PickpostError
from sender.core.spreadsheet import write_csv
from sender.mail.compose import Composer
from sender.push.preview import Preview, changes, mails_in

PICKS, INDEX, PAGES, SET_ASIDE = "picks.csv", "index.html", "pages", "set-aside.csv"
SET_ASIDE_HEADER = ("item_id", "title", "reason")
PICKS_HEADER = ("customer_id", "email", "position", "item_id", "reason", "title", "link", "price", "kind", "variant")
MOST_PAGES = 2000
IN_A_NEW_TAB = '<base target="_blank">'  # most shops refuse to appear in a frame
# How the files of an earlier rehearsal are told from a user's own.
OUR_BEGINNINGS = {
    PICKS: b"customer_id,email,position,item_id,reason",
    INDEX: b"<!doctype html><!-- Pickpost -->",
    SET_ASIDE: b"item_id,title,reason",
}
OUR_MAIL_FILE = re.compile(r"\d{6,}-[\w-]*")


def write_folder(
    folder: Path,
    mails: Iterable[Delivery],
    composer: Composer,
    outcome: Callable[[], Sequence[str]],
    set_aside: Sequence[Sequence[object]] = (),
) -> list[str]:
    """`outcome` tells how the push went, once the mails are out. Returns what has changed since the last rehearsal."""
    preview, earlier = Preview(), mails_in(folder / PICKS)

    def write_mails() -> Iterator[tuple[object, ...]]:
        for number, mail in enumerate(mails, start=1):
            customer, content = mail.customer, composer.content(mail)
            name = f"{number:06}-" + re.sub(r"[^\w-]", "_", customer.customer_id, flags=re.ASCII)
            (folder / f"{name}.eml").write_bytes(composer.envelope(mail, content=content).message)
            if number <= MOST_PAGES:
                (folder / PAGES / f"{name}.html").write_text(content.html + IN_A_NEW_TAB, encoding="utf-8-sig")
            preview.add(name, mail, content.subject, composer.voice.language)
            kind_and_variant = customer.kind.name, customer.variant.name
            for pick in list(_pick_cells(mail)) or [(None,) * 6]:
                yield customer.customer_id, customer.email, *pick, *kind_and_variant

    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        _clear_earlier_rehearsal(folder)
        (folder / PAGES).mkdir(mode=0o700, exist_ok=True)
        with (folder / PICKS).open("w", encoding="utf-8", newline="") as file:
            write_csv(file, PICKS_HEADER, write_mails())
        if set_aside:
            with (folder / SET_ASIDE).open("w", encoding="utf-8", newline="") as file:
                write_csv(file, SET_ASIDE_HEADER, set_aside)
        changed = changes(earlier, mails_in(folder / PICKS) or {}) if earlier else []
        (folder / INDEX).write_text(preview.page([*outcome(), *changed], MOST_PAGES), encoding="utf-8")
    except OSError as error:
        raise PickpostError(f"Cannot write to {folder}: {error.strerror}. Choose another folder.") from None
    return changed


def _pick_cells(mail: Delivery) -> Iterator[tuple[object, ...]]:
    for position, (item, _, reason, _) in enumerate(mail.picks, start=1):
        price = None if item.price is None else _without_padding(item.price)
        yield position, item.item_id, reason, item.title, item.url, price


def _without_padding(price: Decimal) -> Decimal:
    """The marts keep four decimals, and most prices have two."""
    return round(price, 2) if round(price, 2) == price else price


def _clear_earlier_rehearsal(folder: Path) -> None:
    for name, beginning in OUR_BEGINNINGS.items():
        if (folder / name).exists():
            with (folder / name).open("rb") as file:
                if file.read(len(beginning)) != beginning:
                    raise PickpostError(f"{folder} holds {name}, which is not a rehearsal's; choose another folder.")
    (folder / SET_ASIDE).unlink(missing_ok=True)
    if (folder / PICKS).exists():
        for path in [*folder.glob("*.eml"), *folder.glob(f"{PAGES}/*.html")]:
            if OUR_MAIL_FILE.fullmatch(path.stem):
                path.unlink()
