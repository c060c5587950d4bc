"""Which words make good starts, and how hard each is."""

from itertools import compress

import numpy as np
import pyarrow as pa

from wordkiln._analysis.analysis import Analysis, StoredBuild
from wordkiln._base.arrays import Flags, Ints
from wordkiln._base.settings import SIZES
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._games.draws.chance import rank_within
from wordkiln._games.draws.familiarity import (
    LEAST_ZIPF,
    UNWELCOME,
    heading_cost,
    listed_words,
    unwelcome_words,
    zipf_of_common,
)
from wordkiln._games.draws.order import Order, grades
from wordkiln._games.draws.rejections import Rejections
from wordkiln._games.survival.plan import NONE, SurvivalPlan, best_plan, common_plan
from wordkiln._languages.frequencies import zipf_frequencies
from wordkiln._languages.language import letters_key

LEAST_SCORE = 6
POOL_SHARE = 3_000
"""The most starts of each size in the pool."""
POOL_ALIKE = 300
"""The most of those that have one ending."""

PLAIN, LESSER, ROUGH = range(3)
"""A start's rank. A ROUGH one has a grim or rare word in its common chain. A LESSER one has a small
flaw: `choose_starts` finds those of its words, and `start_table` those of its simulated games."""

_LONGEST_OF_SIZE = (6, 9)
_ENDING_LETTERS = 4
_LEAST_START_ZIPF, _WELL_KNOWN_ZIPF, _LONGEST_PLAIN_CHAIN = 3.0, 3.3, 15
_LEAST_PLAIN_SCORE = 3
"""Where the simulated player seldom makes this, a start is one hard find and then padding."""
_GOOD_SHARE, _GREAT_SHARE = 50, 90
"""The percentiles of the simulated player's scores that are the goals."""


def size_of(lengths: Ints) -> Ints:
    """Places in SIZES."""
    return np.searchsorted(_LONGEST_OF_SIZE, lengths)


def endings_of(analysis: Analysis, words: Ints) -> Ints:
    """The class in which each word's common chain comes down to four letters, or else stops.

    From there on all chains through that class are the same: EAST, EATS, SEAT, TEAS, ATE...
    """
    follow, lengths = common_plan(analysis).follow, analysis.classes.lengths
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


def choose_starts(
    analysis: StoredBuild, order: Order, most: int, most_alike: int, rejections: Rejections
) -> tuple[Ints, Ints]:
    """Up to `most` starts of each size that are fit to print, one of a class, and their ranks.

    They are the best of each ending in turn, and no more than `most_alike` of one.
    """
    lexicon, sift, common = analysis.lexicon, rejections.sift, common_plan(analysis)
    scores = common.scores
    words = admitted(lexicon, np.arange(len(lexicon)), order, rejections)
    words = sift("uncommon words", words, lexicon.common[words])
    if order.theme is None:
        words = sift(UNWELCOME, words, ~unwelcome_words(lexicon)[words])
    words = sift(f"common scores under {LEAST_SCORE}", words, scores[words] >= LEAST_SCORE)
    tainted = chain_meets(best_plan(analysis), words, lexicon.sensitive)
    words = sift("chains with a sensitive word", words, ~tainted)
    turn = rank_within(analysis.classes.class_of[words], heading_cost(lexicon, words))
    words = sift("anagrams of another start", words, turn == 0)

    zipf = zipf_of_common(lexicon)
    jarring = listed_words(lexicon, "grim") | (zipf < LEAST_ZIPF)
    rough = chain_meets(common, words, lexicon.common & jarring)
    lesser = lexicon.forms.inflected_or_grammar(words) | (zipf[words] < _LEAST_START_ZIPF)
    lesser |= _is_dull(common, words)
    # Too many chains end through SIN or ALE to do without them.
    unwelcome = listed_words(lexicon, "unwelcome") & (lexicon.lengths > _ENDING_LETTERS)
    unwelcome = unwelcome | _spell_something_coarse(analysis)
    lesser |= chain_meets(common, words, lexicon.common & unwelcome)
    lesser[~lesser] = _opens_with_its_stem(common, words[~lesser])
    ranks = np.select([rough, lesser], [ROUGH, LESSER], PLAIN)
    sizes = size_of(lexicon.lengths[words])
    worth = ranks * (scores.max(initial=0) + 1) - scores[words]
    turn = rank_within(endings_of(analysis, words).astype(np.int64) * len(SIZES) + sizes, worth)
    kept = (rank_within(sizes, ranks * len(words) + turn) < most) & (turn < most_alike)
    return sift("spare starts with a frequent ending", words, kept), ranks[kept]


