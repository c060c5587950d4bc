"""Breadth-first search over flat arrays."""

from wordkiln._accelerate import kernel
from wordkiln._arrays import Ints

UNREACHED = -1


@kernel
def spread(offsets: Ints, targets: Ints, source: int, distance: Ints, queue: Ints) -> None:
    """Fill `distance`, which starts as UNREACHED, and list the nodes in `queue`, nearest first."""
    distance[source] = 0
    queue[0] = source
    head, tail = 0, 1
    while head < tail:
        node = queue[head]
        head += 1
        further = distance[node] + 1
        for arc in range(offsets[node], offsets[node + 1]):
            neighbour = targets[arc]
            if distance[neighbour] == UNREACHED:
                distance[neighbour] = further
                queue[tail] = neighbour
                tail += 1
