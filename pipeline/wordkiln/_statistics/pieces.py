"""Choosing a small piece of each graph for the report: well-known words, and no sensitive one."""

from collections import Counter
from itertools import permutations
from typing import Any, NamedTuple

import networkx as nx
import numpy as np

from wordkiln._analysis.analysis import Analysis
from wordkiln._analysis.results import SEED
from wordkiln._base.arrays import Flags, Ints
from wordkiln._games.survival.plan import best_plan, words_inside
from wordkiln._languages.language import split_letters
from wordkiln._statistics.named_graphs import describe_class, describe_move, describe_word

_GOOD_DEGREE, _GOOD_LENGTH, _GOOD_SCORE, _GOOD_CLASSES = 10, 4, 7, 8
_MOST_NEIGHBOURS, _MOST_CLASSES, _MOST_ABREAST = 14, 12, 5
_EDIT_TRIES, _ANAGRAM_TRIES = 500, 24


class Piece(NamedTuple):
    word: str
    graph: "nx.Graph[str]"


def edit_piece(analysis: Analysis) -> Piece | None:
    """A word with all of its neighbours, and every edge among them."""
    lexicon, adjacency = analysis.lexicon, analysis.adjacency
    degrees = adjacency.degrees
    misfit = abs(degrees - _GOOD_DEGREE) + 2 * abs(lexicon.lengths - _GOOD_LENGTH)
    fits = (degrees > 0) & (degrees <= _MOST_NEIGHBOURS)
    tried = _likeliest(analysis, fits, misfit, _EDIT_TRIES)
    clean = [word for word in tried if not lexicon.sensitive[adjacency[word]].any()]
    if not clean:
        return None
    centre = max(clean, key=lambda word: lexicon.common[adjacency[word]].sum() - misfit[word])
    words = sorted([centre, *adjacency[centre].tolist()])
    graph: nx.Graph[Any] = nx.Graph()
    for word in words:
        graph.add_node(word, **describe_word(lexicon, analysis.components, word))
        for other in set(adjacency[word].tolist()).intersection(graph):
            graph.add_edge(word, other, **describe_move(analysis.rule, lexicon, word, other))
    return Piece(lexicon.word(centre), nx.relabel_nodes(graph, lexicon.word))


def anagram_piece(analysis: Analysis) -> Piece | None:
    """All the classes inside one word. It works out their arrows, as a build may have none."""
    lexicon, scores = analysis.lexicon, best_plan(analysis).scores
    misfit = abs(scores - _GOOD_SCORE) + 2 * abs(lexicon.lengths - _GOOD_LENGTH)
    ranked = []
    for word in map(lexicon.word, _likeliest(analysis, scores > 0, misfit, _ANAGRAM_TRIES)):
        inside = words_inside(lexicon, word)
        classes, firsts = np.unique(analysis.classes.class_of[inside], return_index=True)
        abreast = np.bincount(lexicon.lengths[inside][firsts]).max()
        small = 1 < len(classes) <= _MOST_CLASSES and abreast <= _MOST_ABREAST
        if small and not lexicon.sensitive[inside].any():
            flaws = abs(len(classes) - _GOOD_CLASSES) + (~lexicon.common[inside]).sum()
            ranked.append((flaws, word, classes.tolist()))
    if not ranked:
        return None
    _, word, numbers = min(ranked)
    return Piece(word, _reduced(analysis, numbers))


def _reduced(analysis: Analysis, classes: list[int]) -> "nx.DiGraph[str]":
    described = [describe_class(analysis.classes, None, number) for number in classes]
    nodes = {each["words"][0]: each for each in described}
    letters = {node: Counter(split_letters(node)) for node in nodes}
    fits = nx.DiGraph(
        pair for pair in permutations(nodes, 2) if letters[pair[1]] < letters[pair[0]]
    )
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_nodes_from(nodes.items())
    graph.add_edges_from(sorted(nx.transitive_reduction(fits).edges))
    return graph


def _likeliest(analysis: Analysis, allowed: Flags, misfit: Ints, tries: int) -> list[int]:
    """The words to try: common ones first, then by lowest `misfit`. Ties are shuffled."""
    lexicon = analysis.lexicon
    words = np.flatnonzero(allowed & ~lexicon.sensitive)
    words = np.random.default_rng(SEED).permutation(words)
    order = np.lexsort((lexicon.rarity[words], misfit[words] // 2, ~lexicon.common[words]))
    return list(words[order[:tries]].tolist())
