"""What is in a mail."""

import email
import email.policy
import re
from email.header import decode_header, make_header

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from sender.core.links import Links, Reader, message_key_of
from sender.core.text import one_line
from sender.mail.mime import address_header, build_message, text_header
from tests.support.pushing import assert_one_line, statuses

TEXT = st.text(st.characters(codec="utf-8") | st.sampled_from('\r\n .=?"\\,<>()@'), max_size=300)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(TEXT.map(one_line), TEXT)
@example("=?utf-8?q?Boss?=", ".\n--=_pickpost--\n")
@example("x" * 2000, "y" * 2000)
def test_any_text_survives_a_header_and_a_body(line, body):
    headers = {"To": address_header(line, "a@example.com"), "Subject": text_header(line)}

    raw = build_message(headers, body, body)

    assert raw.isascii() and not re.search(rb"\r(?!\n)|(?<!\r)\n|[^\r\n]{999}", raw)
    assert all(len(each) <= 76 for each in raw.split(b"\r\n\r\n")[0].splitlines() if b"=?" in each)
    message = email.message_from_bytes(raw, policy=email.policy.default)
    assert message.keys() == ["To", "Subject", "MIME-Version", "Content-Type"]
    assert message["Subject"] == line
    [recipient] = message["To"].addresses
    assert recipient.addr_spec == "a@example.com"
    # This parser puts spaces between the encoded words of a long name, against RFC 2047.
    assert recipient.display_name.replace(" ", "") == line[:200].replace(" ", "")
    expected = re.sub(r"\r\n|\r|\n", "\r\n", body)
    assert [part.get_content() for part in message.iter_parts()] == [expected, expected]
    assert not any(part.defects for part in message.walk())


def test_a_long_name_is_whole_for_a_reader_that_follows_the_rfc():
    name = "Müller-Lüdenscheidt " * 5 + "Jr."

    assert str(make_header(decode_header(address_header(name, "a@example.com")))) == f"{name} <a@example.com>"


def test_headers_and_links_name_the_delivery(shop, relay):
    project = shop(customers=1, bounce_address="bounces@shop.example", currency="€")

    project.run("push")

    [mail] = relay.received
    [(key,)] = project.ledger("select message_key from deliveries")
    links = Links(project.environment["PICKPOST_PUBLIC_URL"], project.environment["PICKPOST_SECRET"])
    assert mail.sender == "bounces@shop.example"
    assert mail.message["From"] == "Corner Video <picks@shop.example>"
    assert mail.message["Date"] == "Mon, 01 Mar 2027 09:00:00 +0000"
    assert (mail.message["Message-ID"], mail.message["X-Pickpost-Key"]) == (f"<{key}@shop.example>", key)
    link_key = re.search(r"/u/(\w+)", mail.text)[1]
    assert message_key_of(link_key) == key and key not in mail.text
    clicks = [links.click(link_key, *pick) for pick in project.ledger("select position, url from picks order by 1")]
    unsubscribe = links.unsubscribe(link_key, Reader.at(mail.recipient, "1"))
    assert list(dict.fromkeys(re.findall(r'href="(.*?)"', mail.html))) == [*clicks, unsubscribe]
    for item_id, url in project.ledger("select item_id, url from picks"):
        assert url == f"https://shop.example/films/{item_id}?utm_source=pickpost&utm_medium=email&utm_campaign=picks"
    for part in (mail.text, mail.html):
        assert "1 Main Street, Springfield" in part and "€2.99" in part


