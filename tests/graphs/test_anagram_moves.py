"""The rules in which rearranging the letters is a move too."""

import itertools
import json
import re

import networkx as nx
import numpy as np
import pytest

import twins
import wordkiln
from in_process import runner_in
from wordkiln._base.registry import MOVE_RULES
from wordkiln._base.settings import LONGEST_WORD
from wordkiln._games.contract import game_named
from wordkiln._games.ladder import kernels
from wordkiln._games.ladder.effort import fewest_moves
from wordkiln._games.ladder.finder import LadderFinder
from wordkiln._graphs.moves import rule_named
from wordkiln._verify.plain_graph import edit_distance

RULES = ("edit+anagram", "replace+anagram")
WORDS = ["act", "ace", "at", "cat", "coat", "cot", "taco"]
TODAY = ("--today", "2027-01-01")


def test_each_edge_has_its_kind_in_the_table_the_graph_and_the_drawing(tmp_path):
    words = wordkiln.from_words(WORDS, moves="edit+anagram")
    assert words.table("graph/edges").to_numpy().tolist() == [
        ["ace", "act", "replace"],
        ["act", "at", "delete"],
        ["act", "cat", "anagram"],
        ["at", "cat", "insert"],
        ["cat", "coat", "insert"],
        ["cat", "cot", "replace"],
        ["coat", "cot", "delete"],
        ["coat", "taco", "anagram"],
    ]
    assert {word: edge["move"] for word, edge in words.edit_graph()["cat"].items()} == {
        "act": "anagram",
        "at": "insert-delete",
        "coat": "insert-delete",
        "cot": "replace",
    }
    assert words.route("ace", "taco").words == ("ace", "act", "cat", "coat", "taco")
    words.export(tmp_path / "cat.svg", around="cat")
    assert "Dotted line: rearrange the letters." in (tmp_path / "cat.svg").read_text("utf-8")


@pytest.mark.parametrize("pair", [("σοφή", "ήφος"), ("काम", "मका")])
def test_whole_letters_are_rearranged(pair):
    graph = twins.word_list([*pair, "कमा"], moves="replace+anagram").edit_graph()
    assert graph.edges[pair]["move"] == "anagram"
    assert not graph.has_edge(pair[0], "कमा")


@pytest.mark.parametrize("moves", MOVE_RULES)
def test_the_lower_bound_is_par_where_every_string_is_a_word(moves):
    strings = [each for size in range(1, 5) for each in itertools.product("abc", repeat=size)]
    analysis = twins.word_list(strings, moves=moves)._analysis
    numbers = {word: analysis.number(word) for word in analysis.lexicon.words}
    finder = LadderFinder(analysis, (), analysis.lexicon.common)
    row = np.zeros(LONGEST_WORD + 1, np.int64)
    for start, pars in nx.all_pairs_shortest_path_length(twins.edit_graph(strings, moves)):
        for end in pars.keys() - {start}:
            assert edit_distance(tuple(start), tuple(end), moves) == pars[end]
            assert fewest_moves(start, end, analysis.rule) == pars[end]
            assert kernels.distance(finder._graph, numbers[start], numbers[end], row) == pars[end]


def test_a_large_class_is_joined_in_full_and_a_huge_one_is_refused():
    large = twins.word_list(itertools.permutations("abcdef"), moves="replace+anagram")
    assert set(large.table("graph/components")["degree"]) == {719}
    huge = twins.word_list(itertools.permutations("abcdefgh"), moves="replace+anagram")
    with pytest.raises(wordkiln.InputError, match=f"anagrams alone make {40_320 * 40_319 // 2:,}"):
        huge.edit_graph()


@pytest.mark.parametrize("moves", RULES)
@pytest.mark.parametrize("name", ["ladder", "wordiff", "duel"])
def test_printed_rules_allow_an_anagram_and_show_one(name, moves):
    game, rule = game_named(name), rule_named(moves)
    assert "in order" not in " ".join(game.printed_rules(rule))
    start, first, *_ = next(game.examples(rule, [])).words
    assert sorted(start) == sorted(first)


@pytest.mark.parametrize("moves", RULES)
@pytest.mark.usefixtures("small_pools")
def test_a_build_follows_the_rule_from_its_graph_to_its_games(moves, tmp_path):
    cli = runner_in(tmp_path)
    words = twins.random_words(5, "abcde", 500)
    words = [word for word in words if 3 <= len(word) <= 5] + list(
        map(tuple, ("cat", "act", "tab"))
    )
    (tmp_path / "list.txt").write_text("\n".join(map("".join, words)))
    # The days drawn without anagrams must not keep a par that can now be beaten.
    cli("schedule", "--dictionary", "list.txt", "--start", "2027-02-01", "--days", 20, *TODAY)
    cli("build", "--moves", moves, "--count", 30, *TODAY)
    cli("verify")

    plain, out = twins.edit_graph(words, moves), tmp_path / "outputs"
    pack = json.loads((out / "packs/ladder.json").read_bytes())
    days = [json.loads(path.read_bytes()) for path in (out / "schedule/days").iterdir()]
    assert pack["moves"] == moves
    assert pack["puzzles"]
    for ladder in [*pack["puzzles"], *(day["puzzles"]["ladder"] for day in days)]:
        assert ladder["par"] == nx.shortest_path_length(plain, ladder["start"], ladder["end"])

    anagrams = sum(sorted(one) == sorted(other) for one, other in plain.edges)
    build = wordkiln.open_build(out)
    assert build.stats()["edges_by_move"]["anagram"] == anagrams
    assert sum(build.stats()["edges_by_move"].values()) == plain.number_of_edges()
    assert build.table("stats/by_length")["anagram_edges"].sum() == anagrams
    report = (out / "stats/report.html").read_text("utf-8")
    assert re.search(r"Of the edges, .*\d.* rearrange the letters", report)

    played = cli("play", "ladder", "cat", "act", input="tab\nact\n").stdout
    assert "TAB is not one change away from CAT, nor an anagram of it." in played
    assert "Solved in 1 move" in played
