"""Installed at the top level, where dbt loads every module whose name starts with dbt_."""

import gc

from dbt.plugins.manager import dbtPlugin


class Pickpost(dbtPlugin):
    def initialize(self) -> None:
        if self.project_name == "pickpost":  # other projects need not wait for its imports
            # dbt makes a thousand objects for each model, and by default every 700 start a search for cycles.
            gc.set_threshold(100_000)
            from sender.tools.dbt_start import before_parsing

            before_parsing()


plugins = [Pickpost]
