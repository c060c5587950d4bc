"""The word list as the browser loads it."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._base.arrays import Flags
from wordkiln._dictionary.lexicon import Lexicon


def graded_words(lexicon: Lexicon) -> dict[str, str]:
    """The words of each kind: a line for each grade of rarity, the best known first.

    The order carries every mark that the browser needs, at no cost for each word.
    """
    kinds = {
        "common": lexicon.common,
        "uncommon": ~lexicon.common & ~lexicon.sensitive,
        "sensitive": lexicon.sensitive,
    }
    return {kind: _lines(lexicon, chosen) for kind, chosen in kinds.items()}


def _lines(lexicon: Lexicon, chosen: Flags) -> str:
    words = np.flatnonzero(chosen)
    words = words[np.argsort(lexicon.rarity[words], kind="stable")]
    _, firsts = np.unique(lexicon.rarity[words], return_index=True)
    texts = lexicon.column.take(words).cast(pa.string())
    grades = pa.ListArray.from_arrays(np.append(firsts, len(words)), texts)
    return "\n".join(pc.binary_join(grades, " ").to_pylist())
