"""One person under several ids and addresses."""

import json
import random
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from itertools import count

import pytest

from sender.core.links import Links
from sender.ledger.connect import open_ledger
from sender.list_care.web import create_app
from tests.support.engines import EMBEDDED_AND_SLOWLY_MARIADB, EVERY_ENGINE_SLOWLY, server_for
from tests.support.shop import MONDAY, Shop, items, purchases
from tests.support.smtp import running_relay

KINDS = ["welcome", "winback", "picks"]
LEAVE, PAUSE = {"List-Unsubscribe": "One-Click"}, {"wish": "pause"}
TILL = range(100, 106)


def day(number):
    return datetime.fromisoformat(MONDAY) + timedelta(days=number)


def people(**ids_by_mailbox):
    return [
        (each, f"Customer {each}", f"{mailbox}@example.com" if mailbox != "nobody" else " ", 1)
        for mailbox, ids in ids_by_mailbox.items()
        for each in (ids if isinstance(ids, list | range) else [ids])
    ]


def ask(shop, mail, wish, monkeypatch):
    """The reader uses the page behind this mail's link."""
    monkeypatch.setenv("PICKPOST_NOW", shop.environment["PICKPOST_NOW"])
    path = mail.message["List-Unsubscribe"].strip("<> ").removeprefix("https://shop.example/mail")
    with open_ledger(shop.ledger_url) as ledger:
        app = create_app(ledger, Links("", shop.environment["PICKPOST_SECRET"]))
        assert app.test_client().post(path, data=wish).status_code == 200


def push(shop, relay):
    """The mails of this push, by the part of the address before the @."""
    earlier = len(relay.received)
    shop.sender("push")
    mails = {mail.recipient.partition("@")[0]: mail for mail in relay.received[earlier:]}
    assert len(mails) == len(relay.received) - earlier
    return mails


def titles(mail):
    return {line.partition(". ")[2] for line in mail.text.splitlines() if line[:1].isdigit() and ". Item" in line}


@pytest.fixture(scope="module", params=EVERY_ENGINE_SLOWLY)
def weeks(request, tmp_path_factory):
    """Three weeks, in which each of these people goes through one kind of change."""
    shop = Shop(tmp_path_factory.mktemp("people"), server_for(request), mails=KINDS)
    staying = people(twice=[10, 11], till=TILL, nobody=[110, 111])
    old, new = ["2026-06-01", "2026-06-15", "2026-07-01"], day(-2)
    lines = [(1, 1, new), (20, 1, new), (40, 1, new), (11, 2, new), (100, 3, new), (110, 4, new), (41, 5, old[0])]
    lines += [(who, item, at) for who in (10, 60, 101) for item, at in enumerate(old, 6)]
    first = people(guest=1, leaver=5, pauser=7, couple=[20, 21], merged=40, kept=41, late=50, regular=60)
    shop.stock(customers=staying + first, items=items(30), purchases=purchases(*lines))

    with running_relay() as relay, pytest.MonkeyPatch.context() as monkeypatch:
        shop.mail_through(relay)
        shop.build("+exposure:sender_push")
        # Since the build, the regular has ordered as a guest.
        shop.insert("customers", people(regular=61))
        shop.insert("purchases", [(99, 99, 61, 30, day(0), 1, 5)])
        shop.mailed = [push(shop, relay)]
        ask(shop, shop.mailed[0]["leaver"], LEAVE, monkeypatch)
        ask(shop, shop.mailed[0]["pauser"], PAUSE, monkeypatch)

        staying += people(regular=[60, 61], kept=41)
        shop.stock(customers=staying + people(guest=2, leaver=6, pauser=8, couple=20, apart=21, late=51))
        shop.execute("update {shop}.purchases set customer_id = 41 where customer_id = 40")
        shop.set(now=day(7))
        shop.build("+exposure:sender_push")
        shop.mailed.append(push(shop, relay))
        ask(shop, shop.mailed[1]["couple"], LEAVE, monkeypatch)

        last = people(moved=2, left=6, paused=8, couple=20, apart=21, later=51)
        shop.stock(customers=staying + last)
        shop.set(now=day(14))
        shop.build()
        ask(shop, shop.mailed[0]["late"], LEAVE, monkeypatch)
        shop.mailed.append(push(shop, relay))
    return shop


def subjects(weeks, *mailboxes):
    return [mails[each].message["Subject"] for mails in weeks.mailed for each in mailboxes if each in mails]


@pytest.mark.parametrize("mailboxes", [("guest", "moved"), ("merged", "kept")])
def test_a_new_id_or_a_merge_brings_no_second_welcome_and_no_item_again(weeks, mailboxes):
    assert sum("Welcome" in subject for subject in subjects(weeks, *mailboxes)) == 1
    before = titles(weeks.mailed[0][mailboxes[0]]) | {"Item 1"}
    later = [titles(mails[each]) for mails in weeks.mailed[1:] for each in mailboxes if each in mails]
    assert len(later) == 2 and len(before | later[0] | later[1]) == 10