def _spell_something_coarse(build: StoredBuild) -> Flags:
    """The common words that are anagrams of a well-known blocked or sensitive one.

    A player tries every anagram of a chain's word, and so is led to it.
    """
    lexicon, flags = build.lexicon, np.zeros(len(build.lexicon), np.bool_)
    coarse = [*build.blocked, *lexicon.column.filter(lexicon.sensitive).to_pylist()]
    zipfs = zipf_frequencies(lexicon.language, pa.array(coarse, pa.string()))
    known = coarse if zipfs is None else compress(coarse, zipfs >= _WELL_KNOWN_ZIPF)
    if keys := set(map(letters_key, known)):
        common = lexicon.column.filter(lexicon.common).to_pylist()
        flags[lexicon.common] = [letters_key(word) in keys for word in common]
    return flags


def _is_dull(plan: SurvivalPlan, words: Ints) -> Flags:
    """Whether each chain is very long, or at once drops half the letters: ELOQUENT, NOTE."""
    drops_half = 2 * _letters_after_a_move(plan, words) <= plan.classes.lexicon.lengths[words]
    return np.asarray(drops_half | (plan.scores[words] > _LONGEST_PLAIN_CHAIN))


def _opens_with_its_stem(plan: SurvivalPlan, words: Ints) -> Flags:
    """Whether dropping an ending is as good as the first move: POPULARLY, POPULAR."""
    lexicon, kept = plan.classes.lexicon, _letters_after_a_move(plan, words).tolist()
    starts = zip(lexicon.column.take(words).to_pylist(), kept, strict=True)
    are_forms = lexicon.forms.are_forms
    return np.array([n < len(word) and are_forms(word, word[:n]) for word, n in starts], np.bool_)


def _letters_after_a_move(plan: SurvivalPlan, words: Ints) -> Ints:
    classes, own = plan.classes, plan.classes.class_of[words]
    is_alone = classes.total(plan.playable.astype(np.int32))[own] == 1
    return classes.lengths[np.where(is_alone, plan.follow[own], own)]


def words_missed(targets: Ints, games: Ints) -> Ints:
    """How hard each start is: the words by which its simulated games fall short, in all."""
    missed: Ints = (targets[:, None] - games).sum(axis=1)
    return missed


def goals(target: int, games: Ints) -> dict[str, int]:
    """Scores that one start's simulated games reach half the time, and one time in ten.

    Where the target leaves room, each is a step below the next.
    """
    good, great = np.percentile(games, [_GOOD_SHARE, _GREAT_SHARE], method="lower").tolist()
    great = max(min(great, target - 1), min(2, target))
    return {"good": max(min(good, great - 1), min(1, target)), "great": great}


def start_table(analysis: Analysis, words: Ints, ranks: Ints, games: Ints, cuts: Ints) -> pa.Table:
    """The pool, with each ending named by its letters."""
    lexicon = analysis.lexicon
    endings = lexicon.column.take(analysis.classes.first_words[endings_of(analysis, words)])
    targets = common_plan(analysis).scores[words]
    missed, sizes = words_missed(targets, games), size_of(lexicon.lengths[words])
    # To a person a long word looks hard, however well the simulated player does.
    seems_misrated = (missed < cuts[0]) & (sizes == len(SIZES) - 1)
    is_lesser = seems_misrated | (np.median(games, axis=1) < _LEAST_PLAIN_SCORE)
    return pa.table(
        {
            "start": lexicon.column.take(words),
            "difficulty": pa.array(grades(missed, cuts), pa.string()),
            "size": pa.array(SIZES).take(sizes),
            "max_score": best_plan(analysis).scores[words],
            "common_score": targets,
            "shortfall": (3 * games < 2 * targets[:, None]).sum(axis=1),
            "ending": pa.array(map(letters_key, endings.to_pylist()), pa.string()),
            "missed": missed,
            "rank": np.maximum(ranks, LESSER * is_lesser),
        }
    )


def chain_meets(plan: SurvivalPlan, words: Ints, marked: Flags) -> Flags:
    """Whether each word's chain holds a marked word."""
    holds = plan.classes.total(marked.astype(np.int32)) > 0
    meets, here = np.zeros(len(words), np.bool_), plan.classes.class_of[words]
    going = np.arange(len(words) if holds.any() else 0)
    while len(going):
        meets[going] |= holds[here[going]]
        here[going] = plan.follow[here[going]]
        going = going[here[going] != NONE]
    return meets
