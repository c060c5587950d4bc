"""Each release's ledgers and published days go on, and a day that has begun never changes."""

import json
import shutil
from pathlib import Path

import pytest

from release.support import (
    BEGUN,
    DAYS,
    LATEST,
    TODAY,
    cut_to,
    files_in,
    ledger_days,
    read_json,
    written_by,
)

pytestmark = pytest.mark.usefixtures("small_pools")


def lines(path="ledger.jsonl"):
    return Path(path).read_bytes().splitlines(keepends=True)


def assert_same_puzzles(new, old):
    """A future day may gain a game or a field, which changes its line's `check`."""
    old = [{name: day[name] for name in day.keys() - {"check", "format_version"}} for day in old]
    assert cut_to(new[: len(old)], old) == old


@pytest.mark.parametrize(("flag", "folder"), [("", "days"), ("--answers", "solutions")])
def test_today_gives_every_stored_day(command, flag, folder):
    stored = [read_json(f"outputs/schedule/{folder}/{date}.json") for date in DAYS]
    shown = json.loads(command(f"today --date {DAYS[0]} --next {len(DAYS)} --json {flag}"))
    assert cut_to(shown, stored) == stored


def test_a_stored_day_is_shown_and_played(release, command):
    puzzles = read_json(f"outputs/schedule/solutions/{TODAY}.json")["puzzles"]
    answers = command(f"today --today {TODAY} --answers").lower()
    for game in release.games:
        players = "--players Ann,Bob" if game == "wordiff" else ""
        played = command(f"play {game} --date {TODAY} {players}", input="/quit\n")
        for word in puzzles[game].get("solution") or [puzzles[game]["start"]]:
            assert word in answers
            assert word.upper() in played


@pytest.mark.parametrize("build", ["kept", "lost"])
def test_a_top_up_keeps_begun_days_to_the_byte_and_future_days_their_puzzles(
    release, command, build
):
    before, days, published = lines(), ledger_days("ledger.jsonl"), files_in("published")
    if build == "lost":
        shutil.rmtree("outputs")
        # The ledger alone must then keep the pin that is still to come.
        Path("pins.csv").write_text(f"{DAYS[2]},ladder,cat dog\n")

    command(f"schedule --today {DAYS[5]} --days 9")

    after = ledger_days("ledger.jsonl")
    assert lines()[:BEGUN] == before[:BEGUN]
    assert_same_puzzles(after, days)
    assert [day["number"] for day in after] == list(range(1, 15))
    assert all(day["puzzles"].keys() >= {*release.games} for day in after)
    pinned = [after[day]["puzzles"]["ladder"] for day in (2, 7)]
    assert [(each["start"], each["end"]) for each in pinned] == [("cat", "dog"), ("cold", "warm")]
    command(f"verify --today {DAYS[5]}")

    command(f"today --publish published --today {DAYS[5]}")
    now = files_in("published")
    index = json.loads(published.pop("index.json"))
    assert cut_to(json.loads(now["index.json"]), index) == index
    assert {name: now[name] for name in published} == published
    assert f"days/{DAYS[6]}.json" in now
    assert f"days/{DAYS[7]}.json" not in now


def test_begun_days_outlast_a_redraw_with_another_salt_list_and_an_earlier_date(
    command, monkeypatch
):
    before = lines()
    monkeypatch.setenv("WORDKILN_SALT", "another")
    Path("never.txt").write_text("tea\n")
    command(f"schedule --redo-from {DAYS[0]} --today {DAYS[0]} --days 10")
    assert lines()[:BEGUN] == before[:BEGUN]
    assert b'"tea"' in b"".join(before[BEGUN:])
    assert b'"tea"' not in b"".join(lines()[BEGUN:])


def test_the_stored_fingerprint_refuses_another_salt(command, monkeypatch):
    before = lines()
    monkeypatch.setenv("WORDKILN_SALT", "another")
    assert "salt" in command(f"schedule --today {TODAY}", status=2)
    assert lines() == before


def test_a_ledger_of_half_days_by_the_original_hash_is_topped_up(command):
    path = "twice-daily.jsonl"
    before, periods = lines(path), ledger_days(path)
    begun = json.loads(before[-1])["begun"]
    assert 0 < begun < len(periods)
    Path("bare.toml").write_text('dictionary = "words.txt"\n')
    terms = f"--hours 12 --method universal-hash --top 40 --ledger {path}"
    command(f"schedule --config bare.toml --out other {terms} --days 5 --today {DAYS[0]}")
    assert lines(path)[:begun] == before[:begun]
    assert_same_puzzles(ledger_days(path), periods)
    assert len(ledger_days(path)) == 10


@written_by(LATEST)
def test_a_ledger_of_one_game_keeps_to_that_game(command):
    path = "ladders-only.jsonl"
    days = ledger_days(path)
    Path("bare.toml").write_text('dictionary = "words.txt"\n')
    terms = f"--daily-length 4 --ledger {path}"
    command(f"schedule --config bare.toml --out other {terms} --days 6 --today {DAYS[0]}")
    assert_same_puzzles(ledger_days(path), days)
    assert [list(day["puzzles"]) for day in ledger_days(path)] == [["ladder"]] * 6
