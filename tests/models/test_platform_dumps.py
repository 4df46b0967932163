"""Databases that WooCommerce and PrestaShop wrote, against the answers of their own PHP. See PICKPOST_TEST_DATA."""

import csv
from collections import Counter, defaultdict
from decimal import Decimal
from types import SimpleNamespace

import pytest

from tests.support.public_data import load_dump, path_of
from tests.support.shop import Shop

NOW = {
    "woocommerce": {"before": "2026-11-30T22:30:00", "after": "2026-12-01T22:00:00"},
    "prestashop": {"before": "2026-11-30T23:00:00", "after": "2026-12-01T23:00:00"},
}
WITH_ANSWERS = ["woocommerce/hpos", "woocommerce/posts", "prestashop/first"]


def restore(shop, dump, state):
    load_dump(shop.server, shop.shop_schema, dump, state)
    shop.set(now=NOW[dump.partition("/")[0]][state])


def answers(dump, state, table):
    with (path_of(dump) / f"{state}.{table}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def agreed_in(day, state):
    """The platforms' own answers take any status or any ticked row. We also ask for a list, or the account's tick."""
    rows = answers(day.dump, state, "customers")
    agreed = {row["email"] for row in rows if row["may_mail"] == "1" and row.get("on_list") != "0"}
    return (agreed - getattr(day, state).unticked_accounts) | only_subscribed(day, state)


def only_subscribed(day, state):
    """Those of PrestaShop's own list who are no customers."""
    listed = answers(day.dump, state, "subscribers") if day.dump.startswith("prestashop") else []
    return {row["email"].lower() for row in listed} - {row["email"] for row in answers(day.dump, state, "customers")}


def state_of(shop):
    unticked, vouchers = [], []
    if shop.execute("show tables from {shop} like 'ps_orders'"):
        unticked = shop.execute(
            "select lower(email) from {shop}.ps_customer where not (is_guest or deleted or newsletter)"
        )
        vouchers = shop.execute(
            "select lower(email), sum(value_tax_excl / conversion_rate) from {shop}.ps_order_cart_rule as vouchers "
            "inner join {shop}.ps_orders using (id_order) inner join {shop}.ps_customer using (id_customer) "
            "where valid and not free_shipping and not vouchers.deleted group by 1"
        )
    spend = shop.execute("select customer_id, sum(amount) from customer_consumption group by 1")
    return SimpleNamespace(
        customers={row["email"].lower(): row for row in shop.records("select * from input_customers")},
        items={str(row["item_id"]): row for row in shop.records("select * from input_items")},
        spend=defaultdict(Decimal, spend),
        unticked_accounts={email for (email,) in unticked},
        vouchers=defaultdict(Decimal, vouchers),
        picks=shop.dry_run(),
    )


@pytest.fixture(
    scope="module",
    params=[
        *(pytest.param((dump, "mariadb"), id=dump, marks=pytest.mark.slow) for dump in WITH_ANSWERS),
        *(pytest.param((dump, "mysql"), id=f"{dump}-mysql", marks=pytest.mark.mysql) for dump in WITH_ANSWERS[1:]),
    ],
)
def day(request, tmp_path_factory):
    dump, engine = request.param
    path_of(dump)
    shop = Shop(tmp_path_factory.mktemp("dump"), request.getfixturevalue(engine), shop=dump.partition("/")[0])
    restore(shop, dump, "before")
    shop.build("+exposure:sender_push")
    before = state_of(shop)
    restore(shop, dump, "after")
    stale = shop.dry_run()
    shop.build("+exposure:sender_push")
    return SimpleNamespace(dump=dump, before=before, after=state_of(shop), stale=stale)


@pytest.mark.parametrize("state", ["before", "after"])
def test_consent_and_spend_are_the_platforms(day, state):
    ours, theirs = getattr(day, state), {row["email"]: row for row in answers(day.dump, state, "customers")}
    assert {email: bool(row["is_active"]) for email, row in ours.customers.items()} == {
        email: email in agreed_in(day, state) for email in [*theirs, *only_subscribed(day, state)]
    }
    assert {email: float(ours.spend[ours.customers[email]["customer_id"]]) for email in theirs} == pytest.approx(
        {email: float(Decimal(row["spent"]) - ours.vouchers[email]) for email, row in theirs.items()}, abs=0.0101
    )
    for email, row in theirs.items():
        assert (ours.customers[email]["first_name"] or "", ours.customers[email]["language"]) == (
            row["first_name"],
            row.get("language"),
        )


@pytest.mark.parametrize("state", ["before", "after"])
def test_items_are_as_a_visitor_sees_them(day, state):
    def money(text):
        return Decimal(text) if text else None

    columns = "is_available", "price", "regular_price", "url", "image_url"
    assert {item: tuple(row[name] for name in columns) for item, row in getattr(day, state).items.items()} == {
        row["product_id"]: (
            row["is_offerable"] == "1" and row.get("has_password") != "1",
            money(row["price"]),
            money(row["regular_price"]),
            row.get("url") or row["link"],
            row["image_url"].replace("grinder-scaled", "grinder-300x200") or None,  # the one large picture
        )
        for row in answers(day.dump, state, "items")
    }


@pytest.mark.parametrize(("state", "mails"), [("before", "before"), ("after", "after"), ("after", "stale")])
def test_only_those_who_agreed_are_mailed_and_only_what_they_can_buy_and_do_not_have(day, state, mails):
    picks = day.stale if mails == "stale" else getattr(day, mails).picks
    offered = {(row["email"].lower(), row["item_id"]) for row in picks}
    agreed = agreed_in(day, state)
    mailed = {email for email, _ in offered}
    assert mailed <= agreed and len(mailed) >= len(agreed) - (2 if mails == "stale" else 0)
    assert not offered & {(row["email"], row["product_id"]) for row in answers(day.dump, state, "bought")}
    on_sale = {row["product_id"] for row in answers(day.dump, state, "items") if row["is_offerable"] == "1"}
    assert {item for _, item in offered} <= on_sale


def test_the_day_sold_out_something_that_the_old_build_would_have_mailed(day):
    sold_out = {item for item, row in day.after.items.items() if not row["is_available"]}
    assert sold_out & {row["item_id"] for row in day.before.picks}


def test_an_id_holds_no_address_and_outlives_one(day):
    before, after = ({row["customer_id"] for row in state.customers.values()} for state in (day.before, day.after))
    assert before <= after and not any("@" in str(customer_id) for customer_id in after)


@pytest.mark.slow
@pytest.mark.parametrize("dump", ["woocommerce/third", "prestashop/second"])
def test_a_copy_gives_what_the_server_gives(tmp_path, mariadb, dump):
    def inputs(shop):
        shop.dbt("run", "--select", *(f"+input_{name}" for name in names))
        return {name: Counter(shop.execute(f"select * from input_{name}")) for name in names}

    platform, names = dump.partition("/")[0], ("customers", "items", "item_categories", "purchases", "carts")
    variables = {"shop": platform, "mails": ["cart", "picks"]}
    path_of(dump)
    shop = Shop(tmp_path, mariadb, **variables)
    restore(shop, dump, "after")
    copy = shop.through_a_copy(**variables)
    copy.set(now=NOW[platform]["after"])

    on_the_server = inputs(shop)
    assert on_the_server["purchases"] and inputs(copy) == on_the_server
