"""The bounding search and the block tree, against networkx on graphs of many shapes."""

from itertools import combinations

import networkx as nx
import numpy as np
import pyarrow as pa
import pytest

from wordkiln._analysis.results import Results
from wordkiln._base.workers import Workers
from wordkiln._graphs.adjacency import Adjacency
from wordkiln._statistics.bounding import LONGEST_LADDERS, Bounds
from wordkiln._statistics.component import Component
from wordkiln._statistics.structure import measure_structure


def sparse(seed):
    graph = nx.gnm_random_graph(120, 110 + 3 * seed, seed=seed)
    return graph.subgraph(max(nx.connected_components(graph), key=len))


SHAPES = {
    "one word": nx.empty_graph(1),
    "one edge": nx.path_graph(2),
    "path": nx.path_graph(30),
    "cycle": nx.cycle_graph(31),
    "clique": nx.complete_graph(12),
    "star": nx.star_graph(20),
    "barbell": nx.barbell_graph(5, 3),
    "grid": nx.grid_2d_graph(6, 9),
    **{f"random {seed}": sparse(seed) for seed in range(20)},
}


@pytest.fixture(params=SHAPES)
def graph(request):
    return nx.convert_node_labels_to_integers(SHAPES[request.param], ordering="sorted")


def arrays_of(graph):
    ones, others = np.array(graph.edges, np.int32).reshape(-1, 2).T
    return Adjacency.from_edges(len(graph), ones, others)


def test_the_bounds_meet_at_the_true_extremes(graph):
    bounds = Bounds(arrays_of(graph))
    bounds.tighten(len(graph), Workers(1))
    assert set(bounds.diameter) == {nx.diameter(graph)}
    assert set(bounds.radius) == {nx.radius(graph)}

    distance = dict(nx.all_pairs_shortest_path_length(graph))
    pars = sorted((distance[a][b] for a, b in combinations(graph, 2)), reverse=True)
    assert bounds.longest_are_proven
    assert [ladder.par for ladder in bounds.longest] == pars[:LONGEST_LADDERS]
    assert all(distance[start][end] == par for par, start, end in bounds.longest)


def test_a_search_cut_short_still_brackets_the_truth(graph):
    bounds = Bounds(arrays_of(graph))
    bounds.tighten(2, Workers(1))
    assert bounds.diameter[0] <= nx.diameter(graph) <= bounds.diameter[1]
    assert bounds.radius[0] <= nx.radius(graph) <= bounds.radius[1]


def test_cut_words_and_bridges_cut_off_what_removing_them_does(graph):
    def cut_off(rest):
        return len(rest) - max(map(len, nx.connected_components(rest)))

    results = Results()
    component = Component(arrays_of(graph), pa.array(range(len(graph))), np.zeros(len(graph)))
    measure_structure(component, Workers(1), results)
    words, bridges = (results.tables[name].to_pylist() for name in ("top_cut_words", "top_bridges"))
    assert {row["word"]: row["cuts_off"] for row in words} == {
        word: cut_off(nx.restricted_view(graph, [word], []))
        for word in nx.articulation_points(graph)
    }
    assert {(row["source"], row["target"]): row["cuts_off"] for row in bridges} == {
        tuple(sorted(edge)): cut_off(nx.restricted_view(graph, [], [edge]))
        for edge in nx.bridges(graph)
    }
