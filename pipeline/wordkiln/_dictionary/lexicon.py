"""The accepted words, and what is known about each."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cached_property
from importlib import import_module
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._base.arrays import Flags, Floats, Ints
from wordkiln._dictionary.spelling import Spelling, spell
from wordkiln._languages.accents import Accents
from wordkiln._languages.forms import Forms
from wordkiln._languages.language import INVISIBLE, NON_JOINER, TYPESET, Language, plain_shapes

_MOST_LISTED = 50_000

# Where the same letters may be typed in another way. Only older builds hold a ligature, a tatweel,
# a stray final form or one of their alphabet's variants.
_VARIABLE = f"[{NON_JOINER}{INVISIBLE}{TYPESET}]|[כמנפצף]\\pM*$|[ךםןףץ]\\pM*\\pL"


@dataclass(frozen=True)
class Lexicon:
    """Distinct folded words in code point order. A word's place is its number in every array.

    `rarity` is lower for a better-known word, and equal where the source cannot tell two apart.
    Common words come before uncommon ones, and sensitive words, which are never common, come last.
    """

    column: pa.Array
    lengths: Ints
    rarity: Ints
    common: Flags
    sensitive: Flags
    language: Language
    frequency: Floats | None = None
    """The list's counts, if it has any; NaN for a word without one."""
    written: pa.Array | None = None
    """With --fold-accents, each word's right spelling."""

    def __len__(self) -> int:
        return len(self.column)

    @cached_property
    def words(self) -> list[str]:
        return list(self.column.to_pylist())

    @cached_property
    def _listed_numbers(self) -> dict[str, int]:
        """Of a short list's words, or a long one's common words. Searching is slower."""
        listed = np.flatnonzero(self.common | (len(self) <= _MOST_LISTED))[:_MOST_LISTED]
        return dict(zip(self.column.take(listed).to_pylist(), listed.tolist(), strict=True))

    @cached_property
    def spelling(self) -> Spelling:
        return spell(self.column)

    @cached_property
    def accents(self) -> Accents:
        if self.written is None:
            return Accents(self.language)
        differs = pc.not_equal(self.column, self.written)
        words, written = (each.filter(differs).to_pylist() for each in (self.column, self.written))
        return Accents(self.language, dict(zip(words, written, strict=True)))

    @cached_property
    def forms(self) -> Forms:
        rules = import_module(self.language.profile.forms)
        forms: Forms = rules.forms_in(self.column, self.accents)
        return forms

    def in_capitals(self, word: str) -> str:
        """A word as answers show it, with any accents that were folded away."""
        return self.language.upper(self.accents.put_back(word))

    def word(self, number: int) -> str:
        """One word, without making a list of them all."""
        offsets, text = self._buffers
        return str(text[offsets[number] : offsets[number + 1]], "utf-8")

    @cached_property
    def _buffers(self) -> tuple[memoryview, memoryview]:
        """The column's own memory, which is several times quicker to index than the column."""
        _, offsets, text = self.column.buffers()
        return memoryview(offsets).cast("B").cast("i")[self.column.offset :], memoryview(text)

    def __getstate__(self) -> dict[str, object]:
        """Without the cached parts: some cannot be pickled, and graphs that hold a lexicon must."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def find(self, word: str) -> int | None:
        """The number of the word with these folded letters, or None if it is not accepted."""
        number = self._find_spelling(word)
        if number is None and ("ij" in word or not word.isascii()):
            number = self._find_spelling(word.replace(NON_JOINER, ""))
            return self._variable_words.get(plain_shapes(word), number)
        return number

    def numbers(self, words: Iterable[str]) -> list[int]:
        """The numbers of those folded words that are accepted. It is quick for common ones."""
        listed = self._listed_numbers
        found = (listed[word] if word in listed else self.find(word) for word in words)
        return [number for number in found if number is not None]

    def listed(self, name: str) -> Flags:
        """Which words are in one of the language's lists, such as `grim`."""
        words = self.accents.fold(self.language.profile.listed(name))
        return np.asarray(pc.is_in(self.column, pa.array(words, pa.string())))

    @cached_property
    def _variable_words(self) -> dict[str, int]:
        pattern = "|".join([_VARIABLE, *self.language.alphabet.variants])
        numbers = pc.indices_nonzero(pc.match_substring_regex(self.column, pattern)).to_pylist()
        return {plain_shapes(self.language.fold(self.word(each))): each for each in numbers}

    def _find_spelling(self, word: str) -> int | None:
        if len(self) <= _MOST_LISTED:
            return self._listed_numbers.get(word)
        place = bisect_left(range(len(self)), word, key=self.word)
        return place if place < len(self) and self.word(place) == word else None

    def to_table(self) -> pa.Table:
        table = pa.table(
            {
                "word": self.column,
                "length": self.lengths,
                "common": self.common,
                "rarity": self.rarity,
                "sensitive": self.sensitive,
            }
        )
        if self.written is not None:
            table = table.append_column("written", self.written)
        if self.frequency is None:
            return table
        return table.append_column(
            "frequency", pa.array(self.frequency, mask=np.isnan(self.frequency))
        )

    @classmethod
    def from_table(cls, table: pa.Table, language: Language) -> Self:
        def numbers(name: str) -> Ints:
            # `to_numpy` would load pandas, which is a fifth of a query's time.
            return np.from_dlpack(table[name].cast(pa.int32()).combine_chunks()).astype(np.int32)

        lengths, rarity = numbers("length"), numbers("rarity")
        common, sensitive = numbers("common") > 0, numbers("sensitive") > 0
        frequency = None
        if "frequency" in table.column_names:
            frequency = np.array(table["frequency"].to_pylist(), np.float64)
        words = table["word"].combine_chunks()
        written = table["written"].combine_chunks() if "written" in table.column_names else None
        return cls(words, lengths, rarity, common, sensitive, language, frequency, written)