def test_the_shops_text_stays_text_and_only_web_addresses_become_links(shop, relay):
    project = shop(customers=1, items=3)
    project.sql(
        "update push_items set title = '</h2>&lt;script>{{ 7 * 7 }}' || chr(8232) || chr(10) || 'Bcc: x ' || item_id, "
        "url = 'javascript:alert(1)', image_url = 'data:image/png;base64,AAAA', price = null, description = '.'",
        """update push_items set image_url = 'https://shop.example/a" onerror="x' where item_id = 1""",
        "update push_candidates set reason = '=1+1'",
    )

    project.run("push")

    [mail] = relay.received
    assert re.fullmatch(r"Picked for you: <script>{{ 7 \* 7 }} Bcc: x \d and 2 more", mail.message["Subject"])
    assert "&lt;script&gt;{{ 7 * 7 }}" in mail.html
    assert re.findall(r'src="(.*?)"', mail.html) == ["https://shop.example/a%22%20onerror=%22x"]
    assert not re.search("javascript:|None|<script", mail.html)
    assert project.ledger("select distinct url from picks") == [(None,)]
    assert ",'=1+1," in project.run("log").stdout


def write_template(project, name, text):
    (project.folder / "templates").mkdir(exist_ok=True)
    (project.folder / "templates" / name).write_text(text)


def test_what_a_template_includes_is_escaped_in_the_html_alone(shop, relay):
    project = shop(customers=1)
    project.sql("update input_customers set name = '<b>ANN</b>'")
    write_template(project, "hello.j2", "{% macro hello(name) %}{{ name }} {{ 'HI THERE' | calm }}{% endmacro %}")
    for part in ("mail.txt", "mail.html"):
        body = "{% from 'hello.j2' import hello %}{{ hello(name) }} {{ unsubscribe_url }} {{ postal_address }}"
        write_template(project, part, body)

    project.run("push")

    assert relay.received[0].text.startswith("<b>ANN</b> Hi There")
    assert relay.received[0].html.startswith("&lt;b&gt;ANN&lt;/b&gt; Hi There")


@pytest.mark.parametrize("note", ["every_month", "per_months", "every_months"])
def test_a_note_that_only_looks_like_a_phrase_stays_as_it_is(shop, relay, note):
    project = shop(customers=1)
    project.sql(f"update push_items set price_note = '{note}'")
    write_template(project, "subject.txt", "{{ picks[0].price_note }}")

    project.run("push")

    assert relay.received[0].message["Subject"] == note


def test_a_template_of_the_project_replaces_the_built_in_one(shop, relay):
    project = shop(customers=1)
    project.sql("update input_customers set name = 'MARY O''BRIEN'")
    write_template(
        project, "subject.txt", "{{ name | calm }}\n{{ segment }} {{ favorite_category }} {{ picks | length }}"
    )
    write_template(project, "mail.txt", ".\n..{{ unsubscribe_url }}\n{{ postal_address }}")

    project.run("push")

    assert relay.received[0].message["Subject"] == "Mary O'Brien regular Drama 3"
    assert relay.received[0].text.startswith(".\r\n..https://")


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("subject.txt", "\n{{ nmae }}", "subject.txt, line 2: 'nmae' is undefined"),
        ("mail.html", "\n\n{% if %}", "mail.html, line 3"),
        ("mail.txt", "{{ 1 / 0 }}", "mail.txt, line 1: division by zero"),
        ("mail.txt", "{% include 'gone.txt' %}", "gone.txt"),
        ("mail.html", "{{ postal_address }}", "mail.html leaves out {{ unsubscribe_url }}"),
        ("mail.txt", "{{ unsubscribe_url }}", "mail.txt leaves out {{ postal_address }}"),
    ],
)
def test_a_broken_template_sends_and_records_nothing(shop, relay, name, text, words):
    project = shop()
    write_template(project, name, text)

    assert_one_line(project.run("push", expect=None), words)
    assert_one_line(project.run("push", "--prepub", "out", expect=None), words)

    assert not relay.received and not statuses(project)


def test_a_template_that_breaks_halfway_leaves_nothing_unknown(shop, relay):
    project = shop(customers=30)
    write_template(project, "subject.txt", "{{ nope if name == 'Customer 20' else 'Hello' }}")

    assert_one_line(project.run("push", expect=None), "'nope' is undefined")

    assert relay.received and statuses(project) == {"sent": len(relay.received)}
