import base64

import pytest

from sender.core.links import REHEARSAL_KEY, Links, Reader, message_key_of

LINKS = Links("https://shop.example/mail/", "the first secret")
ANN = Reader.at("änn@example.com", "line\nbreak")


def token(url):
    return url.rpartition("/")[2]


def test_links_lie_under_the_public_url_and_read_back():
    key = LINKS.new_link_key()
    assert LINKS.unsubscribe(key).startswith(f"https://shop.example/mail/u/{key}.")
    assert LINKS.read_unsubscribe(token(LINKS.unsubscribe(key))) == (message_key_of(key), None, True)
    assert LINKS.read_click(token(LINKS.click(key, 2)))[:3] == (message_key_of(key), 2, None)


def test_a_link_carries_its_destination_and_hides_its_reader():
    key, url = LINKS.new_link_key(), "https://shop.example/tée?a=b"
    assert LINKS.read_click(token(LINKS.click(key, 2, url)))[:3] == (message_key_of(key), 2, url)
    assert LINKS.read_click(token(LINKS.click(key, 2, url * 100)))[:3] == (message_key_of(key), 2, None)

    one, other = (token(LINKS.unsubscribe(each, ANN)) for each in (key, LINKS.new_link_key()))
    assert LINKS.read_unsubscribe(one) == (message_key_of(key), ANN, True)
    assert b"example" not in base64.urlsafe_b64decode(one.split(".")[1] + "==")
    assert one.split(".")[1][:20] != other.split(".")[1][:20]


def test_the_key_from_a_message_id_is_not_enough_to_make_a_link_even_under_a_new_secret():
    key = LINKS.new_link_key()
    stranger = Links("", "a guess")
    assert LINKS.read_unsubscribe(token(stranger.unsubscribe(key))) is None
    for links in (LINKS, Links("", "the second secret")):
        assert links.read_unsubscribe(token(stranger.unsubscribe(message_key_of(key)))) is None
        assert links.read_click(token(stranger.click(message_key_of(key), 1))) is None


def test_a_signature_holds_for_one_position_and_one_purpose():
    key = LINKS.new_link_key()
    click = token(LINKS.click(key, 1))
    assert LINKS.read_click(click.replace(".1.", ".2.")) is None
    assert LINKS.read_unsubscribe(click.replace(".1.", ".")) is None


def test_links_outlive_the_secret():
    rotated = Links("", "the second secret")
    for key in (LINKS.new_link_key(), REHEARSAL_KEY):
        assert rotated.read_unsubscribe(token(LINKS.unsubscribe(key, ANN))) == (message_key_of(key), None, False)
        # Anybody can make up a key of another secret, so its destination must come from the ledger.
        assert rotated.read_click(token(LINKS.click(key, 3, "https://elsewhere.example")))[:3] == (
            message_key_of(key),
            3,
            None,
        )


@pytest.mark.parametrize("text", ["", ".", "é" * 32 + "." + "0" * 24, "a" * 32, "a" * 32 + ".1"])
def test_other_text_is_no_token(text):
    assert LINKS.read_unsubscribe(text) is None
    assert LINKS.read_click(text) is None
