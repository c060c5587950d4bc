"""Distances, structure and long ladders, against networkx on graphs of many shapes."""

from collections import Counter
from itertools import combinations

import networkx as nx
import numpy as np
import pyarrow as pa
import pytest

from wordkiln._analysis.results import Results
from wordkiln._base.workers import Workers
from wordkiln._graphs.adjacency import Adjacency
from wordkiln._statistics.distances import LONGEST_LADDERS, Bounds
from wordkiln._statistics.ladders import list_longest
from wordkiln._statistics.structure import Component, measure_structure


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


def component_of(graph, names=int):
    words, zeros = pa.array(map(names, range(len(graph)))), np.zeros(len(graph), int)
    return Component(arrays_of(graph), words, zeros, zeros > 0)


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
    def cut_off(*edges):
        """How many words lie outside the largest piece, once these edges are gone."""
        graph.remove_edges_from(edges)
        largest = max(map(len, nx.connected_components(graph)))
        graph.add_edges_from(edges)
        return len(graph) - largest

    measure_structure(component_of(graph), Workers(1), results := Results())
    words, bridges = (results.tables[name].to_pylist() for name in ("top_cut_words", "top_bridges"))
    assert {row["word"]: row["cuts_off"] for row in words} == {
        word: cut_off(*graph.edges(word)) - 1 for word in list(nx.articulation_points(graph))
    }
    assert {(row["source"], row["target"]): row["cuts_off"] for row in bridges} == {
        tuple(sorted(edge)): cut_off(edge) for edge in list(nx.bridges(graph))
    }


def test_clustering_cores_and_assortativity_are_as_networkx_defines_them(graph):
    measure_structure(component_of(graph), Workers(1), results := Results())
    figures, cores = results.figures, results.tables["cores"].to_pydict()
    assert figures["average_clustering"] == pytest.approx(nx.average_clustering(graph), abs=1e-6)
    assert figures["transitivity"] == pytest.approx(nx.transitivity(graph), abs=1e-6)
    assert dict(zip(*cores.values(), strict=True)) == Counter(nx.core_number(graph).values())
    if nx.is_regular(graph):
        assert figures["assortativity"] is None
        assert "undefined" in results.left_out["assortativity"]
    else:
        expected = nx.degree_assortativity_coefficient(graph)
        assert figures["assortativity"] == pytest.approx(expected, abs=1e-6)


def distinct_ladders(graph):
    bounds = Bounds(arrays_of(graph))
    bounds.tighten(len(graph), Workers(1))
    list_longest(component_of(graph, str), bounds.longest, Workers(1), results := Results())
    return [list(map(int, row["route"])) for row in results.figures["distinct_ladders"]]


def test_the_distinct_ladders_are_shortest_routes_that_differ(graph):
    routes = distinct_ladders(graph)
    assert max(map(len, routes), default=1) - 1 == nx.diameter(graph)
    for route in routes:
        assert nx.is_path(graph, route)
        assert nx.shortest_path_length(graph, route[0], route[-1]) == len(route) - 1
    for longer, shorter in combinations(routes, 2):
        assert len({longer[0], longer[-1], shorter[0], shorter[-1]}) == 4
        assert 2 * len({*longer} & {*shorter}) <= len(shorter) <= len(longer)


def test_the_distinct_ladders_do_not_all_run_down_the_longest_arms():
    # A clique with arms of 1 to 24 words. The best ladders that differ pair them off in order.
    graph = nx.complete_graph(30)
    for arm in range(1, 25):
        nx.add_path(graph, [arm, *range(len(graph), len(graph) + arm)])
    pars = [len(route) - 1 for route in distinct_ladders(graph)]
    assert pars == [arm + (arm - 1) + 1 for arm in range(24, 4, -2)]
