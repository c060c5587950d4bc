"""The verifier's own algorithms, held against networkx and against brute force."""

import itertools
import random
from collections import Counter
from functools import cache

import networkx as nx
import pytest

from wordkiln._verify.plain_graph import edit_distance, edit_graph, shortest
from wordkiln._verify.plain_matching import exposable, tutte_berge_bound
from wordkiln._verify.plain_scores import Classes, Scores


def random_words(seed, count):
    chance = random.Random(seed)
    words = {"".join(chance.choices("abc", k=chance.randint(1, 4))) for _ in range(count)}
    return {word: tuple(word) for word in sorted(words)}


def neighbours_of(graph):
    return {node: set(graph[node]) for node in graph}


@pytest.mark.parametrize("moves", ["edit", "replace"])
def test_edges_join_exactly_the_words_at_distance_one(moves):
    words = random_words(0, 90)
    pairs = itertools.combinations(words.values(), 2)
    comparable = [pair for pair in pairs if moves == "edit" or len(pair[0]) == len(pair[1])]
    near = {
        frozenset(map("".join, pair)) for pair in comparable if edit_distance(*pair, moves) == 1
    }
    assert set(map(frozenset, edit_graph(words, moves).edges)) == near
    assert edit_distance(tuple("kitten"), tuple("sitting"), "edit") == 3


def test_pars_and_route_counts_agree_with_networkx():
    graph = nx.gnm_random_graph(45, 65, seed=2)
    neighbours = neighbours_of(graph)
    for one, other in itertools.product(graph, repeat=2):
        routes = (
            list(nx.all_shortest_paths(graph, one, other)) if nx.has_path(graph, one, other) else []
        )
        par = len(routes[0]) - 1 if routes else None
        assert shortest(neighbours, one, other) == (par, len(routes))


@pytest.mark.parametrize("seed", range(10))
def test_scores_agree_with_a_search_of_every_game(seed):
    words = random_words(seed, 16)
    playable = set(random.Random(seed).sample(sorted(words), len(words) - seed % 4))

    @cache
    def best(last, used):
        legal = [word for word in playable - used if Counter(word) <= Counter(last)]
        return max((1 + best(word, used | {word}) for word in legal), default=0)

    scores = Scores(Classes(words), playable)
    assert [*map(scores.of, words)] == [best(word, frozenset([word])) for word in words]


def test_exposable_words_are_those_that_a_maximum_matching_can_miss():
    for seed in range(80):
        graph = nx.gnm_random_graph(13 + seed % 4, 14 + seed % 11, seed=seed)
        pairs = nx.max_weight_matching(graph)
        mate = {one: other for pair in pairs for one, other in (pair, pair[::-1])}
        rests = {node: graph.subgraph(graph.nodes - {node}).copy() for node in graph}
        missable = {
            node for node in graph if len(nx.max_weight_matching(rests[node])) == len(pairs)
        }
        assert exposable(neighbours_of(graph), mate, graph.nodes - mate.keys(), ()) == missable
        assert tutte_berge_bound(graph, set(graph), nx.node_boundary(graph, missable)) == len(pairs)
        smaller = {one: other for one, other in mate.items() if min(mate) not in (one, other)}
        assert exposable(neighbours_of(graph), smaller, graph.nodes - smaller.keys(), ()) is None
