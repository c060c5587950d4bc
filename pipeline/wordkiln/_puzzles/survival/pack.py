"""Drawing a pack of survival puzzles: from the pool if it can serve, else from the whole list."""

from collections import Counter

import numpy as np

from wordkiln._arrays import Ints
from wordkiln._puzzles.chance import dice, rank_within, seed_of
from wordkiln._puzzles.order import Drawn, Order, Shares, grades
from wordkiln._puzzles.rejections import Rejections
from wordkiln._puzzles.survival import choice
from wordkiln._puzzles.survival.pool import SurvivalPool
from wordkiln._settings import DIFFICULTIES, SIZES
from wordkiln._stored import StoredBuild

_PUZZLES_PER_ENDING = 50
"""An ending may close one puzzle in this many, unless the supply forces more."""
_SCORE_COST, _STRANGENESS_COST, _NOISE = 300, 60, 400


def draw_survival(build: StoredBuild, order: Order) -> Drawn:
    pool, rejections = SurvivalPool(build), Rejections()
    chosen: dict[int, str] = {}
    if order.theme is None:
        words = order.admit(build.lexicon, pool.starts.words, rejections)
        sizes = np.array(SIZES)[choice.size_of(build.lexicon.lengths[words])]
        words = rejections.sift("words outside --size", words, np.isin(sizes, order.sizes))
        rows = np.isin(pool.starts.words, words)
        starts = choice.Starts(*(column[rows] for column in pool.starts))
        chosen = _choose(build, order, starts, pool.cuts, rejections, evenly=True)
    if len(chosen) < order.count:
        rejections = Rejections()
        words = choice.playable_starts(build, order, rejections)
        most = max(choice.POOL_SHARE, len(DIFFICULTIES) * order.count)
        starts = choice.rate_starts(build, words, most, rejections)
        chosen = _choose(build, order, starts, pool.cuts, rejections, evenly=False)
    return Drawn([pool.spell_out(*each) for each in chosen.items()], rejections)


def _choose(
    build: StoredBuild,
    order: Order,
    starts: choice.Starts,
    cuts: Ints,
    rejections: Rejections,
    evenly: bool,
) -> dict[int, str]:
    """Words with their difficulties. Varied endings give way first, then even sizes."""
    difficulties = grades(starts.shortfalls, cuts)
    sizes = choice.size_of(build.lexicon.lengths[starts.words])
    rows = np.argsort(_costs(build, order, starts.words, sizes), kind="stable")
    wanted = np.isin(difficulties, order.difficulties)[rows]
    rows = rejections.sift("words outside --difficulty", rows, wanted)
    queue = [
        (int(starts.words[at]), difficulties[at], sizes[at], starts.endings[at]) for at in rows
    ]

    shares, chosen = Shares(order.count, order.difficulties), {}
    by_ending: Counter[int] = Counter()
    by_kind: Counter[tuple[str, int]] = Counter()
    passed_over = set()
    even_kind = -(-order.count // (len(order.difficulties) * max(len(set(sizes)), 1)))
    for shares.even, most_of_kind in (
        (True, even_kind),
        (True, order.count),
        (evenly, order.count),
    ):
        most_of_ending, crowded = -(-order.count // _PUZZLES_PER_ENDING), True
        while crowded and shares.left:
            crowded = False
            for word, difficulty, size, ending in queue:
                full = shares.room(difficulty) <= 0 or by_kind[difficulty, size] >= most_of_kind
                if full or word in chosen:
                    continue
                if by_ending[ending] >= most_of_ending:
                    crowded = True
                    passed_over.add(word)
                    continue
                chosen[word] = difficulty
                shares.take(difficulty)
                by_kind[difficulty, size] += 1
                by_ending[ending] += 1
            most_of_ending *= 2
    rejections.add("starts with an overused ending", len(passed_over - chosen.keys()), len(queue))
    return chosen


def _costs(build: StoredBuild, order: Order, words: Ints, sizes: Ints) -> Ints:
    """Low for a familiar word that scores well for its size."""
    behind = rank_within(sizes, -build.common_survival.scores[words])
    costs: Ints = _SCORE_COST * behind // np.bincount(sizes)[sizes]
    costs += _STRANGENESS_COST * choice.strangeness(build, words)
    return costs + dice(seed_of(order.seed, "survival"), words, _NOISE)
