"""The edit graph and its distances, from the words alone."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import combinations

import networkx as nx

from wordkiln._base.registry import unknown_name

Letters = tuple[str, ...]
Neighbours = Mapping[str, set[str]]

_KINDS = {
    "edit": {"replace", "insert", "delete"},
    "replace": {"replace"},
    "edit+anagram": {"replace", "insert", "delete", "anagram"},
    "replace+anagram": {"replace", "anagram"},
}


def kinds_in(moves: str) -> set[str]:
    """The kinds of move that a rule allows. This table is verify's own."""
    if moves not in _KINDS:
        raise unknown_name("move rule that verify can check", moves, tuple(_KINDS))
    return _KINDS[moves]


def move_between(one: Letters, other: Letters) -> str:
    """The kind of move from a word to its neighbour."""
    if sorted(one) == sorted(other):
        return "anagram"
    return {-1: "delete", 0: "replace", 1: "insert"}[len(other) - len(one)]


def edit_graph(letters_of: Mapping[str, Letters], moves: str) -> "nx.Graph[str]":
    """Two words are joined if taking out one letter makes them equal, or makes one the other.

    Under some rules they are also joined if they have the same letters.
    """
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(letters_of)
    word_of = {letters: word for word, letters in letters_of.items()}
    longer = list(word_of)
    place, deletes = 0, "delete" in kinds_in(moves)
    while longer := [letters for letters in longer if len(letters) > place]:
        alike = defaultdict(list)
        for letters in longer:
            alike[letters[:place] + letters[place + 1 :]].append(word_of[letters])
        for rest, words in alike.items():
            if deletes and rest in word_of:
                words.append(word_of[rest])
            if len(words) > 1:
                graph.add_edges_from(combinations(words, 2))
        place += 1
    if "anagram" in kinds_in(moves):
        classes = defaultdict(list)
        for word, letters in letters_of.items():
            classes[tuple(sorted(letters))].append(word)
        for words in classes.values():
            graph.add_edges_from(combinations(words, 2))
    return graph


def shortest(neighbours: Neighbours, start: str, end: str) -> tuple[int | None, int]:
    """The par between two words (None without a route), and the number of shortest routes.

    A search spreads from each end, a layer at a time, until the two meet.
    """
    near, far = [{start}], [{end}]
    while not (middle := near[-1] & far[-1]):
        if len(near[-1]) > len(far[-1]):
            near, far = far, near
        if not near[-1]:
            return None, 0
        layer: set[str] = set().union(*(neighbours[word] for word in near[-1]))
        near.append(layer.difference(*near[-2:]))
    # Count the routes from one end to the other through the layers' words that lead to the middle.
    useful = [middle]
    for layer in reversed(near[:-1]):
        useful.append({other for word in useful[-1] for other in neighbours[word] & layer})
    ways = Counter(useful.pop())
    for layer in [*reversed(useful), *reversed(far[:-1])]:
        before, ways = ways, Counter()
        for word, count in before.items():
            ways.update(dict.fromkeys(neighbours[word] & layer, count))
    return len(near) + len(far) - 2, ways.total()


def edit_distance(one: Letters, other: Letters, moves: str) -> int:
    """The fewest moves between two spellings if every string were a word."""
    in_order = _letter_moves(one, other, "insert" in kinds_in(moves))
    if "anagram" not in kinds_in(moves):
        return in_order
    # Get the right letters in any order, and then rearrange them.
    spare, missing = Counter(one) - Counter(other), Counter(other) - Counter(one)
    return min(in_order, max(spare.total(), missing.total()) + 1)


def _letter_moves(one: Letters, other: Letters, inserts: bool) -> int:
    if not inserts:
        return sum(a != b for a, b in zip(one, other, strict=True))
    row = list(range(len(other) + 1))
    for done, letter in enumerate(one, 1):
        above, row = row, [done]
        for place, wanted in enumerate(other):
            row.append(min(row[-1] + 1, above[place + 1] + 1, above[place] + (letter != wanted)))
    return row[-1]
