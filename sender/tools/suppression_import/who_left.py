"""Tells an export of people who have left from one of subscribers. Suppressing those would end the shop's mail."""

import re
import unicodedata
from pathlib import Path

from sender.core.errors import PickpostError
from sender.tools.loading.readers import TextTable

# Patterns for a column's name and for its values, both in lower case.
NAMES_A_STATUS = re.compile(r"statu|subscri|consent|opt(ed)?_?in$|accepts|newsletter")
NAMES_A_LEAVING = re.compile(r"unsub|opt(ed)?.?out|suppress|blacklist|blocklist")
NAMES_A_FAILURE = re.compile(r"bounce|complain|^clean")
NAMES_A_DETAIL = re.compile(r"reason|campaign|_id$|url|link|token|soft")
SAYS_SUBSCRIBED = re.compile(r"subscribed|subscriber|active|enabled|confirmed|opt(ed)?.?in")
SAYS_LEFT = re.compile(
    r"unsub\w*|opt(ed)?.?out|left|cleaned|(hard.?)?bounced?|complain\w*|spam|suppressed|blocked|5\.\d\.\d+"
)
IS_A_REFUSAL = re.compile(r"5\d\d")  # only in a status: it could be any figure
IS_A_MOMENT = re.compile(  # 2027-01-31, 31.01.27, 31 Jan 2027, Jan 31, 2027 or Unix seconds, with any time after it
    r"(?!0000)(\d{1,4}[-/. ](\d\d?|[a-z]+)[-/. ]\d{1,4}|[a-z]+ \d\d?,? \d{4}|\d{8,13})([ t,].*)?"
)
YES, NO = {"1", "true", "yes", "y", "t"}, {"0", "false", "no", "n", "f"}


def comparable(cell: str | None) -> str:
    return unicodedata.normalize("NFKC", cell or "").lower().strip(" .")


def refuse_unless_all_left(path: Path, table: TextTable, email: str) -> None:
    columns = {name: {row[name] or "" for row in table.rows} for name in table.names if name != email}
    words = {name: set(map(comparable, values)) for name, values in columns.items()}
    for name, values in columns.items():
        if _may_mark_subscribers(name, words[name]):
            raise PickpostError(
                f"{path} may list people who are still subscribed: its column {name} holds "
                f"{', '.join(repr(example[:30]) for example in sorted(values)[:5])}. "
                f"Choose rows with --where {name}=VALUE, or pass --all to suppress every row."
            )
    title = comparable(" ".join(table.title_lines))
    is_titled_so = NAMES_A_LEAVING.search(title) and not re.search(r"\bsubscri", title)
    if columns and not (is_titled_so or any(_says_all_left(name, values) for name, values in words.items())):
        raise PickpostError(
            f"{path} may list people who are still subscribed: nothing in it says that they have left. "
            "If they all have, pass --all; otherwise choose rows with --where COLUMN=VALUE."
        )


def _says_all_left(name: str, values: set[str]) -> bool:
    if NAMES_A_DETAIL.search(name):
        return all(map(SAYS_LEFT.fullmatch, values))
    if NAMES_A_LEAVING.search(name) or NAMES_A_FAILURE.search(name):
        return all(value in YES or SAYS_LEFT.fullmatch(value) or IS_A_MOMENT.fullmatch(value) for value in values)
    is_status = NAMES_A_STATUS.search(name)
    return all(SAYS_LEFT.fullmatch(value) or (is_status and IS_A_REFUSAL.fullmatch(value)) for value in values)


def _may_mark_subscribers(name: str, values: set[str]) -> bool:
    if NAMES_A_DETAIL.search(name):
        return False
    if NAMES_A_LEAVING.search(name) or NAMES_A_STATUS.search(name):
        return not _says_all_left(name, values)
    is_mixed_flag = len(values) > 1 and values <= {"", *YES, *NO}
    return is_mixed_flag or any(map(SAYS_SUBSCRIBED.fullmatch, values))
