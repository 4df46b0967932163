"""What `sender load` makes of a file, before any database is involved."""

import gzip
import tempfile
from datetime import date, datetime, timezone
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sender.core.errors import PickpostError
from sender.tools.loading import files
from sender.tools.loading.headings import Headings
from sender.tools.loading.load import FileOptions, open_sheet, typed_table
from sender.tools.loading.readers import TextTable, read_text_table
from sender.tools.loading.scratch import open_scratch
from sender.tools.loading.shapes import SHAPES

HEADER = "purchase_id,order_id,customer_id,item_id,purchased_at,quantity,amount\n"
CLEAN = HEADER + "1,A1,007,85123a,2027-02-01 08:26:00,1200,1234.5\n2,C2,,85123A,2027-01-25 00:00:00,-2,-4.25\n"
ROWS = [
    ("1", "A1", "007", "85123a", datetime(2027, 2, 1, 8, 26), 1200, Decimal("1234.5")),
    ("2", "C2", None, "85123A", datetime(2027, 1, 25), -2, Decimal("-4.25")),
]


def rows_of(path, content, table="purchases", zone="UTC", **options):
    if isinstance(content, pa.Table):
        pq.write_table(content, path)
    else:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    with open_sheet([path], SHAPES[table], FileOptions(**options)) as sheet:
        typed = typed_table(sheet, SHAPES[table], FileOptions(**options), zone)
        return [tuple(row.values()) for row in pq.read_table(typed.parquet).to_pylist()]


@pytest.fixture
def read(tmp_path):
    def read(content, table="purchases", name="export.csv", **options):
        return rows_of(tmp_path / name, content, table, **options)

    return read


def purchase(customer_id="7", purchased_at="2027-01-31", quantity="1", amount="1"):
    return f'1,1,{customer_id},1,"{purchased_at}","{quantity}","{amount}"\n'


SAVED_OTHERWISE = {
    "clean": CLEAN,
    "byte-order mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "title and empty rows": 'Orders; "March\n\n' + CLEAN.replace("\n2", "\n,,,,,,\n  \n2") + "\n\n",
    "other header": CLEAN.replace(HEADER, "Purchase ID,OrderID,CUSTOMER_ID, item-id ,Purchased At,Quantity,Amount\n"),
    "tabs and an empty last column": CLEAN.replace(",", "\t").replace("\n", "\t\n"),
    "MySQL's null": CLEAN.replace(",,", r",\N,"),
    "German": "sep=;\n" + HEADER.replace(",", ";") + "1;A1;007;85123a;01.02.2027 08:26;1.200;1.234,50 €\n"
    "2;C2;;85123A;25.01.2027;-2;-4,25 €\n",
    "American": HEADER + '1,A1,007,85123a,2/1/27 8:26 am,"1,200","$1,234.50"\n2,C2,,85123A,1/25/27,(2),($4.25)\n',
    "padded quotes, mixed line ends": CLEAN.replace("A1", '   "A1"').replace("\n", "\r", 1).replace("5\n", "5\r\n", 1),
    "full-width digits": CLEAN.replace("1234.5", "1234.5".translate({code: code + 0xFEE0 for code in range(33, 127)})),
    "British": CLEAN.replace("2027-02-01", "01/02/2027").replace("2027-01-25", "25/01/2027"),
    "month names": CLEAN.replace("2027-02-01", "1 Feb 2027").replace("2027-01-25 00:00:00", '"January 25, 2027"'),
}


@pytest.mark.parametrize("spelling", SAVED_OTHERWISE)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, spelling):
    assert read(SAVED_OTHERWISE[spelling]) == ROWS


def test_a_quoted_cell_between_tabs_may_hold_lines_and_tabs(read):
    content = 'item_id\ttitle\tis_available\tdescription\n1\tTea\t1\t"<ul>\n\t<li>Green\n</ul>"\n'
    assert read(content, "items") == [("1", "Tea", True, "<ul>\n\t<li>Green\n</ul>")]


