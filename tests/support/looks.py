"""Runs the report's own SQL on made-up trials, many times over."""

import duckdb
import numpy as np
import pyarrow

MODELS = ("rpt_bounds", "rpt_groups", "rpt_differences")


class Looks:
    """From a DuckDB shop that has been built."""

    def __init__(self, shop):
        self._database = duckdb.connect()
        folder = shop.folder / "target/compiled/pickpost/models/reporting"
        self._sql = {
            name: (folder / f"{name}.sql").read_text().replace(f'"warehouse"."{shop.schema}".', "") for name in MODELS
        }

    def differences(self, groups, measures):
        """`measures` has (outcomes, earlier outcomes, events) by name, with a row per look and a column per customer.

        Each look is given as a trial of its own. Returns columns of the rows for group 1 against group 0, by look.
        """
        tables = []
        for name, (outcomes, earlier, events) in measures.items():
            looks, customers = outcomes.shape
            columns = {
                "trial": np.repeat(np.arange(looks), customers),
                "measure": np.full(outcomes.size, name),
                "group_name": np.tile(groups.astype(int), looks),
                "outcome": outcomes.ravel().astype(float),
                "earlier_outcome": np.tile(np.broadcast_to(earlier, customers).astype(float), looks),
                "events": events.ravel(),
            }
            tables.append(pyarrow.table(columns))
        self._database.register("rpt_outcomes", pyarrow.concat_tables(tables))
        for name in MODELS[:-1]:
            self._database.execute(f"create or replace table {name} as {self._sql[name]}")
        query = f"from ({self._sql['rpt_differences']}) where group_name = 1 order by trial, measure"
        return self._database.sql(query).fetchnumpy()

    def claims(self, groups, measures):
        """Which of `more` and `less` any look has said."""
        return set(self.differences(groups, measures)["verdict"]) & {"more", "less"}


def bounded(amounts):
    """The top one in a hundred of those above zero, and at least two, count as the next."""
    ranked = sorted((amount for amount in amounts if amount > 0), reverse=True)
    return np.minimum(amounts, ranked[max(2, -(-len(ranked) // 100))])
