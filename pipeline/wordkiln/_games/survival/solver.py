"""Exact Anagram Survival scores for every word at once.

best(class) is its number of words plus the highest best inside it. Classes are scored from the
shortest up. Each tries those already scored from the highest down, and stops at the first that fit.
"""

from functools import partial
from math import ceil

import numpy as np

from wordkiln._base.arrays import Flags, Ints
from wordkiln._base.workers import Workers
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._games.survival import NONE
from wordkiln._graphs.fits import FitIndex
from wordkiln._graphs.letter_classes import LetterClasses

# Far enough apart that no sum of lesser costs along a chain outweighs one greater cost.
_SENSITIVE_COST, _UNCOMMON_COST, _RAREST_COST = 1 << 46, 1 << 26, 1 << 8
_LEAST_BATCH, _MOST_BATCH = 1 << 10, 1 << 16
"""Each batch tabulates the scored classes afresh, so it pays to have few."""


def plan_survival(
    classes: LetterClasses, playable: Flags, workers: Workers
) -> tuple[Ints, Ints, Ints]:
    """Best play from every class, with the `playable` words only: the arrays of a `SurvivalPlan`.

    Among equally long chains it takes the fewest sensitive words, then the fewest uncommon ones,
    then the best known.
    """
    index = FitIndex(classes.keys)
    words = classes.total(playable.astype(np.int32)).astype(np.int32)
    best = words.copy()
    familiarity = -classes.total(_costs(classes.lexicon) * playable)
    follow = np.full(len(classes), NONE, np.int32)
    lengths = classes.lengths[index.order]
    # For each class that is scored and has a word: minus its best, above its place in the index.
    ranking = np.empty(0, np.int64)

    workers.begin("scoring", len(classes))
    for length in np.flatnonzero(np.bincount(lengths)).tolist():
        places = np.flatnonzero(lengths == length)
        outers, ranked = index.order[places], index.order.take(ranking.astype(np.int32))
        search = partial(index.follow_best, ranked, best, familiarity, follow)
        share = ceil(len(outers) / workers.jobs)
        workers.in_batches(search, outers, min(max(share, _LEAST_BATCH), _MOST_BATCH))
        going_on = outers[follow[outers] != NONE]
        best[going_on] += best[follow[going_on]]
        familiarity[going_on] += familiarity[follow[going_on]]
        entries = (-best[outers].astype(np.int64) << 32 | places)[words[outers] > 0]
        ranking = np.sort(np.append(ranking, np.sort(entries)), kind="stable")  # A merge.
    return best, familiarity, follow


def _costs(lexicon: Lexicon) -> Ints:
    """How unwelcome each word is in a printed chain."""
    grades, grade = np.unique(lexicon.rarity, return_inverse=True)
    costs: Ints = grade * _RAREST_COST // len(grades)
    costs += ~lexicon.common * _UNCOMMON_COST + lexicon.sensitive * _SENSITIVE_COST
    return costs
