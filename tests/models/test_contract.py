"""What models/push/ promises the sender, on real builds."""

import email
import email.policy
import html
import re
from collections import Counter

import pytest

from sender.warehouse.contract import contract
from tests.support.engines import EVERY_ENGINE_SLOWLY, server_for
from tests.support.features import ALL_ON
from tests.support.shop import Shop, purchases

SUBJECT = (
    "{{ customer.first_name }}|{{ 'rich' if customer.points > 100 else 'poor' }}|{{ customer.joined_on.year }}|"
    "{{ customer.coupon }}|{{ picks[0].items }}|{{ picks[0].weight }}|{{ picks[0].badge }}|"
    "{{ customer.segment == segment }}"
)


def edit(shop, model, select):
    """Wraps a model in another select, and returns the way back."""
    [path] = shop.folder.glob(f"models/**/{model}.sql")
    before = path.read_text()
    path.write_text(f"select {select} from (\n{before}\n) as model")
    return lambda: path.write_text(before)


@pytest.fixture(scope="module", params=EVERY_ENGINE_SLOWLY)
def shop(request, tmp_path_factory):
    shop = Shop(tmp_path_factory.mktemp("contract"), server_for(request), favorite_picks=0, max_complaint_rate=0.002)
    shop.create(
        "customers",
        "customer_id int, name text, email text, is_active int, First_Name text, points int, joined_on date",
        [(n, "Name", f"c{n}@example.com", 1, f"<i>\nAda{n}", 50 * n, "2020-05-06") for n in range(1, 5)]
        + [(5, "Name", "c5@example.com", 1, None, None, "2021-05-06")],
    )
    shop.create(
        "items",
        "item_id int, title text, is_available int, items int, weight text",
        [(n, f"Item {n}", 1, 6, "250 g") for n in range(1, 41)],
    )
    # Everyone's favorite is A, and what goes with their purchases is all in B.
    lines = [(n, item, "2027-01-10", 1, n) for n in range(1, 6) for item in (1, 2, 3, 4, 5, 20 + 2 * n, 21 + 2 * n)]
    categories = [(n, "A" if n <= 20 else "B") for n in range(1, 41)]
    shop.stock(item_categories=categories, purchases=purchases(*lines))
    edit(shop, "push_audience", "model.*, concat('C-', customer_id) as coupon")
    edit(shop, "push_candidates", "model.*, 'new' as badge")
    (shop.folder / "templates").mkdir()
    (shop.folder / "templates/subject.txt").write_text(SUBJECT)
    shop.build()
    return shop


def test_further_columns_reach_the_templates(shop):
    shop.sender("push", "--dry-run", "mails")
    files = shop.folder.glob("mails/*.eml")
    mails = [email.message_from_bytes(path.read_bytes(), policy=email.policy.default) for path in files]
    subjects = {mail["To"].addresses[0].username: mail["Subject"] for mail in mails}
    assert subjects["c1"] == "<i> Ada1|poor|2020|C-1|6|250 g|new|True"
    assert subjects["c3"] == "<i> Ada3|rich|2020|C-3|6|250 g|new|True"
    assert subjects["c5"] == "|poor|2021|C-5|6|250 g|new|True"


def test_the_report_draws_as_a_push_does_and_shows_no_customers_columns(shop):
    def favorites():
        shop.sender("report", "report.html")
        page = html.unescape(html.unescape((shop.folder / "report.html").read_text()))
        assert "|poor|2000||6|250 g||True" in page and "Ada" not in page
        in_favorite = {int(item) <= 20 for item in re.findall(r"<h2 [^>]*>Item (\d+)", page)}
        return in_favorite, Counter(int(row["item_id"]) <= 20 for row in shop.dry_run())

    assert favorites() == ({False}, {False: 15})
    shop.set(favorite_picks=3)
    try:
        assert favorites() == ({True}, {True: 15})
    finally:
        shop.set(favorite_picks="")


def test_a_var_gives_the_complaint_limit(shop):
    assert shop.value("select max_complaint_rate from push_settings") == 0.002


def test_editing_the_send_order_changes_who_goes_first(shop):
    def order():
        return [int(row["customer_id"]) for row in shop.dry_run()[::3]]

    assert order() == [5, 4, 3, 2, 1]
    shop.execute("update push_audience set send_order = mod(customer_id + 1, 5)")
    assert order() == [4, 5, 1, 2, 3]


def test_a_model_that_lacks_a_column_fails_the_build_and_the_push(shop):
    path = shop.folder / "models/push/push_items.sql"
    path.write_text(path.read_text().replace(",\n        image_url", ""))
    assert "push_items lacks the column image_url" in shop.build("push_items", passes=False)
    assert "last build failed" in shop.sender("push", "--dry-run", "out", passes=False)


@pytest.mark.slow
def test_no_column_of_the_contract_can_go_unnoticed(tmp_path):
    shop = Shop(tmp_path, shop="sample", **ALL_ON)
    shop.create("coupons", "kind text, code text")
    shop.create("item_texts", "item_id text, language text, title text")
    shop.build()
    # A model that fails keeps those that read it from being built, so these have rounds of their own.
    read_by_others = {"push_promotions", "push_offers", "ledger_marks"}
    not_of_the_sample = {"push_loads", "push_item_variants", "push_returns", "push_closures", "push_consent_records"}
    rest = contract().types.keys() - read_by_others - not_of_the_sample - {"push_settings"}
    for group in (rest, read_by_others, {"push_settings"}):
        for place in range(max(len(contract().types[model]) for model in group)):
            removed = {model: names[place] for model in group if place < len(names := list(contract().types[model]))}
            ways_back = [edit(shop, model, f"1 as one, * exclude ({name})") for model, name in removed.items()]
            if "ledger_marks" in removed:
                shop.execute("drop table if exists ledger_marks")
            output = shop.dbt("run", "--select", *removed, passes=False)
            assert [model for model, name in removed.items() if f"{model} lacks the column {name}," not in output] == []
            for way_back in ways_back:
                way_back()
