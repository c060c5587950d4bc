"""Letter classes: all the words with the same letters."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pyarrow as pa

from wordkiln._base.arrays import Ints
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._dictionary.spelling import Spelling, spell
from wordkiln._graphs.adjacency import Adjacency


@dataclass(frozen=True)
class LetterClasses:
    """Classes, numbered in the order of their keys. `class_of` has an entry for each word."""

    lexicon: Lexicon
    class_of: Ints

    @classmethod
    def of(cls, lexicon: Lexicon) -> Self:
        words = np.arange(len(lexicon), dtype=np.int32)
        return cls(lexicon, _sort_letters(lexicon.spelling, words).ranks())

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
        return _sort_letters(self.lexicon.spelling, self.first_words)

    def key_texts(self) -> pa.Array:
        return self.keys.texts(self.lexicon.language.key_separator)

    def keys_of(self, numbers: Ints) -> Spelling:
        """The keys of a few classes, without spelling out the whole list."""
        spelling = spell(self.lexicon.column.take(self.first_words[numbers]))
        return _sort_letters(spelling, np.arange(len(numbers), dtype=np.int32))

    @cached_property
    def first_words(self) -> Ints:
        return self.members.targets[self.members.offsets[:-1]]

    @cached_property
    def lengths(self) -> Ints:
        return self.lexicon.lengths[self.first_words]

    def total(self, values: Ints) -> Ints:
        """The sum over each class of a value for each word."""
        return np.add.reduceat(values[self.members.targets], self.members.offsets[:-1])


def _sort_letters(spelling: Spelling, words: Ints) -> Spelling:
    from wordkiln._graphs.fits import sorted_letters  # It loads Numba, which queries do without.

    return sorted_letters(spelling, words)
