"""Long ladders: the longest of all, ten that differ, and the longest for each word length."""

from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import count, islice, pairwise

import numpy as np
import pyarrow as pa

from wordkiln._analysis.analysis import Analysis
from wordkiln._analysis.results import Results
from wordkiln._base.arrays import Flags, Ints
from wordkiln._base.workers import Workers
from wordkiln._graphs.routes import ShortestRoutes
from wordkiln._statistics import distances
from wordkiln._statistics.distances import LONGEST_LADDERS, FarPair, first_by, search
from wordkiln._statistics.graph_kernels import UNREACHED, spread
from wordkiln._statistics.structure import Component

BY_LENGTH = "longest_ladders_by_length"
_MOST_TRIES = 4 * LONGEST_LADDERS
_MOST_REMEMBERED = 20_000_000
"""How many distances to keep from searches for one length, as they bound later lengths too."""


def list_longest(
    component: Component, longest: list[FarPair], workers: Workers, results: Results
) -> None:
    """Record the longest ladders, which are mostly variants of one, and then some that differ."""
    routes = _best_routes(component, longest, workers)
    results.add_ranking("longest_ladders", **_columns(component, routes))
    distinct: list[list[int]] = []
    for route in islice(_long_routes(component, routes), _MOST_TRIES):
        if all(_differ(route, other) for other in distinct):
            distinct.append(route)
        if len(distinct) == LONGEST_LADDERS:
            break
    distinct.sort(key=len, reverse=True)
    results.add_ranking("distinct_ladders", **_columns(component, distinct))


def _differ(one: list[int], other: list[int]) -> bool:
    """Whether two routes share no end, and at most half of the shorter one's words."""
    shares_an_end = {one[0], one[-1]} & {other[0], other[-1]}
    return not shares_an_end and 2 * len({*one} & {*other}) <= min(len(one), len(other))


def _long_routes(component: Component, longest: list[list[int]]) -> Iterator[list[int]]:
    """A longest route, then long ones whose ends lie away from all earlier routes.

    Each comes from two searches: to the word farthest from a hub, and on to the word farthest
    from that. No end is a sensitive word, so that the report can name them all.
    """
    graph, used = component.graph, np.zeros(len(component.graph), np.bool_)
    degrees, printable = graph.degrees, ~component.sensitive
    for route in [each for each in longest if printable[each[0]] and printable[each[-1]]][:1]:
        used[route] = True
        yield route
    while not used.all():
        hub = int(np.where(used, -1, degrees).argmax())
        ends = np.flatnonzero(_reachable(component, hub, used) & printable)
        if len(ends) < 2:
            return
        start = int(ends[search(graph, hub).distance[ends].argmax()])
        distance = search(graph, start).distance
        end = int(ends[distance[ends].argmax()])
        route = _best_route(component, FarPair(int(distance[end]), *sorted((start, end))))
        used[route] = True
        yield route


def _reachable(component: Component, source: int, walls: Flags) -> Flags:
    """The words that `source` reaches without passing through one of the `walls`."""
    graph, distance = component.graph, np.where(walls, 0, UNREACHED).astype(np.int32)
    spread(graph.offsets, graph.targets, source, distance, np.empty(len(graph) + 1, np.int32))
    return np.asarray((distance != UNREACHED) & ~walls)


def _best_routes(component: Component, ladders: list[FarPair], workers: Workers) -> list[list[int]]:
    workers.begin("spelling out the longest ladders", len(ladders))
    return list(workers.map(partial(_best_route, component), ladders))


def _best_route(component: Component, ladder: FarPair) -> list[int]:
    """Uses the compiled search, as networkx would visit every word between such distant ends."""
    left = search(component.graph, ladder.end).distance
    steps: dict[int, list[int]] = {}
    layer = {ladder.start}
    while layer:
        for node in layer:
            neighbours = component.graph[node]
            steps[node] = neighbours[left[neighbours] < left[node]].tolist()
        layer = {step for node in layer for step in steps[node]}
    routes = ShortestRoutes(ladder.start, ladder.end, ladder.par, dict(reversed(steps.items())))
    return routes.best(component.rarity)


def _columns(component: Component, routes: list[list[int]]) -> dict[str, pa.Array]:
    spelt = [component.spell(route).to_pylist() for route in routes]
    return {
        "start": component.spell([route[0] for route in routes]),
        "end": component.spell([route[-1] for route in routes]),
        "par": pa.array([len(route) - 1 for route in routes], pa.int32()),
        "route": pa.array(spelt, pa.list_(pa.string())),
    }