@pytest.mark.parametrize("mailbox", ["twice", "regular"])
def test_a_regular_under_two_ids_is_neither_won_back_nor_welcomed(weeks, mailbox):
    assert [subject.split(":")[0] for subject in subjects(weeks, mailbox)] == ["Picked for you"] * 3


def test_their_purchases_are_one_history(weeks):
    orders = dict(weeks.execute("select customer_id, frequency from customer_value"))
    assert orders == {2: 1, 10: 4, 20: 1, 41: 2, 60: 4, 100: 1, 101: 3, 110: 1}


def test_an_unsubscribe_or_a_pause_follows_through_an_id_that_was_never_mailed(weeks):
    assert len(subjects(weeks, "leaver", "left")) == len(subjects(weeks, "pauser", "paused")) == 1
    assert (6, "unsubscribe") in weeks.execute("select customer_id, cause from suppressed_customers")


def test_an_unsubscribe_since_the_build_under_an_old_id_holds_at_once(weeks):
    assert "later" not in weeks.mailed[2] and "suppressed since" in weeks.sender("explain", "later@example.com")


def test_two_who_have_parted_are_two_people_and_neither_gets_again_what_came_to_both(weeks):
    assert "apart" in weeks.mailed[2] and "couple" not in weeks.mailed[2]
    assert not titles(weeks.mailed[0]["couple"]) & (titles(weeks.mailed[1]["apart"]) | titles(weeks.mailed[2]["apart"]))
    assert {row["customer_id"] for row in weeks.log("--customer", "21")} == {"21"}


def test_a_placeholder_joins_nobody_and_gets_no_mail_that_could_be_untrue(weeks):
    assert not weeks.execute("select * from customer_people where person_id >= 100")
    assert all(subject.startswith("Picked") for subject in subjects(weeks, "till"))


def test_explain_log_and_export_follow_the_person(weeks):
    for given in ("1", "2", "guest@example.com", "moved@example.com"):
        assert weeks.sender("explain", given).startswith("Customer 2 (also known as 1)")
    assert Counter(row["customer_id"] for row in weeks.log("--customer", "moved@example.com")) == {"1": 3, "2": 6}

    assert "2 (also known as 1)" in weeks.sender("explain", "moved@example.com", "--export", "2.json")
    weeks.sender("explain", "21", "--export", "21.json")

    held = json.loads((weeks.folder / "2.json").read_text())
    assert held["customer_ids"] == ["2", "1"] and len(held["ledger"]["deliveries"]) == 3
    assert len(held["models"]["customer_consumption_history"]) == 1
    held = json.loads((weeks.folder / "21.json").read_text())
    assert held["customer_ids"] == ["21"] and not held["ledger"]["suppressions"] and not held["ledger"]["opt_outs"]
    assert "6 people have or had" in weeks.sender("explain", "till@example.com", "--export", "till.json", passes=False)


def test_forget_erases_all_of_a_person_and_nothing_of_another(weeks):
    assert "give an id" in weeks.sender("forget", "till@example.com", passes=False)
    assert "Customer 2 (also known as 1) is erased" in weeks.sender("forget", "2")
    weeks.sender("forget", "100")

    mailed_at = {row["customer_id"]: row["email"] for row in weeks.log()}
    assert {who for who, email in mailed_at.items() if not email} <= {"1", "2", "100", "110", "111"}
    assert not mailed_at["1"] and "till@" not in weeks.sender("suppress", "list")
    weeks.execute("update {shop}.customers set email = 'own@example.com' where customer_id = 11")
    assert "run `dbt build` first" in weeks.sender("forget", "10", passes=False)


