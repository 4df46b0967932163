"""Lowers the voice of a title or name that the shop keeps in capitals."""

import re

WORD = re.compile(r"[^\W_]+(?:['\u2019][^\W_]+)*")
# Greek capitals have lost their accents, and a Turkish I is not an i.
CANNOT_BE_LOWERED = re.compile("[\u0370-\u03ff\u0130\u011e\u015e]")
NUMERAL = re.compile("X{0,3}(IX|IV|V?I{0,3})")
COUNTED = re.compile(r"\d+(ST|ND|RD|TH|['\u2019]?S)")  # 2nd, 1990s
WITHOUT_VOWELS = re.compile("[B-DF-HJ-NP-TV-XZ]+")
SPOKEN_WITHOUT_VOWELS = {"DR", "JR", "LTD", "MR", "MRS", "MS", "MT", "NG", "SR", "ST", "VS"}
ACRONYMS = {
    "AA",
    "AAA",
    "AC",
    "CPU",
    "DIY",
    "EU",
    "FBI",
    "HDMI",
    "LED",
    "NASA",
    "OLED",
    "UHD",
    "UK",
    "USA",
    "USB",
    "UV",
}
# O'Neil and d'Arcy, but not I'll.
NAME_PREFIX = re.compile(r"(?:[ODL]['\u2019]|MC)(?=[^\W\d]{2})")


def has_dotless_i(language: str) -> bool:
    return re.match("(tr|az|tur|aze)(?![a-z])", language.lower()) is not None


def calm(text: str, has_dotless_i: bool = False) -> str:
    """MARY O'NEIL as Mary O'Neil. Text with any lower case in it is left as it is."""
    if not text.isupper() or CANNOT_BE_LOWERED.search(text) or (has_dotless_i and "I" in text):
        return text
    return WORD.sub(lambda word: _calm_word(word[0]), text)


def _calm_word(word: str) -> str:
    if COUNTED.fullmatch(word):
        return word.lower()
    is_spelled_out = word in ACRONYMS or (WITHOUT_VOWELS.fullmatch(word) and word not in SPOKEN_WITHOUT_VOWELS)
    if is_spelled_out or NUMERAL.fullmatch(word) or any(map(str.isdigit, word)):
        return word
    if prefix := NAME_PREFIX.match(word):
        return prefix[0].capitalize() + word[prefix.end() :].capitalize()
    return word.capitalize()
