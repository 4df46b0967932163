"""What `ssl_ca` in a profile asks for. dbt and the sender both come here, so that they verify alike."""

import os
import ssl
from collections.abc import Mapping
from typing import Any

from sqlalchemy import URL

from sender.core.errors import PickpostError

UNSUPPORTED = ("ssl_cert", "ssl_key", "ssl_verify_cert", "ssl_verify_identity")


def authority_of(options: Mapping[str, Any], *, is_obeyed: bool) -> str | None:
    """The PEM file that a target names. Refuses whatever would only seem to verify."""
    if ignored := [key for key in UNSUPPORTED if key in options]:
        raise PickpostError(f"dbt-mysql ignores {ignored[0]}; take it out of profiles.yml. ssl_ca alone verifies.")
    authority = str(options.get("ssl_ca") or "")
    if (authority and not is_obeyed) or (os.environ.get("PICKPOST_DB_SSL_CA") and not authority):
        raise PickpostError(
            "dbt would not verify this server: that takes both ssl_ca and the type pickpost_mysql or pickpost_mariadb "
            "in profiles.yml, as in profiles.example.yml."
        )
    if not authority:
        return None
    if options.get("unix_socket") or options.get("ssl_disabled"):
        raise PickpostError("In profiles.yml, ssl_ca goes with neither unix_socket nor ssl_disabled; take one out.")
    try:
        ssl.create_default_context(cafile=authority)
    except OSError as error:
        raise PickpostError(f"ssl_ca: cannot use {authority} ({error.strerror}); name a PEM file.") from None
    return authority


def verifying(url: URL, authority: str | None) -> URL:
    return url.update_query_dict({"ssl_ca": authority, "ssl_check_hostname": "true"}) if authority else url
