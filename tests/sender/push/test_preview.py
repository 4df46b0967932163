"""The page of a dry run in a real browser, and the mails that are shown though they are not due."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from tests.support.marts import address
from tests.support.pushing import assert_one_line, ledgers

server = ledgers("sqlite")
PHONE = {"width": 390, "height": 800}


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport=PHONE)
    yield context.new_page()
    context.close()


@pytest.fixture
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_on_a_phone_any_reader_is_found_and_the_list_and_the_mail_take_turns(shop, page, site, monkeypatch):
    monkeypatch.setattr("sender.push.rehearsal_folder.MOST_PAGES", 220)
    project = shop(customers=230)
    project.sql(
        "update input_customers set name = 'Zoë </script><b>' where customer_id = 215",
        "update push_audience set segment = 'high' where customer_id in (215, 229)",
        f"update push_items set url = '{site}/films/' || item_id",
        "update push_items set price = 0 where item_id = 1",
    )
    project.run("suppress", "add", address(1))
    project.run("push", "--dry-run", "out")
    page.goto((project.folder / "out/index.html").as_uri())

    overview = page.locator("#overview").inner_text()
    for words in ("229 would be mailed", "1 skipped: suppressed", "a price of 0: 1, such as Film 1", "picks: 229"):
        assert words in overview
    assert "229 of 229 mails. The first 200" in page.get_by_role("status").inner_text()
    page.get_by_label("segment").select_option("high")
    assert page.locator("#list a").count() == 2
    page.get_by_label("Name or address").fill("zoe")
    assert page.locator("#list").bounding_box()["width"] >= PHONE["width"] - 1
    page.get_by_role("link", name=address(215)).click()
    page.locator("header").wait_for()
    page.reload()

    mail = page.frame_locator("iframe")
    assert f"Zoë </script><b> <{address(215)}>" in page.locator("header").inner_text()
    assert page.locator("iframe").bounding_box()["width"] == PHONE["width"] and page.locator("nav").is_hidden()
    with page.context.expect_page() as opened:
        mail.locator("a[href*='/films/']").first.click()
    opened.value.wait_for_url(f"{site}/films/**")

    page.get_by_role("link", name="Back").click()
    page.locator("nav").wait_for()
    page.get_by_label("Name or address").fill("customer229@")
    page.get_by_role("link", name=address(229)).click()
    link = page.get_by_role("link", name="Open it in your mail program").get_attribute("href")
    assert (project.folder / "out" / link).exists()


def test_a_second_dry_run_says_what_has_changed(shop):
    project = shop(customers=5, items=3)
    assert "last rehearsal" not in project.run("push", "--dry-run", "out").stdout
    assert "Every reader has the same" in project.run("push", "--dry-run", "out").stdout
    project.sql(
        "delete from push_candidates where customer_id = 2 and item_id > 1",
        "update input_customers set is_active = false where customer_id > 3",
    )

    said = project.run("push", "--dry-run", "out").stdout

    assert "with other items: 1, such as 2 (" in said and "without a mail now: 2, such as 4, 5." in said
    assert "with other items: 1" in (project.folder / "out/index.html").read_text()


@pytest.mark.parametrize("customers", [10, 2100])
def test_one_customer_or_everyone_is_shown_though_not_due_and_after_a_partial_build(shop, relay, customers):
    project = shop(customers=customers)
    project.run("push", "--limit", 5)
    project.run("suppress", "add", address(2))
    project.sql("update build_log set status = 'partial'")
    assert_one_line(project.run("push", "--dry-run", "out", expect=None), "in part")

    project.run("push", "--dry-run", "out", "--customer", address(3).upper())
    assert {row["customer_id"] for row in project.picks("out")} == {"3"}
    project.run("push", "--dry-run", "out", "--everyone", "--limit", 6)
    assert {row["customer_id"] for row in project.picks("out")} <= {*map(str, range(1, 12))} - {"2"}
    project.run("push", "--to", "me@shop.example", "--customer", 4)
    assert relay.recipients[5:] == ["me@shop.example"] and "Customer 4" in relay.received[5].text

    for who in (2, "nobody"):
        assert "`sender explain`" in project.run("push", "--dry-run", "out", "--customer", who, expect=1).stderr
    assert_one_line(project.run("push", "--everyone", expect=None), "only with --dry-run")
    project.sql("update build_log set status = 'failed'")
    assert_one_line(project.run("push", "--dry-run", "out", "--everyone", expect=None), "failed")


def test_everyone_includes_those_within_their_cooldown(shop):
    project = shop()
    project.run("push")
    assert project.run("push", "--dry-run", "out", "--everyone").stdout.startswith("10 written")
