"""Breadth-first search and triangle counts, over the flat arrays of an `Adjacency`."""

import numpy as np

from wordkiln._base.accelerate import kernel
from wordkiln._base.arrays import Flags, Ints

UNREACHED = -1
_FETCHED_TOGETHER = 128


@kernel
def spread(offsets: Ints, targets: Ints, source: int, distance: Ints, queue: Ints) -> int:
    """Fill `distance`, which starts as UNREACHED, and list the nodes in `queue`, nearest first.

    The queue needs one spare place: every neighbour is written to it and only new ones are counted,
    because a branch there could not be predicted. Returns the number of nodes reached.
    """
    distance[source] = 0
    queue[0] = source
    head, tail = np.uint64(0), np.uint64(1)
    while head < tail:
        first, head = head, min(head + np.uint64(_FETCHED_TOGETHER), tail)
        # Reading the ends of many rows in a plain loop lets their waits for memory overlap.
        for place in range(max(first, np.uint64(1)), head):
            node = np.uint32(queue[place])
            queue[tail] ^= targets[offsets[node]] ^ targets[offsets[node + 1] - 1]
        for place in range(first, head):
            node = np.uint32(queue[place])
            further = np.uint32(distance[node] + 1)
            for arc in range(np.uint64(offsets[node]), np.uint64(offsets[node + 1])):
                neighbour = np.uint32(targets[arc])
                queue[tail] = neighbour
                tail += np.uint64(distance[neighbour] == UNREACHED)
                distance[neighbour] = min(np.uint32(distance[neighbour]), further)
    return int(np.int64(tail))


@kernel
def count_links(
    graph: tuple[Ints, Ints], groups: tuple[Ints, Ints], is_member: Flags, links: Ints
) -> None:
    """For each group of nodes, count the edges that join two of them. `is_member` starts False."""
    offsets, targets = graph
    bounds, members = groups
    for group in range(len(links)):
        nodes, found = members[bounds[group] : bounds[group + 1]], 0
        for node in nodes:
            # Only the earlier members are marked, so each edge is counted once.
            for neighbour in targets[offsets[node] : offsets[node + 1]]:
                found += is_member[neighbour]
            is_member[node] = True
        for node in nodes:
            is_member[node] = False
        links[group] = found
