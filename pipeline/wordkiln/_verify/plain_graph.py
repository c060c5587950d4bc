"""The edit graph and its distances, from the words alone."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import combinations

import networkx as nx

Letters = tuple[str, ...]
Neighbours = Mapping[str, set[str]]


def edit_graph(letters_of: Mapping[str, Letters], moves: str) -> "nx.Graph[str]":
    """Two words are joined if taking out one letter makes them equal, or makes one the other."""
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(letters_of)
    word_of = {letters: word for word, letters in letters_of.items()}
    longer = list(word_of)
    place = 0
    while longer := [letters for letters in longer if len(letters) > place]:
        alike = defaultdict(list)
        for letters in longer:
            alike[letters[:place] + letters[place + 1 :]].append(word_of[letters])
        for rest, words in alike.items():
            if moves == "edit" and rest in word_of:
                words.append(word_of[rest])
            if len(words) > 1:
                graph.add_edges_from(combinations(words, 2))
        place += 1
    return graph


def shortest(neighbours: Neighbours, start: str, end: str) -> tuple[int | None, int]:
    """The par between two words (None without a route), and the number of shortest routes.

    A search spreads from each end, a layer at a time, counting the ways to each word of the layer.
    """
    near, far = ({start: 1}, {start}), ({end: 1}, {end})
    par = 0
    while not (middle := near[0].keys() & far[0].keys()):
        if len(near[0]) > len(far[0]):
            near, far = far, near
        layer, seen = near
        if not layer:
            return None, 0
        ways: dict[str, int] = {}
        for word, count in layer.items():
            for other in neighbours[word] - seen:
                ways[other] = ways.get(other, 0) + count
        seen.update(ways)
        near, par = (ways, seen), par + 1
    return par, sum(near[0][word] * far[0][word] for word in middle)


def edit_distance(one: Letters, other: Letters, moves: str) -> int:
    """The fewest moves between two spellings if every string were a word."""
    if moves == "replace":
        return sum(a != b for a, b in zip(one, other, strict=True))
    row = list(range(len(other) + 1))
    for done, letter in enumerate(one, 1):
        above, row = row, [done]
        for place, wanted in enumerate(other):
            row.append(min(row[-1] + 1, above[place + 1] + 1, above[place] + (letter != wanted)))
    return row[-1]
