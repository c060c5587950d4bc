"""Ten years on the default dictionary, and the files' shapes."""

import csv
import json
import math
import shutil
from datetime import date
from importlib.resources import files

import pandas as pd
import pytest
from jsonschema import Draft202012Validator

from conftest import run_cli


@pytest.fixture(scope="module")
def decade(default_build, tmp_path_factory):
    out = shutil.copytree(default_build, tmp_path_factory.mktemp("decade") / "outputs")
    run_cli("schedule", "--today", "2027-01-01", "--days", 3650, cwd=out.parent)
    return out / "schedule"


@pytest.fixture(scope="module")
def table(decade):
    return pd.read_parquet(decade / "schedule.parquet")


def validator(name):
    schema = json.loads((files("wordkiln") / "schemas" / f"{name}.schema.json").read_bytes())
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


@pytest.mark.slow
def test_no_ladder_or_survival_puzzle_returns_in_ten_years(table):
    distinct = table.groupby("game").puzzle_id.nunique()
    assert (distinct["ladder"], distinct["survival"], distinct["duel"]) == (3650, 3650, 3650)
    # Wordiff's pool runs out. It is used up first, and then nothing returns within a year.
    wordiff = table.puzzle_id[table.game == "wordiff"].tolist()
    assert len(set(wordiff[: distinct["wordiff"]])) == distinct["wordiff"]
    assert least_gap({each} for each in wordiff) > 365


@pytest.mark.slow
def test_no_word_or_survival_anagram_returns_within_30_days(table):
    last = {}
    for row in table.itertuples():
        day = date.fromisoformat(row.date).toordinal()
        for word in (row.start, row.end) if row.game == "ladder" else (row.start,):
            key = row.game, "".join(sorted(word)) if row.game == "survival" else word
            assert day - last.get(key, 0) > 30, row
            last[key] = day


@pytest.fixture(scope="module")
def days(decade):
    paths = sorted((decade / "solutions").iterdir())
    return [json.loads(path.read_bytes())["puzzles"] for path in paths]


def least_gap(features_by_day):
    last, gaps = {}, [math.inf]
    for day, features in enumerate(features_by_day):
        gaps += [day - last[each] for each in features if each in last]
        last.update(dict.fromkeys(features, day))
    return min(gaps)


def runs(words):
    return set(zip(words, words[1:], words[2:], words[3:], strict=False))


@pytest.mark.slow
def test_five_years_of_ladders_have_a_topic_and_clues_that_rest(days):
    ladders = [day["ladder"] for day in days[:1827]]
    assert all(each["topic"] and len(each["clues"]) == each["par"] - 1 for each in ladders)
    assert least_gap([each["topic"]] for each in ladders) > 14


@pytest.mark.slow
def test_no_run_of_four_words_returns_too_soon(days):
    either_way = (runs(r) | runs(r[::-1]) for r in (d["ladder"]["solution"] for d in days))
    assert least_gap(either_way) > 30
    assert least_gap(runs(day["survival"]["common_solution"]) for day in days) > 14


@pytest.mark.parametrize(("game", "years"), [("ladder", 3), ("survival", 1), ("duel", 1)])
@pytest.mark.slow
def test_the_default_packs_give_away_no_daily(default_build, days, game, years):
    pack = json.loads((default_build / f"packs/{game}.json").read_bytes())["puzzles"]
    assert not {each["id"] for each in pack} & {day[game]["id"] for day in days[: 365 * years]}


def test_the_default_survival_pack_keeps_like_chains_apart(default_build):
    pack = json.loads((default_build / "packs/survival.json").read_bytes())["puzzles"]
    assert least_gap(runs(each["common_solution"]) for each in pack) > 14


@pytest.mark.slow
def test_no_two_duels_within_a_month_share_most_of_their_words(days):
    boards = [{day["duel"]["start"], *day["duel"]["board"]} for day in days[:365]]
    shared = (len(one & other) for at, one in enumerate(boards) for other in boards[:at][-30:])
    assert max(shared) <= 6


def test_difficulty_rises_through_each_week_of_the_first_year(default_build):
    week = ["easy", "easy", "medium", "medium", "medium", "hard", "hard"]
    paths = list((default_build / "schedule/days").iterdir())
    assert len(paths) == 365
    for path in paths:
        levels = [each["difficulty"] for each in json.loads(path.read_bytes())["puzzles"].values()]
        assert levels == [week[date.fromisoformat(path.stem).weekday()]] * 4


@pytest.mark.slow
def test_the_two_tables_agree(decade, table):
    with (decade / "schedule.csv").open(encoding="utf-8", newline="") as file:
        heading, *rows = csv.reader(file)
    assert heading == list(table.columns) == ["date", "game", "puzzle_id", "start", "end"]
    assert rows == table.fillna("").to_numpy().tolist()


@pytest.mark.parametrize(
    ("schema", "pattern"),
    [
        ("day", "schedule/days/2027-01-*.json"),
        ("solutions", "schedule/solutions/2027-01-*.json"),
        ("pack", "packs/[dlsw]*.json"),
    ],
)
def test_files_fit_their_schema(default_build, schema, pattern):
    paths, check = list(default_build.glob(pattern)), validator(schema)
    assert paths
    for path in paths:
        check.validate(json.loads(path.read_bytes()))


def test_ledger_lines_fit_their_schema(default_build):
    check = validator("ledger-line")
    for line in (default_build / "schedule/ledger.jsonl").read_bytes().splitlines()[-30:]:
        check.validate(json.loads(line))


def test_the_schemas_are_open_to_later_fields_and_games(default_build):
    day = json.loads((default_build / "schedule/days/2027-01-01.json").read_bytes())
    day["puzzles"] |= {"later": {}, "ladder": {**day["puzzles"]["ladder"], "later": 1}}
    validator("day").validate({**day, "later": 1})


def test_the_schemas_tell_answers_from_what_a_player_may_see(default_build):
    def read(name):
        return json.loads((default_build / name).read_bytes())

    assert not validator("day").is_valid(read("schedule/solutions/2027-01-01.json"))
    assert not validator("solutions").is_valid(read("schedule/days/2027-01-01.json"))
    assert not validator("pack").is_valid({**read("packs/ladder.json"), "game": "survival"})
