"""How often words are used, by wordfreq. Its data is CC BY-SA, so none of it is bundled."""

from collections.abc import Callable
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wordkiln._languages.language import Language

_HIGHEST_ZIPF = 9
_FILED_UNDER = {"bs": "sh", "hr": "sh", "no": "nb", "sr": "sh", "tl": "fil"}


def zipf_frequencies(language: Language, words: pa.Array) -> NDArray[np.float64] | None:
    """Each folded word's Zipf frequency, where 3 is once in a million words and 0 is unseen.

    None for a language that wordfreq does not cover.
    """
    table = _table(language)
    if table is None:
        return None
    known, frequencies = table
    words = _as_counted(words, language)
    if len(words) < len(known):  # Arrow hashes its second argument, which is best kept short.
        is_wanted = pc.is_in(known, words)
        known, frequencies = known.filter(is_wanted), frequencies[np.asarray(is_wanted)]
    places = np.array(pc.index_in(words, known).fill_null(len(known)), np.int32)
    return np.append(frequencies, 0.0)[places]


def by_use(language: Language) -> pa.Array:
    """The words that wordfreq knows, the most used first."""
    table = _table(language)
    return table[0] if table else pa.array([], pa.string())


@cache
def _table(language: Language) -> tuple[pa.Array, NDArray[np.float64]] | None:
    """Its words, the most used first, and their frequencies. Two may be one word when folded."""
    import wordfreq

    code = _FILED_UNDER.get(language.base, language.base)
    if code not in wordfreq.available_languages():
        return None
    by_centibel = wordfreq.get_frequency_list(code)
    known = pa.array(by_centibel, pa.list_(pa.string())).values
    known = _as_counted(respelt(known, language.fold_lines), language)
    centibels = np.repeat(np.arange(len(by_centibel)), list(map(len, by_centibel)))
    return known, (100 * _HIGHEST_ZIPF - centibels) / 100


def _as_counted(words: pa.Array, language: Language) -> pa.Array:
    """As wordfreq spells them: ß as ss, Serbian in Latin letters, Hebrew without its points."""
    from wordfreq.preprocess import preprocess_text

    code = _FILED_UNDER.get(language.base, language.base)
    return respelt(words, lambda lines: preprocess_text(lines, code))  # type: ignore[arg-type]


def respelt(words: pa.Array, respell: Callable[[str], str]) -> pa.Array:
    """Respell the words that are not ASCII, as the lines of one text."""
    foreign = pc.invert(pc.string_is_ascii(words))
    if not (chosen := words.filter(foreign).to_pylist()):
        return words
    lines = pc.split_pattern(pa.array([respell("\n".join(chosen))]), "\n")
    return pc.replace_with_mask(words, foreign, lines.values)
