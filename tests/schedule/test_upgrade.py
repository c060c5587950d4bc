"""`--upgrade` on each release's stored ledgers, and the warning before a game is removed."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from release.conftest import _run_command as run
from release.support import BEGUN, DAYS, FIRST, LATEST, SALT, TODAY, files_in, ledger_days
from wordkiln._schedule.ledger import read_ledger

LEDGER = Path("ledger.jsonl")
ADVICE = "schedule --upgrade` would"
FOUR = {"ladder", "survival", "wordiff", "duel"}
THREE = "--daily ladder --daily survival --daily wordiff"


@pytest.fixture
def stored(tmp_path, monkeypatch, small_pools):
    """Copies a release's project, without its build, into the working folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WORDKILN_SALT", SALT)

    def copy(release):
        ignored = shutil.ignore_patterns("*.tar.xz")
        shutil.copytree(release.folder, tmp_path, dirs_exist_ok=True, ignore=ignored)
        if release is LATEST:
            shutil.unpack_archive(release.folder / "catalogues.tar.xz", filter="data")

    return copy


def schedule(flags="", **options):
    return run(f"schedule --today {TODAY} {flags}", **options)


def future():
    return [day["puzzles"] for day in ledger_days(LEDGER)[BEGUN:]]


def ends(puzzles):
    return puzzles["ladder"]["start"], puzzles["ladder"]["end"]


@pytest.mark.parametrize("release", [FIRST, LATEST], ids=lambda release: release.commit)
def test_a_run_advises_an_upgrade_that_keeps_begun_days_pins_and_vetoes(stored, release, caplog):
    stored(release)
    begun = LEDGER.read_bytes().splitlines()[:BEGUN]
    [advice] = [line for line in schedule().splitlines() if ADVICE in line]
    assert "5 future days" in advice
    assert ("add duel" in advice) == (release is FIRST)
    assert ADVICE in schedule()

    before = files_in(".")
    schedule("--upgrade --dry-run")
    assert files_in(".") == before
    vetoed = re.findall(r"survival: \w+ -> (\w+) \(upgraded", caplog.text)[-1]
    with Path("veto.txt").open("a") as file:
        file.write(f"\n{vetoed}\n")

    before = LEDGER.read_bytes()
    assert ADVICE not in schedule("--upgrade --veto veto.txt --days 1")
    assert before in [path.read_bytes() for path in Path().glob("ledger.jsonl.*.bak")]
    assert LEDGER.read_bytes().splitlines()[:BEGUN] == begun
    assert [puzzles.keys() for puzzles in future()] == [FOUR] * 5
    assert all("clues" in puzzles["ladder"] for puzzles in future())
    assert ends(future()[2]) == ("cold", "warm")
    assert vetoed not in [puzzles["survival"]["start"] for puzzles in future()]
    assert not any("key_letter" in puzzles["survival"] for puzzles in future())
    run(f"verify --today {TODAY}")

    after = LEDGER.read_bytes()
    schedule("--upgrade")
    assert LEDGER.read_bytes() == after
    assert ADVICE not in schedule("--days 9")
    assert future()[-1].keys() == FOUR


def test_an_owner_who_names_the_first_three_games_keeps_them_even_without_the_build(stored):
    stored(FIRST)
    assert "add duel" not in schedule(THREE)
    schedule("--upgrade")
    assert ADVICE not in schedule("--upgrade --reset")
    assert [puzzles.keys() for puzzles in future()] == [FOUR - {"duel"}] * 5


def test_the_second_releases_choices_of_games_and_the_universal_hash_are_kept(stored):
    stored(LATEST)
    # This is how that release wrote a ledger for --daily ladder --daily survival --daily wordiff.
    ledger = read_ledger(LEDGER)
    for day in ledger.days:
        day.puzzles.pop("duel")
    LEDGER.write_bytes(
        replace(ledger, days=[replace(day, games=()) for day in ledger.days]).to_bytes()
    )
    schedule("--upgrade")
    assert [puzzles.keys() for puzzles in future()] == [FOUR - {"duel"}] * 5

    Path("bare.toml").write_text('dictionary = "words.txt"\ntop = 40\n')
    other = f"schedule --upgrade --config bare.toml --reset --today {DAYS[0]} --days 1 --ledger"
    run(f"{other} ladders-only.jsonl")
    assert [list(day["puzzles"]) for day in ledger_days("ladders-only.jsonl")] == [["ladder"]] * 4
    words = [day["puzzles"]["survival"]["start"] for day in ledger_days("twice-daily.jsonl")]
    assert ADVICE not in run(f"{other} twice-daily.jsonl --hours 12 --method universal-hash")
    days = ledger_days("twice-daily.jsonl")
    assert [each["start"] for day in days for each in day["puzzles"].values()] == words


def test_a_pin_outlasts_its_row_once_a_run_has_marked_it(stored, caplog):
    stored(FIRST)
    # The pinned ladder is an easy one, on a Monday.
    for flags, is_doubtful in (("--pins ''", True), ("", False)):
        schedule(f"--upgrade --dry-run --pattern hard,easy,medium,medium,medium,hard,hard {flags}")
        *_, doubtful = (text for text in caplog.messages if "may have been pinned" in text)
        assert (f"{DAYS[7]} ladder cold to warm" in doubtful) == is_doubtful
    assert "Put the row back" in caplog.text
    schedule()
    schedule("--upgrade --pins ''")
    assert ends(future()[2]) == ("cold", "warm")


def test_an_upgrade_takes_up_the_key_letter_when_asked_and_so_do_pins(stored):
    stored(FIRST)
    Path("pins.csv").write_text(f"{DAYS[6]},survival,alerts\n")
    schedule()
    schedule("--upgrade --daily-key-letter")
    assert future()[1]["survival"]["start"] == "alerts"
    assert all(each["survival"]["key_letter"] in each["survival"]["start"] for each in future())


def test_a_run_that_removes_a_game_says_so_before_anything_else(stored, caplog):
    stored(FIRST)
    assert "Leave out --redo-from" in schedule(f"--upgrade --redo-from {DAYS[6]}", status=2)
    schedule("--days 8")
    assert "remove" not in caplog.text
    schedule("--daily ladder --daily survival --days 9 --dry-run")
    assert "would remove wordiff from 1 day, 2100-03-12." in caplog.text
    caplog.clear()
    schedule(f"--daily duel --redo-from {DAYS[8]} --days 8")
    days = "from 3 days, 2100-03-09 to 2100-03-11"
    assert caplog.messages[0].startswith(
        f"This run removes ladder {days}; survival {days}; wordiff"
    )
    caplog.clear()
    schedule("--days 9")
    assert "remove" not in caplog.text
