"""One Shopify store, first by its exports and then by its API."""

from datetime import datetime

import pytest

from sender.core.addresses import address_hash
from sender.ledger.connect import open_ledger
from sender.ledger.returns import untold
from sender.ledger.tables import opt_outs
from tests.support.shop import Shop
from tests.support.shopify import ZONE, running_admin, tea_shop
from tests.support.smtp import running_relay

pytestmark = pytest.mark.slow

HISTORY = "select purchase_id, customer_id, item_id, purchased_at, amount from customer_consumption order by 1"


@pytest.fixture(scope="module")
def admin():
    with running_admin(tea_shop()) as admin:
        yield admin


@pytest.fixture(scope="module")
def shop(tmp_path_factory, admin):
    shop = Shop(tmp_path_factory.mktemp("shopify"), shop="shopify", shop_url="https://tea.example", timezone=ZONE)
    shop.set(**admin.settings())
    return shop


@pytest.fixture(scope="module")
def relay():
    with running_relay() as relay:
        yield relay


def test_exports_and_the_api_give_the_same_mails_and_share_a_history_and_a_ledger(shop, admin, relay):
    def mails():
        return {who: (mail.subject, mail.text, mail.picks) for who, mail in shop.mails().items()}

    for table, rows in admin.store.exports().items():
        shop.load(table, rows)
    shop.mail_through(relay)
    shop.build()
    shop.sender("push", "--limit", 1)
    by_exports, history = mails(), shop.execute(HISTORY)

    shop.sender("pull")
    shop.build()

    assert mails() == by_exports and shop.execute(HISTORY) == history
    assert sorted([*by_exports, relay.recipients[0].partition("@")[0]]) == ["ada", "bea", "cy", "dan"]
    assert shop.value("select image_url from input_items where item_id = 'cup'").endswith("cup.jpg?v=1&width=400")


def test_the_api_adds_languages_sign_ups_and_the_link_of_a_cart(shop, admin):
    store = admin.store
    shop.set(now="2027-03-10T15:00:00")
    shop.set_vars(shop_url=None, timezone=None, mails=["cart", "welcome", "picks"], picks=6, tell_the_shop=True)
    store.changed_at = "2027-03-10T10:00:00Z"
    store.customer(4, "dan", locale="de-AT")
    store.customer(7, "new", since="2027-03-09T10:00:00Z")
    store.checkout(71, 2, 5, "2027-03-10T08:00:00Z")
    shop.sender("pull")
    shop.build()

    mails = shop.mails()

    assert "Sencha auf Deutsch" in mails["dan"].text and "https://tea.example/de/products/ware-2" in mails["dan"].text
    assert "Deutsch" not in mails["cy"].text
    assert mails["new"].kind == "welcome" and "signing up" in mails["new"].text and "order" not in mails["new"].text
    assert mails["bea"].kind == "cart" and "https://tea.example/checkouts/71/recover" in mails["bea"].text


def test_an_unsubscribe_reaches_shopify_once_and_a_later_sign_up_counts(shop, admin, relay):
    (shop.folder / "left.csv").write_text("email\nada@example.com\ncy@example.com\nnew@example.com\n")
    shop.sender("suppress", "import", "left.csv", "--cause", "unsubscribe")
    with open_ledger(shop.ledger_url) as ledger, ledger.begin() as connection:
        left = {"address_hash": address_hash("ada@example.com"), "cause": "unsubscribe", "opted_out_at": datetime.min}
        connection.execute(opt_outs.insert(), [left | {"customer_id": each} for each in ("98", "99")])
    relay.received.clear()
    assert "lacks the scope write_customers" in shop.sender("push")
    assert "dan@example.com" in relay.recipients and "cy@example.com" not in relay.recipients
    admin.store.scopes.append("write_customers")
    del admin.store.customers[1], admin.store.customers[7]
    for _ in range(2):
        assert "Customer not found" in shop.sender("push")
    assert admin.unsubscribed == [3]
    with open_ledger(shop.ledger_url) as ledger, ledger.connect() as connection:
        assert left["address_hash"] in {row.address_hash for row in untold(connection)}, "however many ids it has"

    admin.store.customer(3, "cy", since="2027-03-11T10:00:00Z")
    shop.set(now="2027-03-12T15:00:00")
    shop.sender("pull")
    shop.build()
    shop.sender("push")

    assert "cy@example.com" in relay.recipients and admin.unsubscribed == [3]


def test_a_store_behind_a_password_is_not_mailed_for(shop, admin):
    admin.store.has_password = True
    shop.sender("pull")
    assert "password" in shop.sender("push", passes=False)


def test_a_line_that_an_edit_has_removed_is_neither_bought_nor_spent(tmp_path):
    with running_admin(tea_shop()) as admin:
        shop = Shop(tmp_path, shop="shopify")
        shop.set(**admin.settings())
        admin.store.order(901, 1, 2)
        for number, is_refunded in ((900, False), (902, True)):
            admin.store.order(number, 1, 1, 2)
            admin.store.remove_first_line(number, is_refunded=is_refunded)
        shop.sender("pull")
    shop.build("+customer_consumption")

    def order(name):
        where = f"where order_id = '{name}' and (quantity <> 0 or amount <> 0)"
        return shop.execute(f"select item_id, quantity, amount from customer_consumption {where}")

    assert order("#900") == order("#902") == order("#901") != []
