"""Words as rows of letter numbers, which is how the kernels read them."""

from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._base.arrays import Flags, Ints, offsets_of
from wordkiln._languages.language import is_mark, plain_shapes, split_letters


@dataclass(frozen=True)
class Spelling:
    """Row `i` is `codes[offsets[i]:offsets[i + 1]]`; a code is a place in the sorted `alphabet`."""

    codes: Ints
    offsets: Ints
    alphabet: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def lengths(self) -> Ints:
        return np.diff(self.offsets).astype(np.int32)

    @cached_property
    def by_length(self) -> dict[int, Ints]:
        """The rows of each length that occurs, shortest first."""
        rows = np.argsort(self.lengths.astype(np.uint8), kind="stable").astype(np.int32)
        bounds = offsets_of(np.bincount(self.lengths))
        sizes = np.flatnonzero(np.diff(bounds)).tolist()
        return {size: rows[bounds[size] : bounds[size + 1]] for size in sizes}

    @classmethod
    def of_rows(cls, rows: pa.Array) -> Self:
        """From a list of letters for each word."""
        alphabet = pc.unique(rows.values).sort()
        codes = np.array(pc.index_in(rows.values, alphabet))
        return cls(codes, np.array(rows.offsets, np.int64), tuple(alphabet.to_pylist()))

    def ranks(self) -> Ints:
        """Each row's place among the distinct rows, in sorted order."""
        # Big-endian codes sort as bytes in the way that they do as numbers.
        packed = self.codes.astype(np.min_scalar_type(len(self.alphabet)).newbyteorder(">"))
        buffers = [None, pa.py_buffer(self.offsets * packed.itemsize), pa.py_buffer(packed)]
        rows = pa.Array.from_buffers(pa.large_binary(), len(self), buffers)
        return np.asarray(pc.rank(rows, tiebreaker="dense"), np.int32) - 1

    def texts(self, separator: str = "") -> pa.Array:
        """Each row's letters, joined."""
        letters = pa.array(self.alphabet, pa.string()).take(self.codes)
        return pc.binary_join(pa.LargeListArray.from_arrays(self.offsets, letters), separator)


def spell(words: pa.Array) -> Spelling:
    """Number the letters of folded words.

    Where no word holds a mark or a non-joiner, a letter is a code point and whole columns are
    converted at once.
    """
    text = as_one_text(words, "")
    if text.isascii():
        return _spell_ascii(text.encode(), words)
    plain = plain_shapes(text)
    points = np.frombuffer(plain.encode("utf-32-le"), np.int32)
    seen = np.zeros(points.max(initial=0) + 1, np.bool_)
    seen[points] = True
    alphabet = tuple(map(chr, np.flatnonzero(seen)))
    if len(plain) < len(text) or any(map(is_mark, alphabet)):
        rows = map(split_letters, words.to_pylist())
        return Spelling.of_rows(pa.array(rows, pa.large_list(pa.string())))
    code_of_point = np.cumsum(seen, dtype=np.int32) - 1
    return Spelling(code_of_point[points], offsets_of(pc.utf8_length(words).to_numpy()), alphabet)


def as_one_text(words: pa.Array, separator: str) -> str:
    """Like `separator.join(words)`, without making a string of each."""
    return str(
        pc.binary_join(pa.ListArray.from_arrays([0, len(words)], words), separator)[0].as_py()
    )


def plain_column(words: pa.Array) -> pa.Array:
    """The words without final forms and non-joiners. The column itself, if it has none."""
    text = as_one_text(words, "\n")
    plain = plain_shapes(text)
    return words if plain == text else pc.split_pattern(pa.array([plain]), "\n").values


def respellings(words: pa.Array, rarity: Ints) -> Flags:
    """Flag words that differ from a better-known one only in final forms or non-joiners."""
    plain, is_extra = plain_column(words), np.zeros(len(words), np.bool_)
    if plain is not words:
        # Of two that are equally known, the longer has the non-joiner that the other omits.
        order = np.lexsort((-pc.utf8_length(words).to_numpy(), rarity))
        ranked = plain.take(order)
        is_extra[order] = pc.index_in(ranked, ranked).to_numpy() < np.arange(len(words))
    return is_extra


def _spell_ascii(text: bytes, words: pa.Array) -> Spelling:
    """`spell` for ASCII words, several times faster."""
    letters = bytes(letter for letter in ascii_lowercase.encode() if letter in text)
    codes = text.translate(bytes.maketrans(letters, bytes(range(len(letters)))))
    offsets = offsets_of(pc.binary_length(words).to_numpy())
    return Spelling(
        np.frombuffer(codes, np.uint8).astype(np.int32), offsets, tuple(letters.decode())
    )
