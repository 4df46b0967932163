"""From a mail that `sender push` really sent, back into the ledger."""

import mailbox
import re

import pytest

from sender.ledger.connect import open_ledger
from sender.list_care.web import create_app
from tests.support.mailed import LINKS, bounce, project_with_ledger, responses, suppressed
from tests.support.marts import address


@pytest.fixture(params=["sqlite", "mariadb"])
def project(request, tmp_path, relay):
    return project_with_ledger(request, tmp_path, customers=3, relay=relay)


def test_of_three_readers_one_leaves_one_clicks_and_one_bounces(project, relay):
    public_url = project.environment["PICKPOST_PUBLIC_URL"]
    project.run("push")
    leaver, clicker, gone = sorted(relay.received, key=lambda mail: mail.recipient)

    with open_ledger(project.ledger_url) as ledger:
        web = create_app(ledger, LINKS).test_client()
        path = leaver.message["List-Unsubscribe"].strip("<>").removeprefix(public_url)
        body = leaver.message["List-Unsubscribe-Post"].encode()
        assert web.post(path[:-1] + ("1" if path.endswith("0") else "0"), data=body).status_code == 404
        assert web.post(path, data=body, content_type="application/x-www-form-urlencoded").status_code == 200

        first_film = re.search(r"Film (\d+)", clicker.text.split(f"{public_url}/c/")[0])[1]
        first_link = re.search(rf"{public_url}(/c/\S+)", clicker.text)[1]
        assert web.get(first_link).location.startswith(f"https://shop.example/films/{first_film}?utm_")

    mailbox.Maildir(project.folder / "returned").add(bounce(gone.raw.decode(), gone.recipient))
    project.run("bounces", "returned")

    assert responses(project) == [("1", "unsubscribe", None), ("2", "click", 1), ("3", "bounce", None)]
    assert suppressed(project) == [(address(1), "unsubscribe"), (address(3), "bounce")]
    project.travel("2027-03-09T09:00:00")
    project.run("push")
    assert relay.recipients[3:] == [address(2)]
