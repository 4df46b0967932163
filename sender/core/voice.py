"""How a shop speaks to its readers."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count, takewhile
from typing import NamedTuple

from babel import Locale, UnknownLocaleError

from sender.core.errors import PickpostError

PLACEHOLDER = re.compile(r"\{(\w*)\}")
NAME_WITH_ITS_COMMA = re.compile(r"^\{name\}[,:\N{FULLWIDTH COMMA}]? *|,? ?\{name\}", re.MULTILINE)
GENERAL_PHRASES = {"subject_one": "subject", "subject_several": "subject"}


class Phrases:
    """The rows of seeds/phrases.csv. A later row replaces an earlier one."""

    def __init__(self, rows: Iterable[Mapping[str, str]]) -> None:
        self._texts = {(language_tag(row["language"]), row["phrase"].strip()): row["text"] for row in rows}
        self.languages = {language for language, _ in self._texts}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrases) and self._texts == other._texts

    def say(self, language: str, phrase: str, /, **values: object) -> str:
        if (language, phrase) not in self._texts:
            raise PickpostError(f"seeds/phrases.csv lacks the phrase {phrase} in {language}.")
        try:
            return filled_in(self._texts[language, phrase], values)
        except KeyError as error:
            known = ", ".join(f"{{{name}}}" for name in values)
            raise PickpostError(
                f"The phrase {phrase} in {language} has {{{error.args[0]}}}, and may have only {known}."
            ) from None

    def say_for_kind(self, language: str, kinds: Sequence[str], phrase: str, /, **values: object) -> str:
        """`reorder_heading` goes before `heading`, and `reorder_subject` before `subject_one` and `subject_several`."""
        own = (f"{kind}_{name}" for kind in kinds for name in (phrase, GENERAL_PHRASES.get(phrase, phrase)))
        return self.say(language, next((name for name in own if (language, name) in self._texts), phrase), **values)

    def reasons(self, language: str, kind: str, name: str | None) -> Iterator[str]:
        """`reason_KIND`, `reason_KIND_2` and so on, as far as they name nothing but what the first does."""
        phrases = ((language, f"reason_{kind}_{turn}".removesuffix("_1")) for turn in count(1))
        texts = [self._texts[each] for each in takewhile(self._texts.__contains__, phrases)]
        known = dict.fromkeys(PLACEHOLDER.findall(texts[0])[:1] if texts and name else (), name)
        return (filled_in(text, known) for text in texts if known.keys() >= {*PLACEHOLDER.findall(text)})


def filled_in(text: str, values: Mapping[str, object]) -> str:
    text = text if values.get("name", True) else NAME_WITH_ITS_COMMA.sub("", text)
    return PLACEHOLDER.sub(lambda word: str(values[word[1]]), text)


class Voice(NamedTuple):
    phrases: Phrases
    language: str
    locale: str
    currency: str  # an ISO code, or a sign
    shop_url: str


def language_tag(code: str) -> str:
    return code.strip().lower().replace("_", "-")


@lru_cache(maxsize=1000)
def locale_of(language: str) -> Locale:
    tag = language_tag(language)
    try:
        return Locale.parse(tag, sep="-")
    except (UnknownLocaleError, ValueError):
        return locale_of(tag.rpartition("-")[0] or "en")


@lru_cache(maxsize=1000)
def direction_of(language: str) -> str:
    """`ltr` or `rtl`."""
    return locale_of(language).text_direction
