"""The largest component, and its clustering, assortativity, cores, bridges and cut words."""

from dataclasses import dataclass
from typing import Self

import networkx as nx
import numpy as np
import pyarrow as pa

from wordkiln._analysis.analysis import Analysis
from wordkiln._analysis.results import SEED, Results, draw_sample, highest, ratio
from wordkiln._base.arrays import Flags, Ints
from wordkiln._base.messages import counted
from wordkiln._base.workers import Workers
from wordkiln._graphs.adjacency import Adjacency
from wordkiln._graphs.views import bare_view, graph_view
from wordkiln._statistics.graph_kernels import count_links

MOST_EDGES = 1_500_000
"""Above this, networkx would take too much time and memory to pass over the whole component."""

_CLUSTERING_SAMPLE = 2_000
_NEED_EVERY_EDGE = ("transitivity", "max_core", "max_core_words", "bridges", "cut_words")


@dataclass(frozen=True)
class Component:
    """A component as a graph of its own. Its words are numbered from 0 in alphabetical order."""

    graph: Adjacency
    words: pa.Array
    rarity: Ints
    sensitive: Flags

    @classmethod
    def largest(cls, analysis: Analysis) -> Self:
        lexicon, inside = analysis.lexicon, analysis.components == 0
        graph = analysis.adjacency.restricted(inside)
        words = lexicon.column.filter(inside)
        return cls(graph, words, lexicon.rarity[inside], lexicon.sensitive[inside])

    @property
    def edges(self) -> int:
        return len(self.graph.targets) // 2

    def spell(self, nodes: Ints | list[int]) -> pa.Array:
        return self.words.take(np.asarray(nodes, np.int64))


def measure_structure(component: Component, workers: Workers, results: Results) -> None:
    results.figures["largest_component_edges"] = component.edges
    workers.begin("measuring the structure", 1)
    if component.edges > MOST_EDGES:
        _estimate_clustering(component, results)
    else:
        _measure_clustering(component.graph, results)
        _measure_cores(component.graph, results)
        _find_weak_points(component, results)
    _measure_assortativity(component.graph, results)


def links_within(groups: Adjacency, graph: Adjacency) -> Ints:
    """For each row of `groups`, how many edges of `graph` join two of the nodes that it lists."""
    links, is_member = np.empty(len(groups), np.int64), np.zeros(len(graph), np.bool_)
    count_links((graph.offsets, graph.targets), (groups.offsets, groups.targets), is_member, links)
    return links


def pairs_among(sizes: Ints) -> Ints:
    return sizes.astype(np.int64) * (sizes - 1) // 2


def _measure_clustering(graph: Adjacency, results: Results) -> None:
    triangles, pairs = links_within(graph, graph), pairs_among(graph.degrees)
    results.figures.update(
        average_clustering=ratio((triangles / np.maximum(pairs, 1)).sum(), len(pairs)),
        transitivity=ratio(triangles.sum(), pairs.sum()),
    )


def _estimate_clustering(component: Component, results: Results) -> None:
    sample = draw_sample(len(component.graph), _CLUSTERING_SAMPLE).tolist()
    mean = nx.average_clustering(graph_view(component.graph), sample)
    results.figures["average_clustering"] = ratio(mean, 1)
    results.sampled["average_clustering"] = (
        f"Clustering is the mean over {counted(len(sample), 'word')}, drawn with seed {SEED}."
    )
    reason = (
        "Transitivity, cores, bridges and cut words are left out, as the largest component has "
        f"more than {MOST_EDGES:,} edges."
    )
    results.figures.update(dict.fromkeys(_NEED_EVERY_EDGE))
    results.left_out.update(dict.fromkeys(_NEED_EVERY_EDGE, reason))


def _measure_assortativity(graph: Adjacency, results: Results) -> None:
    """The correlation between the degrees at an edge's two ends (Newman, 2002).

    It equals `nx.degree_assortativity_coefficient`, which is too slow for a large graph.
    """
    degrees = graph.degrees
    if degrees.min() == degrees.max():
        results.figures["assortativity"] = None
        results.left_out["assortativity"] = (
            "Assortativity is undefined, as every word of the largest component has the same "
            "number of neighbours."
        )
        return
    excess = degrees - np.average(degrees, weights=degrees)
    beside = np.add.reduceat(excess[graph.targets], graph.offsets[:-1])
    results.figures["assortativity"] = ratio((excess * beside).sum(), (excess**2 * degrees).sum())


def _measure_cores(graph: Adjacency, results: Results) -> None:
    """As `nx.core_number`, but peeling off at once all the words with too few neighbours left."""
    rows = pa.LargeListArray.from_arrays(graph.offsets, graph.targets)
    degrees, cores = graph.degrees, np.full(len(graph), -1)
    while (is_left := cores < 0).any():
        core = degrees[is_left].min()
        peeled = np.flatnonzero(is_left & (degrees == core))
        while len(peeled):
            cores[peeled] = core
            beside, losses = np.unique_counts(np.from_dlpack(rows.take(peeled).flatten()))
            degrees[beside] -= losses
            peeled = beside[(degrees[beside] <= core) & (cores[beside] < 0)]
    results.figures.update(
        max_core=int(cores.max()), max_core_words=int((cores == cores.max()).sum())
    )
    results.add_tally("cores", "core", "words", cores)


def _find_weak_points(component: Component, results: Results) -> None:
    """Find the cut words and bridges, and how many words each cuts off (Hopcroft and Tarjan, 1973).

    In a depth-first tree, removing a word cuts off each child's subtree that has no edge to a word
    visited before it. If the subtree has no second edge to the word either, it hangs by a bridge.
    """
    graph, size = component.graph, len(component.graph)
    tree = list(nx.dfs_edges(bare_view(graph), 0))
    parents, children = np.array(tree, np.int32).reshape(-1, 2).T
    visited, parent_of = np.zeros(size, np.int32), np.full(size, -1, np.int32)
    visited[children], parent_of[children] = np.arange(1, size), parents

    # For each subtree: its size, and the earliest visit that an edge outside the tree leads to.
    sources, earliest = graph.sources, visited.copy()
    is_other_edge = graph.targets != parent_of[sources]
    np.minimum.at(earliest, sources[is_other_edge], visited[graph.targets[is_other_edge]])
    sizes, reaches = [1] * size, earliest.tolist()
    for parent, child in reversed(tree):
        sizes[parent] += sizes[child]
        reaches[parent] = min(reaches[parent], reaches[child])
    below, reach = np.array(sizes, np.int32)[children], np.array(reaches)[children]

    is_cut_off = reach >= visited[parents]
    largest_piece = np.full(size, size - 1, np.int32)
    np.subtract.at(largest_piece, parents[is_cut_off], below[is_cut_off])
    np.maximum.at(largest_piece, parents[is_cut_off], below[is_cut_off])
    cuts_off = size - 1 - largest_piece
    cut_words = highest(cuts_off, size)
    results.add_ranking(
        "top_cut_words", word=component.spell(cut_words), cuts_off=cuts_off[cut_words]
    )

    is_bridge = reach > visited[parents]
    ones, others = np.sort([parents[is_bridge], children[is_bridge]], axis=0)
    smaller_sides = np.minimum(below, size - below)[is_bridge]
    order = np.lexsort((others, ones, -smaller_sides))
    results.add_ranking(
        "top_bridges",
        source=component.spell(ones[order]),
        target=component.spell(others[order]),
        cuts_off=smaller_sides[order],
    )
    results.figures.update(cut_words=len(cut_words), bridges=len(order))
