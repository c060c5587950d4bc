"""Edmonds' blossom search, with Gabow's bridges in place of contraction, after a greedy start.

A search grows a tree of alternating paths from each of some unmatched roots. A node is EVEN if such
a path of even length reaches it, and ODD if only paths of odd length do. A tree that ends without
meeting another unmatched node can never lie on an augmenting path, so it keeps its labels and is
not entered again.
"""

from typing import Any, NamedTuple

import numpy as np

from wordkiln._base.accelerate import kernel
from wordkiln._base.arrays import Ints

NONE = -1
UNSEEN, EVEN, ODD, ABSENT = range(4)

# Not plain ints: Numba would compile `_grow` once more for each literal it is passed.
_ONE: Any = np.int64(1)
_LONE_TREE_LIMIT: Any = np.int64(128)


class Search(NamedTuple):
    """A graph, its matching, and room for a forest. `mate` and `label` need starting values."""

    offsets: Ints
    targets: Ints
    mate: Ints
    label: Ints
    forest: Ints  # The forest's nodes in the order they were reached, roots first.
    rank: Ints  # Each node's place in `forest`.
    root: Ints  # The root of each even node's tree.
    frontier: Ints  # The forest's even nodes, as a queue.
    parent: Ints  # The even node from which an odd node was reached.
    blossom_base: Ints  # Union-find links, towards the base of the outermost blossom.
    bridge: Ints  # The two ends of the edge that turned an odd node even.
    pending: Ints  # A stack of pairs to be matched.


@kernel
def match_greedily(search: Search, choices: Ints, forced: Ints) -> None:
    """Karp and Sipser's start: a node with one neighbour left loses nothing by taking it.

    `choices` counts each node's unmatched neighbours, and `forced` is a stack of those with one.
    """
    offsets, targets, mate, label = search.offsets, search.targets, search.mate, search.label
    waiting = 0
    for node in range(len(mate)):
        choices[node] = 0
        if label[node] != ABSENT:
            for edge in range(offsets[node], offsets[node + 1]):
                choices[node] += label[targets[edge]] != ABSENT
        if choices[node] == 1:
            forced[waiting] = node
            waiting += 1
    unvisited = 0
    while waiting or unvisited < len(mate):
        if waiting:
            waiting -= 1
            node = forced[waiting]
        else:
            node = unvisited
            unvisited += 1
        if choices[node] == 0:
            continue
        partner = NONE
        for edge in range(offsets[node], offsets[node + 1]):
            other = targets[edge]
            if choices[other] and (partner == NONE or choices[other] < choices[partner]):
                partner = other
        mate[node], mate[partner] = partner, node
        choices[node] = choices[partner] = 0
        for taken in (node, partner):
            for edge in range(offsets[taken], offsets[taken + 1]):
                other = targets[edge]
                if choices[other]:
                    choices[other] -= 1
                    if choices[other] == 1:
                        forced[waiting] = other
                        waiting += 1


@kernel
def maximise(search: Search, roots: Ints) -> None:
    """Make the matching maximum. The labels that remain are the Gallai-Edmonds decomposition.

    Nearly every tree ends small, so each is first grown alone. The few that do not are grown
    together, since two trees meet much sooner than one finds the other's root.
    """
    left = 0
    for node in range(len(search.mate)):
        if search.mate[node] == NONE and search.label[node] == UNSEEN:
            search.forest[0] = node
            size = _grow(search, _ONE, _LONE_TREE_LIMIT)
            if search.mate[node] != NONE or size > _LONE_TREE_LIMIT:
                _clear(search, size)
                roots[left] = node
                left += 1
    while left:
        planted = 0
        for index in range(left):
            if search.mate[roots[index]] == NONE:
                search.forest[planted] = roots[planted] = roots[index]
                planted += 1
        size = _grow(search, planted, len(search.mate))
        left = 0
        for index in range(planted):
            if search.mate[roots[index]] != NONE:
                left = planted
        if left:
            _clear(search, size)


@kernel
def choose_partners(search: Search, nodes: Ints, limit: int, cost: Ints, chosen: Ints) -> None:
    """Lower `chosen[node]` to the cheapest neighbour that some perfect matching gives each node.

    The nodes not ABSENT must all be matched. Take one away, and the nodes that can then be left
    unmatched are the even ones of its mate's tree, of which `limit` bounds the size.
    """
    for node in nodes:
        partner = search.forest[0] = search.mate[node]
        search.label[node], search.mate[partner] = ABSENT, NONE
        size = _grow(search, _ONE, limit)
        for edge in range(search.offsets[node], search.offsets[node + 1]):
            other = search.targets[edge]
            if search.label[other] == EVEN and cost[other] < cost[chosen[node]]:
                chosen[node] = other
        _clear(search, size)
        search.label[node], search.mate[partner] = UNSEEN, node


