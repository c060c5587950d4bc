"""How well known a word is, in three tiers that mean the same for every kind of list."""

import numpy as np

from wordkiln._arrays import Ints
from wordkiln._dictionary.lexicon import Lexicon

EVERYDAY, FAMILIAR, KNOWN, UNCOMMON = range(4)

_TIER_SIZES = (2_000, 8_000)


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