def test_gzip_and_a_named_encoding(read):
    assert read(gzip.compress(CLEAN.encode()), name="EXPORT.CSV.GZ") == ROWS
    assert read(CLEAN.encode("utf-16"), encoding="utf-16") == ROWS


def test_a_cell_of_several_lines_is_kept_as_it_is(read):
    description = 'Sizes:\n\n12,5 or ""13""\n14,'
    rows = read(f'item_id,title,is_available,description\n1,Tea,1,"{description}"\n', "items")
    assert rows == [("1", "Tea", True, description.replace('""', '"'))]


def test_rows_too_long_for_the_first_memory_limit_are_read(read):
    rows = read("item_id,title,is_available,description\n" + f"1,Tea,1,{'x' * 100_000}\n" * 700, "items")
    assert len(rows) == 700


def test_a_files_name_is_not_a_pattern(read):
    read(pa.table({"item_id": ["1"], "category": ["Tea"]}), "item_categories", "a1.parquet")
    assert read(pa.table({"item_id": ["2"], "category": ["Pot"]}), "item_categories", "a[1].parquet") == [("2", "Pot")]


def test_no_copy_of_the_rows_is_left_behind(read, tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("it's [temporary]")
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    assert read(CLEAN) == ROWS
    with pytest.raises(PickpostError, match="column amount"):
        read(CLEAN + purchase(amount="x"))
    assert not list(folder.iterdir())


def test_a_file_as_plain_text_with_its_titles(tmp_path):
    path = tmp_path / "export.csv"
    path.write_text("Leavers\n\nE-Mail;Left On\n ann@example.com;\n")
    assert read_text_table(path, Headings(["email"]), "utf-8") == TextTable(
        names=["email", "left_on"], rows=[{"email": "ann@example.com", "left_on": None}], title_lines=["Leavers", ""]
    )


def test_parquet_as_pandas_writes_it(read):
    columns = {
        "purchase_id": [1, 2],
        "order_id": pa.array(["A1", "C2"]).dictionary_encode(),
        "customer_id": [12345678901234.0, float("nan")],
        "item_id": ["007", "008"],
        "purchased_at": pa.array([datetime(2027, 7, 1, 22, 30, tzinfo=timezone.utc)] * 2, pa.timestamp("ns", "UTC")),
        "quantity": [1.125, 1.0],
        "amount": [0.1 + 0.2, None],
        "tags": [["gift"], None],
    }
    midnight_past = datetime(2027, 7, 2, 0, 30)
    assert read(pa.table(columns), name="export.parquet", zone="Europe/Berlin") == [
        ("1", "A1", "12345678901234", "007", midnight_past, Decimal("1.125"), Decimal("0.3"), '["gift"]'),
        ("2", "C2", None, "008", midnight_past, 1, None, None),
    ]


def test_ids_that_pandas_wrote_as_floats_match_the_customers(read):
    assert [row[2] for row in read(HEADER + purchase("17850.0") + purchase(""))] == ["17850", None]
    assert [row[2] for row in read(HEADER + purchase("1.0") + purchase("1.1"))] == ["1.0", "1.1"]


def test_only_a_time_with_an_offset_moves_to_the_shops_timezone(read):
    times = ["2027-01-31T23:30:00Z", "2027-07-01 10:00:00 -0400", "2027-07-01 10:00:00.9"]
    rows = read(HEADER + "".join(purchase(purchased_at=time) for time in times), zone="Europe/Berlin")
    assert [row[4] for row in rows] == [datetime(2027, 2, 1, 0, 30), datetime(2027, 7, 1, 16), datetime(2027, 7, 1, 10)]


def test_what_is_ambiguous_is_asked_and_the_answer_is_used(read):
    content = HEADER + purchase(purchased_at="01/02/2027", amount="1,234")
    with pytest.raises(PickpostError, match=r"line 2, column purchased_at: '01/02/2027'.*--date-order dmy"):
        read(content)
    with pytest.raises(PickpostError, match=r"line 2, column amount: '1,234'.*--decimal-mark"):
        read(content, date_order="dmy")
    assert read(content, date_order="dmy", decimal_mark=",")[0][4:] == (datetime(2027, 2, 1), 1, Decimal("1.234"))
    assert read(content, date_order="mdy", decimal_mark=".")[0][4:] == (datetime(2027, 1, 2), 1, 1234)


REFUSED = {
    "is empty": "",
    "has no column amount": CLEAN.replace("amount", "total"),
    "two columns named amount": HEADER.strip() + ",Amount\n" + purchase().strip() + ",2\n",
    "line 4: .* this row has 8": CLEAN + "3,A3,7,1,2027-01-31,1,12,50\n",
    "line 4: .* this row has 3": CLEAN + "3,A3,7",
    "line 4: .* quote": CLEAN + '3,"A3,7,1,2027-01-31,1,1\n',
    "line 2: .* quote": CLEAN.replace(",", "\t").replace("A1", '"A1').replace("C2", 'C2"'),
    "line 4: .* this row has more": CLEAN + "3,A3,7,1,2027-01-31,1,12,,,50\n",
    "line 4: .* not closed": CLEAN + '3,A3,7,1,2027-01-31,1,"1\n' + purchase().replace('"', ""),
    "line 7: .* quote": CLEAN + '\n3,"A\n3",7,1,2027-01-31,1,1\n4,"A"4,7,1,2027-01-31,1,1\n',
    "line 8, column amount": "Orders\n" + CLEAN + '\n3,"A\n3",7,1,2027-01-31,1,1\n' + purchase(amount="x"),
    "line 4, column purchase_id: 'Total'": CLEAN + "Total,,,,,1198,1230.25\n",
    "line 4, column purchased_at: the cell is empty": CLEAN + purchase(purchased_at=""),
    "'12€50' is not a number": HEADER + purchase(amount="12€50"),
    "line 4, column amount: 'n/a'": CLEAN + purchase(amount="n/a"),
    "line 4, column amount: '12,50'": CLEAN + purchase(amount="12,50"),
    "more than 14 digits": CLEAN + purchase(amount="1e99"),
    "second currency": HEADER + purchase(amount="$1") + purchase(amount="€1"),
    "line 3.* order dmy": HEADER + purchase(purchased_at="13/01/2027") + purchase(purchased_at="01/13/2027"),
    "'2027-13-01T10:00' is not a date": HEADER + purchase(purchased_at="2027-13-01T10:00"),
    "'March 2027' is not a date": HEADER + purchase(purchased_at="March 2027"),
    "'46418' is not a date": HEADER + purchase(purchased_at="46418"),
    "EST' is not a date": HEADER + purchase(purchased_at="2027-01-31 10:00 EST"),
    "longer than the 64": HEADER + purchase("x" * 65),
    "spreadsheet has rounded": HEADER + purchase("4.00638E+12"),
    "--encoding cp1252": (HEADER + purchase("é")).encode("cp1252"),
    "a line of over": "x" * 1_000_001,
}


@pytest.mark.parametrize("words", REFUSED)
def test_a_bad_file_is_one_line_that_names_the_place(read, words):
    with pytest.raises(PickpostError, match=words) as refusal:
        read(REFUSED[words])
    assert "\n" not in str(refusal.value)


def test_damaged_and_oversized_files(read, monkeypatch):
    with pytest.raises(PickpostError, match="cut short"):
        read(gzip.compress(CLEAN.encode())[:-9], name="export.csv.gz")
    with pytest.raises(PickpostError, match="as Parquet"):
        read(CLEAN, name="export.parquet")
    monkeypatch.setattr(files, "MAX_UNPACKED", 100)
    with pytest.raises(PickpostError, match="unpacks to over"):
        read(gzip.compress(CLEAN.encode()), name="export.csv.gz")


@pytest.mark.parametrize(
    ("name", "cells", "expected"),
    [
        ("is_control", ["1", "0"], [1, 0]),
        ("vip", ["Yes", "no"], [True, False]),
        ("weight", ["0,5", "12"], [0.5, 12.0]),
        ("born_on", ["24.03.1980", ""], [date(1980, 3, 24), None]),
        ("seen_at", ["2027-01-31 10:00", "2027-02-01"], [datetime(2027, 1, 31, 10), datetime(2027, 2, 1)]),
        ("zip", ["01067", "75001"], ["01067", "75001"]),
        ("phone", ["+4930123", "4930124"], ["+4930123", "4930124"]),
        ("store_id", ["1", "2"], ["1", "2"]),
        ("category", ["The\u0301\u00a0vert", "Thé vert"], ["Thé vert", "Thé vert"]),
        ("size", ["42", "XL"], ["42", "XL"]),
    ],
)
def test_further_columns_get_the_type_that_holds_all_their_values(read, name, cells, expected):
    content = f"item_id;title;is_available;{name}\n" + "".join(f"1;Tea;TRUE;{cell}\n" for cell in cells)
    assert [repr(row[-1]) for row in read(content, "items")] == [repr(value) for value in expected]


def test_behavior_keeps_content_as_text_even_when_it_is_malformed(read):
    lines = [
        '{"content": {"user_id": "007", "item_id": 5}, "ds": "20270131"}',
        r'{"content": "{\"user_id\": \ud83d", "ds": 20270131}',
        "",
        '{"content": null, "ds": "2027-02-01"}',
        '{"user_id": 7, "ds": "20270201"}',
    ]
    assert read("\n".join(lines), "behavior", "events.log") == [
        ('{"item_id": 5, "user_id": "007"}', "20270131"),
        (r'{"user_id": \ud83d', "20270131"),
        (None, "20270201"),
        (lines[-1], "20270201"),
    ]


@pytest.mark.parametrize(
    ("table", "line", "words"),
    [
        ("behavior", '{"content": {}, "ds": "20270230"}', "is not a day"),
        ("behavior", '{"content": {}}', "column ds: the cell is empty"),
        ("behavior", '{"content": {', "line 1 is not one JSON object"),
        ("behavior", "[1]", "not one JSON object"),
        pytest.param("behavior", "[" * 100_000, "not one JSON object", id="nested"),
        ("debug_log", '{"module": "recommend", "request_time": 1801387800000}', "milliseconds"),
    ],
)
def test_a_log_line_without_a_time_is_refused(read, table, line, words):
    with pytest.raises(PickpostError, match=words):
        read(line, table, "log.jsonl")


@pytest.fixture(scope="module")
def evaluate():
    with open_scratch() as scratch:
        yield lambda sql, cell: scratch.database.execute(f"select {sql} from (select ? as cell)", [cell]).fetchone()[0]


@settings(derandomize=True, database=None, deadline=None)
@given(st.decimals(-(10**12), 10**12, places=2), st.sampled_from([",.", ".,", " ,", "'."]))
def test_any_amount_reads_back_in_any_notation(evaluate, amount, marks):
    text = f"{amount:,}".translate(str.maketrans(",.", marks))
    assert evaluate(f"read_decimal(cell, '{marks[1]}')", text) == amount


@settings(derandomize=True, database=None, deadline=None, max_examples=25)
@given(st.dates(date(1900, 1, 1), date(2100, 1, 1)), st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%Y/%m/%d", "%d-%b-%Y"]))
def test_a_date_is_read_rightly_or_asked_about_but_never_guessed(tmp_path_factory, day, spelling):
    path = tmp_path_factory.getbasetemp() / "one-date.csv"
    content = HEADER + purchase(purchased_at=day.strftime(spelling))
    if spelling.endswith("/%Y") and day.day <= 12 and day.day != day.month:
        with pytest.raises(PickpostError, match="--date-order"):
            rows_of(path, content)
    else:
        assert rows_of(path, content)[0][4].date() == day
