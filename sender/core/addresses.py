"""When two mail addresses are the same one."""

import hashlib
import re
from unicodedata import category, normalize

import idna

# They show nothing, though Unicode does not class them as format characters: fillers and variation selectors.
BLANK_MARKS = re.compile("[\u034f\u115f\u1160\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0]")


def visible_address(email: str) -> str:
    """The address without padding, and without the invisible characters that copying from a page brings along."""
    if not email.isascii():
        email = BLANK_MARKS.sub("", "".join(character for character in email if category(character) != "Cf"))
    return email.strip()


def address_key(email: str) -> str:
    """The one spelling by which an address is known: visible, lower case, composed, and its domain in Unicode."""
    address = visible_address(email).lower().rstrip(".")
    if _is_plain(address):
        return address
    mailbox, at, domain = address.rpartition("@")
    try:
        domain = idna.decode(idna.encode(domain, uts46=True))
    except UnicodeError:  # no mail can go there, and its text is key enough
        domain = normalize("NFC", domain)
    return normalize("NFC", mailbox) + at + domain


def address_hash(email: str) -> str:
    """Stands for an address in the ledger, and outlives `sender forget`."""
    return _hash(address_key(email))


def all_spellings(email: str) -> set[str]:
    """The address in lower case: as it is written here, as its key, and as other programs may write it."""
    key = address_key(email)
    spellings = {key, email.strip().lower(), visible_address(email).lower()}
    if not key.isascii():
        mailbox, at, domain = key.rpartition("@")
        domains = {domain, normalize("NFD", domain), _punycode(domain)}
        spellings |= {name + at + each for name in (mailbox, normalize("NFD", mailbox)) for each in domains}
    return spellings


def spelling_hashes(email: str) -> set[str]:
    """The hashes of its spellings other than the key. A plain address has none.

    SQL cannot work out the key, and a ledger of format 0001 knew a forgotten address only by the hash of one spelling.
    """
    return set(map(_hash, all_spellings(email) - {address_key(email)}))


def _is_plain(address: str) -> bool:
    return address.isascii() and "xn--" not in address


def _punycode(domain: str) -> str:
    try:
        return idna.encode(domain).decode()
    except UnicodeError:
        return domain


def _hash(spelling: str) -> str:
    return hashlib.sha256(spelling.encode()).hexdigest()
