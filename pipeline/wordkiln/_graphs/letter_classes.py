"""Letter classes: all the words with the same letters."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pyarrow.compute as pc

from wordkiln._arrays import Ints, offsets_of
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._dictionary.spelling import Spelling
from wordkiln._graphs.adjacency import Adjacency


@dataclass(frozen=True)
class LetterClasses:
    """Classes, numbered in the order of their keys. `class_of` has an entry for each word."""

    lexicon: Lexicon
    class_of: Ints

    @classmethod
    def of(cls, lexicon: Lexicon) -> Self:
        keys = _sort_letters(lexicon.spelling, np.arange(len(lexicon))).texts()
        ranks = pc.rank(keys, tiebreaker="dense").to_numpy()
        return cls(lexicon, ranks.astype(np.int32) - 1)

    def __len__(self) -> int:
        return len(self.members)

    @cached_property
    def members(self) -> Adjacency:
        """The words of each class."""
        classes = int(self.class_of.max()) + 1
        return Adjacency.from_arrows(classes, self.class_of, np.arange(len(self.class_of)))

    @cached_property
    def keys(self) -> Spelling:
        """The letters of each class, in code point order."""
        first_words = self.members.targets[self.members.offsets[:-1]]
        return _sort_letters(self.lexicon.spelling, first_words)

    def total(self, values: Ints) -> Ints:
        """The sum over each class of a value for each word."""
        return np.add.reduceat(values[self.members.targets], self.members.offsets[:-1])


def _sort_letters(spelling: Spelling, words: Ints) -> Spelling:
    offsets = offsets_of(spelling.lengths[words])
    keys = Spelling(np.empty(offsets[-1], np.int32), offsets, spelling.alphabet)
    for length, rows in keys.by_length.items():
        keys.codes[offsets[rows, None] + np.arange(length)] = np.sort(spelling.grid(words[rows]))
    return keys
