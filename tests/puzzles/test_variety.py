"""How seldom things come back in a default year and a default pack."""

import math
from collections import Counter

import pytest

import wordkiln


@pytest.fixture(scope="module")
def build(default_build):
    return wordkiln.open_build(default_build)


@pytest.fixture(scope="module")
def year(build):
    return [day["puzzles"] for day in build.days()]


def least_gap(features_by_day):
    last, gaps = {}, [math.inf]
    for day, features in enumerate(features_by_day):
        gaps += [day - last[each] for each in features if each in last]
        last.update(dict.fromkeys(features, day))
    return min(gaps)


def runs(puzzle):
    chains = puzzle["common_solution"], puzzle["solution"]
    return {tuple(chain[at : at + 4]) for chain in chains for at in range(len(chain) - 3)}


def test_at_most_200_clues_of_a_year_are_repeats(year):
    clues = [clue for day in year for clue in day["ladder"]["clues"]]
    assert len(clues) > 1200
    assert len(clues) - len(set(clues)) <= 200


def test_in_240_ladders_no_clue_comes_three_times_nor_twice_in_40(build):
    ladders = build.pack("ladder", count=240)
    assert max(Counter(clue for each in ladders for clue in each["clues"]).values()) <= 2
    assert max(Counter(each[end] for each in ladders for end in ("start", "end")).values()) <= 2
    assert least_gap(each["clues"] for each in ladders) >= 40


def test_no_survival_run_of_four_words_returns_within_a_fortnight(year, build):
    assert least_gap(runs(day["survival"]) for day in year) > 14
    assert least_gap(map(runs, build.pack("survival"))) > 14
