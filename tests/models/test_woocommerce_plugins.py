"""WooCommerce's plugins for consent and for languages, on the shop's own server and through a copy."""

from datetime import datetime

import pytest

from tests.support.shop import Shop
from tests.support.smtp import running_relay
from tests.support.woocommerce import PLUGIN_TABLES, WooCommerce, cart_of, serialized, unix_time

pytestmark = pytest.mark.slow

NEWSLETTER, FLUENTCRM, MAILPOET = "newsletter/plugin.php", "fluent-crm/fluent-crm.php", "mailpoet/mailpoet.php"
POLYLANG, WPML = "polylang/polylang.php", "sitepress-multilingual-cms/sitepress.php"
SIGNED_UP = "2026-05-01 10:00:00"
ENGLISH, GERMAN = range(11, 20), range(1, 10)  # the shop's own language has the higher ids


def sign_up_for_newsletter(store):
    store.set(newsletter_lists=serialized({"list_1": "News", "list_1_status": "1", "list_2": "Offers"}))
    for name, status in {"ada": "C", "bea": "C", "waits": "S", "left": "U", "bounced": "B", "angry": "P"}.items():
        row = {"email": f"{name}@example.com", "name": name, "status": status, "created": SIGNED_UP}
        store.put(
            "newsletter", row | {"list_1": 1, "list_2": name != "bea", "updated": unix_time("2026-03-01 10:00:00")}
        )
    store.put("newsletter", {"email": "reader@example.com", "status": "C", "language": "de", "created": SIGNED_UP})


def sign_up_for_fluentcrm(store):
    store.put("fc_lists", {"id": 1, "title": "News"}, {"id": 2, "title": "Offers"})
    people = {"ada": "subscribed", "cy": "subscribed", "waits": "pending", "left": "unsubscribed"}
    for name, status in (people | {"buyer": "transactional", "angry": "complained"}).items():
        number = store.put(
            "fc_subscribers", {"email": f"{name}@example.com", "status": status, "created_at": SIGNED_UP}
        )
        kind = "FluentCrm\\App\\Models\\" + ("Tag" if name == "ada" else "Lists")
        store.put("fc_subscriber_pivot", {"subscriber_id": number, "object_id": 2, "object_type": kind})


def translate(store, categories):
    """For both plugins alike."""
    store.set(WPLANG="", polylang=serialized({"default_lang": "en", "hide_default": 1}))
    store.set(icl_sitepress_settings=serialized({"default_language": "en"}))
    families = [("post", pair) for pair in zip(ENGLISH, GERMAN, strict=True)] + [("term", categories)]
    for family, (kind, members) in enumerate(families, 1):
        for member, code, locale in zip(members, ("en", "de"), ("en_US", "de_DE"), strict=True):
            language = store.term("language", code) if kind == "post" else store.term("term_language", f"pll_{code}")
            terms = language, store.term(f"{kind}_translations", f"pll_{family}")
            store.put("term_relationships", *({"object_id": member, "term_taxonomy_id": term} for term in terms))
            store.shop.execute(
                f"update {store.table('term_taxonomy')} set description = '{serialized({'locale': locale})}' "
                f"where term_id = {language} and taxonomy = 'language'"
            )
            store.put(
                "icl_translations",
                {"element_type": "post_product" if kind == "post" else "tax_product_cat", "element_id": member}
                | {"trid": family, "language_code": code, "source_language_code": None if code == "en" else "en"},
            )


