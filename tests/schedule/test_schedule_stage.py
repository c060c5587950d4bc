"""What the stage keeps, changes and reports from one run to the next."""

import csv
import re
from datetime import date, timedelta

import pytest

import wordkiln
from wordkiln._base.errors import BuildError, InputError
from wordkiln._schedule.day import Day
from wordkiln._schedule.hashes import universal_index
from wordkiln._schedule.periods import moment_of
from wordkiln._stages.building import run_build

BEGUN = "*/2027-01-0[12].json"


def dates(first, count):
    return [str(date.fromisoformat(first) + timedelta(days)) for days in range(count)]


def test_days_are_numbered_from_the_start_and_topped_up(game):
    before = game.run("2028-02-20", start="2028-02-27", days=4).files()
    assert list(game.days()) == ["2028-02-27", "2028-02-28", "2028-02-29", "2028-03-01"]
    days = game.run("2028-02-29").days()
    assert {name: day["number"] for name, day in days.items()} == {
        name: number for number, name in enumerate(dates("2028-02-27", 6), 1)
    }
    assert before.items() <= game.files().items()
    assert "to 2028-03-03" in game.notes()
    assert "unused puzzles left: ladder" in game.notes()


def test_a_schedule_extended_equals_one_made_at_once(new_game):
    stepwise = new_game("stepwise").run(days=30).run(days=365)
    assert stepwise.files("**/*.*") == new_game("at-once").run(days=365).files("**/*.*")


def test_a_gap_is_filled_as_if_the_start_lay_in_the_past(new_game, caplog):
    lapsed = new_game("lapsed").run(days=5).run("2027-02-01")
    assert "gap of 26 days" in caplog.text
    late = new_game("late").run("2027-02-01", start="2027-01-01", days=5)
    assert lapsed.files("**/*.*") == late.files("**/*.*")


def test_other_settings_and_force_change_no_day(game, caplog):
    before = game.run(days=20).ledger.read_bytes()
    game.run(days=3, pattern="hard", start="2027-01-04", force=True)
    assert game.ledger.read_bytes() == before
    assert "first day, which stays 2027-01-01" in caplog.text


def test_the_start_can_move_until_a_day_has_begun(game):
    game.run(start="2027-02-01", days=2).run(start="2027-03-01", redo_from="2027-02-01")
    assert [(name, day["number"]) for name, day in game.days().items()] == [
        ("2027-03-01", 1),
        ("2027-03-02", 2),
    ]


def test_blocking_a_word_replaces_only_the_future_puzzles_that_it_breaks(game, caplog):
    before, past = game.run(days=20).slots(), game.files(BEGUN)
    lines = game.ledger.read_bytes().splitlines()[:2]
    words = [before[day, "ladder"]["start"] for day in ("2027-01-02", "2027-01-10")]
    block = [game.write("block.txt", "\n".join(words))]
    game.run(block=block, dry_run=True)
    preview = caplog.text
    game.run(block=block)

    assert game.files(BEGUN) == past
    assert game.ledger.read_bytes().splitlines()[:2] == lines
    assert "no longer fits" in caplog.text
    changed = game.changed_since(before)
    assert ("2027-01-10", "ladder") in changed
    assert set(re.findall(r"(\S+) (\w+): .* -> ", preview)) == changed
    for (day, name), puzzle in before.items():
        if name == "ladder" and day > "2027-01-02":  # Taking words away cannot shorten a route.
            assert ((day, name) in changed) == bool({*words} & {*puzzle["solution"]})


def test_a_new_word_that_beats_par_replaces_the_ladder(game, caplog):
    words = "cat\nbat\nbag\nbog\ndog\n"
    pins = game.write("pins.csv", "2027-01-05,ladder,cat,dog")
    game.run(days=9, pins=pins, dictionary=str(game.write("few.txt", words)))
    assert game.slots()["2027-01-05", "ladder"]["par"] == 4
    game.write("few.txt", words + "cot\ncog\n")
    assert game.run().slots()["2027-01-05", "ladder"]["par"] == 3
    assert "par is now 3" in caplog.text


def test_a_start_whose_winner_turns_stays_with_new_answers(game):
    # Each word answers every other, so the first player wins when their number is even.
    words = "bat\ncat\nfat\nhat\nmat\npat\nrat\nsat\n"
    before = game.run(days=8, dictionary=str(game.write("at.txt", words))).slots()
    game.write("at.txt", words + "vat\n")
    after = game.run().slots()
    for number, day in enumerate(dates("2027-01-01", 8), 1):
        assert after[day, "wordiff"]["start"] == before[day, "wordiff"]["start"]
        assert after[day, "wordiff"]["first_player_wins"] == (number <= 2)


