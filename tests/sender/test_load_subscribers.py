"""What `sender load subscribers` makes of each mailer's export, before any database is involved."""

import csv
import io
import zipfile
from datetime import datetime

import openpyxl
import pyarrow.parquet as pq
import pytest

from sender.core.errors import PickpostError
from sender.tools.loading.load import FileOptions, open_sheet, typed_table
from sender.tools.loading.platform_exports import platform_shapes
from sender.tools.loading.subscribers import Listing

# In each, Zoë has said yes on 3 February 2026, and nobody else is to be mailed.
EXPORTS = {
    "klaviyo": """Email,First Name,Last Name,Email Marketing Consent,Email Marketing Consent Timestamp,Email Suppressions,SMS Marketing Consent,Date Added
Zoe@Example.com,Zoë,Berg,SUBSCRIBED,2026-02-03 10:00:00,[],UNSUBSCRIBED,2025-01-01 10:00:00
left@example.com,,,UNSUBSCRIBED,2026-02-03 10:00:00,[],SUBSCRIBED,2025-01-01 10:00:00
never@example.com,,,NEVER_SUBSCRIBED,,[],,2025-01-01 10:00:00
bounced@example.com,,,SUBSCRIBED,2026-02-03 10:00:00,"[{""reason"": ""HARD_BOUNCE""}]",,2025-01-01 10:00:00
,Only,Phone,,,[],SUBSCRIBED,2025-01-01 10:00:00
""",
    "mailchimp": """Email Address,First Name,Last Name,MEMBER_RATING,OPTIN_TIME,OPTIN_IP,CONFIRM_TIME,LAST_CHANGED,LEID,NOTES,TAGS
Zoe@Example.com,Zoë,Berg,2,2026-02-03 09:58:00,192.0.2.1,2026-02-03 10:00:00,2026-05-01 10:00:00,11,,"'vip'"
buyer@example.com,,,2,,,,2026-05-01 10:00:00,12,,
""",
    "brevo": """CONTACT ID;EMAIL;LASTNAME;FIRSTNAME;ADDED_TIME;MODIFIED_TIME;SUBSCRIBED;BLOCKLISTED
1;Zoe@Example.com;Berg;Zoë;03-02-2026;04-02-2026;email_marketing;sms_marketing
2;left@example.com;;;03-02-2026;04-02-2026;;email_marketing
3;texts@example.com;;;03-02-2026;04-02-2026;sms_marketing;
""",
    "omnisend": """Email,First name,Last name,Email subscription status,Email opt-in date,Email opt-out date,SMS subscription status
Zoe@Example.com,Zoë,Berg,subscribed,2026-02-03T10:00:00Z,2025-06-01T10:00:00Z,unsubscribed
left@example.com,,,unsubscribed,2025-02-03T10:00:00Z,2025-06-01T10:00:00Z,subscribed
buyer@example.com,,,nonSubscribed,,,nonSubscribed
""",
    "mailerlite": """Subscriber,Status,Sent,Opens,Clicks,Subscribed,Location,Name,Last name
Zoe@Example.com,active,4,1,0,2026-02-03 10:00:00,,Zoë,Berg
left@example.com,unsubscribed,4,1,0,2026-02-03 10:00:00,,,
junk@example.com,junk,4,1,0,2026-02-03 10:00:00,,,
waiting@example.com,unconfirmed,0,0,0,,,,
""",
    "listmonk": """uuid,email,name,attributes,status,created_at,updated_at
7c1e,Zoe@Example.com,Zoë Berg,"{""city"": ""Graz""}",enabled,2026-02-03 10:00:00.123456 +0000 UTC,2026-03-03 10:00:00 +0000 UTC
8d2f,left@example.com,Left,{},blocklisted,2026-02-03 10:00:00.123456 +0000 UTC,2026-03-03 10:00:00 +0000 UTC
""",
}


def listed(path, content=None, **options):
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    shape, options = platform_shapes()["subscribers"], FileOptions(**options)
    with open_sheet([path], shape, options) as sheet:
        rows = pq.read_table(typed_table(sheet, shape, options, "UTC").parquet).to_pylist()
    return [row for row in rows if row["status"] == "subscribed"]


def rewritten(export, change=lambda rows: rows, **dialect):
    rows = [*csv.reader(export.splitlines(), delimiter=";" if export.startswith("CONTACT") else ",")]
    csv.writer(written := io.StringIO(), **dialect).writerows(change(rows))
    return written.getvalue()


def as_workbook(export):
    book = openpyxl.Workbook()
    for row in csv.reader(rewritten(export).splitlines()):
        book.active.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


