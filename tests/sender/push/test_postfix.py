import os

from tests.conftest import missing
from tests.support.marts import address
from tests.support.postfix import POSTFIX, running_postfix
from tests.support.pushing import addresses, status_of, statuses, suppressed, wait_until


def test_postfixs_own_bounce_suppresses_the_unknown_user_alone(shop):
    if not POSTFIX or os.getuid():
        missing("Postfix is not installed, or this is not root, who alone may start it")
    known = [*addresses({*range(1, 11)} - {4}), "picks@shop.example"]
    with running_postfix(known) as (port, maildirs):
        project = shop(smtp_url=f"smtp://127.0.0.1:{port}")

        assert "10 mailed" in project.run("push").stdout
        wait_until(lambda: len(list(maildirs.glob("*/new/*"))) == 10)
        said = project.run("bounces", maildirs / "picks@shop.example").stdout

        assert sorted(mail.parts[-3] for mail in maildirs.glob("*/new/*")) == sorted(known)
    assert "Mails read: 1. Hard bounces: 1." in said
    assert suppressed(project) == [address(4)]
    assert (statuses(project), status_of(project, 4)) == ({"sent": 9, "failed": 1}, ["failed"])
