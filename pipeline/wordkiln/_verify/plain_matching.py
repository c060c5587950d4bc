"""What a matching proves about Wordiff. Nothing here looks for a matching; it only judges one."""

from collections.abc import Collection, Iterable, Set

import networkx as nx

from wordkiln._verify.plain_graph import Neighbours


def tutte_berge_bound(graph: "nx.Graph[str]", words: Set[str], barrier: Set[str]) -> int:
    """The most pairs that a matching of these words can have, by the witness of any `barrier`.

    Each odd component that remains without the barrier leaves a word unmatched, unless that word
    takes a mate in the barrier.
    """
    rest = graph.subgraph(words - barrier)
    odd = sum(len(component) % 2 for component in nx.connected_components(rest))
    return (len(words) + len(barrier) - odd) // 2


def exposable(
    neighbours: Neighbours, mate: dict[str, str], roots: Iterable[str], barred: Collection[str]
) -> set[str] | None:
    """The words that swapping the edges of an alternating path from a root would leave unmatched.

    None if such a path joins two roots, so that both could be matched. No path passes through a
    `barred` word, and every other word must be a root or have a mate.
    """
    queue = list(roots)
    root_of = {word: word for word in queue}
    order = dict.fromkeys(queue, 0)
    above: dict[str, str] = {}
    shrunk_into: dict[str, str] = {}

    def base_of(word: str) -> str:
        passed = []
        while word in shrunk_into:
            passed.append(word)
            word = shrunk_into[word]
        shrunk_into.update(dict.fromkeys(passed, word))
        return word

    for word in queue:
        for other in neighbours[word]:
            if other in barred:
                continue
            if other not in root_of:
                if (beyond := mate[other]) not in root_of:
                    above[beyond], order[beyond], root_of[beyond] = word, len(queue), root_of[word]
                    queue.append(beyond)
            elif root_of[other] != root_of[word]:
                return None
            else:
                # An odd cycle: each word on it can be reached the other way round as well.
                while len(bases := {base_of(word), base_of(other)}) == 2:
                    lower = max(bases, key=order.__getitem__)
                    shrunk_into[lower] = shrunk_into[mate[lower]] = base_of(above[lower])
                    root_of[mate[lower]] = root_of[word]
                    queue.append(mate[lower])
    return set(queue)
