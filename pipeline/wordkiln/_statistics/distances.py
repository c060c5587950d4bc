"""Distances in the largest component: their distribution, and the diameter and radius.

A word's eccentricity is its distance to the word farthest from it. A search from a word of
eccentricity e shows that a word d moves away has one from max(d, e - d) to e + d. Searching in turn
from the words that might be the most remote and the most central soon makes the bounds meet
(Takes and Kosters, "Determining the diameter of small world networks", 2011).
"""

from collections import Counter
from functools import partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wordkiln._analysis.results import SEED, Results, draw_sample, ratio
from wordkiln._base.arrays import Ints
from wordkiln._base.messages import counted
from wordkiln._base.workers import Workers
from wordkiln._graphs.adjacency import Adjacency
from wordkiln._statistics.graph_kernels import UNREACHED, spread
from wordkiln._statistics.structure import Component

LONGEST_LADDERS = 10
WORK_BUDGET = 3_000_000_000
"""The steps that all searches may take. Unlike a time limit, it is the same everywhere."""

STEPS_FOR_A_WORD = 8
"""What a search spends on each word, where following an edge one way is one step."""

_FEWEST_SEARCHES = 16
_SAMPLE_SIZE = 200
_ALL_PAIRS_UP_TO = 1_000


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
        self.steps_a_search = len(graph.targets) + STEPS_FOR_A_WORD * len(graph)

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
        """Search until the diameter, radius and longest ladders are proven, or up to the limit."""
        while self.searches < most_searches and (sources := self._next_sources()):
            for found in workers.map(lambda source: search(self._graph, source), sources):
                self.learn(found)

    def _next_sources(self) -> list[int]:
        """Pick a remote node and a central one. The diameter and radius are settled first."""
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
    """A list of the one node that sorts first by these keys. It is empty if `nodes` is."""
    for key in keys:
        if len(nodes):
            nodes = nodes[key[nodes] == key[nodes].min()]
    return list(nodes[:1].tolist())


def measure_distances(component: Component, workers: Workers, results: Results) -> Bounds:
    """Record the figures. The bounds that are returned hold the longest ladders."""
    graph = component.graph
    bounds = Bounds(graph)
    most_searches = max(WORK_BUDGET // bounds.steps_a_search, _FEWEST_SEARCHES)
    _sample(component, bounds, most_searches // 4, workers, results)
    workers.begin("bounding the diameter", most_searches - bounds.searches)
    bounds.tighten(most_searches, workers)

    spent = f"The work budget ran out after {counted(bounds.searches, 'search', 'searches')}."
    for name, (least, most) in (("diameter", bounds.diameter), ("radius", bounds.radius)):
        results.figures[name] = least if least == most else None
        results.figures[f"{name}_bounds"] = [least, most]
        if least < most:
            results.left_out[name] = f"{spent} The {name} is between {least} and {most}."
    if not bounds.longest_are_proven:
        results.sampled["longest_ladders"] = f"{spent} The ladders are the longest that they met."
    return bounds


def _sample(
    component: Component, bounds: Bounds, most_searches: int, workers: Workers, results: Results
) -> None:
    """Tally the distances from some words to all others. The bounds learn from each search."""
    size = len(component.graph)
    wanted = size if size <= _ALL_PAIRS_UP_TO else _SAMPLE_SIZE
    sources = draw_sample(size, min(wanted, most_searches))
    pairs: Counter[int] = Counter()
    workers.begin("sampling distances", len(sources))
    for found in workers.map(partial(search, component.graph), sources.tolist()):
        bounds.learn(found)
        pairs.update(dict(enumerate(np.bincount(found.distance)[1:].tolist(), start=1)))

    distances, counts = np.array(sorted(pairs.items()), np.int64).reshape(-1, 2).T
    is_sample = len(sources) < size
    results.tables["distances"] = pa.table(
        {"distance": distances, "pairs": counts, "sampled": np.full(len(counts), is_sample)}
    )
    results.figures["mean_distance"] = ratio((distances * counts).sum(), counts.sum())
    results.figures["distance_sample"] = None
    if is_sample:
        words = component.spell(sources).to_pylist()
        results.figures["distance_sample"] = {"seed": SEED, "sources": words}
        results.sampled["distances"] = (
            f"Distances are measured from {counted(len(sources), 'word')}, drawn with seed {SEED}, "
            "to every other word of the largest component."
        )
