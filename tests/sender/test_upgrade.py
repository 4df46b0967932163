"""`sender upgrade`, from a made-up earlier release: this one, with a few files changed back."""

import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from sender.core.errors import PickpostError
from sender.tools.init import release_files
from sender.tools.upgrade import run
from sender.tools.upgrade.archive import FINISHED, ORIGINAL, pack, unpack
from sender.tools.upgrade.merging import merge_yaml
from sender.tools.upgrade.plan import UpgradePlan

RELEASE = release_files()
TREND, SUBJECT, PROJECT = "models/signals/item_trend.sql", "templates/subject.txt", "dbt_project.yml"
OLD_TREND, OLD_LISTS = "models/affinity/item_trend.sql", "models/affinity/fallback_lists.sql"
LISTS = "models/picks/fallback_lists.sql"


def replaced(content, old, new):
    assert old.encode() in content
    return content.replace(old.encode(), new.encode(), 1)


def earlier_release():
    files = dict(RELEASE)
    files[OLD_TREND] = replaced(files.pop(TREND), "order by is_practice, item_id", "order by 1, 2")
    files[OLD_LISTS] = b"-- As it was.\n" + files.pop(LISTS)
    files["models/shop/obsolete.sql"] = b"select 1\n"
    files[SUBJECT] = b"Our picks\n"
    project = yaml.safe_load(files[PROJECT])
    del project["vars"]["favorite_picks"], project["models"]["pickpost"]["push"]
    files[PROJECT] = yaml.safe_dump(project | {"version": "0.3.0"}).encode()
    for name in ("push_customers", "push_audience", "push_quotas"):
        del files[f"models/push/{name}.sql"]
    return files


def contents():
    return {path.as_posix(): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def edit(path, old, new):
    Path(path).write_bytes(replaced(Path(path).read_bytes(), old, new))


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = earlier_release()
    for name, content in (files | {ORIGINAL: pack(files), "profiles.yml": files["profiles.example.yml"]}).items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content)


def test_an_unedited_project_becomes_a_new_one_even_if_git_changed_its_line_ends():
    Path(OLD_TREND).write_bytes(b"\xef\xbb\xbf" + Path(OLD_TREND).read_bytes().replace(b"\n", b"\r\n"))

    assert run.upgrade_files()[1:] == ([], [])

    assert {name: content for name, content in contents().items() if name in RELEASE} == RELEASE
    assert contents().keys() - RELEASE.keys() == {ORIGINAL, FINISHED, "profiles.yml"}
    assert not Path("models/affinity").exists()


def test_edits_vars_seeds_and_own_models_follow_the_moves():
    edit(OLD_TREND, "= 14 %}", "= 21 %}")
    edit(OLD_LISTS, "= 0.5,", "= 0.25,")
    edit("seeds/ahp_judgments.csv", "5", "4")
    edit(PROJECT, "  picks: 3\n", "  picks: 5  # fills the page\n  seed: ours\n")
    Path("models/mine.sql").write_text("select 1")

    assert run.upgrade_files()[1:] == ([], [])

    assert Path(TREND).read_bytes() == replaced(RELEASE[TREND], "= 14 %}", "= 21 %}")
    assert Path(LISTS).read_bytes() == replaced(RELEASE[LISTS], "= 0.5,", "= 0.25,")
    assert "frequency,recency,4" in Path("seeds/ahp_judgments.csv").read_text()
    expected = yaml.safe_load(RELEASE[PROJECT])
    expected["vars"] |= {"picks": 5, "seed": "ours"}
    assert yaml.safe_load(Path(PROJECT).read_bytes()) == expected and "# fills the page" in Path(PROJECT).read_text()
    assert Path("models/mine.sql").read_text() == "select 1"


def test_each_conflict_is_listed_and_no_mark_can_reach_a_mail():
    edit(OLD_TREND, "order by 1, 2", "group by item_id")
    edit(SUBJECT, "Our", "My")
    edit("models/shop/obsolete.sql", "1", "2")
    Path("models/push_customers.sql").write_text("select 3")

    for first in (True, False):
        said = subprocess.run([sys.executable, "-m", "sender", "upgrade"], capture_output=True, text=True)
        listed = {line.split()[2].rstrip(":") for line in said.stdout.splitlines() if line.startswith("Conflict in")}
        assert said.returncode == 1
        assert listed == (
            {TREND, SUBJECT, "models/shop/obsolete.sql", "models/push_customers.sql"} if first else {TREND}
        )

    assert all(line in Path(TREND).read_text() for line in ("group by item_id", "order by is_practice, item_id"))
    assert (Path(SUBJECT).read_bytes(), Path(f"{SUBJECT}.new").read_bytes()) == (b"My picks\n", RELEASE[SUBJECT])
    assert b"group by item_id" in unpack(Path(FINISHED))[f"before/{OLD_TREND}"]


