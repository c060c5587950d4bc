"""Which words a ladder should print, and how welcome each is between the ends."""

from collections.abc import Collection

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._base.arrays import Flags, Ints
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._games.draws.familiarity import LEAST_ZIPF, tiers, unwelcome_words, zipf_of_common

MOST_TEDIOUS_RUNGS = 1

# Each is more than any route's sum of the lesser ones.
_SENSITIVE_COST, _UNCOMMON_COST, _UNFIT_COST = 1 << 44, 1 << 34, 1 << 24
_UNCLUED_COST, _TEDIOUS_COST = 3_000, 2_000
_INFLECTED_COST, _SHORT_COST, _TIER_COST = 60, 60, 10
_PLAIN_ZIPF, _RARITY_COST = 4.2, 40
_LEAST_LETTERS = 3


class Standards:
    """Each array has an entry for each word.

    A `fit` word is common, used often enough and not unwelcome. A solution is the shortest route
    whose rungs have the least `costs` in all.
    """

    def __init__(self, lexicon: Lexicon, clued: Collection[str]) -> None:
        self.lexicon, self.tiers, self.unwelcome = lexicon, tiers(lexicon), unwelcome_words(lexicon)
        zipf = zipf_of_common(lexicon)
        self.rare = zipf < LEAST_ZIPF
        self.fit: Flags = lexicon.common & ~self.rare & ~self.unwelcome
        common = np.flatnonzero(lexicon.common)
        self.tedious, self.inflected = np.zeros((2, len(lexicon)), np.bool_)
        self.tedious[common] = lexicon.forms.tedious_rungs(common)
        self.inflected[common] = lexicon.forms.inflected_or_grammar(common)
        has_clue = np.asarray(pc.is_in(lexicon.column, pa.array(clued, pa.string())))

        self.costs: Ints = (_RARITY_COST * np.maximum(_PLAIN_ZIPF - zipf, 0) ** 2).astype(np.int64)
        for cost, times in (
            (_TIER_COST, self.tiers),
            (_SHORT_COST, lexicon.lengths < _LEAST_LETTERS),
            (_INFLECTED_COST, self.inflected),
            (_TEDIOUS_COST, self.tedious),
            (_UNCLUED_COST * bool(clued), ~has_clue),
            (_UNFIT_COST, ~self.fit),
            (_UNCOMMON_COST, ~lexicon.common),
            (_SENSITIVE_COST, lexicon.sensitive),
        ):
            self.costs += cost * times.astype(np.int64)