@kernel
def can_pair(search: Search, node: int, other: int) -> bool:
    """Whether some perfect matching pairs two neighbours. All nodes not ABSENT must be matched.

    Pairing them leaves their two mates unmatched, so it works if an alternating path joins those.
    A search from either mate decides that, but one may end at once while the other covers the whole
    graph. So the two take turns, and the limit on a search's size triples each time.
    """
    label, limit = search.label, _LONE_TREE_LIMIT
    is_found: bool = search.mate[node] == other
    while not is_found:
        near, far = search.mate[node], search.mate[other]
        label[node] = label[other] = label[far] = ABSENT
        search.forest[0], search.mate[near] = near, NONE
        size = _grow(search, _ONE, limit)
        for edge in range(search.offsets[far], search.offsets[far + 1]):
            is_found |= label[search.targets[edge]] == EVEN
        _clear(search, size)
        label[node] = label[other] = label[far] = UNSEEN
        search.mate[near] = node
        if size <= limit:
            break
        node, other, limit = other, node, 3 * limit
    return is_found


@kernel
def _clear(search: Search, size: int) -> None:
    for place in range(size):
        search.label[search.forest[place]] = UNSEEN


@kernel
def _grow(search: Search, roots: int, limit: int) -> int:
    """Grow trees from the first `roots` nodes of `forest`, and return how many nodes it then has.

    A tree stops when its root has been matched, and all stop once they pass `limit` nodes.
    """
    mate, label, root, base = search.mate, search.label, search.root, search.blossom_base
    for place in range(roots):
        node = search.forest[place]
        search.frontier[place] = root[node] = base[node] = node
        label[node], search.rank[node], search.bridge[node, 0] = EVEN, place, NONE
    size, queued, done = roots, roots, 0
    while done < queued and size <= limit:
        node = search.frontier[done]
        done += 1
        for edge in range(search.offsets[node], search.offsets[node + 1]):
            if mate[root[node]] != NONE:
                break
            other = search.targets[edge]
            beyond = mate[other]
            if label[other] == UNSEEN and beyond == NONE:
                mate[other] = node
                _rematch(search, node, other)
            elif label[other] == UNSEEN:
                label[other], label[beyond] = ODD, EVEN
                search.forest[size], search.forest[size + 1] = other, beyond
                search.parent[other], search.bridge[beyond, 0] = node, NONE
                search.rank[beyond], root[beyond] = size + 1, root[node]
                search.frontier[queued] = base[beyond] = beyond
                size += 2
                queued += 1
            elif label[other] == EVEN and root[other] == root[node]:
                if base[other] != base[node]:
                    queued = _shrink(search, node, other, queued)
            elif label[other] == EVEN and mate[root[other]] == NONE:
                _rematch(search, node, other)
                _rematch(search, other, node)
    return size


@kernel
def _shrink(search: Search, near: int, far: int, queued: int) -> int:
    """Make a blossom of the cycle that an edge closes. Its odd nodes turn even and are queued."""
    base = search.blossom_base
    climber, waiter = _find(base, near), _find(base, far)
    while climber != waiter:
        # The side that was reached later cannot be the one where the two paths join.
        if search.rank[climber] < search.rank[waiter]:
            near, far, climber, waiter = far, near, waiter, climber
        odd = search.mate[climber]
        above = _find(base, search.parent[odd])
        search.label[odd], search.root[odd] = EVEN, search.root[near]
        search.bridge[odd, 0], search.bridge[odd, 1] = near, far
        base[odd] = base[climber] = above
        search.frontier[queued] = odd
        queued += 1
        climber = above
    return queued


@kernel
def _find(base: Ints, node: int) -> int:
    while base[node] != node:
        base[node] = base[base[node]]
        node = base[node]
    return node


@kernel
def _rematch(search: Search, even: int, partner: int) -> None:
    """Give `even` a new mate, and swap the edges on the alternating path from it to its root."""
    mate, pending = search.mate, search.pending
    pending[0, 0], pending[0, 1] = even, partner
    waiting = 1
    while waiting:
        waiting -= 1
        node = pending[waiting, 0]
        former = mate[node]
        mate[node] = pending[waiting, 1]
        if former == NONE or mate[former] != node:
            continue
        near, far = search.bridge[node, 0], search.bridge[node, 1]
        if near == NONE:
            mate[former] = search.parent[former]
            pending[waiting, 0], pending[waiting, 1] = search.parent[former], former
            waiting += 1
        else:
            pending[waiting, 0], pending[waiting, 1] = far, near
            pending[waiting + 1, 0], pending[waiting + 1, 1] = near, far
            waiting += 2
