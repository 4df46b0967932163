"""The subject that a variant of an experiment sets, in place of the template's."""

import re
from collections.abc import Mapping
from typing import Any

from sender.core.voice import filled_in
from sender.mail.calm import calm
from sender.mail.shorten import shorten

NAME_OF_A_PHRASE = re.compile("[a-z0-9]+(_[a-z0-9]+)+")


def variants_subject(subject: str, variables: Mapping[str, Any]) -> str:
    """From the variables that a template would see."""
    picks, has_dotless_i = variables["picks"], variables["has_dotless_i"]
    words = {
        "shop": variables["shop_name"],
        "name": calm(variables["customer"].first_name or variables["name"], has_dotless_i),
        "title": shorten(calm(picks[0].title, has_dotless_i), 60) if picks else "",
        "count": max(len(picks) - 1, 0),
    }
    return variables["phrase"](subject, **words) if NAME_OF_A_PHRASE.fullmatch(subject) else filled_in(subject, words)
