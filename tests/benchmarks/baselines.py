"""What a capable programmer would write without wordkiln. Each takes a list of words."""

import time
from collections import Counter, defaultdict
from functools import cache
from itertools import combinations

import networkx as nx
import numpy as np


def buckets_into_networkx(words):
    """Words that match one pattern, such as C_T, are neighbours; so is the word CT."""
    graph = nx.Graph()
    graph.add_nodes_from(words)
    buckets = defaultdict(list)
    for word in words:
        for place in range(len(word)):
            buckets[f"{word[:place]}_{word[place + 1 :]}"].append(word)
    for pattern, bucket in buckets.items():
        if len(bucket) > 1:
            graph.add_edges_from(combinations(bucket, 2))
        if (shorter := pattern.replace("_", "")) in graph:
            graph.add_edges_from((shorter, word) for word in bucket)
    return graph.edges


def rapidfuzz_by_length(words):
    """Compare each word with those as long and those one shorter, on all cores."""
    from rapidfuzz.distance import Levenshtein
    from rapidfuzz.process import cdist

    by_length = defaultdict(list)
    for word in words:
        by_length[len(word)].append(word)
    edges = []
    for length, group in by_length.items():
        for first in range(0, len(group), 2000):
            rows = group[first : first + 2000]
            columns = group[first:] + by_length.get(length - 1, [])
            distances = cdist(
                rows, columns, scorer=Levenshtein.distance, score_cutoff=1, dtype="u1", workers=-1
            )
            near = zip(*np.nonzero(distances == 1), strict=True)
            edges += [(rows[row], columns[column]) for row, column in near]
    return edges


def rapidfuzz_old20(sample, words):
    """Measure each of the sample against every word, on all cores."""
    from rapidfuzz.distance import Levenshtein
    from rapidfuzz.process import cdist

    seconds, means = 0, []
    for first in range(0, len(sample), 1000):
        started = time.perf_counter()
        rows = sample[first : first + 1000]
        distances = cdist(rows, words, scorer=Levenshtein.distance, dtype="u1", workers=-1)
        seconds += time.perf_counter() - started  # Picking the nearest is not held against it.
        means += [np.sort(row, kind="stable")[1:21].mean().item() for row in distances]
    return seconds, means


def symspell_lookups(words):
    """Index every word's deletions, and look each word up."""
    from symspellpy import SymSpell, Verbosity
    from symspellpy.editdistance import DistanceAlgorithm, EditDistance

    index = SymSpell(
        max_dictionary_edit_distance=1,
        prefix_length=max(map(len, words)),
        distance_comparer=EditDistance(DistanceAlgorithm.LEVENSHTEIN),
    )
    for word in words:
        index.create_dictionary_entry(word, 1)
    return [
        (word, near.term)
        for word in words
        for near in index.lookup(word, Verbosity.ALL)
        if word < near.term
    ]


def memoised_trie(words):
    """Survival scores: walk a trie of sorted letters for the classes inside each class."""
    class_sizes = Counter("".join(sorted(word)) for word in words)
    trie = {}
    for key in class_sizes:
        node = trie
        for letter in key:
            node = node.setdefault(letter, {})
        node[None] = key

    @cache
    def best(key):
        # From each place in the key: every distinct letter still ahead, and the place after it.
        ahead = [
            [(letter, key.index(letter, place) + 1) for letter in set(key[place:])]
            for place in range(len(key) + 1)
        ]
        best_inside, unvisited = 0, [(trie, 0)]
        while unvisited:
            node, place = unvisited.pop()
            if None in node and node[None] != key:
                best_inside = max(best_inside, best(node[None]))
            for letter, after in ahead[place]:
                if letter in node:
                    unvisited.append((node[letter], after))
        return class_sizes[key] + best_inside

    return [best("".join(sorted(word))) - 1 for word in words]