@pytest.fixture(scope="module")
def store(request, tmp_path_factory, mariadb):
    store = WooCommerce(Shop(tmp_path_factory.mktemp("woo"), mariadb, shop="woocommerce"), hpos=True)
    store.create(PLUGIN_TABLES)
    store.put("terms", {"term_id": 500, "name": "So that no term has a post's id"})
    tea, tee = (store.term("product_cat", name) for name in ("Tea", "Tee"))
    for english, german in zip(ENGLISH, GERMAN, strict=True):
        store.product(english, terms=[tea], post_title=f"Leaf {english}", meta={"_thumbnail_id": 90})
        store.product(
            german, terms=[tee], post_title=f"Blatt {english}", post_status="draft" if german == 9 else "publish"
        )
    sizes = {"thumbnail": {"file": "leaf-150x150.jpg"}, "medium": {"file": "leaf-300x200.jpg", "width": 300}}
    described = serialized({"width": 2560, "file": "2027/01/leaf-scaled.jpg", "sizes": sizes})
    store.meta(
        "postmeta", {"post_id": 90}, _wp_attached_file="2027/01/leaf-scaled.jpg", _wp_attachment_metadata=described
    )
    for user, name in enumerate(["ada", "bea", "cy"], start=1):
        store.account(user, f"{name}@example.com")
    in_german = store.order(1, (1, 1, 10), meta={"wpml_language": "de"})
    store.order(2, (11, 1, 10), (12, 1, 10))
    translate(store, (tea, tee))
    store.put("term_relationships", {"object_id": in_german, "term_taxonomy_id": store.term("language", "de")})
    sign_up_for_newsletter(store)
    sign_up_for_fluentcrm(store)
    return store


@pytest.fixture(scope="module", params=["on the server", "through a copy"])
def shop(request, store):
    return store.shop if request.param == "on the server" else store.shop.through_a_copy(shop="woocommerce")


def readers(shop, **variables):
    shop.dbt("run", "--select", "+input_customers", "--vars", repr(variables))
    return sorted(
        email.partition("@")[0] for (email,) in shop.execute("select email from input_customers where is_active")
    )


def test_the_one_active_plugin_counts_with_its_lists(store, shop):
    store.activate(NEWSLETTER, "newsletter-woocommerce/woocommerce.php")
    assert readers(shop) == ["ada", "bea", "reader"]
    assert readers(shop, consent_lists=["Offers"]) == ["ada"]
    store.activate(FLUENTCRM)
    assert readers(shop) == ["ada", "cy"]
    store.activate(FLUENTCRM, MAILPOET)
    assert readers(shop, consent="fluentcrm", consent_lists=["Offers"]) == ["cy"]


def test_fluentcrms_times_are_on_the_sites_clock_in_whatever_zone_the_server_is(store, shop):
    """Read as UTC, a sign-up in Berlin would seem two hours later, and would lift an unsubscribe that followed it."""
    store.activate(FLUENTCRM)
    contacts = store.table("fc_subscribers")
    store.shop.server.execute("set global time_zone = '-05:00'")
    try:
        store.shop.execute(f"update {contacts} set created_at = '{SIGNED_UP}', updated_at = '2026-06-01 12:00:00'")
        shop.dbt("run", "--select", "+input_customers")
        times = shop.execute("select consented_at, consent_changed_at from input_customers where customer_id = '1'")
    finally:
        store.shop.server.execute("set global time_zone = default")
    assert times == [(datetime(2026, 5, 1, 10), datetime(2026, 6, 1, 12))]


def test_in_newsletter_a_second_visit_to_the_link_is_no_new_yes(store, shop):
    store.activate(NEWSLETTER)
    ids = dict(store.shop.execute(f"select name, id from {store.table('newsletter')}"))
    logs = {
        "ada": [("subscribe", "S"), ("activate", "C"), ("activate", "C"), ("profile", "C")],
        "bea": [("subscribed", "S"), ("confirmed", "C"), ("subscribed", "C"), ("confirmed", "C")],
    }
    for name, steps in logs.items():
        for day, (source, status) in enumerate(steps, 1):
            entry = {"user_id": ids[name], "source": source, "data": f'{{"status":"{status}"}}'}
            store.put("newsletter_user_logs", entry | {"created": unix_time(f"2026-06-0{day} 10:00:00")})
    shop.dbt("run", "--select", "+input_customers")
    days = shop.execute(
        "select day(consented_at), day(consent_changed_at) from input_customers "
        "where customer_id in ('1', '2') order by customer_id"
    )
    store.shop.execute(f"delete from {store.table('newsletter_user_logs')}")
    assert days == [(2, 3), (3, 4)]