SAVED = {
    "as-it-came.csv": lambda export: export,
    "by-excel.csv": lambda export: "\ufeff" + rewritten(export, delimiter=";"),
    "quoted.tsv": lambda export: rewritten(export, delimiter="\t", quoting=csv.QUOTE_ALL) + "\r\n\r\n",
    "rearranged.csv": lambda export: rewritten(
        export, lambda rows: [[f" {cell}" for cell in row[::-1]] for row in rows]
    ),
    "workbook.xlsx": as_workbook,
}


@pytest.mark.parametrize("mailer", EXPORTS)
def test_only_a_clear_yes_counts_however_the_file_was_saved(tmp_path, mailer):
    listing = Listing(all_are_subscribed=mailer == "listmonk")
    for name, save in SAVED.items():
        [zoe] = listed(tmp_path / name, save(EXPORTS[mailer]), listing=listing)
        assert (zoe["spelling"], zoe["name"]) == ("zoe@example.com", "Zoë Berg"), name
        assert zoe["signed_up_at"].date() == datetime(2026, 2, 3).date(), name


def test_mailchimps_zip_has_a_file_for_each_status(tmp_path):
    header, zoe, _ = EXPORTS["mailchimp"].splitlines()
    with zipfile.ZipFile(tmp_path / "audience.zip", "w") as archive:
        archive.writestr("subscribed_members_export_1a.csv", f"{header}\n{zoe}\n")
        for name, column in ("unsubscribed", "UNSUB_TIME"), ("cleaned", "CLEAN_TIME"):
            row = zoe.replace("Zoe@", f"{name}@")
            archive.writestr(f"{name}_members_export_1a.csv", f"{header},{column}\n{row},2026-06-01 10:00:00\n")
        archive.writestr("nonsubscribed_members_export_1a.csv", f"{header}\n{zoe.replace('Zoe@', 'buyer@')}\n")

    assert [row["spelling"] for row in listed(tmp_path / "audience.zip")] == ["zoe@example.com"]
    assert listed(tmp_path / "renamed.csv", f"{header},UNSUB_TIME\n{zoe},2026-06-01 10:00:00\n") == []


def test_an_unknown_status_or_a_file_that_may_hold_leavers_stops_the_load(tmp_path):
    with pytest.raises(PickpostError, match=r"(?s)line 3.*paused.*does not know"):
        listed(tmp_path / "list.csv", "email,status\na@example.com,subscribed\nb@example.com,paused\n")
    with pytest.raises(PickpostError, match="is no mail address"):
        listed(tmp_path / "list.csv", "email,status\nAda Berg,subscribed\n")
    with pytest.raises(PickpostError, match=r"line 2.*'enabled' is what listmonk also calls someone who has left"):
        listed(tmp_path / "list.csv", EXPORTS["listmonk"])
    without_status = "Subscriber,Sent,Opens,Clicks,Subscribed\na@example.com,1,1,0,2026-02-03 10:00:00\n"
    with pytest.raises(PickpostError, match=r"list\.csv has no status"):
        listed(tmp_path / "list.csv", without_status)
    assert len(listed(tmp_path / "list.csv", listing=Listing(all_are_subscribed=True))) == 1


def test_a_list_of_the_shops_own_making(tmp_path):
    assert len(listed(tmp_path / "list.csv", "email\na@example.com\nb@example.com\n")) == 2
    written = "Adresse,Darf\na@example.com,yes\nb@example.com,no\n"
    assert len(listed(tmp_path / "list.csv", written, columns=["email=Adresse", "status=Darf"])) == 1


@pytest.mark.parametrize(
    "content",
    [
        "Email,Email Marketing Consent,Status\na@example.com,NEVER_SUBSCRIBED,active",
        "Email,Email Marketing Consent,Status\na@example.com,,active",
        "Email,Active,Newsletter\na@example.com,1,0",
        "Email,Subscribed\na@example.com,no\nb@example.com,2026-02-03",
        "EMAIL;EMAIL_BLACKLISTED;DOUBLE_OPT-IN\na@example.com;No;No",
    ],
)
def test_a_no_in_a_second_column_counts(tmp_path, content):
    assert "a@example.com" not in [row["email"] for row in listed(tmp_path / "list.csv", content + "\n")]


def test_a_column_that_could_be_a_status_stops_the_load_and_a_file_of_leavers_adds_nobody(tmp_path):
    for heading, cell in ("Abgemeldet", "ja"), ("State", "waiting"):
        with pytest.raises(PickpostError, match="has no status"):
            listed(tmp_path / "list.csv", f"Email,{heading}\na@example.com,{cell}\n")
    assert len(listed(tmp_path / "list.csv", "Email,Joined,\na@example.com,2026-02-03,\n")) == 1
    assert (
        listed(tmp_path / "unsubscribed.csv", "Email\na@example.com\n", listing=Listing(all_are_subscribed=True)) == []
    )
