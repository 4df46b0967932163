"""Leaving, pausing, and taking either back."""

from datetime import date

import pytest
from playwright.sync_api import expect

from sender.core.addresses import address_hash
from sender.core.delivery import Customer, Delivery
from sender.core.links import REHEARSAL_KEY, Links, Reader
from sender.core.release import TEMPLATES
from sender.core.settings import Settings
from sender.ledger.connect import open_ledger
from sender.ledger.journal import Journal
from sender.ledger.lock import lock_ledger
from sender.list_care.pages import TAP_SHIELD, Pages
from sender.list_care.subscription import MOST_UNDOS_PER_MAIL
from sender.list_care.web import create_app
from tests.support.mailed import LINKS, complaint, original, project_with_ledger, record_mail, responses, suppressed
from tests.support.pushing import addresses, assert_one_line
from tests.support.serving import serving

LEAVE, PAUSE, UNDO = {"List-Unsubscribe": "One-Click"}, {"wish": "pause"}, {"wish": "undo"}
sqlite_only = pytest.mark.parametrize("project", ["sqlite"], indirect=True)


@pytest.fixture(params=["sqlite", "mariadb"])
def project(request, tmp_path, relay):
    return project_with_ledger(request, tmp_path, customers=3, relay=relay)


@pytest.fixture
def post(project):
    """Acts at the project's present time, and gives the page."""
    with open_ledger(project.ledger_url) as ledger:

        def send(link, form, links=LINKS):
            with project.entered():
                return create_app(ledger, links).test_client().post(link, data=form).text

        yield send


def write(project, name, text):
    (project.folder / name).parent.mkdir(exist_ok=True)
    (project.folder / name).write_text(text, encoding="utf-8-sig")


