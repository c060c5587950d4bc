"""Drawing a pack of Wordiff starts."""

from collections import Counter

import numpy as np

from wordkiln._analysis.analysis import StoredBuild
from wordkiln._base.settings import DIFFICULTIES
from wordkiln._games.contract import Puzzle
from wordkiln._games.draws.chance import random_below, rank_within, seed_of, shuffled
from wordkiln._games.draws.familiarity import heading_cost
from wordkiln._games.draws.order import Drawn, Order, Shares
from wordkiln._games.draws.rejections import Rejections
from wordkiln._games.draws.shown_words import ShownWords
from wordkiln._games.wordiff.starts import fit_starts

_NOISE = 400


def draw_wordiff(build: StoredBuild, stored: dict[str, Puzzle], order: Order) -> Drawn:
    """Evenly over the difficulties, and half for each player where the supply allows."""
    rejections = Rejections()
    queue = _queue(build, stored, order, rejections)
    supply = Counter(puzzle["first_player_wins"] for puzzle in queue)
    scarce = supply[True] < supply[False]
    shares, chosen = Shares(order.count, order.difficulties), set()

    def take(winner: bool, most: int) -> None:
        for row, puzzle in enumerate(queue):
            wanted = puzzle["first_player_wins"] == winner and shares.room(puzzle["difficulty"]) > 0
            if most and wanted and row not in chosen:
                chosen.add(row)
                shares.take(puzzle["difficulty"])
                most -= 1

    take(scarce, order.count // 2)
    for shares.even in (True, False):
        take(not scarce, shares.left)
        take(scarce, shares.left)
    # In the queue the winners take turns, which would give the answers away.
    rows = shuffled(seed_of(order.seed, "wordiff order"), sorted(chosen))
    puzzles = [queue[row] for row in rows]
    return Drawn(puzzles, rejections, _balance(puzzles))


def _queue(
    build: StoredBuild, stored: dict[str, Puzzle], order: Order, rejections: Rejections
) -> list[Puzzle]:
    """The starts that pass the filters: familiar starts and answers first, kinds in turn."""
    lexicon = build.lexicon
    words = fit_starts(build, order, rejections)
    puzzles = [stored[start] for start in lexicon.column.take(words).to_pylist()]
    answers = ShownWords(lexicon).numbers(each["winning_move"] or each["start"] for each in puzzles)
    costs = random_below(seed_of(order.seed, "wordiff"), words, _NOISE) + heading_cost(
        lexicon, words
    )
    costs += heading_cost(lexicon, np.array(answers, np.int64)) // 2
    wins = np.array([each["first_player_wins"] for each in puzzles], np.int64)
    grades = np.array([DIFFICULTIES.index(each["difficulty"]) for each in puzzles], np.int64)
    rows = np.lexsort((costs, rank_within(2 * grades + wins, costs)))
    wanted = np.isin(DIFFICULTIES, order.difficulties)[grades[rows]]
    return [puzzles[row] for row in rejections.sift("words outside --difficulty", rows, wanted)]


def _balance(puzzles: list[Puzzle]) -> list[str]:
    first = sum(puzzle["first_player_wins"] for puzzle in puzzles)
    second = len(puzzles) - first
    note = f"the first player wins {first:,} and the second {second:,}"
    if abs(first - second) > 1:
        note += ": the supply allows no better balance"
    return [note] if puzzles else []