def test_a_model_that_the_user_moved_or_removed_stays_so():
    Path(OLD_TREND).rename("models/item_trend.sql")
    Path(OLD_LISTS).unlink()

    [conflict] = run.upgrade_files().conflicts

    assert Path("models/item_trend.sql").read_bytes() == RELEASE[TREND]
    assert OLD_LISTS in conflict and not Path(TREND).exists() and not Path(LISTS).exists()


def test_a_list_of_tests_gets_the_users_changes_and_ours():
    merged, disputed = merge_yaml(b"tests: [old, kept]", b"tests: [old, kept, mine]", b"tests: [kept, new]")

    assert (yaml.safe_load(merged), disputed) == ({"tests": ["kept", "mine", "new"]}, [])


@pytest.mark.parametrize("yours", [b"hooks: [check, log and mine]", b"hooks: [check]"])
def test_a_hook_that_both_have_changed_is_a_conflict_and_does_not_run_twice(yours):
    merged, [dispute] = merge_yaml(b"hooks: [check, log]", yours, b"hooks: [check, log and ours]")

    assert yaml.safe_load(merged) == yaml.safe_load(yours) and "log and ours" in dispute


@pytest.mark.parametrize("who_moves", ["the user", "the release"])
def test_files_of_one_name_keep_their_own_edits_through_a_move(who_moves):
    def moved(files):
        return {path.replace("models/", "models/pickpost/"): content for path, content in files.items()}

    original = {"models/ledger/_ledger.yml": b"a: 1\n", "models/staging/ledger/_ledger.yml": b"b: 1\n"}
    yours = {path: content + b"mine: " + content[:1] + b"\n" for path, content in original.items()}
    release = {path: content.replace(b"1", b"2") for path, content in original.items()}

    plan = UpgradePlan(original, *((moved(yours), release) if who_moves == "the user" else (yours, moved(release))))

    expected = {path: content.replace(b"1", b"2") for path, content in yours.items()}
    assert (plan.files, plan.conflicts) == (moved(expected), [])


def test_our_file_beside_yours_is_replaced_by_the_next_upgrade():
    plan = UpgradePlan({SUBJECT: b"One\n"}, {SUBJECT: b"Mine\n", f"{SUBJECT}.new": b"One\n"}, {SUBJECT: b"Two\n"})

    assert plan.files == {SUBJECT: b"Mine\n", f"{SUBJECT}.new": b"Two\n"} and len(plan.conflicts) == 1


def test_a_file_that_the_user_moved_to_where_the_release_adds_one_is_not_lost():
    files = {name: content for name, content in earlier_release().items() if name != "models/ledger/_ledger.yml"}
    Path(ORIGINAL).write_bytes(pack(files))
    Path("models/staging/ledger/_ledger.yml").replace("models/ledger/_ledger.yml")
    edit("models/ledger/_ledger.yml", "One row per delivery and position", "My words")

    run.upgrade_files()

    assert all(words in Path("models/ledger/_ledger.yml").read_text() for words in ("My words", "customer_turns"))


def test_a_run_that_is_broken_off_at_any_step_is_finished_by_the_next(tmp_path_factory, monkeypatch):
    edit(OLD_TREND, "order by 1, 2", "group by item_id")
    edit(PROJECT, "picks: 3", "picks: 5")
    start, ends, steps = contents(), [], 0
    real = {name: getattr(Path, name) for name in ("replace", "unlink")}
    while len(ends) == steps:
        monkeypatch.chdir(tmp_path_factory.mktemp("again"))
        for name, content in start.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content)
        allowed = iter(range(steps))
        with monkeypatch.context() as patch:
            for name, method in real.items():
                patch.setattr(Path, name, lambda *a, method=method, left=allowed, **k: (next(left), method(*a, **k))[1])
            try:
                run.upgrade_files()
            except StopIteration:
                steps += 1
        assert run.upgrade_files().marked == [TREND]
        ends.append(contents())

    assert steps > 10 and all(end == ends[-1] for end in ends)


def test_a_file_that_is_edited_between_two_halves_is_not_overwritten(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(run, "_finish", lambda: 1 / 0)
        run.upgrade_files()
    edit(SUBJECT, "Our", "My")

    [conflict] = run.upgrade_files().conflicts

    assert SUBJECT in conflict and Path(SUBJECT).read_text() == "My picks\n"


def test_without_the_untouched_copy_nothing_is_changed():
    Path(ORIGINAL).unlink()
    before = contents()

    with pytest.raises(PickpostError, match="to tell your edits by"):
        run.upgrade_files()

    assert contents() == before


def test_a_file_that_cannot_be_read_is_named_before_anything_is_changed():
    edit(PROJECT, "picks: 3", "picks: [3")
    before = contents()

    with pytest.raises(PickpostError, match=r"dbt_project\.yml cannot be read"):
        run.upgrade_files()

    assert contents() == before
