"""What every reader returns: a column of entries, not yet cleaned."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Self, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._base.arrays import Flags, Floats, Ints
from wordkiln._base.messages import log
from wordkiln._dictionary import limits
from wordkiln._languages.language import BLANKS

Measure: TypeAlias = Literal["counts", "scores", "ranks"]

SAMPLE_SIZE = 600
# Stands for a line end inside a quoted cell. Decoding leaves none in a text.
BREAK_IN_A_CELL = "\u2028"
# How much of a sample must agree with a guess at the format. Never all, as files have stray lines.
SOME, HALF, MOST, NEARLY_ALL = 0.25, 0.5, 0.6, 0.85
# One token with a letter and no digit: what a column of words mostly holds.
_WORDLIKE = re.compile(r"(?=.*[^\W\d_])[^\s\d,;:<>/\[\]{}()]{1,80}")
_COMMENT = r"^\s*(#($|[^,;\t])|//|```)"
_QUOTES = "\"'“”‘’„«»`"


@dataclass(frozen=True)
class Choice:
    """The columns that the user names, by heading or by number.

    `is_set` is for a list such as --block, where every word matters and no number does.
    """

    words: str | None = None
    counts: str | None = None
    is_set: bool = False
    wants_counts: bool = True


@dataclass(frozen=True)
class Figures:
    """A number for each entry that tells how well known it is; NaN where there is none."""

    values: Floats
    measure: Measure
    is_chosen: bool = False
    """Whether they are from the column that the user named."""


@dataclass(frozen=True)
class Entries:
    """`lines_of` gives the line numbers of some entries. `bound` marks stems that are no words.

    `not_suggested` marks the entries that a Hunspell dictionary flags NOSUGGEST.
    """

    texts: pa.Array
    lines_of: Callable[[Ints], Ints]
    description: str
    figures: Figures | None = None
    bound: Flags | None = None
    not_suggested: Flags | None = None


@dataclass(frozen=True)
class Lines:
    """The lines of a text that are neither blank nor comments, with their numbers from 1."""

    texts: pa.Array
    numbers: Ints

    @classmethod
    def of(cls, text: str, name: str, keep_comments: bool = False) -> Self:
        limits.check_words(text.count("\n") - text.count("\n\n") - 1, name)
        texts = pc.split_pattern(pa.array([text], pa.string()), "\n").values
        keep = flags(pc.not_equal(trimmed(texts), ""))
        if not keep_comments and any(mark in text for mark in "#/`"):
            keep &= ~flags(pc.match_substring_regex(texts, _COMMENT))
        numbers = np.arange(1, len(texts) + 1)
        if BREAK_IN_A_CELL in text:
            numbers[1:] += np.cumsum(pc.count_substring(texts, BREAK_IN_A_CELL).to_numpy())[:-1]
        return cls(texts.filter(keep), numbers[keep])

    def __len__(self) -> int:
        return len(self.texts)

    def without_comments(self) -> "Lines":
        keep = ~flags(pc.match_substring_regex(self.texts, _COMMENT))
        return Lines(self.texts.filter(keep), self.numbers[keep])

    def after(self, count: int) -> "Lines":
        return Lines(self.texts[count:], self.numbers[count:])

    def sample(self) -> list[str]:
        """The starts of some lines: enough to tell their form."""
        return list(pc.utf8_slice_codeunits(sample_of(self.texts), 0, 2000).to_pylist())

    def entries(self, texts: pa.Array, description: str) -> Entries:
        """One entry for each line."""
        return Entries(texts, self.numbers.take, description)


def joined(parts: list[Entries], description: str, name: str) -> Entries:
    """Several lists as one. Their figures are kept if all are of one kind."""
    figures = [part.figures for part in parts if len(part.texts)]
    known, merged = [each for each in figures if each], None
    if len(known) == len(figures) and len({each.measure for each in known}) == 1:
        merged = replace(known[0], values=np.concatenate([each.values for each in known]))
        description += f", with {merged.measure}"
    elif known:
        log.warning(f"{name}: its lists do not all have counts of one kind, so none were used.")
    limits.check_words(sum(len(part.texts) for part in parts), name)

    def lines_of(rows: Ints) -> Ints:
        return np.concatenate([part.lines_of(np.arange(len(part.texts))) for part in parts])[rows]

    def marks(of: Callable[[Entries], Flags | None]) -> Flags:
        each = [np.zeros(len(p.texts), np.bool_) if (m := of(p)) is None else m for p in parts]
        return np.concatenate(each)

    bound, not_suggested = marks(lambda part: part.bound), marks(lambda part: part.not_suggested)
    texts = pa.concat_arrays([part.texts for part in parts])
    return Entries(texts, lines_of, description, merged, bound, not_suggested)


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
