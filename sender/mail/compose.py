"""Decides what goes into a mail: who it is from, what the templates see, the links and the headers."""

import re
import secrets
from email.utils import format_datetime
from functools import partial
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlsplit

from babel.dates import format_date
from email_validator import validate_email
from markupsafe import escape

from sender.core import clock
from sender.core.brand import colors_of, name_and_address
from sender.core.delivery import Delivery, Envelope, Kind
from sender.core.errors import PickpostError
from sender.core.hosts import is_loopback
from sender.core.links import BUTTON, KEY_HEADER, REHEARSAL_KEY, Links
from sender.core.settings import Settings
from sender.core.text import one_line
from sender.core.voice import Voice, direction_of, locale_of
from sender.core.web_addresses import web_address, with_parameters
from sender.mail.calm import has_dotless_i
from sender.mail.headers import FurtherHeaders
from sender.mail.mime import address_header, build_message, smtp_address, text_header
from sender.mail.prices import price_and_note, price_text
from sender.mail.templates import HTML, SUBJECT, TEXT, Content, Templates
from sender.mail.variables import with_columns
from sender.mail.words import variants_subject, words_of

REQUIRED_TO_SEND = ("smtp_url", "from_address", "postal_address", "public_url", "secret")
SHOWN = ("customer_id", "name", "first_name", "email", "language", "segment", "favorite_category")
# What a rehearsal shows in place of a setting that is not there yet.
STAND_IN_FROM = "Your Shop <picks@example.com>"
STAND_IN_POSTAL_ADDRESS = "Your postal address goes here"
STAND_IN_PUBLIC_URL = "https://example.invalid"
STAND_IN_CODE = "SAMPLE-CODE"  # a real one would be in two hands
# It goes into a header as it is, so it is short and has nothing that would need quoting.
PUBLIC_URL = re.compile(r"https?://[\w.:\[\]-]{1,260}(/[\w.~%/+=,:@-]{0,200})?", re.ASCII)
# Stands for a private item's words, so that it shows whether a subject of any template would have named it.
CONCEALED = "\N{OBJECT REPLACEMENT CHARACTER}"


