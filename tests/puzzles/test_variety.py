"""How seldom things come back in a default year and a default pack."""

import math
from collections import Counter

import pytest

import wordkiln
from in_process import run_here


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


WORDS = ["cat", "cot", "cog", "dog", "act", "at"]
STAGES_OF = {
    "ladder": {"graph", "ladders"},
    "survival": {"anagrams", "survival", "starts"},
    "wordiff": {"graph", "wordiff", "starts"},
    "duel": {"graph", "duels"},
}


@pytest.mark.parametrize("game", STAGES_OF)
@pytest.mark.parametrize(("stage", "setting"), [("schedule", "daily"), ("packs", "game")])
def test_one_game_runs_only_the_stages_that_it_needs_and_queries_still_answer(
    build_of, game, stage, setting
):
    made = build_of(WORDS, stages=(stage,), moves="replace", **{setting: game})
    assert set(made.folder.manifest.stages) == {"dictionary", "vocabulary", stage, *STAGES_OF[game]}
    run_here("verify", "--out", made.folder.out)
    build = wordkiln.open_build(made.folder.out)
    assert (build.route("cat", "dog").par, build.score("cat").max_score) == (3, 2)
    assert not build.edit_graph().has_edge("cat", "at")


def test_a_shared_stage_gains_the_other_games_pool_and_then_keeps_it(build_of):
    out = build_of(WORDS, stages=("packs",), game="survival").folder.out
    for game in ("wordiff", "survival"):
        wordkiln.build("packs", out=out, game=game)
        pools = {path.stem for path in (out / "starts").glob("*.parquet")}
        assert pools == {"survival", "wordiff"}
