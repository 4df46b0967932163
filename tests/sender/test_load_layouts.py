"""Files in the layouts that shops really export."""

import io
import random
import re
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from zipfile import ZipFile

import pytest
from openpyxl import Workbook

from tests.support.marts import Project
from tests.support.pushing import assert_one_line

CASES = Path(__file__).parents[1] / "cases/imports"
UCI_NAMES = "--column", "order_id=InvoiceNo", "--column", "item_id=StockCode", "--column", "Purchased At=invoice date"


@pytest.fixture
def project(tmp_path):
    (tmp_path / "dbt_project.yml").write_text("vars: {shop: tables}")
    return Project(tmp_path, customers=0)


def test_named_columns_a_unit_price_and_ids_that_are_the_same_in_any_later_export(project):
    def lines():
        return project.sql(
            "select purchase_id, order_id, customer_id, amount from shop.purchases order by 2, item_id, 4"
        )

    project.run("load", "purchases", CASES / "uci-layout.csv", *UCI_NAMES)
    first = lines()
    header, *rows = (CASES / "uci-layout.csv").read_text().splitlines()
    rows += ["600000,10002,TRAY,1,12/1/2010 8:00,4.00,,France"] * 2
    random.Random(1).shuffle(rows)
    (project.folder / "later.csv").write_text("\n".join([header, *rows]))
    project.run("load", "purchases", "later.csv", *UCI_NAMES)

    assert [amount for *_, amount in first] == [15, 8, 4, Decimal("-2.5")]
    assert lines()[2:] == first and len({line[0] for line in lines()}) == 6


def test_a_missing_column_suggests_the_option_and_a_wrong_one_is_named(project):
    def refusal(*options):
        return project.run("load", "purchases", CASES / "uci-layout.csv", *options, expect=None)

    assert_one_line(
        refusal(), "no column order_id, item_id, purchased_at", "--column order_id=", "InvoiceNo, StockCode"
    )
    assert_one_line(refusal(*UCI_NAMES, "--column", "customer_id=Client"), "no column Client")
    assert_one_line(refusal("--column", "order_id"), "OURS=THEIRS")
    assert_one_line(refusal(*UCI_NAMES, "--column", "purchase_id=InvoiceNo"), "another --column")


def test_a_named_column_takes_the_place_of_one_that_has_its_name(project):
    (project.folder / "items.csv").write_text("item_id,sku,title,is_available\n1,A,Tea,1\n")

    project.run("load", "items", "items.csv", "--column", "item_id=sku")

    assert project.sql("select item_id, item_id_in_file from shop.items") == [("A", 1)]


@pytest.mark.parametrize("name", ["flags-t-f.csv", "flags-y-n.csv", "excel.xlsx"])
def test_flags(project, name):
    project.run("load", "customers", CASES / name)
    assert project.sql("select is_active from shop.customers order by customer_id") == [(True,), (False,)]


def test_a_guarded_minus_sign(project):
    project.run("load", "purchases", CASES / "woo-negative.csv")
    assert project.sql("select quantity, amount from shop.purchases") == [(2, 13), (-1, Decimal("-6.5"))]


def test_an_ambiguous_column_that_nothing_needs_stays_text(project):
    project.run("load", "items", CASES / "unused-column-ambiguous.csv")
    assert project.sql("select weight from shop.items") == [("1.250",), ("2.000",)]


def workbook(path, **sheets):
    book = Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)


def test_a_workbook_with_a_title_dates_and_numbers(project):
    header = ["Order ID", "Customer ID", "Item ID", "Purchased at", "Quantity", "Amount"]
    rows = [
        [],
        ["Sales"],
        header,
        [1, 17850, "007", datetime(2027, 2, 1, 9, 30), 1, 1.234],
        [],
        [2, None, 7, datetime(2027, 1, 2), 2, 0.1 + 0.2],
        [3, 17850, 10.125, datetime(2027, 1, 3), 1, 10.125],
    ]
    workbook(project.folder / "sales.xlsx", notes=[["Exported on Monday"]], sales=rows)
    workbook(project.folder / "bad.xlsx", sales=[*rows, [4, None, 7, "soon", 1, 1]])
    workbook(project.folder / "formula.xlsx", sales=[*rows, [4, None, 7, "2027-01-04", 2, "=E8*3"]])
    workbook(project.folder / "twice.xlsx", one=rows, two=rows)
    (project.folder / "text.xlsx").write_text("order_id")

    project.run("load", "purchases", "sales.xlsx")

    assert project.sql("select customer_id, item_id, purchased_at, amount from shop.purchases order by order_id") == [
        ("17850", "007", datetime(2027, 2, 1, 9, 30), Decimal("1.234")),
        (None, "7", datetime(2027, 1, 2), Decimal("0.3")),
        ("17850", "10.125", datetime(2027, 1, 3), Decimal("10.125")),
    ]
    for name, words in (
        ("bad", "row 8, column purchased_at"),
        ("formula", "a formula without its value in F8"),
        ("twice", "several sheets (one, two)"),
        ("text", "damaged"),
    ):
        assert_one_line(project.run("load", "purchases", f"{name}.xlsx", expect=None), words)


def test_a_formula_counts_with_the_value_that_the_spreadsheet_saved(project):
    header = ["Order ID", "Customer ID", "Item ID", "Purchased at", "Quantity", "Amount"]
    workbook(written := io.BytesIO(), sales=[header, [1, '=""', 7, "2027-01-04", 2, "=E2*3"]])
    with ZipFile(written) as before, ZipFile(project.folder / "sales.xlsx", "w") as saved:
        for name in before.namelist():
            part = before.read(name).replace(b'r="B2"', b'r="B2" t="str"')
            saved.writestr(name, re.sub(rb"(?<=E2\*3</f>).*?</c>", b"<v>6</v></c>", part))

    project.run("load", "purchases", "sales.xlsx")

    assert project.sql("select customer_id, amount from shop.purchases") == [(None, 6)]
