"""Which words are forms of others, for a language that has no rules of its own."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from wordkiln._base.arrays import Flags, Ints
from wordkiln._languages.language import split_letters

_SHORTEST_STEM, _LONGEST_ENDING = 3, 3


class Forms:
    """The forms among one list's words, which are known by their places in `column`.

    When in doubt a rule takes a word for a form: that only costs a puzzle, where the opposite
    mistake would print a dull one. `known_bases` has the base forms that were looked up so far.
    """

    def __init__(self, column: pa.Array) -> None:
        self.column = column
        self.known_bases: dict[str, frozenset[str]] = {}

    def plurals(self, words: Ints) -> Flags:
        return np.zeros(len(words), np.bool_)

    def inflected_or_grammar(self, words: Ints) -> Flags:
        """Which of these words look like an inflection, or only serve the grammar."""
        return np.zeros(len(words), np.bool_)

    def conjugated(self, words: Ints) -> Flags:
        """The forms that are never a rung: all that a dictionary does not list, but plurals."""
        return np.zeros(len(words), np.bool_)

    def ed_or_ing(self, words: Ints) -> Flags:
        """English forms in -ed and -ing. No other language has any."""
        return np.zeros(len(words), np.bool_)

    def are_forms(self, one: str, other: str) -> bool:
        """Whether one word is the other with a short ending."""
        stem, longer = sorted((split_letters(one), split_letters(other)), key=len)
        is_near = len(stem) >= max(_SHORTEST_STEM, len(longer) - _LONGEST_ENDING)
        return is_near and longer[: len(stem)] == stem

    def ending_moves(self, route: Sequence[str]) -> int:
        """How many moves only add, drop or swap an ending, as in BAKE, BAKED, BAKER."""
        return 0
