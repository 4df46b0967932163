"""The links and pictures of the shop, as a mail and a redirect may carry them."""

import re
from functools import lru_cache
from urllib.parse import parse_qs, quote, unquote_plus

import idna

LONGEST_ADDRESS = 2000
WEB_ADDRESS = re.compile(
    r"(?P<start>https?://([\w%.:~-]*@)?)(?P<host>\[[0-9a-f:.]+\]|[^\s/?#:@\[\]<>\"'\\\x00-\x1f\x7f]+)"
    r"(?P<rest>(:\d*)?([/?#][^\x00-\x1f\x7f]*)?)",
    re.IGNORECASE,
)
MEANINGFUL_SIGNS = "%/:?#[]@!$&'()*+,;=~"
BEFORE_ANOTHER_ADDRESS = re.compile(r"[\s,;|](?=(?:https?:)?//)|\|(?=/)|\s[|!]\s", re.IGNORECASE)


def web_address(value: object) -> str | None:
    """The value in ASCII, if it is an http(s) address: nothing else may become a link or an image."""
    written = str(value or "").strip()
    if len(written) > LONGEST_ADDRESS or not (parts := WEB_ADDRESS.fullmatch(written)):
        return None
    try:
        host = parts["host"] if parts["host"].isascii() else idna.encode(parts["host"], uts46=True).decode()
        return quote(parts["start"] + host + parts["rest"], safe=MEANINGFUL_SIGNS)
    except UnicodeError:
        return None


def first_picture(value: object) -> str | None:
    """Exports list all of an item's pictures in one cell."""
    return web_address(BEFORE_ANOTHER_ADDRESS.split(str(value or "").strip())[0].rstrip(",;| \t\r\n"))


@lru_cache(maxsize=10_000)
def with_parameters(address: str, parameters: str) -> str:
    """Adds those of a query such as `a=1&b=2` that the address lacks. Its own query stays as it is written."""
    page, hash_sign, fragment = address.partition("#")
    path, _, query = page.partition("?")
    own = parse_qs(query, keep_blank_values=True)
    added = [pair for pair in parameters.split("&") if pair and unquote_plus(pair.partition("=")[0]) not in own]
    if not added:
        return address
    whole_query = "&".join(filter(None, [query.rstrip("&"), quote("&".join(added), safe="%&=+")]))
    return f"{path}?{whole_query}{hash_sign}{fragment}"


def parameters_for(parameters: str, kind: str) -> str:
    """So that analytics tell a campaign or a cart from the weekly mail."""
    return re.sub(r"\butm_campaign=picks(?=&|$)", f"utm_campaign={kind}", parameters)


def without_campaign(address: str) -> str:
    page, hash_sign, fragment = address.partition("#")
    path, _, query = page.partition("?")
    kept = "&".join(pair for pair in query.split("&") if pair and not pair.startswith("utm_"))
    return f"{path}{'?' if kept else ''}{kept}{hash_sign}{fragment}"
