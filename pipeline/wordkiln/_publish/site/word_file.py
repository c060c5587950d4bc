"""The word list as the browser loads it."""

from os.path import commonprefix
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._base.arrays import Flags
from wordkiln._dictionary.lexicon import Lexicon

PACKED_FROM = 2_000_000
"""A list of fewer characters than this is left as plain words, which are quicker to read."""


def graded_words(lexicon: Lexicon) -> dict[str, Any]:
    """The words of each kind: a line for each grade of rarity, the best known first.

    The order carries every mark that the browser needs, at no cost for each word.
    """
    kinds = {
        "common": lexicon.common,
        "uncommon": ~lexicon.common & ~lexicon.sensitive,
        "sensitive": lexicon.sensitive,
    }
    texts = {kind: _lines(lexicon, chosen) for kind, chosen in kinds.items()}
    if sum(map(len, texts.values())) < PACKED_FROM:
        return texts
    texts = {kind: "\n".join(map(packed, text.split("\n"))) for kind, text in texts.items()}
    return {"format_version": 2, **texts}


def packed(line: str) -> str:
    """Put a count for the characters that a word shares with the one before it.

    >>> packed("chat chaton chatons chien")
    'chat 4on 6s 2ien'
    """
    words, parts = line.split(" "), []
    for before, word in zip(["", *words], words, strict=False):
        shared = commonprefix([before, word])  # noqa: RUF071
        # JavaScript counts in UTF-16.
        count = len(shared.encode("utf-16-le")) // 2
        parts.append(f"{count or ''}{word[len(shared) :]}")
    return " ".join(parts)


def _lines(lexicon: Lexicon, chosen: Flags) -> str:
    words = np.flatnonzero(chosen)
    words = words[np.argsort(lexicon.rarity[words], kind="stable")]
    _, firsts = np.unique(lexicon.rarity[words], return_index=True)
    texts = lexicon.column.take(words).cast(pa.string())
    grades = pa.ListArray.from_arrays(np.append(firsts, len(words)), texts)
    return "\n".join(pc.binary_join(grades, " ").to_pylist())
