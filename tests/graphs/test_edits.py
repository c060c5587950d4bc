import itertools
import string

import networkx as nx
import numpy as np
import pytest

import twins
from wordkiln import InputError
from wordkiln._base.registry import MOVE_RULES
from wordkiln._graphs import edits


def edge_set(graph):
    return sorted(map(sorted, graph.edges))


@pytest.mark.parametrize("moves", MOVE_RULES)
@pytest.mark.parametrize("alphabet", twins.ALPHABETS, ids=len)
@pytest.mark.parametrize("seed", range(3))
def test_edges_and_components_match_comparing_every_pair(seed, alphabet, moves):
    words = twins.random_words(seed, alphabet)
    plain, ours = twins.edit_graph(words, moves), twins.word_list(words, moves=moves)
    assert plain.number_of_edges() > 0
    assert edge_set(ours.edit_graph()) == edge_set(plain)

    table = ours.table("graph/components")
    by_size = sorted(map(sorted, nx.connected_components(plain)), key=lambda c: (-len(c), c))
    assert [list(words) for _, words in table.groupby("component")["word"]] == by_size
    assert dict(zip(table["word"], table["degree"], strict=True)) == dict(plain.degree)


def test_colliding_hashes_make_no_edge(monkeypatch):
    monkeypatch.setattr(edits, "_WEIGHTS", np.zeros(64, np.uint64))
    words = twins.random_words(7)
    assert edge_set(twins.word_list(words).edit_graph()) == edge_set(twins.edit_graph(words))


def test_each_edge_is_listed_once_with_the_move_from_source_to_target():
    table = twins.word_list(["at", "cat", "cot", "coot"]).table("graph/edges")
    assert table.to_numpy().tolist() == [
        ["at", "cat", "insert"],
        ["cat", "cot", "replace"],
        ["coot", "cot", "delete"],
    ]


def test_words_of_64_letters_are_joined():
    words = ["a" * 63, "a" * 64, "a" * 63 + "b"]
    assert twins.word_list(words).edit_graph().number_of_edges() == 3


def test_every_string_of_three_letters_has_75_neighbours():
    words = itertools.product(string.ascii_lowercase, repeat=3)
    assert set(twins.word_list(words).table("graph/components")["degree"]) == {3 * 25}


def test_too_many_edges_are_refused_with_their_exact_count():
    words = twins.word_list("a" + chr(0x4E00 + number) for number in range(20_100))
    with pytest.raises(InputError, match=f"{20_100 * 20_099 // 2:,} edges"):
        words.edit_graph()
