"""The obvious version of each kernel, and seeded dictionaries to compare the two on."""

import itertools
import operator
import random
from functools import cache

import networkx as nx

import wordkiln

LATIN = "abcde"
HUNDRED_LETTERS = [chr(0x4E00 + number) for number in range(100)]
THOUSAND_LETTERS = [chr(0x4E00 + number) for number in range(1000)]
MARKED = ["क", "का", "कि", "म", "मा"]
ALPHABETS = [LATIN, "ab", HUNDRED_LETTERS, THOUSAND_LETTERS, MARKED]


def random_words(seed, alphabet=LATIN, count=120):
    """Words as tuples of letters. Most are small changes to others, so that any alphabet links."""
    dice = random.Random(seed)
    words = []
    for _ in range(count):
        if not words or dice.random() < 0.2:
            word = dice.choices(alphabet, k=dice.randint(1, 12))
        else:
            word = list(dice.choice(words))
            place = dice.randrange(len(word))
            word[place : place + dice.randint(0, 1)] = dice.choices(alphabet, k=dice.randint(0, 1))
            if dice.random() < 0.3:
                dice.shuffle(word)
        words += [tuple(word)] if word else []
    # One word in each stretch of the alphabet, so that all of it is in use.
    words += [tuple(alphabet[at : at + 20]) for at in range(0, len(alphabet), 20)]
    return sorted(set(words), key="".join)


def word_list(words, **settings):
    settings = {"min_length": 1, "common": "all", "no_blocklist": True, **settings}
    return wordkiln.from_words(["".join(word) for word in words], **settings)


def one_move_apart(one, other, moves):
    if abs(len(one) - len(other)) > 1:
        return False
    if moves.endswith("+anagram") and one != other and sorted(one) == sorted(other):
        return True
    if len(one) == len(other):
        return sum(map(operator.ne, one, other)) == 1
    shorter, longer = sorted((one, other), key=len)
    deletions = (longer[:at] + longer[at + 1 :] for at in range(len(longer)))
    return moves.startswith("edit") and shorter in deletions


def edit_graph(words, moves="edit"):
    graph = nx.Graph()
    graph.add_nodes_from(map("".join, words))
    for one, other in itertools.combinations(words, 2):
        if one_move_apart(one, other, moves):
            graph.add_edge("".join(one), "".join(other))
    return graph


def fits(inner, outer):
    return all(inner.count(letter) <= outer.count(letter) for letter in inner)


def anagram_graph(words):
    keys = sorted({tuple(sorted(word)) for word in words})
    inside = nx.DiGraph()
    inside.add_nodes_from(map("".join, keys))
    for outer, inner in itertools.permutations(keys, 2):
        if fits(inner, outer):
            inside.add_edge("".join(outer), "".join(inner))
    return nx.transitive_reduction(inside)


def best_chain_value(start, playable, value=lambda word: 1):
    """The most that a game can collect, found by trying every legal move in every position."""
    moves = cache(lambda word: [other for other in playable if fits(other, word)])

    @cache
    def best(word, used):
        # Only words as long as the next could be played again, so no others need remembering.
        return max(
            (
                value(move) + best(move, (used if len(move) == len(word) else frozenset()) | {move})
                for move in moves(word)
                if move not in used
            ),
            default=0,
        )

    return best(start, frozenset([start]))