def test_trying_a_tiny_foreign_list_and_coming_back_keeps_the_past(game, pools_folder, caplog):
    past = game.run(days=100).files(BEGUN)
    caplog.clear()
    game.run(dictionary=str(game.write("bg.txt", "кот\nкит\nток\n")), language="bg")
    assert game.files(BEGUN) == past
    assert game.days()["2027-01-03"]["puzzles"] == {}
    assert "kept for good: 2027-01-01 to 2027-01-02" in game.notes()
    assert f"{98 * 4} future puzzles changed" in caplog.text
    assert len(caplog.text.splitlines()) < 20
    with (game.folder / "changes.csv").open(encoding="utf-8") as file:
        assert [row["date"] for row in csv.DictReader(file)][::4] == dates("2027-01-03", 98)

    game.run(dictionary=str(pools_folder.parent / "words.txt"), language="en")
    assert game.files(BEGUN) == past
    assert len(game.slots()) == 400


def test_a_small_pool_is_reused_with_a_warning(game, caplog):
    words = "bat cat hat mat oat pat rat sat vat"
    game.run(days=20, dictionary=str(game.write("at.txt", words.replace(" ", "\n"))))
    drawn = [day["puzzles"]["wordiff"]["start"] for day in game.days().values()]
    assert sorted(drawn[:9]) == words.split()
    assert "11 draws with a reused puzzle (first 2027-01-10)" in caplog.text
    assert "reused: wordiff from 2027-01-10" in game.notes()


@pytest.mark.parametrize(
    ("clock", "first_open"),
    [("2027-01-01T09:59", "2027-01-02"), ("2027-01-01T10:00", "2027-01-03")],
)
def test_a_day_freezes_when_it_begins_in_kiribati(game, set_clock, clock, first_open):
    before = game.run(None, start="2027-01-01", days=4, pattern="easy").slots()
    set_clock(clock)
    game.run(None, pattern="hard", redo_from="2027-01-01")
    assert min(game.changed_since(before))[0] == first_open


def test_an_earlier_today_does_not_thaw_what_a_run_saw_begin(game, caplog):
    before = game.run(days=20, pattern="easy").run("2027-01-10").slots()
    game.run("2027-01-01", pattern="hard", redo_from="2027-01-05")
    assert min(game.changed_since(before))[0] == "2027-01-12"
    assert "An earlier run had a later date" in caplog.text


def test_a_stale_today_does_not_thaw_what_has_really_begun(game, set_clock):
    before = game.run(days=20, pattern="easy").slots()
    set_clock("2027-01-10T03:00")
    game.run("2027-01-01", pattern="hard", redo_from="2027-01-05")
    assert min(game.changed_since(before))[0] == "2027-01-11"


def test_a_rehearsal_in_the_past_goes_by_today_alone(game):
    before = game.run("2020-01-01", days=9, pattern="easy").slots()
    game.run("2020-01-01", pattern="hard", redo_from="2020-01-05")
    assert min(game.changed_since(before))[0] == "2020-01-05"


def test_the_stage_runs_again_exactly_when_an_input_changes(game, set_clock):
    def runs_at(clock, **settings):
        set_clock(clock)
        outcome = run_build(("schedule",), {"out": game.out, "days": 5, **settings})
        return outcome.seconds["schedule"] is not None

    hours = ("01T00", "01T09", "01T10", "01T23", "02T00")
    assert [runs_at(f"2027-01-{hour}:30") for hour in hours] == [True, False, True, False, True]
    pins = game.write("pins.csv", "2027-01-05,wordiff,cat")
    assert [runs_at("2027-01-02T01:00", pins=pins) for _ in range(2)] == [True, False]
    game.write("pins.csv", "2027-01-05,wordiff,dog")
    assert runs_at("2027-01-02T01:00")


def test_other_terms_stop_the_run_and_name_the_ways_on(game, monkeypatch):
    before = game.run(days=5).files("**/*.*")
    ways_on = r".*--redo-from 2027-01-03.*new ledger"
    with pytest.raises(InputError, match="--hours 24, and this run has --hours 6" + ways_on):
        game.run(hours=6)
    with pytest.raises(InputError, match="--method universal-hash" + ways_on):
        game.run(method="universal-hash")
    monkeypatch.setenv("WORDKILN_SALT", "pepper")
    with pytest.raises(InputError, match="no salt, and this run has one" + ways_on):
        game.run()
    assert game.files("**/*.*") == before


