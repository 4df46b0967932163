import csv
import io
from concurrent.futures import ThreadPoolExecutor

import pytest

from sender.core.errors import PickpostError
from sender.ledger.connect import open_ledger
from sender.ledger.suppressions import suppress
from sender.tools.suppression_import.provider_export import read_export
from tests.support.mailed import project_with_ledger, suppressed

ANN, BOB = "ann@example.com", "bob@example.com"


@pytest.fixture(params=["sqlite", "mariadb", pytest.param("mysql", marks=pytest.mark.mysql)])
def project(request, tmp_path):
    return project_with_ledger(request, tmp_path)


@pytest.fixture
def addresses_in(tmp_path):
    def read(text, *where, column=None, take_all=False):
        (tmp_path / "export.csv").write_text(text, encoding="utf-8")
        options = {"column": column, "where": where, "take_all": take_all, "encoding": "utf-8"}
        return read_export(tmp_path / "export.csv", **options).addresses

    return read


def test_add_list_and_remove_ignore_case_and_padding(project):
    added = project.run("suppress", "add", " Ann@Example.com ", ANN, "=1+1@example.com")
    assert added.stdout == "Newly suppressed: 2. Suppressed already: 1.\n"
    listed = csv.DictReader(io.StringIO(project.run("suppress", "list").stdout))
    assert [(row["email"], row["cause"]) for row in listed] == [("'=1+1@example.com", "manual"), (ANN, "manual")]
    project.run("suppress", "remove", ANN.upper())
    assert suppressed(project) == [("=1+1@example.com", "manual")]
    assert "is not suppressed" in project.run("suppress", "remove", ANN, expect=1).stderr


def test_one_bad_address_adds_none(project):
    assert "'148' is not a mail address" in project.run("suppress", "add", ANN, "148", expect=1).stderr
    assert suppressed(project) == []


def test_of_many_who_suppress_at_once_one_is_first(project):
    with open_ledger(project.ledger_url) as ledger, ThreadPoolExecutor(4) as pool:

        def attempt(_):
            with ledger.begin() as connection:
                return suppress(connection, ANN, "bounce")

        assert sum(pool.map(attempt, range(12))) == 1
    assert suppressed(project) == [(ANN, "bounce")]


def test_import_takes_a_mixed_export_only_when_told_which_rows(project):
    project.run("suppress", "add", ANN)
    (project.folder / "audience.csv").write_text(
        f"Email Address,Status\n{ANN},cleaned\n{BOB},Unsubscribed\ncy@example.com,subscribed\nnone,cleaned\n"
    )
    assert "--where status=VALUE" in project.run("suppress", "import", "audience.csv", expect=1).stderr
    assert suppressed(project) == [(ANN, "manual")]
    chosen = ["--where", "status=unsubscribed", "--where", "Status=cleaned"]
    assert project.run("suppress", "import", "audience.csv", *chosen).stdout.splitlines() == [
        "Newly suppressed: 1. Suppressed already: 1.",
        "Rows that --where left out: 1 (1 with status='subscribed').",
        "Rows without an address: 1.",
    ]
    assert suppressed(project) == [(ANN, "manual"), (BOB, "import")]


@pytest.mark.parametrize(
    "text",
    [
        f"{ANN}\n\n{BOB}",
        f"\ufeffUnsubscribes, March\n\nName;E-Mail\nAnn; {ANN} \n;\nBob;Bob <{BOB}>\n",
        f"Email Address,OPTIN_TIME,UNSUB_TIME,UNSUB_REASON\n{ANN},,2027-01-02 10:00,\n{BOB},,2027-01-03 10:00,SPAM\n",
        f"status,reason,email\n5.1.1,No such user,{ANN}\n550,Gone,{BOB}\n",
        f"Recipient,Status\n{ANN},unsubscribed\n{BOB},bounced\n",
        f"email\n{ANN}\n{BOB}\n",
        f"'{ANN}'\n\u201c{BOB}\u201d\n",
        f"Unsubscribed at;Email\n2027-01-02;{ANN}|{BOB}\n",
        f"email,name,unsubscribed\n{ANN},Ann,TRUE\n{BOB},Bob,true\n",
        f"Email Address,CLEAN_TIME\n{ANN},2027-01-02 10:00\n{BOB},2027-01-03 10:00\n",
    ],
)
def test_exports_of_people_who_left_need_no_option(addresses_in, text):
    assert addresses_in(text) == [ANN, BOB]


def test_an_apostrophe_may_be_a_spreadsheets_or_a_part_of_the_name(addresses_in):
    expected = ["t.hart@example.com", "'t.hart@example.com", "o'brien@example.com"]
    assert addresses_in("email\n't.hart@example.com\no'brien@example.com\n") == expected


@pytest.mark.parametrize(
    ("column", "of_ann", "of_bob", "condition"),
    [
        ("Accepts Email Marketing", "no", "yes", "accepts_email_marketing=no"),
        ("unsubscribed_at", "2027-01-02", "", "unsubscribed_at=*"),
        ("subscribed_at", "2026-01-02", "2026-03-04", "subscribed_at=2026-01-02"),
        ("Statut", "désabonné", "abonné", "statut=désabonné"),
        ("Type", "gone", "Active", "type=gone"),
        ("mailable", "0", "1", "mailable=0"),
        ("Email Marketing Consent", "", "SUBSCRIBED", "Email Marketing Consent="),
    ],
)
def test_an_export_that_may_hold_subscribers_is_never_taken_whole_unasked(
    addresses_in, column, of_ann, of_bob, condition
):
    text = f"email,{column}\n{ANN},{of_ann}\n{BOB},{of_bob}\n"
    with pytest.raises(PickpostError, match="still subscribed"):
        addresses_in(text)
    assert addresses_in(text, condition) == [ANN]
    assert addresses_in(text, take_all=True) == [ANN, BOB]


@pytest.mark.parametrize(
    ("columns", "cells"),
    [
        (
            "First Name,MEMBER_RATING,OPTIN_TIME,CONFIRM_TIME,LEID,NOTES",
            "Ann,2,2025-03-01 09:00,2025-03-01 09:05,9002,",
        ),
        ("name", "Ann"),
        ("orders", "550"),
        ("bounces", "0"),
        ("complaint_score", "25"),
        ("unsubscribe_reason", ""),
        ("unsubscribe_url", "https://shop.example/u/83fa21c9"),
        ("last_soft_bounce", "2027-01-02"),
    ],
)
def test_a_file_that_does_not_say_that_these_people_left_is_not_taken_whole(addresses_in, columns, cells):
    text = f"Email Address,{columns}\n{ANN},{cells}\n"
    with pytest.raises(PickpostError, match="nothing in it says that they have left"):
        addresses_in(text)
    assert addresses_in(text, take_all=True) == [ANN]


def test_an_unusual_column_can_be_named(addresses_in):
    text = f"Courriel,Nom\n{ANN},Ann\n'-bob@example.com,Bob\n"
    with pytest.raises(PickpostError, match="--column"):
        addresses_in(text)
    assert addresses_in(text, column="Courriel", take_all=True) == [ANN, "-bob@example.com"]


def test_rows_without_a_header_are_not_taken_for_a_bare_list(addresses_in):
    with pytest.raises(PickpostError, match="no column email"):
        addresses_in(f"{ANN},unsubscribed\n{BOB},subscribed\n")
