"""What fills the braces in a kind's phrases, and in the subject that a variant of an experiment sets."""

import re
from collections.abc import Mapping
from typing import Any

from sender.core.voice import filled_in
from sender.mail.calm import calm
from sender.mail.shorten import shorten

NAME_OF_A_PHRASE = re.compile("[a-z0-9]+(_[a-z0-9]+)+")


def words_of(variables: Mapping[str, Any]) -> dict[str, Any]:
    """From the variables that a template would see."""
    picks, has_dotless_i = variables["picks"], variables["has_dotless_i"]
    return {
        "shop": variables["shop_name"],
        "name": calm(variables["customer"].first_name or variables["name"], has_dotless_i),
        "title": shorten(calm(picks[0].title, has_dotless_i), 60) if picks else "",
        "count": max(len(picks) - 1, 0),
        "code": variables["code"],
        "last_day": variables["last_day"],
    }


def variants_subject(subject: str, variables: Mapping[str, Any]) -> str:
    words = words_of(variables)
    return variables["phrase"](subject, **words) if NAME_OF_A_PHRASE.fullmatch(subject) else filled_in(subject, words)
