"""How well known a word is, in tiers that mean the same for every kind of list."""

import numpy as np

from wordkiln._base.arrays import Ints
from wordkiln._dictionary.lexicon import Lexicon

EVERYDAY, FAMILIAR, KNOWN, UNCOMMON = range(4)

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