@pytest.mark.slow
@pytest.mark.parametrize("engine", EMBEDDED_AND_SLOWLY_MARIADB)
def test_through_random_new_ids_merges_and_moves_each_stays_one_person(request, tmp_path, engine, relay, monkeypatch):
    dice, fresh = random.Random(engine), count(1)
    shop = Shop(tmp_path, server_for(request, engine), mails=KINDS, holdout=0.3)
    shop.set_vars(experiment={"name": "trial", "variants": {"a": {}, "b": {}}})
    ids = {person: [next(fresh)] for person in range(120)}
    mailbox = {person: f"p{person}-0" for person in ids}
    person_of = {theirs[0]: person for person, theirs in ids.items()}
    lines = [[theirs[0], dice.randint(1, 60), day(-1)] for theirs in ids.values()]
    shop.stock(items=items(60))
    shop.mail_through(relay)
    mails, have_left = defaultdict(list), {}

    def change(person):
        step = dice.choice(["new id", "second id", "merge", "move", "new id and move", "nothing"])
        if "id" in step:
            person_of[new := next(fresh)] = person
            ids[person] = [*ids[person][-2:], new] if step == "second id" else [new]
        if step == "merge":
            ids[person] = [dice.choice(ids[person])]
        if "move" in step:
            mailbox[person] = f"p{person}-{next(fresh)}"
        # Only its orders can tell who a record with a new id and a new address is.
        if step == "new id and move" or (step != "second id" and dice.random() < 0.5):
            lines[person][0] = ids[person][0]

    for week in range(6):
        for person in ids if week else ():
            if lines[person][0] not in ids[person]:  # the shop has tidied up since
                lines[person][0] = ids[person][0]
            else:
                change(person)
        shop.stock(customers=people(**{mailbox[each]: ids[each] for each in ids}), purchases=purchases(*lines))
        shop.set(now=day(7 * week))
        shop.build("+exposure:sender_push" if week < 5 else None)
        for address, mail in push(shop, relay).items():
            mails[int(address[1:].partition("-")[0])].append(mail)
        for person in dice.sample(sorted(mails), 4):
            ask(shop, dice.choice(mails[person]), LEAVE, monkeypatch)
            have_left.setdefault(person, len(mails[person]))

    groups = defaultdict(set)
    for row in shop.log():
        groups[person_of[int(row["customer_id"])]].add((row["status"], row["variant"]))
    assert len(groups) == 120 and {len(each) for each in groups.values()} == {1}
    assert len(set().union(*groups.values())) == 4 and len(person_of) > 300
    for person, theirs in mails.items():
        assert len(theirs) == have_left.get(person, 6)
        assert sum("Welcome" in mail.message["Subject"] for mail in theirs) == 1
        assert len(set().union(*map(titles, theirs), [f"Item {lines[person][1]}"])) == 3 * len(theirs) + 1
    assert shop.value("select count(*) from rpt_holdout_customers") == 120


@pytest.mark.parametrize("engine", EMBEDDED_AND_SLOWLY_MARIADB)
def test_whoever_changed_ids_before_the_addresses_were_kept_stays_in_their_latest_group(request, tmp_path, engine):
    shop = Shop(tmp_path, server_for(request, engine), holdout=0.5)
    shop.stock(customers=people(**{f"p{n}": n for n in range(90)}), items=items(3), purchases=purchases((1, 1)))
    shop.sender("ledger", "init")
    shop.build("+customer_variants")
    alone = dict(shop.execute("select customer_id, is_held_out from customer_variants"))
    # An earlier release mailed each under two ids in turn, and the shop has since given them a third.
    shop.execute("drop table customer_addresses")
    shop.stock(customers=people(**{f"p{n}": n + 60 for n in range(30)}))
    for first, moment in (0, day(-14)), (30, day(-7)):
        shop.record_mails({first + n: f"p{n}@example.com" for n in range(30)}, moment)

    shop.build("+customer_variants")

    now = dict(shop.execute("select customer_id, is_held_out from customer_variants"))
    assert now == {n + 60: alone[n + 30] for n in range(30)} != {n + 60: alone[n + 60] for n in range(30)}


@pytest.mark.parametrize("engine", EVERY_ENGINE_SLOWLY)
def test_a_regulars_many_ids_are_one_and_a_record_for_deleted_customers_discloses_nobody(request, tmp_path, engine):
    shop = Shop(tmp_path, server_for(request, engine))
    staying = [(n, "Ann Berg", "ann@example.com", 1) for n in range(10, 16)] + people(archive=1)
    shop.stock(customers=staying + people(x=2, y=3, old=4), items=items(3), purchases=purchases((2, 1), (3, 2)))
    shop.sender("ledger", "init")
    shop.build("+customer_people")
    shop.stock(customers=staying + people(new=4), purchases=purchases((1, 1), (1, 2)))
    shop.build("+departed_addresses")

    assert sorted(shop.execute("select customer_id from departed_addresses")) == [("2",), ("3",)]
    assert "Customer 2 is erased" in shop.sender("forget", 2)
    for _ in range(2):
        assert "Customer 10 (also known as 11, 12, 13, 14, 15)" in shop.sender("forget", 12)
    assert "suppressed by hash: 2." in shop.sender("forget", "new@example.com")


def test_a_merge_is_kept_by_a_build_that_gets_no_further_than_the_history(tmp_path):
    shop = Shop(tmp_path)
    shop.stock(customers=people(merged=1, kept=2), items=items(3), purchases=purchases((1, 1, day(-9))))
    shop.build("+customer_people", "+customer_consumption_history")
    shop.stock(customers=people(kept=2))
    shop.execute("update {shop}.purchases set customer_id = 2")

    shop.dbt("run", "--select", "+customer_consumption_history")

    assert shop.execute("select customer_id from customer_addresses where is_by_merge") == [("1",)]