def test_a_new_salt_redraws_from_a_date_and_is_written_nowhere(game, monkeypatch):
    before = game.run(days=9).slots()
    monkeypatch.setenv("WORDKILN_SALT", "hunter2 secret")
    changed = game.run(redo_from="2027-01-05").run().changed_since(before)
    assert {day for day, _ in changed} == set(dates("2027-01-05", 5))
    files = (path for path in game.out.rglob("*") if path.is_file())
    assert not any(b"hunter2" in path.read_bytes() for path in files)
    monkeypatch.delenv("WORDKILN_SALT")
    with pytest.raises(InputError, match="a salt, and this run has none"):
        game.run()


def test_periods_count_from_the_epoch(game):
    # 2027-01-01 begins at hour 499,656, which is 3 past a multiple of 7.
    assert list(game.run(hours=7, days=1).days()) == [
        "2026-12-31T21",
        "2027-01-01T04",
        "2027-01-01T11",
        "2027-01-01T18",
    ]


def test_other_hours_take_over_without_gap_or_overlap(game):
    past = game.run(hours=12, days=4).files("*/2027-01-0[12]T*")
    game.run(hours=7, redo_from="2027-01-03").run()
    assert past.items() <= game.files().items()
    numbers = {name: day["number"] for name, day in game.days().items()}
    assert list(numbers.items())[3:7] == [
        ("2027-01-02T12", 4),
        ("2027-01-03T00", 5),
        ("2027-01-03T05", 6),
        ("2027-01-03T12", 7),
    ]


def test_a_dry_run_shows_the_changes_and_makes_none(game, caplog):
    before = game.run(days=9, pattern="easy").files("**/*.*")
    game.run(days=12, pattern="hard", redo_from="2027-01-05", dry_run=True)
    assert game.files("**/*.*") == before
    assert f"{5 * 4} future puzzles would change" in caplog.text
    assert "2027-01-09 wordiff" in caplog.text
    assert "would be drawn: 2027-01-05 to 2027-01-12" in caplog.text


def test_a_damaged_ledger_stops_the_stage_and_nothing_is_overwritten(game):
    game.run(days=5).ledger.write_bytes(game.ledger.read_bytes()[:-300])
    before = game.files("**/*.*")
    with pytest.raises(BuildError, match="damaged at line 5"):
        game.run(days=9, redo_from="2027-01-04")
    assert game.files("**/*.*") == before


def test_a_ledger_kept_elsewhere_restores_the_days_in_a_fresh_folder(new_game, tmp_path):
    ledger = tmp_path / "repository" / "ledger.jsonl"
    first = new_game("first").run(days=9, pattern="hard", ledger=ledger)
    assert not first.ledger.exists()
    ledger.write_bytes(ledger.read_bytes().replace(b"\n", b"\r\n"))
    assert new_game("fresh").run("2027-01-03", days=2, ledger=ledger).files() == first.files()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"pattern": "easy,hard"}, "--pattern must be seven"),
        ({"pattern": "tough"}, "--pattern must be seven"),
        ({"start": "9999-12-01"}, "1970 to 9989"),
        ({"start": "0001-01-01", "hours": 7}, "1970 to 9989"),
        ({"days": 36_600, "hours": 1}, "at most 100,000"),
    ],
)
def test_settings_that_cannot_work_are_refused(game, settings, cause):
    with pytest.raises(InputError, match=cause):
        game.run(**settings)


def test_the_universal_hash_matches_the_original_game(tmp_path, wordlists, expected):
    reference = expected["universal_hash"]
    dictionary = str(wordlists / reference["list"])
    wordkiln.build("survival", out=tmp_path, dictionary=dictionary, common="all", no_blocklist=True)
    words = alphabetical_starts(tmp_path)
    for day in reference["days"]:
        index = universal_index(
            Day(moment_of(day["date"]), 24, 1, "universal-hash", {}), len(words)
        )
        assert (index, words[index]) == (day["index"], day["word"])


def alphabetical_starts(out):
    lines = (out / "survival/starting_words.txt").read_text("utf-8").lower().splitlines()
    return sorted(line.split()[0] for line in lines)


def test_the_universal_hash_schedules_survival_alone_and_follows_the_hours(game, caplog):
    game.run(method="universal-hash", hours=12, days=1, top=20)
    words = alphabetical_starts(game.out)
    for key, day in zip(("41638", "41639"), game.days().values(), strict=True):
        value = sum(ord(digit) * 13**power for power, digit in enumerate(reversed(key)))
        assert list(day["puzzles"]) == ["survival"]
        assert day["puzzles"]["survival"]["start"] == words[7 * value % 31 % 20]
    assert "only the first 31" in caplog.text
