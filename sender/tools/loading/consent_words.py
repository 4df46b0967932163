"""Tells from a mailer's export who is subscribed. Names are as `column_name` gives them, and values as `as_word`."""

import re
from pathlib import Path

from sender.core.errors import PickpostError
from sender.tools.loading.sheet import Sheet, quoted

# The first of these that a file has is its status.
STATUSES = (
    re.compile(
        "(e_?mail_)?(marketing_|subscription_|subscriber_|member_|contact_|channel_|consent_)*status(_e_?mail)?"
    ),
    re.compile("email_marketing_consent|(is_)?subscribed"),
    re.compile("(e_?mail_|marketing_)*consent|accepts_(email_)?marketing|newsletter|(is_)?active|opt(ed)?_?in"),
)
NAMES_A_BLOCKLIST = re.compile("(e_?mail_|is_)?(bl[ao]cklist(ed)?|unsubscribed|opted_?out)")
NAMES_A_LEAVING = re.compile("unsub|opt(ed)?_?out|suppress|bl[ao]cklist|^clean|bounce|complain")
IS_BESIDE_THE_POINT = re.compile("sms|whatsapp|push|phone|text_mess|soft|campaign|_id$|url|link|token|method|source")
MAILCHIMPS_TIMES = ("optin_time", "confirm_time")
# A file with none of these is a list that the shop has written, and needs no status.
IS_A_MAILERS = re.compile("^(sent|opens|clicks|uuid|leid|member_rating|klaviyo_id|contact_id|added_time|date_added)$")
SAYS_YES_OR_NO = re.compile("statu|state|subscri|consent|opt|accepts|newsletter|active")
BEARS_ON_CONSENT = re.compile(f"{SAYS_YES_OR_NO.pattern}|{NAMES_A_LEAVING.pattern}|{IS_A_MAILERS.pattern}")
IS_A_FILE_OF_LEAVERS = re.compile("unsub|non.?subscr|never|cleaned|bounce|suppress|bl[ao]cklist|transactional|archived")

YES = "subscribed|subscriber|active|enabled|confirmed|opt(ed)?in|yes|true|1|10|y|t"
LEFT = "unsub.*|opt(ed)?out|cleaned|(hard)?bounced?|complain.*|spam.*|junk|suppressed|bl[ao]ck(listed|ed)"
NO = f"{LEFT}|(never|non|not)subscribed|unconfirmed|pending|transactional|archived|disabled|inactive|no|false|0|00|n|f|"
# Brevo lists channels, such as ['email_marketing', 'sms_marketing'].
CHANNELS = "((e?mail|sms|whatsapp|push)(marketing|campaigns?|transactional)?|transactional(email|sms)s?)+"
NOTHING_AGAINST = "|no|false|0|00|n|f|none|na"
IS_LISTMONKS = (
    "is what listmonk also calls someone who has left a list. "
    "Export that list's subscribers alone, as docs/consent.md shows, and pass --all"
)


def is_subscribed(sheet: Sheet, path: Path, *, is_chosen: bool, all_are: bool) -> str:
    """A condition on a row. Stops at a status that it does not know, and at a file that may hold leavers."""
    if IS_A_FILE_OF_LEAVERS.search(path.name.lower()) and not _status_of(sheet):
        return "false"
    names = [name for name in sheet.names if name != "email" and not IS_BESIDE_THE_POINT.search(name)]
    status = "status" if is_chosen else _status_of(sheet)
    if status and "uuid" in names and not all_are:
        sheet.refuse(status, {_is(status, "enabled"): IS_LISTMONKS})
    conditions = [_says_yes(sheet, status)] if status else []
    for name in (name for name in names if name != status):
        if not NAMES_A_LEAVING.search(name):
            # A bare status may be that of an account, and then any other no counts.
            if status in (None, "status", "active", "is_active") and not is_chosen and SAYS_YES_OR_NO.search(name):
                is_left_blank = f"{quoted(name)} is null and {not (status and _is_a_status(name))}"
                conditions.append(f"(not {_is(name, NO)} or {is_left_blank})")
            elif BEARS_ON_CONSENT.search(name):
                conditions.append(f"not {_is(name, LEFT)}")
        # Omnisend keeps the date of an opt-out after a new opt-in, and then the status is the later word.
        elif not (status and name.endswith("opt_out_date")):
            is_another_channel = f"{_is(name, CHANNELS)} and not contains(as_word({quoted(name)}), 'mail')"
            conditions.append(f"({_is(name, NOTHING_AGAINST)} or {is_another_channel})")
    if not (status or all_are or any(map(NAMES_A_BLOCKLIST.fullmatch, names))):
        if {*MAILCHIMPS_TIMES} <= {*names}:  # it has a file for each status, and dates the consent of all who gave one
            conditions.append(f"coalesce({', '.join(MAILCHIMPS_TIMES)}) is not null")
        elif _may_hold_leavers(sheet):
            raise PickpostError(
                f"{path} has no status, so it may list people who have left. Export it with the status; name that "
                'column with --column status="ITS NAME"; or if you have exported the subscribed alone, pass --all.'
            )
    return " and ".join(conditions) or "true"


def _may_hold_leavers(sheet: Sheet) -> bool:
    """So may any file with a column that could be a status in words that we do not know."""
    if any(IS_A_MAILERS.search(name) or NAMES_A_LEAVING.search(name) for name in sheet.names):
        return True
    columns = [("sheet", quoted(name)) for name in sheet.names if SAYS_YES_OR_NO.search(name)]
    query = (
        "select count(distinct cell) between 1 and 6 and bool_and(regexp_full_match(cell, '[01]|[^0-9]{{1,20}}')) "
        "from (select tidy({1}) as cell from {0})"
    )
    return any(
        sheet.scratch.database.execute(query.format(*column)).fetchall() == [(True,)]
        for column in [*columns, *(("raw", raw) for raw in sheet.unread)]
    )


def _is_a_status(name: str) -> bool:
    return any(pattern.fullmatch(name) for pattern in STATUSES)


def _status_of(sheet: Sheet) -> str | None:
    named = (name for pattern in STATUSES for name in sheet.names if pattern.fullmatch(name))
    is_a_date = {"list_time(subscribed, false) is not null": "as in MailerLite"}
    return next((name for name in named if name != "subscribed" or not sheet.find(name, is_a_date)), None)


def _says_yes(sheet: Sheet, status: str) -> str:
    unknown = "is a status that Pickpost does not know; write subscribed or unsubscribed in its place"
    sheet.refuse(status, {f"not {_is(status, f'{YES}|{NO}|{CHANNELS}')}": unknown})
    return _is(status, f"{YES}|.*mail(marketing|campaign).*")


def _is(name: str, pattern: str) -> str:
    return f"regexp_full_match(as_word({quoted(name)}), '{pattern}')"
