"""Which words make good starts."""

from typing import NamedTuple

import numpy as np

from wordkiln._analysis.analysis import Analysis
from wordkiln._base.arrays import Flags, Ints
from wordkiln._base.settings import SIZES
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._games.draws.chance import rank_within
from wordkiln._games.draws.familiarity import KNOWN, heading_cost, tiers
from wordkiln._games.draws.order import Order, grades, thirds
from wordkiln._games.draws.rejections import Rejections
from wordkiln._games.survival.plan import NONE, SurvivalPlan, best_plan, common_plan

LEAST_SCORE = 6
POOL_SHARE = 4_000
"""The most starts of each size in the pool."""
POOL_ALIKE = 350
"""The most of those that have one ending."""

_LONGEST_OF_SIZE = (6, 9)
_ENDING_LETTERS = 4


class Starts(NamedTuple):
    """Starting words, with each one's ending and how often the simulated player fell short."""

    words: Ints
    endings: Ints
    shortfalls: Ints


def size_of(lengths: Ints) -> Ints:
    """Places in SIZES."""
    return np.searchsorted(_LONGEST_OF_SIZE, lengths)


def difficulty_cuts(lexicon: Lexicon, starts: Starts) -> Ints:
    """For each size, the shortfalls at which medium and hard begin.

    Long words are harder on the whole, so cuts across all sizes would only repeat `size`.
    """
    sizes = size_of(lexicon.lengths[starts.words])
    return np.array([thirds(starts.shortfalls[sizes == size]) for size in range(len(SIZES))])


def difficulties_of(lexicon: Lexicon, words: Ints, shortfalls: Ints, cuts: Ints) -> list[str]:
    return grades(shortfalls, cuts[size_of(lexicon.lengths[words])])


def endings_of(analysis: Analysis, words: Ints) -> Ints:
    """The class in which each word's common chain comes down to four letters, or else stops.

    From there on all chains through that class are the same: EAST, EATS, SEAT, TEAS, ATE...
    """
    follow, lengths = common_plan(analysis).follow, analysis.classes.keys.lengths
    endings = analysis.classes.class_of[words]
    going = np.arange(len(words))
    while len(going):
        going = going[
            (lengths[endings[going]] > _ENDING_LETTERS) & (follow[endings[going]] != NONE)
        ]
        endings[going] = follow[endings[going]]
    return endings


def admitted(lexicon: Lexicon, words: Ints, order: Order, rejections: Rejections) -> Ints:
    """Those of `words` that --theme, --length and --size allow."""
    words = order.admit(lexicon, words, rejections)
    wanted = np.isin(SIZES, order.sizes)
    return rejections.sift("words outside --size", words, wanted[size_of(lexicon.lengths[words])])


def playable_starts(analysis: Analysis, order: Order, rejections: Rejections) -> Ints:
    """The best word of each letter class that passes the order's filters and is fit to print."""
    lexicon, sift = analysis.lexicon, rejections.sift
    words = admitted(lexicon, np.arange(len(lexicon)), order, rejections)
    words = sift("uncommon words", words, lexicon.common[words])
    scores = common_plan(analysis).scores[words]
    words = sift(f"common scores under {LEAST_SCORE}", words, scores >= LEAST_SCORE)
    words = sift(
        "chains with a sensitive word", words, ~_meets_sensitive(best_plan(analysis), words)
    )
    ranks = rank_within(analysis.classes.class_of[words], heading_cost(lexicon, words))
    return sift("anagrams of another start", words, ranks == 0)


def good_scorers(analysis: Analysis, words: Ints, rejections: Rejections) -> Ints:
    """Those that score at least as much as the middle common word of their size.

    Words both little known and inflected, such as SWORDFISHES, are left out.
    """
    lexicon, scores = analysis.lexicon, common_plan(analysis).scores
    sizes = size_of(lexicon.lengths)
    peers = (np.sort(scores[lexicon.common & (sizes == size)]) for size in range(len(SIZES)))
    middles = np.array([each[(len(each) - 1) // 2] if len(each) else 0 for each in peers])
    high = scores[words] >= middles[sizes[words]]
    words = rejections.sift("low scorers for their size", words, high)
    odd = (tiers(lexicon)[words] == KNOWN) & lexicon.forms.inflected_or_grammar(words)
    return rejections.sift("little-known inflections", words, ~odd)


def rate_starts(
    analysis: Analysis, words: Ints, most: int, most_alike: int, rejections: Rejections
) -> Starts:
    """Keep up to `most` of each size, and play them.

    They are the best scorers of each ending in turn, and no more than `most_alike` of one.
    """
    from wordkiln._games.survival.inside import WordsInside

    sizes, endings = size_of(analysis.lexicon.lengths[words]), endings_of(analysis, words)
    scores = common_plan(analysis).scores[words]
    turn = rank_within(endings.astype(np.int64) * len(SIZES) + sizes, -scores)
    spare = (rank_within(sizes, turn) >= most) | (turn >= most_alike)
    rejections.add("spare starts with a frequent ending", int(spare.sum()), len(words))
    words, endings = words[~spare], endings[~spare]
    analysis.workers.begin("playing survival", len(words))
    return Starts(words, endings, WordsInside(analysis).shortfalls(words) if len(words) else words)


def _meets_sensitive(plan: SurvivalPlan, words: Ints) -> Flags:
    """Whether each word's best chain holds a sensitive word. If so, all of its best chains do."""
    tainted = plan.classes.total(plan.classes.lexicon.sensitive.astype(np.int32)) > 0
    meets, here = np.zeros(len(words), np.bool_), plan.classes.class_of[words]
    going = np.arange(len(words) if tainted.any() else 0)
    while len(going):
        meets[going] |= tainted[here[going]]
        here[going] = plan.follow[here[going]]
        going = going[here[going] != NONE]
    return meets
