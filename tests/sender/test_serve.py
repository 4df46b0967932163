import http.client
import socket
import sqlite3
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from sender.core.links import REHEARSAL_KEY, Links, Reader
from sender.ledger.connect import open_ledger
from sender.list_care.clicks import MAX_CLICKS_PER_PICK
from sender.list_care.web import MOST_AT_THE_LEDGER, create_app
from tests.support.mailed import LINKS, project_with_ledger, record_mail, responses, suppressed
from tests.support.pushing import wait_until
from tests.support.serving import ask_once, serving

ONE_CLICK = {"List-Unsubscribe": "One-Click"}
FILM = "https://shop.example/films/7?from=mail&size=2#top"
sqlite_only = pytest.mark.parametrize("project", ["sqlite"], indirect=True)


@pytest.fixture(params=["sqlite", "mariadb"])
def project(request, tmp_path):
    project = project_with_ledger(request, tmp_path)
    (tmp_path / "warehouse.duckdb").write_text("`serve` must not need this file")
    return project


@pytest.fixture
def ledger(project):
    with open_ledger(project.ledger_url) as engine:
        yield engine


@pytest.fixture
def web(ledger):
    return create_app(ledger, LINKS).test_client()


def assert_responses(project, expected):
    """Clicks are recorded on another thread."""
    wait_until(lambda: len(responses(project)) >= len(expected))
    assert sorted(responses(project), key=repr) == sorted(expected, key=repr)


@pytest.mark.parametrize("content_type", ["application/x-www-form-urlencoded", "multipart/form-data"])
def test_one_click_unsubscribes_once_with_no_redirect_or_cookie(project, web, content_type):
    link = LINKS.unsubscribe(record_mail(project, 1, email="Ann@Example.com"))
    record_mail(project, 2)
    for _ in range(2):
        answer = web.post(link, data=ONE_CLICK, content_type=content_type)
        assert answer.status_code == 200
        assert "Set-Cookie" not in answer.headers
    assert suppressed(project) == [("ann@example.com", "unsubscribe")]
    assert responses(project) == [("1", "unsubscribe", None)]


def test_a_link_scanner_unsubscribes_nobody_and_learns_no_address(project, web):
    link = LINKS.unsubscribe(record_mail(project, 1))
    page = web.get(link, query_string=ONE_CLICK)
    assert (page.status_code, web.head(link).status_code, web.post(link).status_code) == (200, 200, 400)
    assert "example.com" not in page.text
    assert page.headers["Referrer-Policy"] == "no-referrer"
    assert suppressed(project) == responses(project) == []


@sqlite_only
def test_a_link_with_any_character_changed_does_nothing(project, web):
    key = record_mail(project, 1, urls=[FILM])
    unsubscribe = LINKS.unsubscribe(key, Reader.at("customer1@example.com", "1"))
    for link, send in ((unsubscribe, web.post), (LINKS.click(key, 1, FILM), web.get)):
        for place in range(len("/u/"), len(link)):
            changed = link[:place] + ("b" if link[place] == "a" else "a") + link[place + 1 :]
            assert send(changed, data=ONE_CLICK).status_code == 404
    assert suppressed(project) == responses(project) == []


def test_links_work_after_the_secret_is_replaced(project, ledger):
    key = record_mail(project, 1, urls=[FILM])
    web = create_app(ledger, Links("", "another secret")).test_client()
    assert web.get(LINKS.click(key, 1)).location == FILM
    assert web.post(LINKS.unsubscribe(key), data=ONE_CLICK).status_code == 200
    assert web.post(LINKS.unsubscribe(LINKS.new_message_key()), data=ONE_CLICK).status_code == 404
    assert_responses(project, [("1", "click", 1), ("1", "unsubscribe", None)])


def test_a_reader_who_came_back_can_leave_again_by_the_same_link(project, web):
    link = LINKS.unsubscribe(record_mail(project, 1))
    web.post(link, data=ONE_CLICK)
    project.run("suppress", "remove", "customer1@example.com")
    web.post(link, data=ONE_CLICK)
    assert suppressed(project) == [("customer1@example.com", "unsubscribe")]


def test_a_click_leads_to_the_picks_own_url_and_head_is_not_counted(project, web):
    key = record_mail(project, 1, urls=["https://shop.example/films/1", FILM])
    assert web.head(LINKS.click(key, 1)).location == "https://shop.example/films/1"
    answer = web.get(LINKS.click(key, 2), query_string={"url": "https://elsewhere.example"})
    assert (answer.status_code, answer.location) == (302, FILM)
    assert_responses(project, [("1", "click", 2)])


@sqlite_only
def test_a_click_leads_nowhere_but_to_a_web_address(project, web):
    urls = [None, "javascript:alert(1)", "//elsewhere.example", "https://shop.example/\r\nSet-Cookie: a=b", "http://["]
    key = record_mail(project, 1, urls=urls)
    assert {web.get(LINKS.click(key, position)).status_code for position in range(len(urls) + 2)} == {404}
    assert responses(project) == []