def test_with_none_or_several_the_build_says_what_to_set(store):
    store.activate(FLUENTCRM, NEWSLETTER)
    assert "consent to the one that counts: newsletter or fluentcrm" in store.shop.build(
        "+input_customers", passes=False
    )
    store.activate()
    assert "`sender load subscribers FILE`" in store.shop.build("+input_customers", passes=False)


def test_a_mailers_list_is_kept_outside_wordpress_and_a_later_word_in_the_shop_counts(store, shop):
    store.activate(NEWSLETTER)
    tables = store.shop.execute("show tables from {shop}")
    shop.set(now="2026-04-01T09:00:00")
    said = shop.load(
        "subscribers", [{"email": f"{name}@example.com"} for name in ("CY", "stranger", "left")], "--final"
    )
    shop.set(now="2027-03-01T09:00:00")

    assert readers(shop, consent="subscribers") == ["ada", "bea", "cy", "reader", "stranger"]
    assert "Customers among them: 1." in said and store.shop.execute("show tables from {shop}") == tables


def test_leaving_fluentcrm_outweighs_a_list_that_is_newer_than_the_record(store, shop):
    store.activate(FLUENTCRM)
    store.shop.execute(f"update {store.table('fc_subscribers')} set updated_at = '{SIGNED_UP}'")
    listed = [{"email": f"{name}@example.com", "consented_at": "2026-09-01"} for name in ("stranger", "left")]
    shop.load("subscribers", listed, "--final", "--fewer")

    assert readers(shop, consent="subscribers") == ["stranger"]


def test_wpml_makes_one_item_of_a_products_translations(store, shop):
    store.activate(NEWSLETTER, WPML)
    shop.dbt("run", "--select", "+input_category_texts +input_customers +input_purchases")

    assert shop.execute("select item_id from input_items order by 1") == [(item,) for item in ENGLISH]
    assert shop.execute("select customer_id, item_id from input_purchases order by 1, 2") == [
        ("1", 11),
        ("2", 11),
        ("2", 12),
    ]
    assert shop.execute("select item_id, language, title from input_item_texts order by 1") == [
        (item, "de", f"Blatt {item}") for item in ENGLISH[:-1]
    ]
    assert shop.execute("select category, language, title from input_category_texts") == [("Tea", "de", "Tee")]
    assert shop.value("select language from input_customers where customer_id = '1'") == "de"


def test_with_polylang_each_reader_has_their_language_and_an_unsubscribe_reaches_the_plugin(store, shop):
    def everything():
        return store.shop.records(f"select * from {store.table('newsletter')} order by id")

    store.activate(NEWSLETTER, POLYLANG)
    shop.set_vars(tell_the_shop=True, picks=8)
    shop.build()
    mails = shop.mails()
    assert sorted(map(int, mails["ada"].items)) == [*ENGLISH[1:]]
    assert "Blatt 12" in mails["ada"].text and "Leaf 19" in mails["ada"].text and "Leaf 11" not in mails["ada"].text
    assert "p=2&lang=de" in mails["ada"].text and "/2027/01/leaf-300x200.jpg" in mails["ada"].html
    assert "Blatt" in mails["reader"].text and "Blatt" not in mails["bea"].text

    with running_relay() as relay:
        shop.mail_through(relay)
        (shop.folder / "left.csv").write_text("email\nBea@example.com\n")
        shop.sender("suppress", "import", "left.csv", "--cause", "unsubscribe")
        before = everything()
        assert "grant update (status)" in shop.sender("push") and everything() == before
        assert sorted(relay.recipients) == ["ada@example.com", "reader@example.com"]

        store.shop.server.execute(f"grant update (status) on {store.table('newsletter')} to {shop.schema}")
        assert "passed on to the shop: 1" in shop.sender("push") and "passed on" not in shop.sender("push")
        assert everything() == [row | {"status": "U"} if row["name"] == "bea" else row for row in before]

        store.put("newsletter", before[1])
        again = {"source": "subscribe", "data": '{"status":"C"}', "created": unix_time("2027-03-02 08:00:00")}
        store.put("newsletter_user_logs", {"user_id": before[1]["id"], **again})
        store.set(woocommerce_coming_soon="yes")
        shop.set(now="2027-03-02T09:00:00")
        shop.build()
        assert "Coming soon" in shop.sender("push", passes=False)
        store.set(woocommerce_coming_soon="no")
        shop.sender("push")

    assert relay.recipients[2:] == ["bea@example.com"] and everything() == before
    store.shop.execute(f"delete from {store.table('newsletter_user_logs')}")


