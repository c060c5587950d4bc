"""Exact Anagram Survival scores for every word at once.

best(class) is its number of words plus the highest best inside it. Give each word of a class a
level: the class covers the levels above the best inside it, up to its own best. A best chain passes
through every level below its score, and all of the chain fits wherever its head does. So "does
anything inside score n or more?" is the same as "does a class that covers level n fit?", and only
the few classes on that level need be searched.
"""

from functools import partial

import numpy as np

from wordkiln._base.arrays import Flags, Ints
from wordkiln._base.workers import Workers
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._games.survival.plan import NONE, SurvivalPlan
from wordkiln._graphs.fit_kernels import Shelves, find_best_inside
from wordkiln._graphs.fits import BATCH, FitIndex, room_to_search
from wordkiln._graphs.letter_classes import LetterClasses

# Far enough apart that no sum of lesser costs along a chain outweighs one greater cost.
_SENSITIVE_COST, _UNCOMMON_COST, _RAREST_COST = 1 << 46, 1 << 26, 1 << 8


def plan_survival(classes: LetterClasses, playable: Flags, workers: Workers) -> SurvivalPlan:
    """Best play from every class, with the `playable` words only.

    Among equally long chains it takes the fewest sensitive words, then the fewest uncommon ones,
    then the best known.
    """
    index = FitIndex(classes.keys)
    words = classes.total(playable.astype(np.int32)).astype(np.int32)
    best = words.copy()
    familiarity = -classes.total(_costs(classes.lexicon) * playable)
    follow = np.full(len(classes), NONE, np.int32)
    lengths = classes.keys.lengths[index.order]
    # The levels that each class covers, in the index's order. It covers none until it is scored.
    lowest, highest = np.ones(len(classes), np.int64), np.zeros(len(classes), np.int64)

    def search(by_level: Shelves, outers: Ints) -> None:
        places, runs = room_to_search(by_level)
        find_best_inside(outers, index.keys, by_level, places, runs, best, familiarity, follow)

    workers.begin("scoring", len(classes))
    for length in classes.keys.by_length:
        rows = np.flatnonzero(lengths == length)
        outers = index.order[rows]
        workers.in_batches(partial(search, index.shelve(lowest, highest)), outers, BATCH)
        going_on = outers[follow[outers] != NONE]
        best[going_on] += best[follow[going_on]]
        familiarity[going_on] += familiarity[follow[going_on]]
        highest[rows] = best[outers]
        lowest[rows] = best[outers] - words[outers] + 1
    return SurvivalPlan(classes, playable, best, familiarity, follow)


def _costs(lexicon: Lexicon) -> Ints:
    """How unwelcome each word is in a printed chain."""
    grades, grade = np.unique(lexicon.rarity, return_inverse=True)
    costs: Ints = grade * _RAREST_COST // len(grades)
    costs += ~lexicon.common * _UNCOMMON_COST + lexicon.sensitive * _SENSITIVE_COST
    return costs
