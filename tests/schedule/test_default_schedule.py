"""Ten years on the default dictionary, and the files' shapes."""

import csv
import json
import shutil
from collections import Counter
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


def test_no_ladder_or_survival_puzzle_returns_in_ten_years(table):
    distinct = table.groupby("game").puzzle_id.nunique()
    assert (distinct["ladder"], distinct["survival"]) == (3650, 3650)
    uses = Counter(table.puzzle_id[table.game == "wordiff"]).values()
    assert max(uses) - min(uses) <= 1


def test_no_word_or_survival_anagram_returns_within_30_days(table):
    last = {}
    for row in table.itertuples():
        day = date.fromisoformat(row.date).toordinal()
        for word in (row.start, row.end) if row.game == "ladder" else (row.start,):
            key = row.game, "".join(sorted(word)) if row.game == "survival" else word
            assert day - last.get(key, 0) > 30, row
            last[key] = day


def test_difficulty_rises_through_each_week_of_the_first_year(default_build):
    week = ["easy", "easy", "medium", "medium", "medium", "hard", "hard"]
    paths = list((default_build / "schedule/days").iterdir())
    assert len(paths) == 365
    for path in paths:
        levels = [each["difficulty"] for each in json.loads(path.read_bytes())["puzzles"].values()]
        assert levels == [week[date.fromisoformat(path.stem).weekday()]] * 3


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
        ("pack", "packs/[lsw]*.json"),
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


def test_the_schemas_tell_answers_from_what_a_player_may_see(default_build):
    def read(name):
        return json.loads((default_build / name).read_bytes())

    assert not validator("day").is_valid(read("schedule/solutions/2027-01-01.json"))
    assert not validator("solutions").is_valid(read("schedule/days/2027-01-01.json"))
    assert not validator("pack").is_valid({**read("packs/ladder.json"), "game": "survival"})