@sqlite_only
def test_each_path_through_the_pages_in_a_browser(project, browser):
    project.set(from_address='"Böhm & <b>Sons</b>" <picks@shop.example>', reply_to="help@shop.example")
    link = LINKS.unsubscribe(record_mail(project, 1, email="ann@mail.example.com"))
    page = browser.new_page(java_script_enabled=False, viewport={"width": 320, "height": 640})

    def arrive(heading, *, by=None, at=None):
        page.get_by_role("button", name=by).click() if by else page.goto(f"http://127.0.0.1:{port}{at}")
        expect(page.get_by_role("heading")).to_have_text(heading)
        expect(page.get_by_text("Böhm & <b>Sons</b>")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        page.screenshot(path=project.folder / f"{heading}.png")
        return page.inner_text("main")

    with serving(project) as (port, _):
        assert "a***@m***.com" in arrive("Unsubscribe?", at=link)
        assert "before May 30, 2027" in arrive("Your mail is paused", by="Pause for 90 days")
        arrive("Your mail is paused", at=link)
        arrive("Welcome back", by="Undo")
        arrive("Unsubscribe?", at=link)
        assert suppressed(project) == []
        arrive("You are unsubscribed", by="Unsubscribe")
        assert suppressed(project) == [("ann@mail.example.com", "unsubscribe")]
        arrive("You are already unsubscribed", at=link)
        arrive("Welcome back", by="Undo")
        assert suppressed(project) == []
        expect(page.get_by_role("button", name="Unsubscribe")).to_be_visible()
        arrive("Your mail is paused", by="Pause")
        arrive("You are unsubscribed", by="Unsubscribe")
        assert "help@shop.example" in arrive("This link does not work", at=link[:-9])
        arrive("This was a test mail", at=LINKS.unsubscribe(REHEARSAL_KEY))
        project.ledger("drop table pauses")
        project.ledger("drop table opt_outs")
        arrive("Please try again in a minute", at=link)
    page.close()


def test_a_pause_holds_for_90_days_at_any_address(project, post, relay):
    post(LINKS.unsubscribe(record_mail(project, 1)), PAUSE)
    project.sql("update input_customers set email = 'new@example.com' where customer_id = 1")
    project.travel("2027-05-29T09:00:00")
    assert "1 skipped: pausing" in project.run("push").stdout
    assert sorted(relay.recipients) == addresses([2, 3])

    project.travel("2027-05-30T09:00:00")
    project.run("push")
    assert relay.recipients[2:] == ["new@example.com"]


def test_whoever_undoes_a_slip_is_mailed_again(project, post, relay):
    link = LINKS.unsubscribe(record_mail(project, 1))
    for form in (LEAVE, LEAVE, UNDO):
        post(link, form)
    project.travel("2027-03-09T09:00:00")
    project.run("push")
    assert sorted(relay.recipients) == addresses([1, 2, 3])
    assert responses(project) == [("1", "undone", None)]


@pytest.mark.parametrize("when", ["before", "after"])
@pytest.mark.parametrize("cause", ["manual", "complaint", "housemate", "forgotten"])
def test_undo_lifts_nothing_but_the_readers_own_unsubscribe(project, post, cause, when):
    key, address = record_mail(project, 1), "customer1@example.com"
    link = LINKS.unsubscribe(key, Reader.at(address, "1"))
    if when == "after":
        assert "Undo" in post(link, LEAVE)
    if cause == "manual":
        project.run("suppress", "add", address)
    elif cause == "complaint":
        (project.folder / "mbox").write_bytes(b"From x Mon Mar  1 09:00:00 2027\n" + complaint(original(key)))
        project.run("bounces", "mbox")
    elif cause == "housemate":
        post(LINKS.unsubscribe(record_mail(project, 2, email=address)), LEAVE)
    else:
        project.run("forget", "1")

    assert "Undo" not in post(link, LEAVE)
    assert "already unsubscribed" in post(link, UNDO)
    assert len(suppressed(project)) == 1


@sqlite_only
def test_undo_needs_a_signed_link_and_a_recent_slip(project, post):
    link = LINKS.unsubscribe(record_mail(project, 1))
    post(link, LEAVE)
    post(link, UNDO, Links("", "another secret"))
    project.set(now="2027-03-08T09:00:01")
    post(link, UNDO)
    assert len(suppressed(project)) == 1


@sqlite_only
def test_replaying_a_link_ends_unsubscribed_and_cannot_fill_the_ledger(project, post):
    link = LINKS.unsubscribe(record_mail(project, 1))
    for form in [PAUSE, UNDO, LEAVE | PAUSE, UNDO] * 8:
        post(link, form)
    assert len(suppressed(project)) == 1 and len(responses(project)) == MOST_UNDOS_PER_MAIL + 1
    assert len(project.ledger("select * from checkpoints")) == 1 + 2 * (MOST_UNDOS_PER_MAIL + 1)


@sqlite_only
def test_pages_speak_the_language_of_the_mail_or_else_the_shops(project, post, relay):
    project.sql(
        "update push_settings set language = 'fr'",
        "update push_audience set language = 'de' where customer_id = 1",
    )
    project.run("push", "--limit", 1)
    write(project, "seeds/phrases.csv", "language,phrase,text\r\nde,paused_heading,Bis <bald>\r\nit,pause,Pausa\r\n")

    page = post("/u/" + relay.received[0].message["List-Unsubscribe"].strip("<> ").rpartition("/")[2], PAUSE)

    assert '<html lang="de"' in page and "Bis &lt;bald&gt;" in page and "Vor dem 30. Mai 2027" in page
    assert "Ce lien ne fonctionne pas" in post("/u/cut", LEAVE)


@sqlite_only
def test_a_project_may_replace_the_page_but_not_break_it(project, post):
    link = LINKS.unsubscribe(record_mail(project, 1))
    write(project, "templates/page.html", "One-Click {{ page }} {{ address }}")
    assert post(link, LEAVE) == "One-Click done c***@e***.com" + TAP_SHIELD

    for template, words in [("{{ page }}", "leaves out the form"), ("One-Click {{ nmae if can_undo }}", "'nmae'")]:
        write(project, "templates/page.html", template)
        assert_one_line(project.run("serve", expect=None), words)


@sqlite_only
def test_undoing_a_slip_leaves_a_pause_as_it_was(project, post):
    link = LINKS.unsubscribe(record_mail(project, 1))
    post(link, PAUSE)
    post(link, LEAVE)
    assert "Your mail is paused" in post(link, UNDO)


@sqlite_only
def test_no_page_promises_mail_to_an_address_that_is_suppressed(project, post):
    link = LINKS.unsubscribe(record_mail(project, 1))
    project.run("suppress", "add", "customer1@example.com")
    assert "Welcome back" not in post(link, UNDO) and "Undo" not in post(link, PAUSE)


@sqlite_only
def test_a_pause_during_a_push_holds_for_all_at_the_address(project, post):
    link = LINKS.unsubscribe(record_mail(project, 9, email="customer3@example.com"))
    with project.entered(), lock_ledger(project.ledger_url) as ledger:
        journal = Journal(ledger, "prod")
        post(link, PAUSE)
        reader = Customer("3", "", "customer3@example.com", address_hash("customer3@example.com"), "new", "", False)
        assert journal.commit(date(2027, 3, 1), [Delivery(reader, "sending", link_key="a" * 32)]) == []


@sqlite_only
@pytest.mark.parametrize("is_edited", [False, True], ids=["built in", "one button over another"])
def test_a_second_tap_does_not_undo_the_first(project, browser, is_edited):
    if is_edited:
        page = (TEMPLATES / "page.html").read_text()
        write(
            project,
            "templates/page.html",
            page.replace("<style>", "<style>h1, p { display: none } form { float: left }"),
        )
    taps = [(width, words) for width in (320, 390, 768) for words in ("Unsubscribe", "Pause")]

    with serving(project) as (port, _):
        for customer, (width, words) in enumerate(taps):
            with browser.new_context(
                java_script_enabled=False, has_touch=True, viewport={"width": width, "height": 640}
            ) as phone:
                page = phone.new_page()
                page.goto(f"http://127.0.0.1:{port}{LINKS.unsubscribe(record_mail(project, customer))}")
                button = page.get_by_role("button", name=words).bounding_box()
                for _ in range(2):
                    page.touchscreen.tap(button["x"] + 30, button["y"] + button["height"] / 2)
                    page.wait_for_timeout(300)
                assert page.title() == ("You are unsubscribed" if words == "Unsubscribe" else "Your mail is paused")

    assert [email for email, _ in suppressed(project)] == addresses([0, 2, 4])
    assert project.ledger("select customer_id from pauses where paused_until > paused_at order by 1") == [
        ("1",),
        ("3",),
        ("5",),
    ]


@pytest.mark.parametrize(("shops", "spoken"), [("zh_TW", "zh-hant"), ("zh-HK", "zh-hant"), ("zh_CN", "zh"), ("", "en")])
def test_before_the_first_push_a_page_is_in_the_shops_script(shops, spoken):
    pages = Pages(Settings.model_construct())
    pages.shop_language = shops
    assert f'<html lang="{spoken}"' in pages.render("unknown")
