"""Each whole graph is a view, and must answer as an ordinary networkx graph does."""

import copy
import pickle
from collections.abc import Iterator, Mapping

import networkx as nx
import numpy as np
import pytest

import wordkiln

WORDS = ["cat", "cot", "cog", "dog", "coat", "act", "at", "dot", "coats", "cast", "zebra"]
ON_BOTH = """
    pagerank to_dict_of_dicts to_dict_of_lists to_edgelist to_numpy_array adjacency_matrix
    to_scipy_sparse_array incidence_matrix laplacian_matrix node_link_data adjacency_data
    cytoscape_data generate_gml generate_adjlist generate_edgelist generate_multiline_adjlist
    degree_centrality closeness_centrality betweenness_centrality edge_betweenness_centrality
    harmonic_centrality katz_centrality load_centrality clustering square_clustering core_number
    k_core density degree_histogram average_neighbor_degree all_pairs_shortest_path
    all_pairs_dijkstra all_pairs_bellman_ford_path floyd_warshall johnson simple_cycles isolates
    complement line_graph greedy_color dfs_tree edge_bfs convert_node_labels_to_integers
    weisfeiler_lehman_graph_hash simrank_similarity node_connectivity kamada_kawai_layout
    create_empty_copy to_undirected to_directed MultiDiGraph Graph
"""
ON_EDITS = """
    connected_components biconnected_components articulation_points bridges triangles find_cliques
    max_weight_matching minimum_spanning_tree cycle_basis is_planar girth onion_layers is_chordal
"""
ON_ANAGRAMS = """
    topological_sort topological_generations dag_longest_path transitive_closure reverse
    transitive_reduction condensation weakly_connected_components triadic_census antichains
"""
CASES = [
    *(("edit_graph", name) for name in (ON_BOTH + ON_EDITS).split()),
    *(("anagram_graph", name) for name in (ON_BOTH + ON_ANAGRAMS).split()),
]


@pytest.fixture(scope="module")
def words():
    return wordkiln.from_words(WORDS)


@pytest.fixture(params=["edit_graph", "anagram_graph"])
def view(request, words):
    return getattr(words, request.param)()


def plain(value):
    if isinstance(value, nx.Graph):
        return plain([value.nodes, value.adj])
    if isinstance(value, Mapping):
        return {key: plain(each) for key, each in value.items()}
    if hasattr(value, "toarray"):
        return value.toarray().tolist()
    if isinstance(value, Iterator | list | tuple | np.ndarray | nx.reportviews.OutEdgeDataView):
        return list(map(plain, value))
    return value


@pytest.mark.filterwarnings("ignore:The hashes produced")
@pytest.mark.parametrize(("graph", "name"), CASES)
def test_networkx_gives_the_same_as_on_a_copy(graph, name, words):
    view, function = getattr(words, graph)(), getattr(nx, name)
    assert plain(function(view)) == plain(function(view.copy()))


def test_a_view_prints_as_a_copy_does(view):
    for show in (lambda g: g["act"], lambda g: g.adj, lambda g: g.nodes.data(), lambda g: g.edges):
        assert repr(show(view)) == repr(show(view.copy()))
        assert str(show(view)) == str(show(view.copy()))


def test_a_change_is_refused_and_never_lost(view):
    edge = next(iter(view.edges))
    for change in (
        lambda graph: graph.edges[edge].update(weight=2),
        lambda graph: nx.set_edge_attributes(graph, 2, "weight"),
        lambda graph: nx.set_node_attributes(graph, 2, "weight"),
        lambda graph: graph.remove_edge(*edge),
    ):
        with pytest.raises(nx.NetworkXError):
            change(view)
        change(changed := view.copy())
        assert plain(changed) != plain(view)


def test_a_view_survives_pickling_and_deep_copying(view):
    assert plain(pickle.loads(pickle.dumps(view))) == plain(copy.deepcopy(view)) == plain(view)
