"""Which words are forms of others, for a language that has no rules of its own."""

from collections.abc import Sequence
from itertools import takewhile

import numpy as np
import pyarrow as pa

from wordkiln._base.arrays import Flags, Ints
from wordkiln._languages.language import split_letters

_SHARED_LETTERS, _LONGEST_ENDING = 3, 2


class Forms:
    """The forms among one list's words, which are known by their places in `column`.

    Rules err towards seeing a form: a false alarm costs a puzzle, but a miss prints a dull one.
    """

    def __init__(self, column: pa.Array) -> None:
        self.column = column

    def plurals(self, words: Ints) -> Flags:
        return np.zeros(len(words), np.bool_)

    def inflected_or_grammar(self, words: Ints) -> Flags:
        """Which of these words look like an inflection, or only serve the grammar."""
        return np.zeros(len(words), np.bool_)

    def tedious_rungs(self, words: Ints) -> Flags:
        """The forms of which a ladder may have only one between its ends."""
        return np.zeros(len(words), np.bool_)

    def are_forms(self, one: str, other: str) -> bool:
        """Whether two words share their first three letters, and all but two of the shorter's."""
        letters = [split_letters(one), split_letters(other)]
        shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(*letters, strict=False))))
        return shared >= max(_SHARED_LETTERS, min(map(len, letters)) - _LONGEST_ENDING)

    def ending_moves(self, route: Sequence[str]) -> int:
        """How many moves only add, drop or swap an ending, as in BAKE, BAKED, BAKER."""
        return 0
