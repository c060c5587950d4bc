"""What `wordkiln site` puts in a site, and what it leaves out."""

import json
import shutil
from dataclasses import replace
from itertools import permutations

import pytest

import wordkiln
from wordkiln._cli.options import stored_build
from wordkiln._languages.en import WORDS_PATH
from wordkiln._publish.site.puzzle_file import puzzle_data
from wordkiln._schedule.reading import open_ledger

FIRST_MIDNIGHT = 1_798_761_600_000  # 2027-01-01T00:00Z
HOUR = 3_600_000


def data_of(site, name="puzzles"):
    (path,) = site.glob(f"data/*-{name}.json")
    return json.loads(path.read_bytes())


def scheduled(out, date):
    return json.loads((out / "schedule" / "solutions" / f"{date}.json").read_bytes())["puzzles"]


@pytest.fixture(scope="module")
def small(tmp_path_factory, small_pools):
    """A folder with a list of the best-known short words, and its build of six-hour periods."""
    folder = tmp_path_factory.mktemp("small")
    rows = (line.split("\t") for line in WORDS_PATH.read_text("utf-8").splitlines())
    words = [word for word, size in rows if len(word) <= 6 and int(size) <= 20]
    (folder / "words.txt").write_text("\n".join(words))
    settings = {"dictionary": folder / "words.txt", "hours": 6, "days": 3, "today": "2027-01-01"}
    wordkiln.build("schedule", out=folder / "outputs", **settings)
    return folder


def test_the_site_holds_the_accepted_words_and_no_answers(daily_site, default_build):
    words = data_of(daily_site, "words")
    listed = " ".join(words[kind] for kind in ("common", "uncommon", "sensitive")).split()
    assert sorted(listed) == (default_build / "dictionary/words.txt").read_text("utf-8").split()
    data = data_of(daily_site)
    puzzles = [puzzle for day in data["days"] for puzzle in day["puzzles"].values()]
    puzzles += [puzzle for games in data["extras"].values() for puzzle in games]
    fields = {"id", "start", "end", "difficulty", "par", "max_score", "common_score"}
    fields |= {"topic", "clues", "size", "goals", "board", "moves_to_win"}
    fields |= {"plain_clues", "clue_level"}
    assert {name for puzzle in puzzles for name in puzzle} == fields


def test_the_credits_are_marked_as_utf_8_and_hold_the_lists_notice(daily_site):
    (path,) = daily_site.glob("data/*-credits.txt")
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    assert "Kevin Atkinson" in path.read_text("utf-8")


def test_extra_games_have_their_size_and_spoil_no_scheduled_day(daily_site, default_build):
    days = (path.stem for path in (default_build / "schedule" / "days").iterdir())
    dailies = [sorted(scheduled(default_build, day)["survival"]["start"]) for day in days]
    extras = data_of(daily_site)["extras"]
    for size, lengths in {"short": range(7), "medium": range(7, 10), "long": range(10, 65)}.items():
        assert len(extras[size]) >= 20
        assert all(len(puzzle["start"]) in lengths for puzzle in extras[size])
        assert not any(sorted(puzzle["start"]) in dailies for puzzle in extras[size])


def test_a_rerun_with_until_leaves_no_later_period_behind(cli, small, tmp_path):
    command = ("site", "--out", small / "outputs", "--output", "public")
    assert "Future puzzles can be read" in cli(*command).stderr
    assert data_of(tmp_path / "public")["days"][-1]["date"] >= "2027-01-03"
    cli(*command, "--until", "2027-01-01")
    assert [(day["opens"], day["closes"]) for day in data_of(tmp_path / "public")["days"]] == [
        (FIRST_MIDNIGHT + hour * HOUR, FIRST_MIDNIGHT + (hour + 6) * HOUR)
        for hour in (0, 6, 12, 18)
    ]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--until", "2026-12-31"], "before the first day"),
        (["--until", "1/2/2027"], "not a real date"),
        (["--output", "."], "give away every solution"),
        (["--out", "nowhere"], "no build in nowhere"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(cli, small, flags, cause):
    assert cause in cli("site", "--output", "public", *flags, cwd=small, status=2).stderr
    assert not list(small.rglob("index.html"))


def test_a_game_that_the_ledger_never_had_is_not_missed_but_a_gap_is(small, caplog):
    flags = {"out": small / "outputs"}
    build, days = stored_build(flags), open_ledger(flags).days[:2]
    old = [replace(day, puzzles={"ladder": day.puzzles["ladder"]}) for day in days]
    assert list(puzzle_data(build, old, old)["days"][0]["puzzles"]) == ["ladder"]
    assert "duel" not in caplog.text
    puzzle_data(build, old, days)
    assert "no duel puzzle on 2 days" in caplog.text


def test_past_days_follow_a_changed_word_list(cli, small, tmp_path):
    out = shutil.copytree(small / "outputs", tmp_path / "outputs")
    old = scheduled(out, "2027-01-01T00")
    ladder, survival = old["ladder"], old["survival"]
    words = set((small / "words.txt").read_text().split())
    # One more anagram of the start is one more point, if no word inside the start goes.
    anagram = next(
        each for each in map("".join, permutations(survival["start"])) if each not in words
    )
    gone = {
        next(word for word in choice if set(word) - set(survival["start"]))
        for choice in ((ladder["start"], ladder["end"]), old["duel"]["board"])
    }
    (tmp_path / "words.txt").write_text("\n".join(words - gone | {anagram}))
    wordkiln.build("schedule", out=out, dictionary=tmp_path / "words.txt", today="2027-01-02")

    assert "The word list has changed" in cli("site", "--output", "public").stderr
    shown = data_of(tmp_path / "public")["days"][0]["puzzles"]
    assert shown["ladder"] == {"id": ladder["id"], "withdrawn": True}
    assert shown["duel"] == {"id": old["duel"]["id"], "withdrawn": True}
    assert shown["survival"]["max_score"] == survival["max_score"] + 1
    assert shown["survival"]["revised"]
