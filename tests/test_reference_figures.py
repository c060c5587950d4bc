"""Builds of real lists, against figures that other programs worked out."""

import hashlib
from functools import cache

import numpy as np
import pandas as pd
import pytest

import wordkiln
from in_process import run_here
from wordkiln._analysis.results import Results
from wordkiln._statistics.counts import count_edit_graph
from wordkiln._statistics.distances import measure_distances
from wordkiln._statistics.structure import Component

LISTS = ["popular.txt", "unixdict.txt", "sgb-words.txt", "enable1.txt", "words.zip"]


def digest(ones, others):
    lines = (ones + " " + others.astype(str) + "\n").sort_values()
    return hashlib.sha256("".join(lines.tolist()).encode()).hexdigest()


@pytest.fixture(scope="module")
def built(wordlists, expected, tmp_path_factory):
    @cache
    def build(name):
        folder, figures = tmp_path_factory.mktemp("reference"), expected["lists"][name]
        stages = ["wordiff", "survival"] if "survival" in figures else ["wordiff"]
        for stage in stages:
            run_here(stage, "--dictionary", wordlists / name, *figures["flags"].split(), cwd=folder)
        return folder / "outputs"

    return build


@pytest.mark.parametrize("name", LISTS)
def test_the_edit_graph(name, built, expected):
    edges = pd.read_parquet(built(name) / "graph/edges.parquet")
    words = pd.read_parquet(built(name) / "graph/components.parquet")
    found = {
        "words": len(words),
        "edges": len(edges),
        "edges_sha256": digest(edges["source"], edges["target"]),
        "components": words["component"].nunique(),
        "largest_component": (words["component"] == 0).sum(),
        "isolated": (words["degree"] == 0).sum(),
    }
    known = expected["lists"][name]
    assert found == {key: known[key] for key in found}

    analysis, results = wordkiln.open_build(built(name))._analysis, Results()
    count_edit_graph(analysis, results)
    measure_distances(Component.largest(analysis), analysis.workers, results)
    for figure in found.keys() - {"edges_sha256"} | {"diameter", "radius"}:
        assert results.figures[figure] == known[figure], figure
    assert "longest_ladders" not in results.sampled


@pytest.mark.parametrize("name", ["popular.txt", "unixdict.txt", "enable1.txt"])
def test_survival(name, built, expected):
    out, figures = built(name), expected["lists"][name]["survival"]
    scores = pd.read_parquet(out / "survival/scores.parquet")
    assert digest(scores["word"], scores["max_score"]) == figures["scores_sha256"]
    assert len(pd.read_parquet(out / "anagrams/classes.parquet")) == figures["classes"]
    lines = (out / "survival/starting_words.txt").read_text().splitlines()
    assert len(lines) == 2000
    assert lines[:10] == [f"{word.upper()} {score}" for word, score in figures["top"].items()]


@pytest.mark.parametrize("name", LISTS)
def test_wordiff(name, built, expected):
    table = pd.read_parquet(built(name) / "wordiff/outcomes.parquet")
    winners, starts = table.word[table.first_player_wins], table[table.word.str.len() <= 4]
    listing = "".join(f"{word}\n" for word in sorted(winners.tolist()))
    assert expected["lists"][name]["wordiff"] == {
        "words": len(table),
        "matching_size": (np.load(built(name) / "wordiff/arrays/mate.npy") >= 0).sum() // 2,
        "first_player_wins": len(winners),
        "starts": len(starts),
        "starts_first_player_wins": starts.first_player_wins.sum(),
        "winning_words_sha256": hashlib.sha256(listing.encode()).hexdigest(),
    }


def test_the_reference_game_of_wordiff_ends_on_tutter(built):
    answers = "sets bets buts bits bit bite biter bitter sitter titter tutter".replace(" ", "\n")
    flags = "--out", built("words.zip"), "--players", "Ann,Bob", "--start-word", "sett"
    done = run_here("play", "wordiff", *flags, input=answers)
    *_, reason, others, verdict = done.stdout.splitlines()
    assert reason == "TUTTER is not in the dictionary."
    assert others.startswith("These would have worked: ")
    assert others.count(",") == 9
    assert verdict == "Ann loses after 10 moves. Bob wins."


@pytest.mark.parametrize("number", range(10))
def test_routes(number, built, expected):
    case = expected["routes"][number]
    if "list" in case:
        words = wordkiln.open_build(built(case["list"]))
    else:
        words = wordkiln.from_words(case["words"], no_blocklist=True)
    if case["par"] is None:
        with pytest.raises(wordkiln.NoRouteError):
            words.route(case["start"], case["end"])
    else:
        assert words.route(case["start"], case["end"]).par == case["par"]
