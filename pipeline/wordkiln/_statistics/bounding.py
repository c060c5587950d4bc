"""The diameter, radius and longest ladders of a connected graph, without searching all pairs.

A word's eccentricity is its distance to the word farthest from it. A search from a word of
eccentricity e shows that a word d moves away has one from max(d, e - d) to e + d. Searching in turn
from the words that might be the most remote and the most central soon makes the bounds meet
(Takes and Kosters, "Determining the diameter of small world networks", 2011).
"""

from typing import NamedTuple

import numpy as np

from wordkiln._base.arrays import Ints
from wordkiln._base.workers import Workers
from wordkiln._graphs.adjacency import Adjacency
from wordkiln._statistics.search_kernel import UNREACHED, spread

LONGEST_LADDERS = 10


class Search(NamedTuple):
    """The distance from `source` to every node, and the few nodes farthest from it."""

    source: int
    distance: Ints
    farthest: Ints


class FarPair(NamedTuple):
    par: int
    start: int
    end: int


def search(graph: Adjacency, source: int) -> Search:
    distance = np.full(len(graph), UNREACHED, np.int32)
    queue = np.empty(len(graph) + 1, np.int32)
    spread(graph.offsets, graph.targets, int(source), distance, queue)
    return Search(int(source), distance, queue[1:-1][-LONGEST_LADDERS:].copy())


class Bounds:
    """What the searches so far show of each node's eccentricity, and the longest ladders seen."""

    def __init__(self, graph: Adjacency) -> None:
        self._graph = graph
        self._degrees = graph.degrees
        self._lower = np.zeros(len(graph), np.int32)
        self._upper = np.full(len(graph), len(graph) - 1, np.int32)
        self._searched = np.zeros(len(graph), np.bool_)
        self.longest: list[FarPair] = []

    @property
    def searches(self) -> int:
        return int(self._searched.sum())

    @property
    def diameter(self) -> tuple[int, int]:
        return int(self._lower.max()), int(self._upper.max())

    @property
    def radius(self) -> tuple[int, int]:
        return int(self._lower.min()), int(self._upper.min())

    @property
    def longest_are_proven(self) -> bool:
        """Whether no ladder that is missing from `longest` can be longer than one that is in it."""
        return not len(self._may_exceed(self._shortest_kept()))

    def learn(self, found: Search) -> None:
        source, distance, farthest = found
        eccentricity = distance.max()
        np.maximum(self._lower, np.maximum(distance, eccentricity - distance), out=self._lower)
        np.minimum(self._upper, eccentricity + distance, out=self._upper)
        self._searched[source] = True
        seen = {FarPair(int(distance[end]), *sorted((source, end))) for end in farthest.tolist()}
        ladders = sorted(seen.union(self.longest), key=lambda each: (-each.par, each))
        self.longest = ladders[:LONGEST_LADDERS]

    def tighten(self, most_searches: int, workers: Workers) -> None:
        """Search until all is settled, or until there have been this many searches in all."""
        while self.searches < most_searches and (sources := self._next_sources()):
            for found in workers.map(lambda source: search(self._graph, source), sources):
                self.learn(found)

    def _next_sources(self) -> list[int]:
        """A remote node and a central one. The diameter and radius go before the other ladders."""
        remote = self._may_exceed(self.diameter[0])
        central = np.flatnonzero(self._lower < self.radius[1])
        if not len(remote) and not len(central):
            remote = self._may_exceed(self._shortest_kept())
        if not len(remote) and not len(central):
            return []
        if not len(central):
            # Only a search from near the middle brings many upper bounds down at once.
            central = np.flatnonzero(self._lower < self._upper)
        if not len(remote):
            remote = np.flatnonzero(~self._searched)
        picks = (
            first_by(remote, -self._upper, -self._lower),
            first_by(central, self._lower, -self._degrees),
        )
        return sorted({node for pick in picks for node in pick})

    def _may_exceed(self, par: int) -> Ints:
        return np.flatnonzero((self._upper > par) & ~self._searched)

    def _shortest_kept(self) -> int:
        return self.longest[-1].par if len(self.longest) == LONGEST_LADDERS else 0


def first_by(nodes: Ints, *keys: Ints) -> list[int]:
    """The node that sorts first by these keys, in a list that is empty if `nodes` is."""
    for key in keys:
        if len(nodes):
            nodes = nodes[key[nodes] == key[nodes].min()]
    return list(nodes[:1].tolist())
