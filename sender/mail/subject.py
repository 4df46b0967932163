"""The subject that a variant of an experiment sets, in place of the template's."""

import re
from collections.abc import Callable

from sender.core.delivery import Delivery
from sender.core.text import one_line
from sender.core.voice import filled_in
from sender.mail.calm import calm
from sender.mail.shorten import shorten

NAME_OF_A_PHRASE = re.compile("[a-z0-9]+(_[a-z0-9]+)+")


def variants_subject(subject: str, delivery: Delivery, phrase: Callable[..., str], shop: str) -> str:
    customer, picks = delivery.customer, delivery.picks
    words = {
        "shop": shop,
        "name": calm(customer.first_name or customer.name),
        "title": shorten(calm(picks[0].item.title), 60) if picks else "",
        "count": max(len(picks) - 1, 0),
    }
    return one_line(phrase(subject, **words) if NAME_OF_A_PHRASE.fullmatch(subject) else filled_in(subject, words))
