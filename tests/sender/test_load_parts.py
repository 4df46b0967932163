"""A load can be a part: several files, a zip, a download that broke off, or a command that was killed."""

import gzip
import io
import os
import random
import zipfile
from pathlib import Path

import openpyxl
import pytest

from sender.tools.loading import parts
from tests.sender.test_load import Shop
from tests.support.pushing import assert_one_line, wait_until
from tests.support.shop import ROOT

FIELD = ROOT / "tests/cases/field"
HEADER = "customer_id,name,is_active,email\n"
ORDERS = (
    "Name,Email,Financial Status,Currency,Subtotal,Created at,Cancelled at,Refunded Amount,Lineitem quantity,"
    "Lineitem name,Lineitem price\n"
)
on_duckdb = pytest.mark.parametrize("shop", ["duckdb"], indirect=True)


@pytest.fixture(params=["duckdb", "mariadb"])
def shop(request, tmp_path):
    shop = Shop(tmp_path, None if request.param == "duckdb" else request.getfixturevalue(request.param))
    (tmp_path / "models").symlink_to(ROOT / "models")
    return shop


def customers(*bounds):
    return HEADER + "".join(f"{n},C{n},1,c{n}@example.com\n" for n in range(*bounds))


def zipped(members):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def load(shop, table, files, *options, expect=0):
    for name, content in files.items():
        (shop.project.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return shop.project.run("load", table, *files, *options, expect=expect)


def emails(shop):
    return sorted(email for (email,) in shop.sql("select email from SHOP.customers"))


def test_parts_and_zips_are_one_load(shop):
    one, two = customers(3), "\ufeffEmail;Name;Is Active;Customer ID\r\nc3@example.com;C3;yes;3"
    archive = zipped({"export/1.csv": one, "export/2.CSV": two, "__MACOSX/export/._1.csv": "x", ".DS_Store": "x"})
    for files in (
        {"1.csv": one, "2.csv.gz": gzip.compress(two.encode()), "3.csv": HEADER},
        {"export.ZIP": archive},
        {"export.zip": archive, "1.csv": one},
    ):
        assert "Loaded 4 rows" in load(shop, "customers", files).stdout
        assert emails(shop) == [f"c{n}@example.com" for n in range(4)]


@on_duckdb
def test_a_fault_in_any_part_is_named_and_loads_nothing(shop, monkeypatch):
    load(shop, "customers", {"whole.csv": customers(2)})
    good = zipped({"1.csv": customers(5)})
    for files, words in (
        ({"a.zip": zipped({"1.csv": customers(5), "2.csv": customers(5, 7) + "7,C7,maybe,\n"})}, "a.zip/2.csv, line 4"),
        ({"a.zip": zipped({"1.csv": customers(5), "items.csv": "item_id\n1\n"})}, "a.zip/items.csv has no column"),
        ({"1.csv": customers(5), "2.csv": "town," + HEADER}, "only one of them has town"),
        ({"a.zip": good[:-30]}, "a.zip is cut short"),
        ({"a.zip": good[:45] + bytes(8) + good[53:]}, "a.zip/1.csv is cut short"),
        ({"a.zip": zipped({"inner.zip": good})}, "a.zip/inner.zip is not CSV"),
        ({"a.zip": zipped({})}, "holds no file"),
        ({"a.zip": zipped({f"{n}.csv": HEADER for n in range(201)})}, "over 200 parts"),
    ):
        assert_one_line(load(shop, "customers", files, expect=1), words)
    monkeypatch.setattr(parts, "MAX_UNPACKED", 200)
    for files in ({"a.zip": zipped({"1.csv": customers(50)})}, {"a.zip": good, "b.csv.gz": gzip.compress(bytes(100))}):
        assert_one_line(load(shop, "customers", files, expect=1), "unpacks to over")
    assert len(emails(shop)) == 2


@on_duckdb
def test_purchases_cut_into_parts_anywhere_are_the_same_and_an_overlap_is_refused(shop):
    dice, header = random.Random(2), "order_id,customer_id,item_id,purchased_at,amount\n"
    rows = [f"{n // 4},7,{dice.randrange(3)},{'31' if n == 59 else '02'}/01/2027,5\n" for n in range(60)]
    load(shop, "purchases", {"whole.csv": header + "".join(rows)})
    whole = shop.sql("select * from SHOP.purchases order by 1")
    for _ in range(3):
        cuts = [0, *sorted(dice.sample(range(1, 60), 2)), 60]
        load(shop, "purchases", {f"{n}.csv": header + "".join(rows[cuts[n] : cuts[n + 1]]) for n in range(3)})
        assert shop.sql("select * from SHOP.purchases order by 1") == whole
    overlapping = {"1.csv": header + "".join(rows[:40]), "2.csv": header + "".join(rows[20:])}
    assert_one_line(load(shop, "purchases", overlapping, expect=1), "2.csv, line", "earlier part")


def test_an_order_in_two_parts_counts_once_and_checkouts_are_no_orders(shop):
    def order(name, status):
        return f"{name},a@example.com,{status},USD,9,2027-01-02,,0,1,Tea,4\n{name},a@example.com,,,,,,,1,Pot,5\n"

    load(shop, "shopify_orders", {"1.csv": ORDERS + order("#1", "pending"), "2.csv": ORDERS + order("#1", "paid")})
    checkouts = {"3.csv": ORDERS + order("#2", "paid"), "4.csv": ORDERS + order("#31000000000001", "")}
    assert_one_line(load(shop, "shopify_orders", checkouts, expect=1), "4.csv", "abandoned checkouts")
    load(shop, "shopify_orders", {"quiet-week.csv": ORDERS})

    assert shop.sql("select name, count(*), max(financial_status) from SHOP.shopify_orders group by 1") == [
        ("#1", 2, "paid")
    ]


def test_a_list_does_not_shrink_or_change_whole_unless_that_is_meant(shop):
    shop.load("customers", customers(200))
    shop.load("customers", customers(15, 200))
    assert_one_line(shop.load("customers", customers(15, 150), expect=1), "from 185 rows to 135", "--fewer")
    assert_one_line(shop.load("customers", customers(200, 385), expect=1), "another part", "--fewer")
    assert len(emails(shop)) == 185
    shop.load("customers", customers(3), "--fewer")
    assert_one_line(shop.load("customers", customers(3, 4), expect=1), "from 3 rows to 1")


@on_duckdb
def test_a_file_cut_at_any_place_in_its_last_row_brings_in_no_other_address(shop):
    whole = customers(13)
    assert_one_line(shop.load("customers", whole[:-2], expect=1), "line 14", "looks cut")
    shop.load("customers", whole[:-1])
    for length in range(len(customers(12)) + 1, len(whole) - 1):
        shop.load("customers", whole[:length], expect=1)
    assert "Left out" in shop.load("customers", whole[:-2], "--fewer").stdout
    assert emails(shop) == sorted(f"c{n}@example.com" for n in range(12))
    shop.load("customers", whole + "13,C13,1,c13@example.co\n")
    shop.load("customers", whole + "13,C13,1,c13@example.co")


def test_a_price_that_was_cut_is_refused_and_one_that_has_changed_is_not(shop):
    header = "item_id,title,is_available,price\n1,Pot,1,"
    shop.load("items", header + "120.50\n")
    shop.load("items", header + "12", expect=1)
    for price in ("120.5", "120.50", "99", ""):
        shop.load("items", header + price)


@on_duckdb
def test_backorders_and_a_row_per_unit_are_ordinary(shop):
    def columns(**names):
        return [word for pair in names.items() for word in ("--column", "=".join(pair))]

    products = FIELD / "woocommerce-products/wc-product-export.csv"
    shop.project.run("load", "items", products, *columns(item_id="ID", title="Name", is_available="In stock?"))
    assert shop.sql("select is_available from SHOP.items order by item_id") == [(True,), (True,), (False,)]

    named = columns(
        item_id="product_id",
        customer_id="customer_unique_id",
        purchased_at="order_purchase_timestamp",
        unit_price="price",
    )
    lines = (FIELD / "no-quantity-column/order_items.csv").read_text()
    assert "each row counts as one unit" in shop.load("purchases", lines, *named).stdout
    assert shop.sql("select count(distinct purchase_id), sum(quantity), sum(amount)::float8 from SHOP.purchases") == [
        (3, 3, 178.68)
    ]
    assert_one_line(shop.load("purchases", lines.replace("freight_value", "Menge"), *named, expect=1), "quantity=menge")
    assert_one_line(shop.load("purchases", lines.splitlines()[0], *named, expect=1), "would empty")


@on_duckdb
def test_a_stray_cell_far_from_the_table_is_refused_in_one_line(shop):
    book = openpyxl.Workbook()
    for row in customers(2).splitlines():
        book.active.append(row.split(","))
    book.active["XFD1048576"].number_format = "0.00"
    book.save(file := shop.project.folder / "book.xlsx")
    shop.project.run("load", "customers", file)
    book.active["CZ900000"] = "x"
    book.save(file)
    assert_one_line(shop.project.run("load", "customers", file, expect=1), "CZ900000")


@on_duckdb
def test_a_killed_load_leaves_no_rows_behind(shop, tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    (left_by_a_power_cut := temporary / "pickpost-scratch-old").mkdir()
    (left_by_a_power_cut / "numbered.csv").write_text(customers(2))
    shop.project.environment["TMPDIR"] = str(temporary)
    os.mkfifo(tmp_path / "slow.csv")
    process = shop.project.start("load", "customers", "slow.csv")
    with (tmp_path / "slow.csv").open("w") as download:
        print(customers(5000), file=download, flush=True)
        wait_until(lambda: any(map(Path.is_file, temporary.rglob("*"))))
        process.kill()
    process.communicate()

    wait_until(lambda: not any(temporary.iterdir()), seconds=20)


@on_duckdb
def test_a_cut_file_of_categories_lifts_no_ban(shop):
    whole = "item_id,category\n" + "".join(f"{n},Spare\n" for n in range(20))
    shop.load("item_categories", whole)
    assert_one_line(shop.load("item_categories", whole[:49], expect=1), "from 20 rows to 4", "--fewer")
    assert_one_line(shop.load("item_categories", whole[:17], expect=1), "no rows", "--fewer")
    assert_one_line(shop.load("item_categories", whole[:-3], expect=1), "looks cut")
    assert shop.sql("select category, count(*) from SHOP.item_categories group by 1") == [("Spare", 20)]


@pytest.mark.parametrize("heading", ["IsCancelled", "Is canceled"])
def test_parts_that_pandas_wrote_with_and_without_a_guest(shop, heading):
    header = f"OrderID,CustomerID,ItemID,PurchasedAt,Amount,PaymentCount,{heading}\n"
    with_guest, without = "1,17850.0,7.0,2027-01-31,5,1,N\n2,,7.0,2027-01-31,5,2,N\n", "3,17850,7.1,2027-01-31,5,1,Y\n"

    load(shop, "purchases", {"a.csv": header + with_guest, "b.csv": header + without})

    rows = shop.sql("select customer_id, payment_count, is_cancelled from SHOP.purchases order by order_id")
    assert rows == [("17850", 1, False), (None, 2, False), ("17850", 1, True)]
    assert shop.sql("select distinct item_id from SHOP.purchases order by 1") == [("7.0",), ("7.1",)]


@on_duckdb
def test_a_workbook_whose_rows_are_filtered_or_merged_is_refused(shop):
    book = openpyxl.Workbook()
    for row in [["List"], [], ["email", "name"], ["ann@example.com", "Ann"], ["bea@example.com", "Bea"]]:
        book.active.append(row)
    book.active.merge_cells("A1:B2")
    book.active.row_dimensions[9].hidden = True
    totals = book.create_sheet("Totals")  # which is not read, whatever it hides
    totals.append(["Readers", "=COUNTA(Sheet!A4:A5)"])
    totals.row_dimensions[1].hidden = True

    def loaded(expect):
        book.save(saved := io.BytesIO())
        return load(shop, "subscribers", {"list.xlsx": saved.getvalue()}, "--all", expect=expect)

    assert "2 of 2" in loaded(0).stdout
    book.active.row_dimensions[5].hidden = True
    assert_one_line(loaded(1), "sheet Sheet", "hides row 5")
    book.active.row_dimensions[5].hidden = False
    book.active.merge_cells("B4:B5")
    assert_one_line(loaded(1), "row 4", "merged")
