"""Plurals and other forms of a word, told from its spelling.

The rules err towards seeing a form: a false alarm costs one puzzle of many, a miss prints a dull
one. Only English has rules of its own.
"""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise, takewhile

import numpy as np
import pyarrow.compute as pc

from wordkiln._base.arrays import Flags, Ints
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._languages.language import Language, split_letters
from wordkiln._puzzles.english_forms import FAMILIES, GRAMMAR_WORDS, PLURALS, SINGULARS_IN_S

_ENDINGS = ("s", "es", "ed", "en", "er", "ers", "est", "ing", "ings", "ly", "y", "ness", "ful")
_SHORTEST_STEM = 2
_SHARED_LETTERS, _LONGEST_ENDING = 3, 2


def is_english(language: Language) -> bool:
    return language.base == "en"


def plurals(lexicon: Lexicon, words: Ints) -> Flags:
    """Which of these words are English plurals, or verbs in -s.

    The singular need not be in the list, since a list of five-letter words has BOATS without BOAT.
    """
    if not is_english(lexicon.language):
        return np.zeros(len(words), np.bool_)
    plural = f"[^isu]s$|..men$|^(?:{'|'.join(PLURALS)})$"
    singular = f"^(?:{'|'.join(SINGULARS_IN_S)})$"
    return _match(lexicon, words, plural) & ~_match(lexicon, words, singular)


def colourless(lexicon: Lexicon, words: Ints) -> Flags:
    """Which of these words look like an English inflection, or only serve the grammar."""
    if not is_english(lexicon.language):
        return np.zeros(len(words), np.bool_)
    irregular = (form for form, plain in FAMILIES.items() if form not in plain)
    listed = "|".join([*irregular, *GRAMMAR_WORDS])
    pattern = f".[^e]ed$|[aeiouy].*ing$|..ie(?:r|st)$|...est$|^(?:{listed})$"
    return plurals(lexicon, words) | _match(lexicon, words, pattern) | _comparative(lexicon, words)


def are_forms(one: str, other: str, language: Language) -> bool:
    """Whether two words are forms of one, as HOPE and HOPING or TAKE and TOOK are.

    Outside English, they are if they begin with the same three letters or more, and the shorter
    has at most two more.
    """
    if is_english(language):
        return not _stems(one).isdisjoint(_stems(other))
    letters = [split_letters(one), split_letters(other)]
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(*letters, strict=False))))
    return shared >= max(_SHARED_LETTERS, min(map(len, letters)) - _LONGEST_ENDING)


def ending_moves(route: Sequence[str], language: Language) -> int:
    """How many moves only add, drop or swap an English ending, as in BAKE, BAKED, BAKER."""
    if not is_english(language):
        return 0
    return sum(not _bare(one).isdisjoint(_bare(other)) for one, other in pairwise(route))


def _comparative(lexicon: Lexicon, words: Ints) -> Flags:
    """LARGER is one, because LARGEST is a word; LATTER is not."""
    superlatives = lexicon.column.filter(pc.ends_with(lexicon.column, "est"))
    comparatives = pc.replace_substring_regex(superlatives, "est$", "er")
    return np.asarray(pc.is_in(lexicon.column.take(words), comparatives))


def _match(lexicon: Lexicon, words: Ints, pattern: str) -> Flags:
    found = pc.match_substring_regex(lexicon.column.take(words), pattern)
    return np.asarray(found.to_numpy(zero_copy_only=False))


@cache
def _bare(word: str) -> frozenset[str]:
    """A word, and the word without an ending of one letter if it has one."""
    if word.endswith(("s", "ed", "er", "en", "wn")) or re.search("..[^aeiou]y$", word):
        return frozenset((word, word[:-1]))
    return frozenset((word,))


@cache
def _stems(word: str) -> frozenset[str]:
    """Every word that this one could be a form of, itself included."""
    stems = {word}
    for ending in _ENDINGS:
        stem = word.removesuffix(ending)
        if stem != word and len(stem) >= _SHORTEST_STEM:
            stems |= {stem, stem + "e", re.sub(r"(.)\1$", r"\1", stem)}
            stems |= {re.sub("i$", "y", stem), re.sub("y$", "ie", stem), re.sub("v$", "f", stem)}
    return frozenset(stems.union(*(FAMILIES.get(stem, ()) for stem in stems)))
