"""A push takes no longer for the years of mail in the ledger."""

import pytest
from sqlalchemy import Engine, event

from sender.core.statuses import SENT


@pytest.fixture
def plans():
    """Of each statement that asks SQLite for sent mail. With no statistics, it plans alike for a ledger of any size."""
    found = []

    def explain(connection, cursor, statement, parameters, context, is_many):
        if connection.dialect.name == "sqlite" and statement.startswith("SELECT") and SENT in parameters:
            steps = cursor.connection.execute(f"explain query plan {statement}", parameters)
            found.append((statement, [step for *_, step in steps]))

    event.listen(Engine, "before_cursor_execute", explain)
    yield found
    event.remove(Engine, "before_cursor_execute", explain)


def test_a_push_finds_sent_mail_by_its_day(shop, plans):
    project = shop(customers=5)
    project.set(daily_limit=100)
    project.run("push")
    project.run("push")

    assert len(plans) >= 4
    assert [(each, steps) for each, steps in plans if "deliveries_by_day (push_day" not in steps[0]] == []
