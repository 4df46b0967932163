"""The page, from one real build of a shop that has sent nothing. Cases then overwrite the reporting tables."""

import csv
import html
import re
import shutil
import subprocess
from pathlib import Path

import duckdb
import pytest

from sender.core.errors import PickpostError
from sender.core.profile import load_profile
from sender.core.settings import load_settings
from sender.tools.dbt_runner import run_dbt
from sender.tools.demo.folder import inside
from sender.tools.init import init_project
from sender.tools.report.page import write_report
from tests.conftest import missing

pytestmark = pytest.mark.slow

ODD = '</script><b id="odd">$5 & $6 动作 "أفلام" ' + "W" * 50
TASK = {"name": "new_releases", "items": "release_year = 2025", "target": 1000, "per": "item", "period": "total"}
BUSY_SHOP = (
    "update rpt_headline set weeks = 150, first_mail_day = '2024-01-01', audience = 1e6, "
    "sent = 15e7, picks = 45e7, revenue = 123456789",
    "insert into rpt_delivery_health by name select date '2024-01-01' + 7 * n::int as week_start, 1e6 as sent, "
    "5e4 + n as clicks, n / 40000 as complaint_rate from range(150) as weeks (n)",
    "update rpt_lift set verdict = 'lift', held_out_customers = 1e5, lift = 0.02, lift_low = 0.01, lift_high = 0.03, "
    "total_lift = 2e4, began_at = '2024-01-01'",
    "update rpt_recent_weeks set sent = 1e6, tracked = 1e6, clicks = 123456, purchases = 12345, revenue = 12345678",
    "insert into rpt_products by name select item_id, title, 1 as purchases, 9 as revenue, 1 as last_week_purchases, "
    "9 as last_week_revenue from shop_items",
    "insert into rpt_favorite_categories select 'Category ' || n, 1, 0, n from range(9, 501) as places (n)",
    "insert into rpt_segment_map select 'high', n, n % 700, 3, n * 97 % 90000 from range(1, 6000) as cells (n)",
    "insert into rpt_traffic_tasks select tasks.* replace (place + 6 * n as place) "
    "from rpt_traffic_tasks as tasks, range(1, 1001) as copies (n)",
    "update rpt_traffic_totals set quotas = 6006",
)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    init_project(folder)
    for table, column in (("film", "title"), ("category", "name")):
        path = folder / f"seeds/sample/sample_{table}.csv"
        rows = list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, rows[0])
            writer.writeheader()
            writer.writerows({**row, column: f"<i>{html.escape(ODD)}</i>{number}"} for number, row in enumerate(rows))
    with inside(folder):
        run_dbt("build", variables={"traffic_tasks": [TASK], "holdout": 0.0001, "picks": 6})  # on, with nobody in it
    return folder


@pytest.fixture
def draw(built, tmp_path):
    for name in ("demo.duckdb", "profiles.yml", "sender.toml"):
        shutil.copy(built / name, tmp_path)

    def draw(*statements, file="report.html"):
        with duckdb.connect(tmp_path / "demo.duckdb") as connection:
            for statement in ("use pickpost", *statements):
                connection.execute(statement)
        with inside(tmp_path):
            write_report(load_profile(), load_settings(), Path(file))
        return html.unescape((tmp_path / file).read_text(encoding="utf-8"))

    return draw


def test_a_shop_that_has_sent_nothing(draw):
    page = draw()
    assert "Nothing had been sent by the last build" in page and "nobody has been held out" in page
    assert "Simulated" not in page and "holdout: 0.1" not in page, "it is set already"


def test_the_weights_are_put_in_words(draw):
    page = draw("update ranking_weights set verdict = 'counts against it', weight = -0.5 where signal_number = 1")
    assert "The item is finding new buyers this week<td>counts against it<td>-0.50" in page


def test_a_shop_that_has_sent_nothing_is_told_what_to_do_and_what_its_counts_mean(draw):
    page = draw()
    assert "What to do next" in page and "400 customers, and 390 of them allow mail" in page
    assert "What to do next" not in draw(*BUSY_SHOP)


def test_many_unsubscribes_and_deferred_mail_are_shown(draw):
    page = draw(
        "update rpt_headline set weeks = 1, first_mail_day = '2027-03-01', sent = 100, put_off = 40",
        "insert into rpt_delivery_health by name select date '2027-03-01' as week_start, 100 as sent, 5 as clicks, "
        "40 as put_off, 0.15 as unsubscribe_rate, true as has_many_unsubscribes",
    )
    assert "Many are leaving: 15.0% unsubscribed" in page and "Few leave" not in page
    assert "put off 40 mails" in page


def test_simulated_responses_are_labelled(draw):
    assert "Simulated." in draw("update rpt_headline set is_simulated = true")


def test_a_forecast_stands_apart_from_the_count_and_has_its_remedy(draw):
    page = draw()
    # Six films want 1,000 mails each, and 390 active customers take one promotion each.
    assert "Under way: 0 of 6,000 exposures so far" in page and "5,610 exposures will still be missing" in page
    assert "Too few in the audience are due. Allow more time" in page


def test_the_sample_mail_names_no_customer(draw, built):
    page = draw()
    assert "Hello Alex Example" in page and page.count("Take a look") == 2 * 6, (
        "once for the screen, and once for print"
    )
    for customer in csv.DictReader((built / "seeds/sample/sample_customer.csv").read_text("utf-8").splitlines()):
        assert customer["email"] not in page and f"{customer['first_name']} {customer['last_name']}" not in page