def test_the_copy_holds_no_secret_of_the_shops(store):
    store.set(stripe_secret_key="sk_live_1")
    copy = store.shop.through_a_copy(shop="woocommerce")
    copy.build("stg_woocommerce__settings")
    assert "sk_live_1" not in str(copy.execute("select * from shop.wp_options"))
    assert "token" not in copy.records("select * from shop.wp_newsletter")[0]
    assert {"city", "postcode"}.isdisjoint(copy.records("select * from shop.wp_wc_order_addresses")[0])


def test_the_copy_has_of_a_session_only_its_cart_and_of_a_password_only_that_there_is_one(store):
    cart = cart_of((11, 0), (12, 0), engraving='茶 für "Zoë" 🎁";}' * 3)
    home = {"id": "1", "date_modified": "2027-02-28T12:00:00+00:00", "postcode": "50667", "address": "Domplatz 4"}
    store.session(1, "2027-02-28 12:00:00", customer=home, cart=cart)
    store.session(2, "2027-02-28 12:00:00", cart=cart_of((13, 0)), customer=home)
    store.session("t_1f0c", None, customer=home)
    store.product(30, post_password="open sesame")
    store.put("posts", {"ID": 31, "post_type": "shop_order", "post_excerpt": "Leave it at Domplatz 6"})
    copy = store.shop.through_a_copy(shop="woocommerce", mails=["cart", "picks"])
    copy.dbt("run", "--select", "+stg_woocommerce__account_carts", "+stg_woocommerce__items")

    kept = str([copy.execute(f"select * from shop.wp_{table}") for table in ("woocommerce_sessions", "posts")])
    assert not any(secret in kept for secret in ("Domplatz", "50667", "t_1f0c", "open sesame"))
    lines = copy.execute("select account_id, item_id from stg_woocommerce__account_carts order by 1, 2")
    assert lines == [(1, 11), (1, 12), (2, 13)]
    on_sale = dict(copy.execute("select item_id, is_available from stg_woocommerce__items"))
    assert on_sale[11] and not on_sale[30]


def test_a_preview_finds_a_customer_by_the_address_that_the_shop_has_now(store):
    store.activate(NEWSLETTER)
    copy = store.shop.through_a_copy(shop="woocommerce")
    copy.build()
    for table, column in ("users", "user_email"), ("newsletter", "email"):
        store.shop.execute(f"update {store.table(table)} set {column} = 'ada@new.example' where {column} like 'ada@%'")
    assert {row["customer_id"] for row in copy.dry_run("--customer", "ada@new.example")} == {"1"}

    copy.sender("ledger", "init")
    store.shop.execute(f"update {store.table('newsletter')} set status = 'U' where email like 'ada@%'")
    copy.sender("push", "--prepub", "prepub")
    written = (copy.folder / "prepub/picks.csv").read_text()
    assert "bea@" in written and "ada@" not in written
