"""The mail as a reader sees it: brand, links, size and layout."""

import email
import email.policy
import html
import re
from decimal import Decimal
from html.parser import HTMLParser

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sender.core.delivery import Customer, Delivery, Item, Pick
from sender.core.links import Links
from sender.core.markup import plain_text
from sender.core.profile import load_profile
from sender.core.settings import load_settings
from sender.core.text import one_line
from sender.ledger.connect import open_ledger
from sender.list_care.web import create_app
from sender.mail.compose import Composer
from sender.warehouse.connect import open_warehouse
from sender.warehouse.rules import read_rules
from tests.support.pushing import assert_one_line

PIECES = ["<b>", "</td>", "<script>", "&lt;i&gt;", "&#13;&#10;Bcc: x", "\r\nBcc: x", '"', "'", "{title}", "{{ 1 }}"]
SHOP_TEXT = st.lists(st.text(st.characters(codec="utf-8"), max_size=6) | st.sampled_from(PIECES), max_size=8).map(
    "".join
)
ARABIC = "إبريق شاي من النحاس مصنوع يدويا"
PICTURES = {"wide": (2560, 400), "tall": (300, 2400), "logo": (1200, 200)}


def test_the_brand_takes_settings_alone(shop, relay):
    project = shop(
        customers=1,
        items=3,
        from_address="Rösterei Müller & Co. <picks@shop.example>",
        reply_to="Kundendienst, Köln <help@shop.example>",
        logo_url="https://shop.example/logo.png",
        shop_url="https://shop.example/",
        accent_color="#1f6f6b",
        link_parameters="ref=mail",
        currency="JPY",
    )
    project.sql(
        "update input_customers set first_name = 'ANN'",
        "update push_items set price = 1200, regular_price = [1500, 1200, 900][item_id]",
    )

    project.run("push")

    [mail] = relay.received
    assert mail.message["From"].addresses[0].display_name == "Rösterei Müller & Co."
    assert str(mail.message["Reply-To"]) == '"Kundendienst, Köln" <help@shop.example>'
    assert (
        '<img src="https://shop.example/logo.png"' in mail.html
        and "#1f6f6b" in mail.html
        and "#b4432b" not in mail.html
    )
    assert re.findall("<s .*?>(.*?)</s>", mail.html) == ["¥1,500"] and "¥1,200 (was ¥1,500)" in mail.text
    for part in (mail.text, mail.html):
        assert "Hello Ann," in part and "https://shop.example/?ref=mail" in part


@pytest.mark.parametrize(
    ("name", "value"),
    [("accent_color", "red;x:y"), ("logo_url", "logo.png"), ("reply_to", "help"), ("link_parameters", "pickpost")],
)
def test_a_wrong_brand_setting_is_named(shop, name, value):
    project = shop()
    project.set(**{name: value})
    assert_one_line(project.run("push", expect=None), f"Setting {name}")


@pytest.mark.parametrize("path", ["緑茶", "緑" * 100])  # the second is too long to travel in the link
def test_a_click_leads_to_the_link_that_a_dry_run_shows(shop, relay, path):
    project = shop(customers=1, items=1)
    project.sql(f"update push_items set url = 'https://bücher.example/{path}?f[0]=a:2&utm_medium=own#top'")
    project.run("push", "--dry-run", "out")
    project.run("push")

    [pick] = project.picks("out")
    assert pick["link"].startswith("https://xn--bcher-kva.example/%E7%B7%91")
    assert pick["link"].endswith("?f[0]=a:2&utm_medium=own&utm_source=pickpost&utm_campaign=picks#top")
    assert html.escape(pick["link"]) in (project.folder / "out/pages/000001-1.html").read_text("utf-8")
    with open_ledger(project.ledger_url) as ledger:
        web = create_app(ledger, Links("", project.environment["PICKPOST_SECRET"])).test_client()
        assert web.get(re.search(r"/c/\S+", relay.received[0].text)[0]).location == pick["link"]


@pytest.mark.parametrize("words", ["Größer & ", "緑茶"])
def test_twelve_picks_of_the_longest_kind_are_not_clipped_by_gmail(shop, relay, words):
    project = shop(customers=1, items=12)
    project.sql(
        "update push_settings set picks = 12, favorite_picks = 12",
        f"update push_items set title = item_id || repeat('{words}', 200), description = repeat('{words}', 999), "
        "regular_price = 9, url = url || repeat('x', 510), image_url = url || repeat('y', 500)",
        f"update push_candidates set reason = repeat('{words}', 200)",
    )

    project.run("push")

    [mail] = relay.received
    assert mail.html.count("<img") == 12 and len(mail.message.get_body(["html"]).as_bytes()) < 102_000


