"""From entries to folded words, a batch of rows at a time, with a reason for each one left out."""

import unicodedata
from dataclasses import dataclass
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._base.arrays import Flags, Ints
from wordkiln._base.settings import LONGEST_WORD
from wordkiln._dictionary.readers.entries import Entries, flags, trimmed
from wordkiln._dictionary.spelling import as_one_text
from wordkiln._languages.language import MIDDLE_DOT, NON_JOINER, Language

# An entry with several faults is rejected for the first of these reasons.
REASONS = (
    "",
    "space",
    "digit",
    "apostrophe",
    "hyphen",
    "not a letter",
    "not a word alone",
    "capitalised",
    "too short",
    "too long",
    "name or abbreviation",
)
FINE, SPACE, DIGIT, APOSTROPHE, HYPHEN, SYMBOL, BOUND, CAPITALISED, SHORT, LONG, NAME = range(11)
_LETTER, _MARK = 11, 12
_APOSTROPHES = "'’‘`´ʼ′"
_BATCH_ROWS = 1 << 17
# Folding a long run of marks takes quadratic time, and no word is this long.
_LONGEST_TEXT = 8 * LONGEST_WORD


@dataclass(frozen=True)
class Cleaned:
    """For each entry: its folded text, its number of letters, and its place in `REASONS`."""

    words: pa.Array
    lengths: Ints
    faults: Ints
    has_capital: Flags


def clean(entries: Entries, language: Language) -> Cleaned:
    """Fold every entry, and find those that are no word whatever the settings."""
    texts = trimmed(entries.texts)
    is_endless = flags(pc.greater(pc.utf8_length(texts), _LONGEST_TEXT))
    if is_endless.any():
        texts = pc.utf8_slice_codeunits(texts, 0, _LONGEST_TEXT)
    starts = range(0, max(len(texts), 1), _BATCH_ROWS)
    batches = [_fold_batch(texts[start : start + _BATCH_ROWS], language) for start in starts]
    words, lengths, faults = zip(*batches, strict=True)
    has_capital = flags(pc.not_equal(pc.utf8_lower(texts), texts))
    cleaned = Cleaned(
        pa.concat_arrays(words), np.concatenate(lengths), np.concatenate(faults), has_capital
    )
    if entries.bound is not None:
        add_fault(cleaned, entries.bound, BOUND)
    add_fault(cleaned, is_endless | (cleaned.lengths > LONGEST_WORD), LONG)
    return cleaned


def add_fault(cleaned: Cleaned, where: Flags, fault: int) -> None:
    cleaned.faults[where & (cleaned.faults == FINE)] = fault


def _fold_batch(texts: pa.Array, language: Language) -> tuple[pa.Array, Ints, Ints]:
    """Entries are folded as the lines of one string, by the same code that folds a query."""
    if not len(texts):
        return texts, np.zeros(0, np.int32), np.zeros(0, np.int8)
    text = language.fold_lines(as_one_text(pc.replace_substring(texts, "\n", " "), "\n"))
    words = pc.split_pattern(pa.array([text], pa.string()), "\n").values
    points = np.frombuffer((text + "\n").encode("utf-32-le"), np.int32)
    kind_of_point = np.zeros(points.max() + 1, np.int8)
    kind_of_point[points] = _LETTER
    for point in np.flatnonzero(kind_of_point).tolist():
        kind_of_point[point] = _kind(chr(point))
    kinds = kind_of_point[points]
    dots = np.flatnonzero(points == ord(MIDDLE_DOT))
    kinds[dots[(points[dots - 1] == ord("l")) & (points[dots + 1] == ord("l"))]] = _MARK
    ends = np.flatnonzero(points == ord("\n"))
    starts = np.concatenate([[0], ends[:-1] + 1])
    kinds[ends] = _MARK  # A line end is no fault and adds no letter.
    lengths = np.add.reduceat(kinds != _MARK, starts, dtype=np.int32)
    faults = np.minimum.reduceat(kinds, starts)
    faults[faults >= _LETTER] = FINE
    faults[(faults == FINE) & (kinds[starts] == _MARK)] = SYMBOL
    return words, lengths, faults


@cache
def _kind(character: str) -> int:
    category = unicodedata.category(character)
    if character in _APOSTROPHES:
        return APOSTROPHE
    if character == NON_JOINER:
        return _MARK
    if character.isspace():
        return SPACE
    if category == "Pd":
        return HYPHEN
    return {"L": _LETTER, "M": _MARK, "N": DIGIT}.get(category[0], SYMBOL)
