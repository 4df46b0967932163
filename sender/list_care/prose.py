"""Reads a bounce that is written for people: who wrote it, what it says, and which mail it quotes."""

import re
from email.message import Message

from sender.core.links import KEY_HEADER, KEY_PATTERN, key_in
from sender.core.markup import plain_text
from sender.core.meanings import DEAD, LONGEST_TEXT, Meaning, meaning_of
from sender.core.text import one_line
from sender.list_care.mail_parts import ORIGINAL_PARTS, children, field, own_parts, text_of

MAIL_SERVER = re.compile(r"mailer.?daemon|post.?master|mail delivery|^<>$", re.IGNORECASE)
NO_REPLY = re.compile(r"no.?reply|bounce|admin|daemon|mailer|system", re.IGNORECASE)
FAILURE_SUBJECT = re.compile(r"undeliver|deliver\w* (status|fail|error)|fail\w* (notice|deliver)|returned mail", re.I)
ANSWER_SUBJECT = re.compile(r"(re|aw|sv|fwd?|wg|tr) ?:|auto\w*[ -]?(reply|response)|out of (the )?office", re.I)
AUTOMATIC_REPLY_HEADERS = ("X-Autoreply", "X-Autorespond")
QUOTED_KEY = re.compile(rf"^[> \t]*(?:{KEY_HEADER}|Message-ID):\s*<?({KEY_PATTERN})\b", re.IGNORECASE | re.MULTILINE)
# What the shop wrote must not be taken for what the server says, so the notice ends at the first quoted header.
QUOTED_HEADER = re.compile(
    rf"^[> \t]*(?:Received|Return-Path|DKIM-Signature|Message-ID|MIME-Version|{KEY_HEADER}):"
    r"|^[> \t]*From:.*\n(?=[> \t]*[\w-]+:)",
    re.IGNORECASE | re.MULTILINE,
)
SUBJECT_LINE = re.compile(r"^[> \t]*Subject:.*", re.IGNORECASE | re.MULTILINE)
# Servers close with advice that is the same for every failure.
ADVICE = re.compile(r"(?:for further assistance|if you (?:do so|feel|believe|think))[^.]{0,200}\.", re.IGNORECASE)
AFTER_THE_MESSAGE = re.compile(
    r"end of data|(reply to|after) data|after I sent the message|\(state 1[78]\)"
    r"|>>> DATA <<< 5[^<>]*(<[^<>]+>[^<>]*)?554 5\.0\.0 Service unavailable",  # Sendmail's transcript
    re.IGNORECASE,
)
AT_THE_RECIPIENT = re.compile(r"rcpt|does not like recipient|\(state 1[34]\)", re.IGNORECASE)
BARE_REPLY = re.compile(r"(?<![\w.])55\d[ :,-]")
CODE_OF_AN_ADDRESS = re.compile(r"(?<![\w.])5\.(1\.[1-9]|4\.[14]|5\.0)")
# A reply that is about the address decides, whatever the notice around it says of filters or security.
REPLY_ABOUT_AN_ADDRESS = re.compile(r"(?<![\w.])5\d\d[ :-]+#?5\.1\.\d+\b(?:(?!---|\*\*\*).){0,300}")
ADDRESS = re.compile(r"(?<![\w.+'=%&-])'?(\w[\w.+'=%&-]{0,63}@[\w-]+(?:\.[\w-]+)+)")
UNSPACED_SCRIPTS = re.compile("[\u3040-\u30ff\u4e00-\u9fff]")


def is_from_a_mail_server(mail: Message) -> bool:
    """An empty return path is no sign of that, nor is Auto-Submitted: out-of-office replies have both."""
    author, subject = field(mail, "From"), field(mail, "Subject")
    if ANSWER_SUBJECT.match(subject) or any(field(mail, name) for name in AUTOMATIC_REPLY_HEADERS):
        return False
    is_unattended = NO_REPLY.search(author) or field(mail, "Return-Path") == "<>"
    return bool(
        MAIL_SERVER.search(author)
        or field(mail, "X-Failed-Recipients")
        or (is_unattended and FAILURE_SUBJECT.match(re.sub("(?i)^(mail|message) ", "", subject)))
    )


def quoted_key(mail: Message) -> str | None:
    for part in own_parts(mail):
        if match := QUOTED_KEY.search(text_of(part)):
            return match[1].lower()
        if key := key_in(*(field(inner, KEY_HEADER) for inner in children(part))):
            return key
    return key_in(*(field(mail, name) for name in (KEY_HEADER, "In-Reply-To", "References")))


def notice_of(mail: Message) -> str:
    """What the mail says before it quotes ours, on one line."""
    parts = [part for part in own_parts(mail) if part.get_content_type() not in ORIGINAL_PARTS]
    parts = [part for part in parts if part.get_content_maintype() in ("text", "multipart")]
    texts = [text_of(part) for part in parts if part.get_content_type() != "text/html"]
    text = "\n".join(texts).strip() or " ".join(plain_text(text_of(part)) for part in parts)
    notice = QUOTED_HEADER.split(text[:LONGEST_TEXT], maxsplit=1)[0]
    return ADVICE.sub("", one_line(SUBJECT_LINE.sub("", notice)))


def meaning_in(notice: str, words: str | None = None, status: str = "") -> Meaning:
    """Of the refusing server's words, where a report sets them apart, or else of the whole notice.

    Words alone name a dead address only if they answered the address, and not the message. The notice tells which.
    """
    is_step_untold = BARE_REPLY.search(notice) and not AT_THE_RECIPIENT.search(notice)
    if words is None and (reply := REPLY_ABOUT_AN_ADDRESS.search(notice)) and meaning_in(notice, reply[0]) in DEAD:
        words = reply[0]
    words = notice if words is None else words
    is_late = (AFTER_THE_MESSAGE.search(notice) or is_step_untold) and not CODE_OF_AN_ADDRESS.search(words)
    return meaning_of(words, status, after_the_message=bool(is_late))


def addresses_in(text: str) -> set[str]:
    """Japanese and Chinese set no spaces around an address, so a word of theirs is not taken for a part of it."""
    head = text[: 2 * LONGEST_TEXT]
    readings = {head, UNSPACED_SCRIPTS.sub(" ", head)}
    return {address.lower() for each in readings for address in ADDRESS.findall(each)}
