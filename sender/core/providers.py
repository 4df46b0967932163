"""Which sending service the relay belongs to."""

import re
from urllib.parse import urlsplit

from sender.core.settings import Settings

HOSTS = {
    "ses": r"email-smtp(-fips)?\.[\w-]+\.(amazonaws\.com|api\.aws)",
    "sendgrid": r"sendgrid\.net",
    "mailgun": r"mailgun\.org",
    "postmark": r"postmarkapp\.com",
    "brevo": r"(brevo|sendinblue)\.com",
}
KEY_NAME = "pickpost"  # of our key, among the values that a provider returns with its events
COMPLAINT_LIMITS = {"ses": 0.001}  # at which it puts an account under review


def provider_of(settings: Settings) -> str:
    """One of HOSTS, or `none`."""
    if settings.provider:
        return settings.provider
    try:
        host = urlsplit(settings.smtp_url.get_secret_value() if settings.smtp_url else "").hostname or ""
    except ValueError:  # whoever needs the relay says what is wrong with it
        return "none"
    return next((name for name, pattern in HOSTS.items() if re.search(rf"(^|\.){pattern}\.?$", host)), "none")