class _Searches:
    """Finds the two words of a set that lie farthest apart, in any component.

    It bounds each word's distance to the farthest other word of the set, as `Bounds` does for a
    whole graph. A search costs only as much as the component that it is in.
    """

    def __init__(self, analysis: Analysis) -> None:
        self._graph, self._components = analysis.adjacency, analysis.components
        self._degrees, self._sizes = self._graph.degrees, np.bincount(self._components)
        self._costs = np.bincount(self._components, self._degrees + distances.STEPS_FOR_A_WORD)
        self._distance = np.full(len(self._graph), UNREACHED, np.int32)
        self._queue = np.empty(len(self._graph) + 1, np.int32)
        self._remembered: deque[Ints] = deque(maxlen=_MOST_REMEMBERED // len(self._graph) + 1)
        self.steps = 0

    def longest(self, words: Ints, most_steps: int) -> tuple[FarPair, bool]:
        """The longest ladder found among these words, and whether none can be longer."""
        best, is_exact = FarPair(0, 0, 0), True
        words = words[np.argsort(self._components[words], kind="stable")]
        firsts = np.flatnonzero(np.diff(self._components[words], prepend=-1))
        for first, stop in pairwise(np.append(firsts, len(words))):
            group = words[first:stop]
            if self._sizes[self._components[group[0]]] - 1 <= best.par:
                break  # The components come largest first.
            if len(group) > 1:
                best, is_settled = self._longest_in(group, best, most_steps)
                is_exact &= is_settled
        return best, is_exact

    def _longest_in(self, group: Ints, best: FarPair, most_steps: int) -> tuple[FarPair, bool]:
        """Look for a ladder longer than `best` among words that share a component."""
        lower, upper = (
            np.zeros(len(group), np.int32),
            np.full(len(group), len(self._graph), np.int32),
        )
        degrees = self._degrees[group]

        def learn(distance: Ints) -> None:
            np.maximum(lower, distance.max() - distance, out=lower)
            np.minimum(upper, distance.max() + distance, out=upper)

        for earlier in self._remembered if self._components[group[0]] == 0 else ():
            learn(earlier[group])
        for turn in count():
            unsettled, unknown = np.flatnonzero(upper > best.par), np.flatnonzero(lower < upper)
            if not len(unsettled) or (best.par and self.steps >= most_steps):
                break
            # Only a search from near the middle brings many upper bounds down at once.
            if turn % 3 == 2 and len(unknown):
                (source,) = first_by(unknown, lower, -degrees)
            else:
                (source,) = first_by(unsettled, -lower, -upper)
            learn(distance := self._distances(int(group[source]), group))
            np.maximum(lower, distance, out=lower)
            if (par := int(distance.max())) > best.par:
                best = FarPair(par, *sorted(group[[source, int(distance.argmax())]].tolist()))
        return best, not len(unsettled)

    def _distances(self, source: int, words: Ints) -> Ints:
        graph = self._graph
        reached = spread(graph.offsets, graph.targets, source, self._distance, self._queue)
        self.steps += int(self._costs[self._components[source]])
        found = self._distance[words]
        if self._components[source] == 0:
            self._remembered.append(self._distance.copy())
        self._distance[self._queue[:reached]] = UNREACHED
        return found


def find_ladders_by_length(analysis: Analysis, spent: int, results: Results) -> None:
    """For each length, find the two words of that length that lie farthest apart.

    The rungs may be of other lengths. The lengths share equally what is left of the work budget
    after `spent` steps.
    """
    lexicon, searches = analysis.lexicon, _Searches(analysis)
    linked = analysis.adjacency.degrees > 0
    lengths = np.unique(lexicon.lengths[linked]).tolist()
    whole = Component(analysis.adjacency, lexicon.column, lexicon.rarity, lexicon.sensitive)
    analysis.workers.begin("finding the longest ladder of each length", len(lengths))
    found = []
    for done, length in enumerate(lengths):
        share = (distances.WORK_BUDGET - spent - searches.steps) // (len(lengths) - done)
        words = np.flatnonzero((lexicon.lengths == length) & linked)
        ladder, is_exact = searches.longest(words, searches.steps + share)
        if ladder.par:
            found.append((length, ladder, is_exact))
        analysis.workers.advance()
    routes = _best_routes(whole, [ladder for _, ladder, _ in found], analysis.workers)
    results.add_summary(
        BY_LENGTH,
        length=pa.array([length for length, _, _ in found], pa.int32()),
        **_columns(whole, routes),
        exact=pa.array([is_exact for _, _, is_exact in found], pa.bool_()),
    )
    if open_lengths := [str(length) for length, _, is_exact in found if not is_exact]:
        results.sampled[BY_LENGTH] = (
            f"The work budget ran out, so words of {', '.join(open_lengths)} letters may have "
            "longer ladders than those found."
        )
