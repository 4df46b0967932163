import hashlib
import mailbox

import pytest
from sqlalchemy import text

from sender.ledger.connect import open_ledger
from sender.ledger.tables import metadata
from sender.list_care.web import create_app
from tests.support.mailed import LINKS, bounce, original, project_with_ledger, record_mail, suppressed
from tests.support.marts import address

OLD_ADDRESS = "Zoë.Private@example.org"


@pytest.fixture(params=["sqlite", "mariadb", pytest.param("mysql", marks=pytest.mark.mysql)])
def project(request, tmp_path):
    return project_with_ledger(request, tmp_path)


def whole_ledger(project):
    return str([project.ledger(f"select * from {table}") for table in metadata.tables]).lower()


def hashes(*addresses):
    return {(hashlib.sha256(each.lower().encode()).hexdigest(), None, "forgotten") for each in addresses}


def suppressed_hashes(project):
    return set(project.ledger("select address_hash, email, cause from suppressions"))


def test_every_address_goes_from_everywhere_and_stays_suppressed(project):
    record_mail(project, 1, email=OLD_ADDRESS, reply="250 Queued for Zoë Private")
    record_mail(project, 2, email=OLD_ADDRESS.lower())
    record_mail(project, 3, reply=f"452 Still busy with {OLD_ADDRESS}")
    record_mail(project, 10)
    project.run("suppress", "add", OLD_ADDRESS)
    for _ in range(2):
        assert "by hash: 2." in project.run("forget", "1").stdout
    assert "private" not in whole_ledger(project)
    assert suppressed_hashes(project) == hashes(OLD_ADDRESS, address(1))
    assert project.ledger("select customer_id from forgotten") == [("1",)]
    assert project.ledger("select customer_id, email, reply from deliveries order by delivery_id") == [
        ("1", None, None),
        ("2", None, None),
        ("3", address(3), None),
        ("10", address(10), "250 OK"),
    ]


def test_a_customer_who_was_never_mailed_or_has_left_the_shop(project):
    record_mail(project, 99)
    project.run("forget", "4")
    project.run("forget", "99")
    assert suppressed_hashes(project) == hashes(address(4), address(99))


def test_a_mistyped_id_forgets_nobody(project):
    record_mail(project, 1)
    for mistyped in ("01", "1a", "404"):
        assert "check the id" in project.run("forget", mistyped, expect=1).stderr
    assert project.ledger("select * from forgotten") == suppressed(project) == []


def test_nothing_writes_a_forgotten_address_back_or_frees_it(project):
    key = record_mail(project, 1)
    project.run("forget", "1")
    mailbox.Maildir(project.folder / "returned").add(bounce(original(key), address(1)))
    assert "Hard bounces: 1." in project.run("bounces", "returned").stdout
    project.run("suppress", "add", address(1))
    with open_ledger(project.ledger_url) as ledger:
        web = create_app(ledger, LINKS).test_client()
        assert web.post(LINKS.unsubscribe(key), data={"List-Unsubscribe": "One-Click"}).status_code == 200
    assert "stays suppressed" in project.run("suppress", "remove", address(1), expect=1).stderr
    assert address(1) not in whole_ledger(project)
    assert suppressed_hashes(project) == hashes(address(1))


def test_a_saved_list_brings_erasures_back_to_a_restored_ledger(project):
    project.run("forget", "1")
    project.run("forget", "4")
    (project.folder / "saved.csv").write_text(project.run("suppress", "list").stdout)
    for table in ("suppressions", "forgotten"):
        project.ledger(f"delete from {table}")
    record_mail(project, 1)
    record_mail(project, 2, reply=f"452 Still busy with {address(1)}")

    said = project.run("suppress", "import", "saved.csv").stdout

    assert "suppressed by hash: 2." in said and "without an address" not in said
    assert suppressed_hashes(project) == hashes(address(1), address(4))
    assert address(1) not in whole_ledger(project) and address(2) in whole_ledger(project)


@pytest.mark.parametrize("project", ["sqlite"], indirect=True)
def test_the_address_is_gone_from_the_disk_while_serve_has_the_ledger_open(project):
    def on_disk():
        return b"".join(path.read_bytes() for path in project.folder.glob("*.sqlite*")).lower()

    with open_ledger(project.ledger_url) as ledger, ledger.connect() as idle:
        idle.execute(text("select * from deliveries")).all()
        for customer_id in (1, 2, 1, 3) * 10:
            record_mail(project, customer_id, reply=f"250 Queued for {address(customer_id)} {'.' * 300}")
        assert address(1).encode() in on_disk()
        project.run("forget", "1")
        assert address(1).encode() not in on_disk()
        assert address(2).encode() in on_disk()
