"""Installed at the top level, where dbt loads every module whose name starts with dbt_."""

from dbt.plugins.manager import dbtPlugin


class Pickpost(dbtPlugin):
    def initialize(self) -> None:
        if self.project_name == "pickpost":  # other projects need not wait for its imports
            from sender.tools.dbt_start import before_parsing

            before_parsing()


plugins = [Pickpost]
