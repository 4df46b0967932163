"""Turns the shop's HTML into the words that a visitor of its site would read."""

import re
from functools import lru_cache
from html import unescape

import nh3

from sender.core.text import one_line

LONGEST_TEXT = 100_000
MAY_BE_MARKUP = re.compile(r"[<&\[\\]")
# These part words, as a line break does.
BLOCK_NAMES = (
    "p|div|br|hr|ul|ol|li|dt|dd|table|tr|td|th|h1|h2|h3|h4|h5|h6|blockquote|pre|section|article|figure|figcaption|"
    "summary|details|center|header|footer|address|caption"
)
BLOCKS = re.compile(rf"(?:</?(?:{BLOCK_NAMES})>)+(?P<punctuation>[,.:;](?!\w))?")
UNSEEN = {"script", "style", "noscript", "iframe", "object", "svg", "template", "title", "video", "audio"}
# A parser would swallow the rest of `x<y` and the size in `Shirt <XL>`, and read `&not` in `black&notched`.
IN_ANY_CASE = "|".join([BLOCK_NAMES, *UNSEEN, "a|b|i|u|em|strong|span|font|img|sub|sup|tbody|thead|html|body"])
NOT_A_TAG = re.compile(rf"<(?!([a-z/!?]|(?i:{IN_ANY_CASE})\b)[^<>]*>|[a-zA-Z]\w*\s+[\w-]+=|!--)")
NOT_AN_ENTITY = re.compile(r"&(?!#?\w{1,32};)")
WRITTEN_LINE_BREAK = re.compile(r"(\\r)?\\n(?![a-z])")  # as in WooCommerce's exports, but not in C:\new
SHORTCODE = re.compile(r"\[(?P<closes>/?)(?P<name>[a-z][\w-]{0,60})(?P<rest>[\s/][^\[\]]{0,2000})?\]")
BARE_SHORTCODES = {"[gallery]", "[playlist]", "[products]"}
SHORTCODE_WITHOUT_WORDS = re.compile(r"\[(embed|video|audio|vc_raw_html|vc_raw_js)\b[^\[\]]*\][^\[]*\[/\1\]")

_clean = nh3.Cleaner(tags=set(BLOCK_NAMES.split("|")), attributes={"*": set()}, clean_content_tags=UNSEEN).clean


def plain_text(value: object) -> str:
    """One line without tags, shortcodes or entities. It may hold `<` and `&`, so it must still be escaped."""
    text = one_line(value)
    return _without_markup(text[:LONGEST_TEXT]) if MAY_BE_MARKUP.search(text) else text


@lru_cache(maxsize=2000)
def _without_markup(text: str) -> str:
    text = _without_shortcodes(WRITTEN_LINE_BREAK.sub(" ", text))
    text = NOT_AN_ENTITY.sub("&amp;", NOT_A_TAG.sub("&lt;", text))
    if "<" in text:
        text = BLOCKS.sub(lambda tags: tags["punctuation"] or " ", _clean(text))
    return one_line(unescape(text))


def _without_shortcodes(text: str) -> str:
    """Words in brackets, such as [12 pack] or [new], stay."""
    text = SHORTCODE_WITHOUT_WORDS.sub(" ", text)
    closed = {code["name"] for code in SHORTCODE.finditer(text) if code["closes"]}

    def resolved(code: re.Match[str]) -> str:
        name, rest = code["name"], code["rest"] or ""
        is_code = name in closed or code[0] in BARE_SHORTCODES or "_" in name or "=" in rest or rest.endswith("/")
        return " " if is_code else code[0]

    return SHORTCODE.sub(resolved, text)
