"""Which words make good starts, and how hard each is."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._analysis.analysis import Analysis
from wordkiln._base.arrays import Flags, Ints, rank_within
from wordkiln._base.settings import DIFFICULTIES, SIZES
from wordkiln._games.pool import PuzzleRequest, among, difficulties_by_thirds, span_text, within
from wordkiln._games.rejections import Rejections
from wordkiln._games.survival import NONE
from wordkiln._games.survival.plan import SurvivalPlan, best_plan, common_plan
from wordkiln._games.word_quality import (
    CHAIN_WORD,
    COMMON,
    GOOD_START,
    WELCOME,
    Flaw,
    word_quality,
)
from wordkiln._languages.language import letters_key

LEAST_SCORE, CHILDRENS_SCORES = 6, (4, 10)
POOL_SHARE, POOL_ALIKE = 3_000, 300
"""The most starts of one size in the pool, and the most of those that have one ending."""

GOOD, LESSER, ROUGH = range(3)
"""A start's rank. A ROUGH one has a grim or rare word in its common chain. A LESSER one has a small
flaw: `_ranks` finds those of its words, and `start_table` those of its simulated games."""

_LONGEST_OF_SIZE = (6, 9)
_ENDING_LETTERS = 4
_LONGEST_GOOD_CHAIN = 15
_LEAST_USUAL_SCORE = 3
"""If the simulated player seldom scores this, the puzzle is one hard find and then easy filler."""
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


def choose_starts(
    analysis: Analysis, request: PuzzleRequest, rejections: Rejections
) -> tuple[Ints, Ints]:
    """The starts that pass the filters and are fit to print, one of a class, and their ranks.

    Of too many, it keeps the best of each ending in turn, so that every ending is among them.
    """
    lexicon, quality, sift = analysis.lexicon, word_quality(analysis), rejections.sift
    words = request.admit(lexicon, np.arange(len(lexicon)), rejections)
    is_wanted = np.isin(SIZES, request.size or SIZES)[size_of(lexicon.lengths[words])]
    words = sift("words outside --size", words, is_wanted)
    words = quality.sift(words, WELCOME if request.theme is None else COMMON, rejections)
    scores = common_plan(analysis).scores
    if request.audience:
        reason = f"common scores outside {span_text(CHILDRENS_SCORES)}"
        words = sift(reason, words, within(scores[words], CHILDRENS_SCORES))
    else:
        words = sift(f"common scores under {LEAST_SCORE}", words, scores[words] >= LEAST_SCORE)
    if request.key_letter or request.audience:
        # There are starts to spare with a key letter, and no child should meet a grim word.
        words = sift("chains with a grim or rare word", words, ~_is_rough(analysis, words))
    if request.key_letter:
        words = sift(
            "chains that open by dropping an ending", words, ~_drops_an_ending(analysis, words)
        )
    is_clean = ~best_plan(analysis).meets(words, lexicon.sensitive)
    words = sift("chains with a sensitive word", words, is_clean)
    turn = rank_within(analysis.classes.class_of[words], quality.heading_cost(words))
    words = sift("anagrams of another start", words, turn == 0)

    ranks, sizes = _ranks(analysis, words, request.key_letter), size_of(lexicon.lengths[words])
    most = max(2 * POOL_SHARE, 3 * request.count)
    most, most_alike = (POOL_SHARE, POOL_ALIKE) if request.is_whole_pool else (most, most)
    worth = ranks * (scores.max(initial=0) + 1) - scores[words]
    turn = rank_within(endings_of(analysis, words).astype(np.int64) * len(SIZES) + sizes, worth)
    kept = (rank_within(sizes, ranks * len(words) + turn) < most) & (turn < most_alike)
    return sift("spare starts with a frequent ending", words, kept), ranks[kept]


def _ranks(analysis: Analysis, words: Ints, has_key_letter: bool) -> Ints:
    lexicon, quality, plan = analysis.lexicon, word_quality(analysis), common_plan(analysis)
    # Too many chains end through SIN or ALE to do without the short unwelcome words.
    is_unwelcome = quality.has(Flaw.UNWELCOME) & (lexicon.lengths > _ENDING_LETTERS)
    is_lesser = ~quality.meets(GOOD_START)[words] | _is_dull(plan, words)
    is_awkward = is_unwelcome | quality.has(Flaw.SPELLS_COARSE_WORD) | quality.is_stilted()
    is_lesser |= plan.meets(words, is_awkward)
    if has_key_letter:  # Plain chains nearly all run through plurals, so only these can be choosy.
        is_lesser |= 3 * plan.count(words, quality.has(Flaw.PLURAL)) > plan.scores[words]
    is_lesser[~is_lesser] = _opens_with_its_stem(plan, words[~is_lesser])
    return np.select([_is_rough(analysis, words), is_lesser], [ROUGH, LESSER], GOOD)


def _is_rough(analysis: Analysis, words: Ints) -> Flags:
    is_jarring = analysis.lexicon.common & ~word_quality(analysis).meets(CHAIN_WORD)
    return common_plan(analysis).meets(words, is_jarring)


def _is_dull(plan: SurvivalPlan, words: Ints) -> Flags:
    """Whether each chain is very long, or at once drops half the letters: ELOQUENT, NOTE."""
    drops_half = 2 * _letters_after_a_move(plan, words) <= plan.classes.lexicon.lengths[words]
    return np.asarray(drops_half | (plan.scores[words] > _LONGEST_GOOD_CHAIN))


def _opens_with_its_stem(plan: SurvivalPlan, words: Ints) -> Flags:
    """Whether dropping an ending is as good as the first move: POPULARLY, POPULAR."""
    lexicon, kept = plan.classes.lexicon, _letters_after_a_move(plan, words).tolist()
    texts = lexicon.column.take(words).to_pylist()
    stems = [text[:size] for text, size in zip(texts, kept, strict=True)]
    known = set(lexicon.column.filter(lexicon.common).to_pylist()) if texts else set()
    pairs, are_forms = zip(texts, stems, strict=True), lexicon.forms.are_forms
    return np.array([a != b and b in known and are_forms(a, b) for a, b in pairs], np.bool_)


def _drops_an_ending(analysis: Analysis, words: Ints) -> Flags:
    """Whether either printed chain begins with the start cut short, or with another form of it."""
    flags, are_forms = (
        _opens_with_its_stem(common_plan(analysis), words),
        analysis.lexicon.forms.are_forms,
    )
    for plan in (best_plan(analysis), common_plan(analysis)):
        openings = pc.list_slice(plan.chains(words), 0, 2).to_pylist()
        flags |= np.array([a.startswith(b) or are_forms(a, b) for a, b in openings], np.bool_)
    return flags


def _letters_after_a_move(plan: SurvivalPlan, words: Ints) -> Ints:
    classes, own = plan.classes, plan.classes.class_of[words]
    is_alone = classes.total(plan.playable.astype(np.int32))[own] == 1
    return classes.lengths[np.where(is_alone, plan.follow[own], own)]


def start_table(
    analysis: Analysis, words: Ints, ranks: Ints, games: Ints, pool_missed: Ints | None
) -> pa.Table:
    """A row for each start. `games` has a row of the simulated player's scores for each.

    The more words those games miss, the harder a start is: beside the pool's starts if their
    figures are given, and else beside these.
    """
    lexicon, best, common = analysis.lexicon, best_plan(analysis), common_plan(analysis)
    endings = lexicon.column.take(analysis.classes.first_words[endings_of(analysis, words)])
    targets, sizes = common.scores[words], size_of(lexicon.lengths[words])
    missed = (targets[:, None] - games).sum(axis=1)
    difficulties = difficulties_by_thirds(missed, missed if pool_missed is None else pool_missed)
    # To a person a long word looks hard, however well the simulated player does.
    seems_misrated = among(difficulties, DIFFICULTIES[:1]) & (sizes == len(SIZES) - 1)
    is_lesser = seems_misrated | (np.median(games, axis=1) < _LEAST_USUAL_SCORE)
    return pa.table(
        {
            "start": lexicon.column.take(words),
            "difficulty": difficulties,
            "size": pa.array(SIZES).take(sizes),
            "max_score": best.scores[words],
            "common_score": targets,
            "shortfall": (3 * games < 2 * targets[:, None]).sum(axis=1),
            "ending": pa.array(map(letters_key, endings.to_pylist()), pa.string()),
            "missed": missed,
            "solution": best.chains(words),
            "common_solution": common.chains(words),
            "goals": _goals(targets, games),
            "rank": np.maximum(ranks, LESSER * is_lesser),
        }
    )


def _goals(targets: Ints, games: Ints) -> pa.Array:
    """The scores that each start's simulated games reach half the time, and one time in ten.

    Where the target leaves room, good is below great, and great below the target.
    """
    places = (games.shape[1] - 1) * np.array([_GOOD_SHARE, _GREAT_SHARE]) // 100
    good, great = np.sort(games, axis=1)[:, places].T
    great = np.maximum(np.minimum(great, targets - 1), np.minimum(2, targets))
    good = np.maximum(np.minimum(good, great - 1), np.minimum(1, targets))
    return pa.StructArray.from_arrays([good, great], ["good", "great"])
