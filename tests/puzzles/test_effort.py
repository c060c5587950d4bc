"""A ladder's effort, in the pool, in `route --json` and on people's games."""

import json
from math import log

import pytest

from in_process import run_here
from puzzles.fit_effort import correlations, games_in
from wordkiln._games.ladder.pool import LadderPool


def test_an_effort_worked_by_hand(build_of):
    """CAT to DOG has par 3, no detour and two routes, and DOG has two neighbours."""
    out = build_of(["cat", "cot", "cog", "dot", "dog"], stages=("graph",)).folder.out
    answer = json.loads(run_here("route", "cat", "dog", "--json", "--out", out).stdout)
    assert answer["effort"] == round(1 + 1.3 * log(3) - 0.1 * log(2) - 0.1 * log(2), 2)


def test_the_pool_and_route_agree_and_harder_bands_have_more_effort(english, tmp_path):
    pool = LadderPool(english).table
    sample = pool[::97].to_pylist()
    (tmp_path / "pairs.csv").write_text("\n".join(f"{r['start']},{r['end']}" for r in sample))
    flags = "--pairs", tmp_path / "pairs.csv", "--json", "--out", english.folder.out
    answers = json.loads(run_here("route", *flags).stdout)
    assert [each["effort"] for each in answers] == [each["effort"] for each in sample]
    bands = pool.to_pandas().groupby("difficulty").effort
    assert bands.max()["easy"] < bands.median()["medium"] <= bands.max()["medium"]
    assert bands.max()["medium"] < bands.min()["hard"]


def test_effort_ranks_peoples_times_better_than_par(wordlists):
    if not (folder := wordlists.parent / "play").is_dir():
        pytest.skip("the study's games are not beside the word lists")
    figures = correlations(games_in(folder))
    assert min(figures["held out"], figures["as shipped"]) >= 0.68 > figures["par"]
