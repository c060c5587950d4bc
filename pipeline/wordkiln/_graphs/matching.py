"""Maximum matchings: as many edges as can be chosen with no node on two of them.

Edmonds, "Paths, trees, and flowers" (1965). The worst case is about nodes times edges; on word
graphs the greedy start leaves so little to do that the time is close to linear.
"""

from dataclasses import dataclass

import numpy as np

from wordkiln._arrays import Flags, Ints
from wordkiln._graphs import matching_kernels as kernels
from wordkiln._graphs.adjacency import Adjacency


@dataclass(frozen=True)
class Matching:
    """A maximum matching, with the Gallai-Edmonds decomposition that proves it so.

    `mate` is -1 for an unmatched node. `missable` marks the nodes that some maximum matching leaves
    out, and `barrier` their other neighbours. In the path a-b-c, those are a and c, and b.
    """

    mate: Ints
    missable: Flags
    barrier: Flags


def maximum_matching(graph: Adjacency, present: Flags, start: Ints | None = None) -> Matching:
    """Match the `present` nodes, keeping what can be kept of the matching `start`."""
    search = _search(graph, present, start)
    if start is None:
        kernels.match_greedily(search, search.rank, search.frontier)
    kernels.maximise(search)
    return Matching(search.mate, search.label == kernels.EVEN, search.label == kernels.ODD)


def cheapest_partners(graph: Adjacency, mate: Ints, inner: Flags, cost: Ints, reach: Ints) -> Ints:
    """For each `inner` node, the cheapest neighbour that a perfect matching of them pairs it with.

    `mate` is one such matching. A node's search stops after `reach[node]` nodes, with the cheapest
    partner found by then; where that is 0, and outside `inner`, the answer is its mate.
    """
    nodes = np.flatnonzero(inner & (reach > 0))
    chosen = mate.copy()
    search = _search(graph, inner, mate)
    kernels.choose_partners(
        search, nodes, reach[nodes].astype(np.int64), cost.astype(np.int32), chosen
    )
    return chosen


def _search(graph: Adjacency, present: Flags, start: Ints | None) -> kernels.Search:
    nodes = len(graph)
    mate = np.full(nodes, kernels.NONE, np.int32)
    if start is not None:
        np.copyto(mate, start, where=present & present[start])
    label = np.where(present, np.int8(kernels.UNSEEN), np.int8(kernels.ABSENT))
    tree, rank, frontier, parent, base = np.empty((5, nodes), np.int32)
    bridge, pending = np.empty((2, nodes + 1, 2), np.int32)
    return kernels.Search(
        graph.offsets,
        graph.targets,
        mate,
        label,
        tree,
        rank,
        frontier,
        parent,
        base,
        bridge,
        pending,
    )