@pytest.mark.parametrize(
    ("verdict", "interval", "sentence"),
    [
        ("lift", (2, 1, 3), "Yes: mailed customers spent 2.00 more each, about 900 in all since 4 Jan 2027"),
        ("loss", (-2, -3, -1), "No: mailed customers spent 2.00 less each"),
        ("cannot_tell", (1, -1, 3), "\N{MINUS SIGN}1.00 to 3.00 per customer, includes zero, so no lift is claimed"),
        ("cannot_tell", (0, 0, 0), "no lift is claimed"),
        ("too_few_buyers", ("null",) * 3, "too few buyers for a trustworthy interval, so no lift is claimed"),
    ],
)
def test_only_a_lift_is_called_one(draw, verdict, interval, sentence):
    numbers = "lift = {0}, lift_low = {1}, lift_high = {2}, total_lift = 450 * {0}".format(*interval)
    page = draw(
        f"update rpt_lift set verdict = '{verdict}', held_out_customers = 50, began_at = '2027-01-04', {numbers}"
    )
    assert sentence in page and ("Yes:" in page) == (verdict == "lift")


@pytest.mark.parametrize("holdout", [0, 0.1])
def test_an_ended_holdout_is_called_so(draw, holdout):
    page = draw(
        "update rpt_lift set verdict = 'too_few_buyers', held_out_customers = 50",
        f"update rpt_headline set holdout = {holdout}",
    )
    assert ("claimed. The holdout has ended" in page) == (not holdout)
    assert ("claimed. More weeks" in page) == bool(holdout)


def test_a_large_shop_has_a_small_page(draw):
    page = draw(*BUSY_SHOP)
    assert len(page.encode()) < 150_000
    assert "the 12 largest of 500" in page and "The 6 furthest behind" in page
    assert "Complaints passed the 0.3% limit in the week of 9 Nov 2026" in page


def test_a_shop_without_customers(draw):
    emptied = "segments segment_map favorite_categories sample_mail traffic_totals traffic_tasks"
    page = draw(*(f"delete from rpt_{name}" for name in emptied.split()))
    assert "no picks to show" in page and "<svg" not in page


@pytest.mark.parametrize(("file", "advice"), [("sender.toml", "not an HTML page"), ("no/such.html", "Cannot write")])
def test_a_wrong_file_gives_one_line(draw, file, advice):
    with pytest.raises(PickpostError, match=advice):
        draw(file=file)


def test_a_failed_build_gives_the_error_of_dbt(built):
    with inside(built), pytest.raises(PickpostError, match=r"^`dbt parse` failed: .*The var picks is '99'.*$"):
        run_dbt("parse", variables={"picks": 99})


@pytest.mark.parametrize("statements", [(), BUSY_SHOP], ids=["nothing sent", "busy"])
def test_in_a_browser_it_fits_fetches_nothing_and_keeps_text_as_text(draw, browser, built, tmp_path, statements):
    template = (built / "templates/mail.html").read_text(encoding="utf-8")
    extras = '<img src="https://shop.invalid/logo.png"><script>document.body.id = "odd"</script></body>'
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates/mail.html").write_text(template.replace("</body>", extras), encoding="utf-8")
    draw(*statements)
    page, requests = browser.new_page(), []
    page.context.route(re.compile("^https?:"), lambda route: (requests.append(route.request.url), route.abort()))

    for width in (1280, 320):
        page.set_viewport_size({"width": width, "height": 800})
        page.goto((tmp_path / "report.html").as_uri())
        mail = page.frame_locator("iframe")
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        sections = ["#categories", "#traffic", *["#sales"] * bool(statements)]
        for place in (*map(page.locator, sections), mail.locator("body")):
            assert ODD in place.inner_text()
        assert page.locator("#odd").count() == mail.locator("#odd").count() == 0
    mail.get_by_text("Unsubscribe").click()

    assert ODD in mail.locator("body").inner_text()
    assert requests == []


def test_on_a_phone_a_wide_table_says_that_it_goes_on(draw, browser, tmp_path):
    draw(*BUSY_SHOP)
    page = browser.new_page(viewport={"width": 390, "height": 800})
    page.goto((tmp_path / "report.html").as_uri())
    table = page.locator("#health .scrolls")

    assert table.evaluate("box => box.scrollWidth > box.clientWidth")
    assert "goes on to the right" in table.evaluate("box => getComputedStyle(box, '::before').content")


def test_in_print_nothing_is_missing_and_no_page_is_nearly_blank(draw, browser, tmp_path):
    draw(*BUSY_SHOP)
    page = browser.new_page()
    page.goto((tmp_path / "report.html").as_uri())
    page.pdf(path=tmp_path / "report.pdf", format="A4", margin=dict.fromkeys(["top", "right", "bottom", "left"], "1cm"))

    reader = shutil.which("pdftotext") or missing("pdftotext is not installed")
    text = subprocess.check_output([reader, "-layout", tmp_path / "report.pdf", "-"], encoding="utf-8")
    assert re.search(r"Week of +Sent .* Complained", text) and re.search(r"9 Nov 2026 +1,000,000 .* 0\.37%", text)
    assert re.search(r"● +high", text)
    assert text.count("Take a look") == 6 and "Unsubscribe" in text.rpartition("Take a look")[2]
    *full_pages, _last, _ = text.split("\f")
    assert min(len(each.split()) for each in full_pages) > 40
