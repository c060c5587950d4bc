"""Columns of numbers: how they are written, and whether they tell how common a word is."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._base.arrays import Floats
from wordkiln._dictionary.readers.entries import MOST, NEARLY_ALL, Measure

NUMBER = "[-+]?(?:[0-9][0-9.,'_\xa0\u202f]*|[.][0-9]+)(?:[eE][-+]?[0-9]+)?[%):]?"
_NUMBER = re.compile(rf"{NUMBER}|[0-9]{{1,3}}( [0-9]{{3}})+")
_MISSING = frozenset({"", "-", "?", "na", "n/a", "nan", "null", "none", "inf", "infinity"})
_GROUPED = r"^(?:[1-9][0-9]{0,2}(?:[.,][0-9]{3})*|0|)$"
_DECIMAL_COMMA = r",(?:[0-9]{1,2}|[0-9]{4,})$|^-?0,"
_PLAIN = r"^-?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?$"
_FEWEST_RANKS = 10


def is_number(text: str) -> bool:
    return len(text) < 40 and _NUMBER.fullmatch(text) is not None


def is_missing(text: str) -> bool:
    return text.lower().strip("<>") in _MISSING


def plain_decimal(number: str) -> str:
    """A program's 1.125 as 1.1250, which cannot pass for a thousand and more."""
    return number + "0" if number[-4:-3] == "." and number[-3:].isdecimal() else number


def parse_numbers(texts: pa.Array) -> Floats:
    """NaN for what is no number. The whole column decides whether `1.234` is a thousand or one."""
    if not pc.all(pc.ascii_is_decimal(texts)).as_py():
        texts = pc.if_else(pc.match_substring_regex(texts, r"^[-+.]?[0-9]"), texts, "")
        texts = pc.replace_substring_regex(texts, "[ '_\xa0\u202f]|^\\+|[%):.]$", "")
        if pc.all(pc.match_substring_regex(texts, _GROUPED)).as_py():
            texts = pc.replace_substring(texts, ".", "")
        elif pc.any(pc.match_substring_regex(texts, _DECIMAL_COMMA)).as_py():
            texts = pc.replace_substring(pc.replace_substring(texts, ".", ""), ",", ".")
        texts = pc.replace_substring(texts, ",", "")
        texts = pc.if_else(pc.match_substring_regex(texts, _PLAIN), texts, "nan")
    return np.asarray(texts.cast(pa.float64()), np.float64)


def vary(values: Floats) -> bool:
    """Whether they tell any two words apart, which the 1s of `{"cat": 1, "dog": 1}` do not."""
    known = values[np.isfinite(values)]
    return len(known) > 1 and bool(known.min() < known.max())


def measure_of(values: Floats, words: pa.Array) -> Measure | None:
    """What a column without a name holds; None for row numbers and word lengths."""
    known = values[np.isfinite(values)]
    steps = np.diff(known)
    is_length = values == pc.utf8_length(words).to_numpy()
    if np.mean(steps == 1) >= MOST or np.mean(is_length) >= NEARLY_ALL:
        return None
    # Ranks run from 1 to the number of words, and skip one after each tie: 1, 2, 2, 4.
    distinct, firsts = np.unique(np.sort(known), return_index=True)
    is_ranking = np.array_equal(distinct, firsts + 1) and (steps > 0).any()
    if is_ranking and len(distinct) >= _FEWEST_RANKS:
        return "ranks"
    return "counts" if (known >= 0).all() and (known == known.round()).all() else "scores"
