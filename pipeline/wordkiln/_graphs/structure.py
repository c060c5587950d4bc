"""Triangles, cores, cut words and bridges of a connected graph, by networkx."""

from collections import Counter
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

from wordkiln._base.arrays import Ints
from wordkiln._graphs.adjacency import Adjacency
from wordkiln._graphs.views import graph_copy


class Structure(NamedTuple):
    """For each node: its triangles, its core number, and how many nodes its removal `cuts_off`.

    `bridges` has a row for each: its two ends and the size of its smaller side, the largest first.
    """

    triangles: Ints
    cores: Ints
    cuts_off: Ints
    bridges: Ints


def find_structure(adjacency: Adjacency) -> Structure:
    graph = graph_copy(adjacency)
    triangles, cores = _by_node(nx.triangles(graph)), _by_node(nx.core_number(graph))
    return Structure(triangles, cores, *_weak_points(graph))


def _weak_points(graph: "nx.Graph[int]") -> tuple[Ints, Ints]:
    """Bridges are the blocks of two words, and cut words are those in more than one block."""
    blocks: list[Any] = list(nx.biconnected_components(graph))
    sides = _sides(blocks, len(graph))
    cuts_off = np.zeros(len(graph), np.int32)
    for word, pieces in sides.items():
        cuts_off[word] = len(graph) - 1 - max(pieces.values())
    bridges = []
    for number, block in enumerate(blocks):
        if len(block) == 2:
            one, other = sorted(block)
            beyond = sides[one][number] if one in sides else len(graph) - 1
            bridges.append((one, other, min(beyond, len(graph) - beyond)))
    bridges.sort(key=lambda bridge: (-bridge[2], bridge))
    return cuts_off, np.array(bridges, np.int32).reshape(-1, 3)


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
