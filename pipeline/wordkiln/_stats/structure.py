"""The structure of the largest component, by networkx: clustering, cores, bridges and cut words."""

from collections import Counter
from typing import Any

import networkx as nx
import numpy as np

from wordkiln._arrays import Ints
from wordkiln._collector import collector_paused
from wordkiln._graphs.views import graph_view
from wordkiln._messages import counted
from wordkiln._stats.component import Component
from wordkiln._stats.results import SEED, Results, draw_sample, highest, ratio
from wordkiln._workers import Workers

MOST_EDGES = 1_500_000
"""Above this, a networkx copy of the component takes over a gigabyte, and its passes minutes."""

_CLUSTERING_SAMPLE = 2_000
_NEED_EVERY_EDGE = ("transitivity", "max_core", "max_core_words", "bridges", "cut_words")


def measure_structure(component: Component, workers: Workers, results: Results) -> None:
    results.figures["largest_component_edges"] = component.edges
    if component.edges > MOST_EDGES:
        _estimate(component, results)
        return
    steps = (_clustering, _cores, _weak_points)
    workers.begin("measuring the structure", len(steps))
    with collector_paused():
        # These passes read each edge many times, so a plain copy repays its making.
        graph: nx.Graph[int] = nx.empty_graph(len(component.graph))
        graph.add_edges_from(zip(*(ends.tolist() for ends in component.graph.edges()), strict=True))
        for step in steps:
            step(graph, component, results)
            workers.advance()


def _estimate(component: Component, results: Results) -> None:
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


def _clustering(graph: "nx.Graph[int]", component: Component, results: Results) -> None:
    """Both measures from one count of triangles, which is thrice as fast as `nx.clustering`."""
    triangles = _by_node(nx.triangles(graph))
    degrees = component.graph.degrees.astype(np.int64)
    pairs = degrees * (degrees - 1) // 2
    shares = triangles / np.maximum(pairs, 1)
    results.figures["average_clustering"] = ratio(shares.sum(), len(graph))
    results.figures["transitivity"] = ratio(triangles.sum(), pairs.sum())


def _cores(graph: "nx.Graph[int]", component: Component, results: Results) -> None:
    cores = _by_node(nx.core_number(graph))
    results.add_tally("cores", "core", "words", cores)
    results.figures["max_core"] = int(cores.max())
    results.figures["max_core_words"] = int((cores == cores.max()).sum())


def _weak_points(graph: "nx.Graph[int]", component: Component, results: Results) -> None:
    """Bridges are the blocks of two words, and cut words are those in more than one block."""
    blocks: list[Any] = list(nx.biconnected_components(graph))
    sides = _sides(blocks, len(graph))
    cut_off = np.zeros(len(graph), np.int32)
    for word, pieces in sides.items():
        cut_off[word] = len(graph) - 1 - max(pieces.values())
    cut_words = highest(cut_off, len(graph))
    results.figures["cut_words"] = len(cut_words)
    results.add_ranking(
        "top_cut_words", word=component.spell(cut_words), cuts_off=cut_off[cut_words]
    )

    bridges = []
    for number, block in enumerate(blocks):
        if len(block) == 2:
            one, other = sorted(block)
            beyond = sides[one][number] if one in sides else len(graph) - 1
            bridges.append((one, other, min(beyond, len(graph) - beyond)))
    bridges.sort(key=lambda bridge: (-bridge[2], bridge))
    ones, others, smaller_sides = np.array(bridges, np.int32).reshape(-1, 3).T
    results.figures["bridges"] = len(bridges)
    results.add_ranking(
        "top_bridges",
        source=component.spell(ones),
        target=component.spell(others),
        cuts_off=smaller_sides,
    )


def _sides(blocks: list[set[int]], size: int) -> dict[int, dict[int, int]]:
    """For each cut word and each block that holds it, the words that lie on that block's side.

    Blocks and cut words form a tree, in which a block is `~number` and a word is its own number.
    """
    memberships = Counter(word for block in blocks for word in block)
    tree: nx.Graph[int] = nx.Graph()
    below: dict[int, int] = {}
    for number, block in enumerate(blocks):
        cut_words = [word for word in block if memberships[word] > 1]
        tree.add_edges_from((~number, word) for word in cut_words)
        below[~number] = len(block) - len(cut_words)
        below.update(dict.fromkeys(cut_words, 1))
    sides: dict[int, dict[int, int]] = {node: {} for node in tree if node >= 0}
    for parent, child in reversed(list(nx.bfs_edges(tree, ~0)) if tree else []):
        below[parent] += below[child]
        if child in sides:
            sides[child][~parent] = size - below[child]
        else:
            sides[parent][~child] = below[child]
    return sides


def _by_node(values: Any) -> Ints:
    return np.array([values[node] for node in range(len(values))], np.int64)