def test_replayed_clicks_are_bounded_even_when_they_come_at_once(project, web):
    key = record_mail(project, 1, urls=[FILM, FILM])
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda _: web.application.test_client().get(LINKS.click(key, 1)), range(30))
        assert {answer.location for answer in answers} == {FILM}
    web.get(LINKS.click(key, 2))
    assert_responses(project, [("1", "click", 1)] * MAX_CLICKS_PER_PICK + [("1", "click", 2)])


@sqlite_only
def test_links_of_a_rehearsal_say_so_and_act_on_nobody(project, web):
    for key in (REHEARSAL_KEY, record_mail(project, 1, urls=[FILM], environment="prepub")):
        assert "test mail" in web.post(LINKS.unsubscribe(key), data=ONE_CLICK).text
        assert "test mail" in web.get(LINKS.click(key, 1)).text
    assert suppressed(project) == responses(project) == []


def test_a_failing_ledger_is_admitted_and_leaves_nothing_half_done(project, web):
    key = record_mail(project, 1, urls=[FILM])
    assert (web.get("/health").status_code, web.get("/health").text) == (200, "pickpost")
    project.ledger("alter table responses rename to away")
    assert web.post(LINKS.unsubscribe(key), data=ONE_CLICK).status_code == 503
    assert suppressed(project) == []
    assert web.get(LINKS.click(key, 1)).location == FILM
    project.ledger("alter table away rename to responses")
    assert_responses(project, [("1", "click", 1)])
    project.ledger("drop table deliveries")
    assert web.get("/health").status_code == 503


def test_a_click_redirects_while_the_ledger_is_locked_and_is_recorded_afterwards(project, ledger, web):
    key = record_mail(project, 1, urls=[FILM])
    with ledger.connect() as other:
        other.exec_driver_sql(
            "begin exclusive" if ledger.name == "sqlite" else "lock tables deliveries write, picks write"
        )
        assert [web.get(LINKS.click(key, 1, FILM)).location for _ in range(3)] == [FILM] * 3
        other.exec_driver_sql("commit" if ledger.name == "sqlite" else "unlock tables")
    assert_responses(project, [("1", "click", 1)] * 3)


@sqlite_only
def test_clicks_get_past_a_crowd_of_unsubscribes_that_wait_for_a_locked_ledger(project, ledger):
    key = record_mail(project, 1, urls=[FILM])
    with serving(project) as (port, _), ThreadPoolExecutor(40) as pool, ledger.connect() as other:
        other.exec_driver_sql("begin exclusive")
        leavers = [pool.submit(ask_once, port, "POST", LINKS.unsubscribe(key)) for _ in range(40)]
        wait_until(lambda: sum(leaver.done() for leaver in leavers) == 40 - MOST_AT_THE_LEDGER)
        assert ask_once(port, "GET", LINKS.click(key, 1, FILM)) == 302
        other.exec_driver_sql("commit")
        assert Counter(leaver.result() for leaver in leavers) == {200: MOST_AT_THE_LEDGER, 503: 40 - MOST_AT_THE_LEDGER}


def test_links_work_when_their_delivery_is_lost(project, web):
    key = LINKS.new_message_key()
    link = LINKS.unsubscribe(key, Reader.at("Ann@Example.com", "1"))
    assert web.get(LINKS.click(key, 1, FILM)).location == FILM
    assert "example.com" not in web.get(link).text and suppressed(project) == []

    assert web.post(link, data=ONE_CLICK).status_code == 200

    assert suppressed(project) == [("ann@example.com", "unsubscribe")]
    assert project.ledger("select customer_id from opt_outs") == [("1",)]


@sqlite_only
def test_no_unsubscribe_is_written_to_a_file_that_was_replaced(project, web):
    link = LINKS.unsubscribe(record_mail(project, 1))
    assert web.get(link).status_code == 200
    file, backup = Path(project.ledger_url.database), project.folder / "backup"
    with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(backup)) as copy:
        source.backup(copy)
    for path in project.folder.glob("*.sqlite*"):
        path.unlink()
    assert web.post(link, data=ONE_CLICK).status_code == 503
    backup.rename(file)
    assert web.post(link, data=ONE_CLICK).status_code == 200
    assert suppressed(project) == [("customer1@example.com", "unsubscribe")]


@sqlite_only
def test_a_taken_port_or_no_secret_is_one_line(project):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Cannot listen" in project.run("serve", "--port", taken.getsockname()[1], expect=1).stderr
    project.set(secret=None)
    assert "PICKPOST_SECRET" in project.run("serve", expect=1).stderr


@sqlite_only
def test_the_server_refuses_a_large_request_before_reading_it(project):
    link = LINKS.unsubscribe(record_mail(project, 1))
    with (
        serving(project) as (port, _),
        closing(http.client.HTTPConnection("127.0.0.1", port, timeout=30)) as connection,
    ):
        connection.request("POST", link, headers={"Content-Length": "1000000"})
        assert connection.getresponse().status == 413
