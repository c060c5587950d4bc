"""Edmonds' blossom search, with Gabow's bridges in place of contraction, after a greedy start.

A search grows a tree of alternating paths from one unmatched root. A node is EVEN if such a path of
even length reaches it, and ODD if only paths of odd length do. A tree that finds no second
unmatched node can never lie on an augmenting path, so it keeps its labels and is not entered again.
"""

from typing import NamedTuple

import numpy as np

from wordkiln._accelerate import kernel
from wordkiln._arrays import Ints

NONE = -1
UNSEEN, EVEN, ODD, ABSENT = range(4)


class Search(NamedTuple):
    """A graph, its matching, and room for one tree. Only `mate` and `label` need starting values."""

    offsets: Ints
    targets: Ints
    mate: Ints
    label: Ints
    tree: Ints  # The tree's nodes, in the order they were reached.
    rank: Ints  # Each node's place in `tree`.
    frontier: Ints  # The tree's even nodes, as a queue.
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
def maximise(search: Search) -> None:
    """Make the matching maximum. The labels that remain are the Gallai-Edmonds decomposition."""
    for root in range(len(search.mate)):
        if search.mate[root] == NONE and search.label[root] == UNSEEN:
            size = _grow(search, root, len(search.mate))
            if search.mate[root] != NONE:
                for place in range(size):
                    search.label[search.tree[place]] = UNSEEN


@kernel
def choose_partners(search: Search, nodes: Ints, limits: Ints, cost: Ints, chosen: Ints) -> None:
    """Lower `chosen[node]` to the cheapest neighbour that some perfect matching gives each node.

    The nodes not ABSENT must all be matched. Take one away, and the nodes that can then be left
    unmatched are the even ones of its mate's tree, of which `limits` bounds the size.
    """
    for index in range(len(nodes)):
        node = nodes[index]
        root = search.mate[node]
        search.label[node], search.mate[root] = ABSENT, NONE
        # A 64-bit root, as in `maximise`, or `_grow` would be compiled twice.
        size = _grow(search, np.int64(root), limits[index])  # type: ignore[arg-type]
        for edge in range(search.offsets[node], search.offsets[node + 1]):
            other = search.targets[edge]
            if search.label[other] == EVEN and cost[other] < cost[chosen[node]]:
                chosen[node] = other
        for place in range(size):
            search.label[search.tree[place]] = UNSEEN
        search.label[node], search.mate[root] = UNSEEN, node


@kernel
def _grow(search: Search, root: int, limit: int) -> int:
    """Grow a tree until it augments the matching, ends or passes `limit` nodes; return its size."""
    mate, label, rank, base = search.mate, search.label, search.rank, search.blossom_base
    search.tree[0] = search.frontier[0] = base[root] = root
    label[root], rank[root], search.bridge[root, 0] = EVEN, 0, NONE
    size, queued, done = 1, 1, 0
    while done < queued and size <= limit:
        node = search.frontier[done]
        done += 1
        for edge in range(search.offsets[node], search.offsets[node + 1]):
            other = search.targets[edge]
            if label[other] == UNSEEN:
                beyond = mate[other]
                if beyond == NONE:
                    _augment(search, node, other)
                    return size
                label[other], label[beyond] = ODD, EVEN
                search.tree[size], search.tree[size + 1] = other, beyond
                search.parent[other], search.bridge[beyond, 0] = node, NONE
                rank[beyond] = size + 1
                search.frontier[queued] = base[beyond] = beyond
                size += 2
                queued += 1
            elif label[other] == EVEN:
                # A blossom. Climb from both ends, always on the side that was reached later.
                near, far = node, other
                climber, waiter = _find(base, near), _find(base, far)
                while climber != waiter:
                    if rank[climber] < rank[waiter]:
                        near, far, climber, waiter = far, near, waiter, climber
                    odd = mate[climber]
                    above = _find(base, search.parent[odd])
                    label[odd], search.bridge[odd, 0], search.bridge[odd, 1] = EVEN, near, far
                    base[odd] = base[climber] = above
                    search.frontier[queued] = odd
                    queued += 1
                    climber = above
    return size


@kernel
def _find(base: Ints, node: int) -> int:
    while base[node] != node:
        base[node] = base[base[node]]
        node = base[node]
    return node


@kernel
def _augment(search: Search, even: int, unmatched: int) -> None:
    """Match the two, and swap the edges on the alternating path from `even` to the root."""
    mate, pending = search.mate, search.pending
    mate[unmatched] = even
    pending[0, 0], pending[0, 1] = even, unmatched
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
