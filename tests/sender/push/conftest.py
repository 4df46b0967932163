import pytest

from tests.support.marts import Project


@pytest.fixture
def server():
    """Where the ledger is: None is SQLite. Modules and tests that matter on every engine override this."""
    return None


@pytest.fixture
def shop(tmp_path, relay, server):
    """Makes a project that is ready to push."""

    def make(customers=10, items=12, **settings):
        project = Project(tmp_path / "shop", customers=customers, items=items, relay=relay, server=server)
        project.set(**settings)
        project.run("ledger", "init")
        return project

    return make