class Composer:
    """Composes real mail, or with `is_rehearsal` mail whose links act on nobody."""

    voice: Voice  # set once the marts have been read; the settings are checked before that

    def __init__(self, settings: Settings, *, is_rehearsal: bool) -> None:
        if not is_rehearsal:
            settings.require(*REQUIRED_TO_SEND)
        self._is_rehearsal = is_rehearsal
        self._link_parameters = settings.link_parameters
        self._templates = Templates()
        self._further_headers = FurtherHeaders(settings)
        name, address = _mailbox("from_address", settings.from_address or STAND_IN_FROM)
        self._from = address_header(name, address)
        self._domain = address.partition("@")[2]
        self._shop_name = name or self._domain
        self._look = {"logo_url": settings.logo_url or "", "colors": colors_of(settings.accent_color)}
        self._reply_to = (
            {"Reply-To": address_header(*_mailbox("reply_to", settings.reply_to))} if settings.reply_to else {}
        )
        self._return_path = _mailbox("bounce_address", settings.bounce_address or address)[1]
        postal_address = STAND_IN_POSTAL_ADDRESS if settings.postal_address is None else settings.postal_address
        self._postal_lines = [line.strip() for line in postal_address.splitlines() if line.strip()]
        if not (self._postal_lines or is_rehearsal):
            raise PickpostError("Setting postal_address is blank; give the shop's postal address.")
        self.public_url = checked_public_url(settings.public_url or STAND_IN_PUBLIC_URL)
        self._links = Links(self.public_url, settings.secret.get_secret_value() if settings.secret else "")

    def new_link_key(self) -> str:
        return self._links.new_link_key()

    def content(self, delivery: Delivery) -> Content:
        customer, unsubscribe_url = delivery.customer, self._unsubscribe_url(delivery)
        language = customer.language or self.voice.language
        shop_url = web_address(self.voice.shop_url)
        offer, kind, variant = customer.kind, customer.kind.name, customer.variant
        columns, locale = vars(with_columns(offer.further)), locale_of(customer.locale or language)
        wording = columns.get("wording") or kind
        wordings = [f"{variant.name}:{wording}", wording] if variant.name else [wording]
        phrase = partial(self.voice.phrases.say_for_kind, language, wordings, shop=self._shop_name)
        variables: dict[str, Any] = {
            **columns,
            **self._look,
            "link": self._tracked(delivery, BUTTON, offer.link),
            "picture": offer.picture or "",
            "code": (STAND_IN_CODE if self._is_rehearsal else offer.code) if offer.code else "",
            "last_day": format_date(offer.expires_on, "long", locale) if offer.expires_on else "",
            "language": language,
            "direction": direction_of(language),
            "has_dotless_i": has_dotless_i(customer.own_language) or has_dotless_i(self.voice.language),
            "phrase": phrase,
            "kind": kind,
            "variant": variant.name or "",
            "shop_url": with_parameters(shop_url, self._link_parameters) if shop_url else "",
            "customer": with_columns(customer.further, **{name: getattr(customer, name) for name in SHOWN}),
            "name": customer.name,
            "segment": customer.segment,
            "favorite_category": customer.favorite_category,
            "picks": [self._pick(delivery, position) for position in range(1, len(delivery.picks) + 1)],
            "shop_name": self._shop_name,
            "postal_address": "\n".join(self._postal_lines),
            "unsubscribe_url": unsubscribe_url,
        }
        render = partial(self._templates.render, kind=kind, variants_folder=variant.template)
        in_subject = variables | {"picks": [_concealed(pick) for pick in variables["picks"]]}
        for each in (variables, in_subject) if offer != Kind() else ():
            each["phrase"] = partial(phrase, **columns | words_of(each))
        own_subject = None if offer.is_timely else variant.subject
        subject = variants_subject(own_subject, in_subject) if own_subject else render(SUBJECT, in_subject)
        if CONCEALED in subject:
            subject = self.voice.phrases.say(language, "subject", shop=self._shop_name)
        content = Content(one_line(subject), render(TEXT, variables), render(HTML, variables))
        needed = {
            "unsubscribe_url": [unsubscribe_url],
            "postal_address": self._postal_lines,
            "code": [variables["code"]],
        }
        for variable, pieces in needed.items():
            for piece in filter(None, pieces):
                if piece not in content.text or escape(piece) not in content.html:
                    part = HTML if piece in content.text else TEXT
                    template = self._templates.chosen(kind, variant.template)[part].name
                    raise PickpostError(f"Template {template} leaves out {{{{ {variable} }}}}, which this mail needs.")
        return content

    def envelope(
        self, delivery: Delivery, *, test_recipient: str | None = None, content: Content | None = None
    ) -> Envelope:
        subject, text, html = content or self.content(delivery)
        key = REHEARSAL_KEY if self._is_rehearsal else delivery.message_key
        name, recipient = ("", test_recipient) if test_recipient else (delivery.customer.name, delivery.recipient)
        headers = {
            "From": self._from,
            **self._reply_to,
            "To": address_header(name, recipient),
            "Subject": text_header(f"[Test] {subject}" if test_recipient else subject),
            "Date": format_datetime(clock.now()),
            "Message-ID": f"<{secrets.token_hex(16) if self._is_rehearsal else key}@{self._domain}>",
            KEY_HEADER: key,
            "List-Unsubscribe": f"<{self._unsubscribe_url(delivery)}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            "Auto-Submitted": "auto-generated",  # keeps out-of-office replies away
            "Precedence": "bulk",
            **self._further_headers.of(key),
        }
        return Envelope(self._return_path, recipient, build_message(headers, text, html))

    def notice(self, recipient: str, content: Content) -> Envelope:
        """A mail to the shop itself, which belongs to no list."""
        headers = {
            "From": self._from,
            "To": recipient,
            "Subject": text_header(one_line(content.subject)),
            "Date": format_datetime(clock.now()),
            "Message-ID": f"<{secrets.token_hex(16)}@{self._domain}>",
            "Auto-Submitted": "auto-generated",
        }
        return Envelope(self._return_path, recipient, build_message(headers, content.text, content.html))

    def _unsubscribe_url(self, delivery: Delivery) -> str:
        if self._is_rehearsal:
            return self._links.unsubscribe(REHEARSAL_KEY)
        return self._links.unsubscribe(delivery.link_key, delivery.customer.reader)

    def _tracked(self, delivery: Delivery, position: int, url: str | None) -> str:
        is_tracked = delivery.customer.is_tracked and not self._is_rehearsal
        return self._links.leading_to(url, delivery.link_key, position, is_tracked=is_tracked)

    def _pick(self, delivery: Delivery, position: int) -> SimpleNamespace:
        item, reason_kind, reason, further = delivery.picks[position - 1]
        currency, locale = self.voice.currency, delivery.customer.locale or self.voice.locale
        is_reduced = item.price is not None and item.regular_price is not None and item.regular_price > item.price
        price, price_note = price_and_note(item, self.voice, delivery.customer)
        return with_columns(
            item.further + further,
            item_id=item.item_id,
            title=item.title,
            description=item.description,
            price=price,
            price_note=price_note,
            is_private=item.is_private,
            regular_price=price_text(item.regular_price, currency, locale) if is_reduced else "",
            product_id=item.product_id,
            amount=item.price,
            url=self._tracked(delivery, position, item.url),
            image_url=item.image_url or "",
            reason=reason,
            reason_kind=reason_kind,
        )


def _concealed(pick: SimpleNamespace) -> SimpleNamespace:
    if not pick.is_private:
        return pick
    return SimpleNamespace(**{name: CONCEALED if isinstance(each, str) else each for name, each in vars(pick).items()})


def _mailbox(setting: str, value: str) -> tuple[str, str]:
    name, address = name_and_address(value)
    try:
        parsed = validate_email(address, allow_smtputf8=False, check_deliverability=False, test_environment=True)
    except ValueError as error:
        raise PickpostError(f"Setting {setting}: {error} Write it like Shop name <picks@shop.example>.") from None
    return name, smtp_address(parsed.normalized)


def checked_public_url(url: str) -> str:
    try:
        is_usable = PUBLIC_URL.fullmatch(url) and (
            url.startswith("https:") or is_loopback(urlsplit(url).hostname or "")
        )
    except ValueError:
        is_usable = False
    if not is_usable:
        raise PickpostError(
            "Setting public_url must be a plain HTTPS address like https://shop.example/mail, "
            "or one-click unsubscribe will not work."
        )
    return url
