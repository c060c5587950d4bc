"""What every reader returns: a column of entries, not yet cleaned."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wordkiln._base.arrays import Flags, Ints
from wordkiln._dictionary import limits
from wordkiln._languages.language import BLANKS

Floats: TypeAlias = NDArray[np.float64]
Measure: TypeAlias = Literal["counts", "scores", "ranks"]

SAMPLE_SIZE = 600
# The shares of a sample that a guess may need. Titles and stray lines keep them below 1.
SOME, HALF, MOST, NEARLY_ALL = 0.25, 0.5, 0.6, 0.85
# One token with a letter and no digit: what a column of words mostly holds.
_WORDLIKE = re.compile(r"(?=.*[^\W\d_])[^\s\d,;:<>/\[\]{}()]{1,80}")
_COMMENT = r"^\s*(#($|[^,;\t])|//|```)"
_QUOTES = "\"'“”‘’„«»`"


@dataclass(frozen=True)
class Figures:
    """A number for each entry that tells how well known it is; NaN where there is none."""

    values: Floats
    measure: Measure


@dataclass(frozen=True)
class Entries:
    """`lines_of` gives the line numbers of some entries. `bound` marks stems that are no words."""

    texts: pa.Array
    lines_of: Callable[[Ints], Ints]
    description: str
    figures: Figures | None = None
    bound: Flags | None = None


@dataclass(frozen=True)
class Lines:
    """The lines of a text that are neither blank nor comments, with their numbers from 1."""

    texts: pa.Array
    numbers: Ints

    @classmethod
    def of(cls, text: str, name: str) -> Self:
        limits.check_words(text.count("\n") - text.count("\n\n") - 1, name)
        texts = pc.split_pattern(pa.array([text], pa.string()), "\n").values
        keep = flags(pc.not_equal(trimmed(texts), ""))
        if any(mark in text for mark in "#/`"):
            keep &= ~flags(pc.match_substring_regex(texts, _COMMENT))
        return cls(texts.filter(keep), np.flatnonzero(keep) + 1)

    def __len__(self) -> int:
        return len(self.texts)

    def after(self, count: int) -> "Lines":
        return Lines(self.texts[count:], self.numbers[count:])

    def sample(self) -> list[str]:
        """The starts of some lines: enough to tell their form."""
        return list(pc.utf8_slice_codeunits(sample_of(self.texts), 0, 2000).to_pylist())

    def entries(self, texts: pa.Array, description: str) -> Entries:
        """One entry for each line."""
        return Entries(texts, self.numbers.take, description)


def flags(mask: pa.Array) -> Flags:
    return np.array(mask.fill_null(False).to_numpy(zero_copy_only=False), np.bool_)


def trimmed(texts: pa.Array) -> pa.Array:
    return pc.utf8_trim(texts, BLANKS)


def sample_of(column: pa.Array) -> pa.Array:
    """Rows spread evenly over a column, in order; all of a short one."""
    return column.take(np.arange(0, len(column), len(column) // SAMPLE_SIZE + 1))


def share(test: Callable[[Any], object], items: Sequence[Any]) -> float:
    """The fraction of the items that pass."""
    return sum(bool(test(item)) for item in items) / max(len(items), 1)


def is_wordlike(text: str) -> bool:
    return _WORDLIKE.fullmatch(text) is not None


def unquoted(texts: pa.Array) -> pa.Array:
    """Without quotation marks, if most entries have them; else `'tis` would become a word."""
    pattern = f"^[{_QUOTES}](.*)[{_QUOTES}]$"
    if share(re.compile(pattern).match, sample_of(texts).to_pylist()) < HALF:
        pattern = '^"(.*)"$'
        if not pc.any(pc.starts_with(texts, '"')).as_py():
            return texts
    return trimmed(pc.replace_substring_regex(texts, pattern, r"\1"))
