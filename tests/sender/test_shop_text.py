"""The shop's titles, names and addresses on their way to a reader."""

import html

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sender.core.brand import colors_of, name_and_address
from sender.core.markup import plain_text
from sender.core.text import one_line
from sender.core.web_addresses import first_picture, web_address, with_parameters
from sender.mail.calm import calm
from sender.mail.shorten import shorten


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("Salt &amp; pepper, Nan&#8217;s own&nbsp;&#x21;", "Salt & pepper, Nan\u2019s own !"),
        ("<p>Thrown by hand.</p>\n\\n<ul><li>One litre</li></ul>", "Thrown by hand. One litre"),
        ("H<sub>2</sub>O<br/>still", "H2O still"),
        ("<style>p {}</style>Mug<script>alert('<p>')</script><!-- wp:a > b -->", "Mug"),
        ('<a title="a > b" href=x>Jug</a><img src="cut off', "Jug"),
        ('[vc_row][caption id="7"]A jug[/caption] [gallery] [box]Tall[/box][/vc_row]', "A jug Tall"),
        ("Because you liked <p>Jug</p>, beyond", "Because you liked Jug, beyond"),
        ("One\\nTwo [embed]https://a.example[/embed]<SUMMARY>Care</SUMMARY>Wash", "One Two Care Wash"),
        ("Shirt <XL> [audio CD] <B>new</B>", "Shirt <XL> [audio CD] new"),
        ("&lt;b&gt; is a tag", "<b> is a tag"),
        *(
            (text, text)
            for text in ("5 < 6 > 4", "x<y", "I <3 R&D", "black&notched", "Pens [12 pack] [new]", "C:\\new")
        ),
    ],
)
def test_markup_is_resolved_and_words_stay(written, read):
    assert plain_text(written) == read


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(st.characters(codec="utf-8", exclude_characters="[\\") | st.sampled_from("<>&;#ab/!"), max_size=60))
def test_text_that_the_shop_has_escaped_comes_back_whole(text):
    assert plain_text(f"<p><b>{html.escape(text)}</b></p>") == one_line(text)


@pytest.mark.parametrize(
    "calmed",
    [
        "Don't Panic Mug, 2nd Edition",
        "Sean O'Neil-McDonald Jr.",
        "Rocky II",
        "I'll Mix The 1990s",
        "Children\u2019s USB Lamp XL, MP3",
        "Élodie D'Arcy",
        "Иван Ли",
    ],
)
def test_shouting_is_calmed(calmed):
    assert calm(calmed.upper()) == calmed


@pytest.mark.parametrize("text", ["iPhone CASE", "ΟΔΥΣΣΕΑΣ", "IŞIK", "緑茶"])
def test_what_cannot_be_calmed_correctly_is_left_alone(text):
    assert calm(text) == text


@pytest.mark.parametrize(
    ("written", "usable"),
    [
        (" https://shop.example/my mug.html ", "https://shop.example/my%20mug.html"),
        (
            "https://straße.example:8443/緑?x=a%2Fb+c#grün",
            "https://xn--strae-oqa.example:8443/%E7%B7%91?x=a%2Fb+c#gr%C3%BCn",
        ),
        ("https://shop.example/?f[0]=size:2", "https://shop.example/?f[0]=size:2"),
        *((text, None) for text in ("www.shop.example/tray", "//cdn.example/a.jpg", "https://", "https://a b/", None)),
    ],
)
def test_web_addresses(written, usable):
    assert web_address(written) == usable


@pytest.mark.parametrize("separator", [",", ", ", " | ", ";", "\n", " ", " ! alt : Jug | "])
def test_the_first_of_several_pictures_is_used(separator):
    first = "https://cdn.example/w_100,h_100/https://shop.example/a.jpg"
    assert first_picture(f"{first}{separator}https://shop.example/b.jpg") == first


@pytest.mark.parametrize(
    ("end", "tagged"),
    [("", "?a=1&b=x%20y"), ("?", "?a=1&b=x%20y"), ("?q=%2F+&a=#top?", "?q=%2F+&a=&b=x%20y#top?"), ("?b&a=2", "?b&a=2")],
)
def test_parameters_join_the_items_own_query(end, tagged):
    assert with_parameters(f"https://shop.example/{end}", "a=1&b=x y") == f"https://shop.example/{tagged}"


@pytest.mark.parametrize("name", ["Rösterei Müller", "Müller, Söhne & Co.", "茶屋 (東京)"])
def test_a_senders_name_needs_no_quotes(name):
    for written in (name, f'"{name}"'):
        assert name_and_address(f"{written} <a@shop.example>") == (name, "a@shop.example")


def test_a_light_accent_gets_dark_words():
    assert colors_of("#fd0") == ("#ffdd00", "#22201d", "#22201d")
    assert colors_of("1f6f6b") == ("#1f6f6b", "#ffffff", "#1f6f6b")


@pytest.mark.parametrize(
    ("text", "short"),
    [
        ("Größe " * 8 + "XL", None),
        ("A tall jug, " * 9, "A tall jug, " * 4 + "A…"),
        ("米 " + "耳" * 40, "米 " + "耳" * 23 + "…"),
    ],
)
def test_a_long_text_is_cut_near_its_limit(text, short):
    assert shorten(text, 50) == (short or text)
