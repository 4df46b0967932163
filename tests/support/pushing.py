"""Small helps for the tests of `sender push`."""

import re
import time
from collections import Counter

import pytest

from tests.support.marts import address


def ledgers(*engines):
    """A `server` fixture that puts the ledger on each of these engines in turn."""
    marks = {"mysql": [pytest.mark.mysql]}

    @pytest.fixture(params=[pytest.param(engine, marks=marks.get(engine, [])) for engine in engines])
    def server(request):
        return None if request.param == "sqlite" else request.getfixturevalue(request.param)

    return server


def addresses(numbers):
    return sorted(map(address, numbers))


def statuses(project):
    return Counter(status for (status,) in project.ledger("select status from deliveries"))


def status_of(project, customer_id):
    query = "select status from deliveries where customer_id = :id order by delivery_id"
    return [status for (status,) in project.ledger(query, id=str(customer_id))]


def suppressed(project):
    return sorted(email for (email,) in project.ledger("select email from suppressions"))


def answer(reply, to=None, times=None):
    """A relay's script: gives `reply` to these customers (or all), so many times in all (or always)."""
    given = []

    def script(recipient):
        if (to is None or recipient in addresses(to)) and (times is None or len(given) < times):
            given.append(recipient)
            return reply

    script.given = given
    return script


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.002)


def assert_one_line(result, *words):
    assert result.returncode == 1
    assert result.stderr.startswith("Error: ") and result.stderr.count("\n") == 1, result.stderr
    for word in words:
        assert word in result.stderr


def failures(project):
    """What `sender check` finds wrong, by subject."""
    result = project.run("check", expect=None)
    found = dict(re.findall(r"^FAIL  (.+?)  +(.*)", result.stdout, re.MULTILINE))
    assert result.returncode == bool(found) and not result.stderr
    return found
