"""How well known a word is, and how welcome in a puzzle."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wordkiln._base.arrays import Flags, Ints
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._languages.frequencies import zipf_frequencies

EVERYDAY, FAMILIAR, KNOWN, UNCOMMON = range(4)

SIGHT = np.array([230, 205, 155, 0], np.int16)
"""The chances in 256 that a simulated player thinks of a short word, by its tier."""

LEAST_ZIPF = 2.5
"""A word rarer than this, about three in ten million, is not printed while others serve."""

UNWELCOME = "grim or unwelcome words"

_USUAL_ZIPF = 4.0
_TIER_SIZES = (2_000, 8_000)
_TIER_COST, _FORM_COST = np.array([0, 40, 260, 1_000]), 200


def tier_limits(lexicon: Lexicon) -> Ints:
    """The highest rarity in each tier of common words.

    A word is EVERYDAY if fewer than 2,000 are better known, and FAMILIAR if fewer than 8,000 are.
    So where a list cannot tell its common words apart, all are EVERYDAY.
    """
    rarities = np.sort(lexicon.rarity[lexicon.common])
    if not len(rarities):
        return np.full(UNCOMMON, lexicon.rarity.min() - 1, np.int32)
    places = np.minimum([*_TIER_SIZES, len(rarities)], len(rarities)) - 1
    return np.asarray(rarities[places], np.int32)


def tiers(lexicon: Lexicon) -> Ints:
    """Each word's tier."""
    return np.searchsorted(tier_limits(lexicon), lexicon.rarity).astype(np.int8)


def heading_cost(lexicon: Lexicon, words: Ints) -> Ints:
    """How unwelcome each word is at the head of a puzzle: 0 for HORSE, 200 for THAN or TOLD."""
    tier = np.searchsorted(tier_limits(lexicon), lexicon.rarity[words])
    return np.asarray(_TIER_COST[tier] + _FORM_COST * lexicon.forms.inflected_or_grammar(words))


def zipf_of_common(lexicon: Lexicon) -> NDArray[np.float64]:
    """Each common word's Zipf frequency, and 0 for the others.

    In a language that has no figures, every common word counts as a usual one.
    """
    zipf = np.zeros(len(lexicon))
    found = zipf_frequencies(lexicon.language, lexicon.column.filter(lexicon.common))
    zipf[lexicon.common] = _USUAL_ZIPF if found is None else found
    return zipf


def unwelcome_words(lexicon: Lexicon) -> Flags:
    """The words that are fair to play, but should not head a puzzle: BULLET, MALICE, GIN."""
    return listed_words(lexicon, "grim") | listed_words(lexicon, "unwelcome")


def listed_words(lexicon: Lexicon, name: str) -> Flags:
    """Which words are in one of the language's lists."""
    listed = map(lexicon.language.fold, lexicon.language.profile.listed(name))
    return np.asarray(pc.is_in(lexicon.column, pa.array(listed, pa.string())))