class Outline(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags = set()
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.add((tag, *(name for name, _ in attributes)))


def test_no_text_of_the_shop_becomes_markup_or_a_header(shop):
    with shop(customers=1).entered(), open_warehouse(load_profile()) as warehouse:
        composer = Composer(load_settings(), is_rehearsal=False)
        composer.voice = read_rules(warehouse, load_settings()).voice

    def shape(name, title, description, reason, link):
        row = dict.fromkeys(("url", "image_url"), f"https://shop.example/{one_line(link)}x") | {
            "item_id": 1,
            "title": f"x{title}",
            "description": f"x{description}",
            "price": Decimal(1),
            "regular_price": None,
            "price_note": f"x{description}",
            **dict.fromkeys(["product_id", "has_price_range", "is_private"]),
        }
        reader = Customer("1", one_line(f"x{name}"), "a@example.com", None, "high", "", False)
        picks = (Pick(Item.tidied(row, (), "tables"), "similar", plain_text(f"x{reason}")),)
        raw = composer.envelope(Delivery(reader, "sending", "a@example.com", picks, link_key="a" * 32)).message
        message = email.message_from_bytes(raw, policy=email.policy.default)
        recipients = [each.addr_spec for each in message["To"].addresses]
        return message.keys(), recipients, Outline(message.get_body(["html"]).get_content()).tags

    harmless = shape("", "", "", "", "")

    @settings(derandomize=True, max_examples=150, deadline=None, suppress_health_check=[HealthCheck.too_slow])
    @given(st.tuples(*[SHOP_TEXT] * 5))
    def check(texts):
        assert shape(*texts) == harmless

    check()


@pytest.mark.parametrize("keeps_styles", [True, False])
@pytest.mark.parametrize("language", ["de", "ar"])
def test_the_mail_fits_a_small_phone(shop, relay, browser, language, keeps_styles):
    project = shop(
        customers=1, items=4, currency="IDR", logo_url="https://shop.example/logo", shop_url="https://a.example"
    )
    project.sql(
        f"insert into push_phrases select 'ar', phrase, '{ARABIC}' from push_phrases where language = 'en'",
        f"update push_audience set language = '{language}', locale = '{language}'",
        "update push_settings set picks = 4",
        f"update push_items set title = ['{ARABIC}', repeat('W', 70), 'Jug', 'Tray'][item_id], price = 129900000, "
        "regular_price = 159900000, image_url = 'https://shop.example/' || ['wide', 'tall', null, 'lost'][item_id]",
    )
    project.run("push")
    mail = relay.received[0].html

    def answer(route):
        if size := PICTURES.get(route.request.url.rpartition("/")[2]):
            picture = '<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" style="background:teal"/>'
            return route.fulfill(body=picture.format(*size), content_type="image/svg+xml")
        route.abort()

    page = browser.new_page(viewport={"width": 320, "height": 640}, color_scheme="dark")
    page.route("**/*", answer)
    page.set_content(mail if keeps_styles else re.sub("<style>.*?</style>", "", mail, flags=re.DOTALL))
    page.screenshot(path=project.folder / "mail.png", full_page=True)

    def boxes(selector):
        return [each.bounding_box() for each in page.locator(selector).all()]

    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert all(box["x"] >= 0 and box["x"] + box["width"] <= 320 for box in boxes("b, s, a, img"))
    assert max(box["height"] for box in boxes("img")) <= 180
    assert len({(box["x"], box["width"]) for box in boxes("h2")}) == 1 and len(boxes("h2 a")) == 4
    assert boxes("a[href*='/u/']")[0]["height"] >= 44
    assert page.evaluate("[document.documentElement.lang, document.dir]") == [
        language,
        {"de": "ltr", "ar": "rtl"}[language],
    ]
    colors = page.eval_on_selector_all(".card, .button", "all => all.map(e => getComputedStyle(e).backgroundColor)")
    assert colors[:2] == ["rgb(36, 34, 31)" if keeps_styles else "rgb(255, 255, 255)", "rgb(180, 67, 43)"]
    page.close()


def test_a_dry_run_can_be_leafed_through_and_counts_unusable_addresses(shop, browser):
    project = shop(customers=2, items=3)
    project.sql(
        "update push_items set url = 'www.shop.example', title = '=Tray &lt;b&gt;' where item_id < 3",
        "update push_items set image_url = '//cdn.example/a.jpg' where item_id = 3",
    )

    said = project.run("push", "--dry-run", "out").stdout

    assert re.search("link that cannot be used.*: 2, such as 1, 2", said) and re.search("picture that.*: 1,", said)
    assert {(row["title"], row["link"][:28], row["price"]) for row in project.picks("out")} == {
        ("'=Tray <b>", "", "2.99"),
        ("Film 3", "https://shop.example/films/3", "2.99"),
    }
    page = browser.new_page()
    page.goto((project.folder / "out/index.html").as_uri())
    page.get_by_role("link", name="Customer 2").click()
    page.frame_locator("iframe").get_by_text("Hello Customer 2").wait_for()
    page.close()


def test_a_dry_run_replaces_its_own_pages_and_no_other_index(shop):
    project = shop(customers=3)
    project.run("push", "--dry-run", "out")
    project.run("push", "--dry-run", "out", "--limit", 1)
    assert [path.name for path in (project.folder / "out/pages").iterdir()] == ["000001-1.html"]

    (project.folder / "out/index.html").write_text("Mine")
    assert_one_line(project.run("push", "--dry-run", "out", expect=None), "index.html")
    assert (project.folder / "out/index.html").read_text() == "Mine"
