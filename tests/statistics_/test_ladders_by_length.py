"""The longest ladder of each length, against networkx's distances between all pairs."""

from itertools import product

import networkx as nx
import pytest

import twins
import wordkiln
from wordkiln._analysis.results import Results
from wordkiln._statistics import distances
from wordkiln._statistics.ladders import BY_LENGTH, find_ladders_by_length


@pytest.mark.parametrize("moves", ["edit", "replace"])
@pytest.mark.parametrize("seed", range(6))
def test_each_length_has_its_farthest_pair(seed, moves):
    words = twins.random_words(seed, "abc", 200)
    graph, longest = twins.edit_graph(words, moves), {}
    apart = dict(nx.all_pairs_shortest_path_length(graph))
    for one, others in apart.items():
        for other, par in others.items():
            if par and len(one) == len(other):
                longest[len(one)] = max(par, longest.get(len(one), 0))
    find_ladders_by_length(twins.word_list(words, moves=moves)._analysis, 0, results := Results())
    assert {row["length"]: row["par"] for row in results.figures[BY_LENGTH]} == longest
    for row in results.figures[BY_LENGTH]:
        assert row["exact"]
        assert len(row["start"]) == len(row["end"]) == row["length"]
        assert apart[row["start"]][row["end"]] == row["par"] == len(row["route"]) - 1
        assert nx.is_path(graph, row["route"])


def test_a_spent_budget_gives_a_ladder_that_is_marked_as_unproven():
    analysis = twins.word_list(product("abcd", repeat=3))._analysis
    find_ladders_by_length(analysis, distances.WORK_BUDGET, results := Results())
    assert [(row["par"], row["exact"]) for row in results.figures[BY_LENGTH]] == [(3, False)]
    assert "words of 3 letters" in results.sampled[BY_LENGTH]


def test_the_report_gives_these_ladders_and_the_words_blocked(tmp_path):
    (tmp_path / "list.txt").write_text("cat\ncot\ncog\ndog\ndot\nzebra")
    (tmp_path / "never.txt").write_text("dot\nzebra\nunlisted")
    lists = {"dictionary": tmp_path / "list.txt", "block": tmp_path / "never.txt"}
    built = wordkiln.build("stats", out=tmp_path / "out", **lists)
    assert built.stats()["blocked_words"] == 2
    assert built.table(f"stats/{BY_LENGTH}").par.tolist() == [3]
    page = (built.path / "stats/report.html").read_text("utf-8")
    assert "Blocking took out <b>2 more words</b>" in page
    assert "Longest ladder by length" in page
