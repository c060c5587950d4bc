"""For each length, the two words of that length that lie farthest apart, in any component.

The rungs between them may be of any length that the moves allow. The bounds are those of
`bounding.py`, on each word's distance to the farthest word of its own length.
"""

from collections import deque
from itertools import count, pairwise

import numpy as np
import pyarrow as pa

from wordkiln._analysis.analysis import Analysis
from wordkiln._analysis.results import Results
from wordkiln._base.arrays import Ints
from wordkiln._statistics import distances
from wordkiln._statistics.bounding import FarPair, first_by
from wordkiln._statistics.component import Component
from wordkiln._statistics.search_kernel import UNREACHED, spread

NAME = "longest_ladders_by_length"
_MOST_REMEMBERED = 20_000_000
"""Distances from earlier searches of the largest component, which bound later lengths too."""
_SCHEMA = pa.schema(
    {
        "length": pa.int32(),
        "start": pa.string(),
        "end": pa.string(),
        "par": pa.int32(),
        "route": pa.list_(pa.string()),
        "exact": pa.bool_(),
    }
)


class _Searches:
    """Searches of the whole graph that cost only as much as the component they are in."""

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
        """The same within one component, for a ladder that beats `best`."""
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
    """Each length may take an equal share of the steps that the work budget has left."""
    lexicon, searches = analysis.lexicon, _Searches(analysis)
    linked = analysis.adjacency.degrees > 0
    lengths = np.unique(lexicon.lengths[linked]).tolist()
    whole = Component(analysis.adjacency, lexicon.column, lexicon.rarity)
    analysis.workers.begin("finding the longest ladder of each length", len(lengths))
    found = []
    for done, length in enumerate(lengths):
        share = (distances.WORK_BUDGET - spent - searches.steps) // (len(lengths) - done)
        words = np.flatnonzero((lexicon.lengths == length) & linked)
        ladder, is_exact = searches.longest(words, searches.steps + share)
        if ladder.par:
            found.append((length, ladder, is_exact))
        analysis.workers.advance()
    routes = distances.best_routes(whole, [ladder for _, ladder, _ in found], analysis.workers)
    rows = [
        (length, route[0], route[-1], ladder.par, route, is_exact)
        for (length, ladder, is_exact), route in zip(found, routes, strict=True)
    ]
    table = pa.Table.from_pylist(
        [dict(zip(_SCHEMA.names, row, strict=True)) for row in rows], _SCHEMA
    )
    results.tables[NAME], results.figures[NAME] = table, table.to_pylist()
    if open_lengths := [str(length) for length, *_, is_exact in rows if not is_exact]:
        results.sampled[NAME] = (
            f"The work budget ran out, so words of {', '.join(open_lengths)} letters may have "
            "longer ladders than those found."
        )
