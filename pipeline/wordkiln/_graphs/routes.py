"""The shortest routes between two words of the edit graph, and from all words to one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import networkx as nx
import numpy as np

from wordkiln._base.arrays import Ints, offsets_of, rank_within
from wordkiln._graphs.adjacency import Adjacency


@dataclass(frozen=True)
class ShortestRoutes:
    """Every shortest route between two words.

    `steps` maps each word on such a route to the sorted words that can follow it. Its keys run
    from the end word back to the start.
    """

    start: int
    end: int
    par: int
    steps: dict[int, list[int]]

    @classmethod
    def between(cls, graph: "nx.Graph[int]", start: int, end: int) -> Self:
        """Search half-way from each of two connected words, and keep what joins up."""
        par = len(nx.bidirectional_shortest_path(graph, start, end)) - 1
        half = par // 2
        from_start = nx.single_source_shortest_path_length(graph, start, half)
        from_end = nx.single_source_shortest_path_length(graph, end, par - half)
        middle = from_start.keys() & from_end.keys()
        layers = _towards(graph, middle, from_end)[::-1] + _towards(graph, middle, from_start)[1:]
        steps = {
            word: sorted(after.intersection(graph[word]))
            for after, layer in zip([set(), *layers], layers, strict=False)
            for word in layer
        }
        return cls(start, end, par, steps)

    def count(self) -> int:
        routes: dict[int, int] = {}
        for word, steps in self.steps.items():
            routes[word] = sum(routes[step] for step in steps) or 1
        return routes[self.start]

    def best(self, rarity: Ints) -> list[int]:
        """The route whose rarest word is the most common, and then the alphabetically first.

        The two ends are on every route, so only the words between them are compared.
        """
        rarest: dict[int, float] = {}
        for word, steps in self.steps.items():
            own = -float("inf") if word in (self.start, self.end) else int(rarity[word])
            rarest[word] = max(own, min((rarest[step] for step in steps), default=own))
        route = [self.start]
        while steps := self.steps[route[-1]]:
            route.append(next(step for step in steps if rarest[step] <= rarest[self.start]))
        return route

    def cheapest(self, costs: Ints) -> list[int]:
        """The route whose words cost least in all, and then the alphabetically first."""
        total: dict[int, int] = {}
        for word, steps in self.steps.items():
            total[word] = int(costs[word]) + min((total[step] for step in steps), default=0)
        route = [self.start]
        while steps := self.steps[route[-1]]:
            route.append(min(steps, key=total.__getitem__))
        return route

    def __iter__(self) -> Iterator[list[int]]:
        """The routes in alphabetical order."""
        unfinished = [[self.start]]
        while unfinished:
            route = unfinished.pop()
            if route[-1] == self.end:
                yield route
            unfinished += ([*route, step] for step in reversed(self.steps[route[-1]]))


def steps_to(end: int, graph: Adjacency, rarity: Ints) -> Iterator[tuple[Ints, Ints]]:
    """The words 1, 2, ... moves from `end`, each with the second word of its `best` route there."""
    degrees, layer = graph.degrees, np.array([end])
    is_reached = np.arange(len(graph)) == end
    rarest: Ints = np.where(is_reached, rarity.min() - 1, rarity)  # An end is not compared.
    while True:
        firsts = offsets_of(degrees[layer])
        places = np.arange(firsts[-1]) + np.repeat(
            graph.offsets[layer] - firsts[:-1], degrees[layer]
        )
        words, steps = graph.targets[places], np.repeat(layer, degrees[layer])
        words, steps = words[~is_reached[words]], steps[~is_reached[words]]
        if not len(words):
            return
        # A layer is sorted, so of equally good steps the alphabetically first wins.
        best = np.flatnonzero(rank_within(words, rarest[steps]) == 0)
        best = best[np.argsort(words[best])]
        layer, steps = words[best], steps[best]
        is_reached[layer], rarest[layer] = True, np.maximum(rarest[layer], rarest[steps])
        yield layer, steps


def _towards(graph: "nx.Graph[int]", middle: set[int], distance: dict[int, int]) -> list[set[int]]:
    """The layers of words from `middle` down to the word at distance 0."""
    layers = [middle]
    for left in reversed(range(distance[min(middle)])):
        near = (other for word in layers[-1] for other in graph[word])
        layers.append({other for other in near if distance.get(other) == left})
    return layers
