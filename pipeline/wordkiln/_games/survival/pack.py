"""Drawing a pack of survival puzzles: from the pool if it can serve, else from the whole list."""

from collections import Counter
from math import ceil
from typing import NamedTuple

import numpy as np

from wordkiln._analysis.analysis import StoredBuild
from wordkiln._base.arrays import Ints
from wordkiln._base.settings import DIFFICULTIES
from wordkiln._games.draws.chance import random_below, rank_within, seed_of, shuffled
from wordkiln._games.draws.familiarity import heading_cost
from wordkiln._games.draws.order import Order, Shares
from wordkiln._games.draws.rejections import Rejections
from wordkiln._games.survival import starts as choice
from wordkiln._games.survival.plan import common_plan

_PUZZLES_PER_ENDING = 30
"""An ending may close one puzzle in this many, unless the supply forces more."""
_SCORE_COST, _NOISE = 400, 300


def choose_starts(
    build: StoredBuild, pooled: choice.Starts, cuts: Ints, order: Order
) -> tuple[dict[int, str], Rejections]:
    """The pack's starting words in their order, each with its difficulty."""
    # The pool has one word of each class, which need not be the one in the theme.
    for afresh in (False, True) if order.theme is None else (True,):
        rejections = Rejections()
        starts = (
            _fresh(build, order, rejections)
            if afresh
            else _stored(build, pooled, order, rejections)
        )
        queue = _queue(build, order, starts, cuts, rejections)
        chosen = _Choice(order, queue)
        if not chosen.shares.left:
            break
    chosen.shares.even = False
    chosen.fill(order.count)
    rejections.add("starts with an overused ending", len(chosen.crowded_out), len(queue))
    # The best scorers end alike, so they must not all come first.
    words = shuffled(seed_of(order.seed, "survival order"), list(chosen.difficulty_of))
    return {word: chosen.difficulty_of[word] for word in words}, rejections


def _stored(
    build: StoredBuild, pooled: choice.Starts, order: Order, rejections: Rejections
) -> choice.Starts:
    words = choice.admitted(build.lexicon, pooled.words, order, rejections)
    rows = np.isin(pooled.words, words)
    return choice.Starts(*(column[rows] for column in pooled))


def _fresh(build: StoredBuild, order: Order, rejections: Rejections) -> choice.Starts:
    most = max(choice.POOL_SHARE, len(DIFFICULTIES) * order.count)
    words = choice.playable_starts(build, order, rejections)
    return choice.rate_starts(build, words, most, most, rejections)


class _Entry(NamedTuple):
    word: int
    difficulty: str
    size: int
    ending: int


def _queue(
    build: StoredBuild, order: Order, starts: choice.Starts, cuts: Ints, rejections: Rejections
) -> list[_Entry]:
    """The starts of the wanted difficulties, best first."""
    difficulties = choice.difficulties_of(build.lexicon, starts.words, starts.shortfalls, cuts)
    sizes = choice.size_of(build.lexicon.lengths[starts.words])
    rows = np.argsort(_costs(build, order, starts.words, sizes), kind="stable")
    wanted = np.isin(difficulties, order.difficulties)[rows]
    rows = rejections.sift("words outside --difficulty", rows, wanted)
    columns = (starts.words.tolist(), difficulties, sizes.tolist(), starts.endings.tolist())
    entries = list(map(_Entry, *columns))
    return [entries[row] for row in rows]


class _Choice:
    """Fills an order from a queue. Varied endings give way first, and then even sizes."""

    def __init__(self, order: Order, queue: list[_Entry]) -> None:
        self.difficulty_of: dict[int, str] = {}
        self.shares = Shares(order.count, order.difficulties)
        self.crowded_out: set[int] = set()
        self._queue, self._count = queue, order.count
        self._by_ending: Counter[int] = Counter()
        self._by_kind: Counter[tuple[str, int]] = Counter()
        kinds = len(order.difficulties) * max(len({entry.size for entry in queue}), 1)
        self.fill(ceil(order.count / kinds))
        self.fill(order.count)

    def fill(self, most_of_kind: int) -> None:
        """Take up to this many of each difficulty and size."""
        most_of_ending = ceil(self._count / _PUZZLES_PER_ENDING)
        while self._take(most_of_kind, most_of_ending) and self.shares.left:
            most_of_ending *= 2

    def _take(self, most_of_kind: int, most_of_ending: int) -> bool:
        """True if only its ending kept some start out."""
        crowded = False
        for word, difficulty, size, ending in self._queue:
            full = self._by_kind[difficulty, size] >= most_of_kind
            if full or word in self.difficulty_of or self.shares.room(difficulty) <= 0:
                continue
            if self._by_ending[ending] >= most_of_ending:
                crowded = True
                self.crowded_out.add(word)
                continue
            self.crowded_out.discard(word)
            self.difficulty_of[word] = difficulty
            self.shares.take(difficulty)
            self._by_kind[difficulty, size] += 1
            self._by_ending[ending] += 1
        return crowded


def _costs(build: StoredBuild, order: Order, words: Ints, sizes: Ints) -> Ints:
    """Low for a familiar word that scores well for its size."""
    behind = rank_within(sizes, -common_plan(build).scores[words])
    costs: Ints = _SCORE_COST * behind // np.bincount(sizes)[sizes]
    costs += heading_cost(build.lexicon, words)
    return costs + random_below(seed_of(order.seed, "survival"), words, _NOISE)
