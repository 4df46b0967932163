"""--dry-run, --to, and the plan as other commands see it."""

import email
import email.policy
from datetime import date

from sender.core.links import REHEARSAL_KEY
from sender.core.profile import load_profile
from sender.core.settings import load_settings
from sender.core.tally import Skip
from sender.ledger.history import history_if_any
from sender.push.copying import take_snapshot
from sender.push.scope import Scope
from sender.push.verdicts import verdicts
from sender.tools.explain.facts import draft_of
from tests.support.marts import Project, address
from tests.support.pushing import assert_one_line, statuses


def test_a_dry_run_needs_no_settings_and_no_ledger(tmp_path):
    project = Project(tmp_path, customers=4)

    project.run("push", "--dry-run", "out")

    rows = project.picks("out")
    assert ",".join(rows[0]) == "customer_id,email,position,item_id,reason,title,link,price,kind,variant"
    assert len(rows) == 12
    assert len(list(tmp_path.glob("out/*.eml"))) == 4 and not list(tmp_path.glob("*.sqlite*"))
    message = email.message_from_bytes((tmp_path / "out/000001-1.eml").read_bytes(), policy=email.policy.default)
    assert f"https://shop.example/films/{rows[0]['item_id']}" in message.get_body(("plain",)).get_content()
    assert REHEARSAL_KEY in message["List-Unsubscribe"]


def test_a_dry_run_honours_the_ledger_and_records_nothing(shop):
    project = shop()
    project.run("push", "--limit", 6)

    project.run("push", "--dry-run", "out")

    assert {row["customer_id"] for row in project.picks("out")} == {"7", "8", "9", "10"}
    assert statuses(project) == {"sent": 6} and project.ledger("select count(*) from pushes") == [(1,)]


def test_a_dry_run_that_the_cooldown_leaves_empty_points_to_test_copies(shop):
    project = shop()
    project.run("push", "--limit", 6)
    assert "--to" not in project.run("push", "--dry-run", "out").stdout
    assert "--to" not in project.run("push", "--dry-run", "out", "--limit", 0).stdout

    project.run("push")

    assert "sender push --to ADDRESS" in project.run("push", "--dry-run", "out").stdout


def test_a_dry_run_replaces_its_own_files_and_no_others(shop):
    project = shop()
    project.run("push", "--dry-run", "out")
    (project.folder / "out/keep.eml").write_text("mine")

    project.run("push", "--dry-run", "out", "--limit", 1)

    assert sorted(path.name for path in project.folder.glob("out/*")) == [
        "000001-1.eml",
        "index.html",
        "keep.eml",
        "pages",
        "picks.csv",
    ]
    (project.folder / "out/picks.csv").write_text("my,own\n")
    assert_one_line(project.run("push", "--dry-run", "out", expect=None), "not a rehearsal's")
    assert_one_line(project.run("push", "--dry-run", "out/keep.eml", expect=None), "Cannot write")


def test_text_ids_stay_exact_and_inside_the_folder(tmp_path):
    project = Project(tmp_path, customers=3)
    for table in ("push_audience", "input_customers", "push_offers", "push_candidates"):
        project.sql(f"alter table {table} alter customer_id type text using ['007', '7', '../../a'][customer_id]")

    project.run("push", "--dry-run", "out")

    assert sorted(path.name for path in tmp_path.glob("out/*.eml")) == [
        "000001-007.eml",
        "000002-7.eml",
        "000003-______a.eml",
    ]


def test_test_copies_are_marked_and_act_on_nobody(shop, relay):
    project = shop()

    project.run("push", "--to", "me@example.com")

    assert relay.recipients == ["me@example.com"] * 3 and not statuses(project)
    for mail in relay.received:
        assert mail.message["Subject"].startswith("[Test] ") and mail.message["To"] == "me@example.com"
        assert f"/u/{REHEARSAL_KEY}" in mail.html and "/mail/c/" not in mail.html
    assert len({mail.message["Message-ID"] for mail in relay.received}) == 3
    assert_one_line(project.run("push", "--to", "me@example.com", "--limit", 21, expect=None), "at most 20")
    assert_one_line(project.run("push", "--to", "", expect=None), "--to needs")
    assert_one_line(project.run("push", "--to", "me@example.com", "--dry-run", "out", expect=None), "only one")


def test_the_verdicts_say_why_a_customer_gets_no_mail(shop):
    project = shop()
    project.run("push", "--limit", 1)
    project.run("suppress", "add", address(3))
    project.sql(
        "update input_customers set is_active = false where customer_id = 2",
        f"update input_customers set email = '{address(4)}' where customer_id = 5",
        "delete from push_candidates where customer_id = 6",
        "update push_audience set is_held_out = true where customer_id = 7",
        "update input_customers set email = null where customer_id = 8",
    )

    with (
        project.entered(),
        history_if_any(load_profile()) as history,
        take_snapshot(load_profile(), load_settings(), history, Scope()) as snapshot,
    ):
        found = [next(verdicts(snapshot, str(number)), None) for number in (1, 2, 3, 4, 5, 6, 7, 8, 99)]
        drafts = [draft_of(snapshot, verdict) for verdict in found]

    assert (drafts[0], found[0].due_on) == (Skip.COOLDOWN, date(2027, 3, 8))
    assert [draft if isinstance(draft, Skip) else None for draft in drafts[1:]] == [
        Skip.INACTIVE,
        Skip.SUPPRESSED,
        None,
        Skip.SHARED_ADDRESS,
        Skip.NO_PICKS,
        Skip.HELD_OUT,
        Skip.UNUSABLE_ADDRESS,
        Skip.NOT_IN_AUDIENCE,
    ]
