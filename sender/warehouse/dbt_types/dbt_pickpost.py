"""Stops dbt, before it connects, if a target of dbt-mysql's own types asks for ssl_ca: it would pass over that.

Installed at the top level, where dbt loads every module whose name starts with dbt_.
"""

import os
from typing import Any

from dbt.config.profile import Profile, read_profile
from dbt.config.renderer import ProfileRenderer
from dbt.flags import get_flags
from dbt.plugins.manager import dbtPlugin


class RefuseIgnoredTls(dbtPlugin):
    def initialize(self) -> None:
        flags: Any = get_flags()  # type: ignore[no-untyped-call]
        name = flags.PROFILE or "pickpost"
        if self.project_name != "pickpost" or not (profile := read_profile(flags.PROFILES_DIR).get(name)):
            return
        _, options = Profile.render_profile(profile, name, flags.TARGET, ProfileRenderer(flags.VARS))
        asks_for_tls = any(key.startswith("ssl") for key in options) or os.environ.get("PICKPOST_DB_SSL_CA")
        if asks_for_tls and options.get("type") in ("mysql", "mariadb"):
            from sender.core.database_tls import authority_of  # other projects need not wait for its imports

            authority_of(options, is_obeyed=False)


plugins = [RefuseIgnoredTls]
