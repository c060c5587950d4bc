"""Maximum matchings: as many edges as can be chosen with no node on two of them.

Edmonds, "Paths, trees, and flowers" (1965). The worst case is about nodes times edges; on word
graphs the greedy start leaves so little to do that the time is close to linear.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from wordkiln._base.arrays import Flags, Ints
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
    kernels.maximise(search, np.empty_like(search.mate))
    return Matching(search.mate, search.label == kernels.EVEN, search.label == kernels.ODD)


def cheapest_partners(
    graph: Adjacency, mate: Ints, inner: Flags, cost: Ints, nodes: Ints, reach: int
) -> Ints:
    """The cheapest partner that each of `nodes` has in any perfect matching of the `inner` nodes.

    `mate` is one such matching. Each search stops after `reach` nodes, with the best found by then.
    """
    chosen = mate.copy()
    kernels.choose_partners(
        _search(graph, inner, mate), nodes, reach, cost.astype(np.int32), chosen
    )
    return chosen[nodes]


def pair_test(graph: Adjacency, mate: Ints, inner: Flags) -> Callable[[int, int], bool]:
    """A test of whether any perfect matching of the `inner` nodes pairs two neighbours."""
    return partial(kernels.can_pair, _search(graph, inner, mate))


def _search(graph: Adjacency, present: Flags, start: Ints | None) -> kernels.Search:
    nodes = len(graph)
    mate = np.full(nodes, kernels.NONE, np.int32)
    if start is not None:
        np.copyto(mate, start, where=present & present[start])
    label = np.where(present, np.int8(kernels.UNSEEN), np.int8(kernels.ABSENT))
    forest, rank, root, frontier, parent, base = np.empty((6, nodes), np.int32)
    bridge, pending = np.empty((2, nodes + 1, 2), np.int32)
    scratch = forest, rank, root, frontier, parent, base, bridge, pending
    return kernels.Search(graph.offsets, graph.targets, mate, label, *scratch)
