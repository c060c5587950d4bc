import random

import networkx as nx
import numpy as np
import pytest

from wordkiln._graphs.adjacency import Adjacency
from wordkiln._graphs.matching import cheapest_partners, maximum_matching, pair_test


def random_graph(seed, most_nodes):
    chance = random.Random(seed)
    nodes = chance.randint(1, most_nodes)
    return nx.gnm_random_graph(nodes, int(nodes * chance.uniform(0.5, 2.5)), seed=seed)


def arrays_of(graph):
    ones, others = np.array(graph.edges, np.int32).reshape(-1, 2).T
    return Adjacency.from_edges(len(graph), ones, others)


def pairs_of(mate):
    assert all(other == -1 or mate[other] == node for node, other in enumerate(mate))
    return {(node, int(other)) for node, other in enumerate(mate) if node < other}


def size_without(graph, *nodes):
    return len(nx.max_weight_matching(nx.Graph(nx.restricted_view(graph, nodes, []))))


@pytest.mark.parametrize("greedy_start", [True, False])
def test_the_matching_is_as_large_as_networkx_finds(greedy_start):
    for seed in range(70):
        graph = random_graph(seed, 90)
        start = None if greedy_start else np.full(len(graph), -1, np.int32)
        pairs = pairs_of(maximum_matching(arrays_of(graph), np.ones(len(graph), bool), start).mate)
        assert nx.is_matching(graph, pairs)
        assert len(pairs) == size_without(graph)


def test_missable_nodes_are_those_whose_removal_costs_nothing():
    for seed in range(80):
        graph = random_graph(seed, 18)
        found = maximum_matching(arrays_of(graph), np.ones(len(graph), bool))
        size = size_without(graph)
        missable = {node for node in graph if size_without(graph, node) == size}
        assert set(np.flatnonzero(found.missable)) == missable
        assert set(np.flatnonzero(found.barrier)) == nx.node_boundary(graph, missable)


def test_an_earlier_matching_is_mended_when_nodes_are_taken_away():
    for seed in range(60):
        graph = random_graph(seed, 50)
        arrays, present = arrays_of(graph), np.ones(len(graph), bool)
        whole = maximum_matching(arrays, present)
        gone = random.Random(seed).sample(range(len(graph)), len(graph) // 5)
        present[gone] = False
        pairs = pairs_of(maximum_matching(arrays, present, whole.mate).mate)
        assert nx.is_matching(nx.restricted_view(graph, gone, []), pairs)
        assert len(pairs) == size_without(graph, *gone)


@pytest.mark.parametrize("cut", [0, 500, 1_000, 1_500, 2_500])
def test_large_forests_with_nested_blossoms_meet_the_tutte_berge_bound(cut):
    graph = nx.random_regular_graph(3, 6_000, seed=cut)
    graph.remove_edges_from(random.Random(1).sample(sorted(graph.edges), cut))
    empty = np.full(len(graph), -1, np.int32)
    found = maximum_matching(arrays_of(graph), np.ones(len(graph), bool), empty)
    pairs, barrier = pairs_of(found.mate), set(np.flatnonzero(found.barrier).tolist())
    assert nx.is_matching(graph, pairs)
    odd = sum(
        len(part) % 2 for part in nx.connected_components(graph.subgraph(graph.nodes - barrier))
    )
    assert 2 * len(pairs) == len(graph) + len(barrier) - odd


def test_the_cheapest_partner_is_the_cheapest_over_all_perfect_matchings():
    for seed in range(60):
        graph = random_graph(seed, 16)
        arrays, nodes = arrays_of(graph), len(graph)
        found = maximum_matching(arrays, np.ones(nodes, bool))
        inner, cost = (
            ~found.missable & ~found.barrier,
            np.random.default_rng(seed).permutation(nodes),
        )
        asked = np.flatnonzero(inner)
        chosen = cheapest_partners(arrays, found.mate, inner, cost, asked, nodes)
        size = size_without(graph)
        for node, partner in zip(asked.tolist(), chosen, strict=True):
            usable = [each for each in graph[node] if size_without(graph, node, each) == size - 1]
            assert partner == min(usable, key=cost.__getitem__)


def test_two_neighbours_can_pair_if_the_rest_can_be_matched_without_them():
    """The larger graphs outgrow the first limit on a tree, so both ends get a turn."""
    graphs = [random_graph(seed, 16) for seed in range(30)]
    graphs += [nx.gnm_random_graph(600, 1_500, seed=seed) for seed in range(2)]
    answers = set()
    for graph in graphs:
        arrays = arrays_of(graph)
        found = maximum_matching(arrays, np.ones(len(graph), bool))
        inner = ~found.missable & ~found.barrier
        can_pair = pair_test(arrays, found.mate, inner)
        for pair in graph.subgraph(np.flatnonzero(inner).tolist()).edges:
            rest = inner.copy()
            rest[list(pair)] = False
            is_perfect = (maximum_matching(arrays, rest).mate[rest] >= 0).all()
            assert can_pair(*pair) == is_perfect
            answers.add((len(graph) > 16, is_perfect))
    assert len(answers) == 4
