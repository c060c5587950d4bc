"""Which words make good Wordiff starts, each with its winner and winning move."""

import numpy as np
import pyarrow as pa

from wordkiln._analysis.analysis import StoredBuild
from wordkiln._base.arrays import Flags, Ints
from wordkiln._games.draws.chance import hashes_of, rank_within
from wordkiln._games.draws.familiarity import UNWELCOME, unwelcome_words
from wordkiln._games.draws.order import Order, grades
from wordkiln._games.draws.rejections import Rejections
from wordkiln._games.wordiff import solver as wordiff

MOST_STARTS = 10_000
"""Of a list that has more than twice as many, only so many for each winner are kept, by lot."""


class Outcomes:
    """The wordiff stage's answers, looked up by word number."""

    def __init__(self, build: StoredBuild) -> None:
        self._lexicon = build.lexicon
        self._moves = build.table("wordiff", "outcomes.parquet")["winning_move"].combine_chunks()
        self._row_of = np.cumsum(wordiff.playable(build.lexicon)) - 1

    def winning_moves(self, words: Ints) -> list[str | None]:
        """None where the first player loses."""
        return list(self._moves.take(self._row_of[words]).to_pylist())


def good_starts(build: StoredBuild, words: Ints, rejections: Rejections) -> Ints:
    """Those of 3 or 4 letters that have enough common replies."""
    sift = rejections.sift
    words = sift("words not of 3 or 4 letters", words, wordiff.may_start(build.lexicon)[words])
    enough = wordiff.common_replies(build, words) >= wordiff.MIN_COMMON_REPLIES
    return sift(f"words with under {wordiff.MIN_COMMON_REPLIES} common replies", words, enough)


def is_won_cleanly(build: StoredBuild, words: Ints) -> Flags:
    """False where only a sensitive word wins."""
    sensitive = set(build.lexicon.column.filter(build.lexicon.sensitive).to_pylist())
    return np.array([move not in sensitive for move in Outcomes(build).winning_moves(words)], bool)


def fit_starts(build: StoredBuild, order: Order, rejections: Rejections) -> Ints:
    """The starts that pass an order's filters and are fit to print."""
    lexicon, sift = build.lexicon, rejections.sift
    words = order.admit(lexicon, np.arange(len(lexicon)), rejections)
    words = sift("uncommon words", words, lexicon.common[words])
    if order.theme is None:
        words = sift(UNWELCOME, words, ~unwelcome_words(lexicon)[words])
    words = good_starts(build, words, rejections)
    words = sift("starts won only by a sensitive word", words, is_won_cleanly(build, words))
    most = max(MOST_STARTS, order.count)
    if len(words) <= 2 * most:
        return words
    lots = hashes_of("wordiff", lexicon.column.take(words).to_pylist())
    turn = rank_within(build.array("wordiff", "wins")[words], lots)
    return sift("spare starts", words, turn < most)


def start_table(build: StoredBuild, words: Ints, cuts: Ints) -> pa.Table:
    """`cuts` divide minus the number of common replies, since fewer is harder."""
    replies = wordiff.common_replies(build, words)
    moves = pa.array(Outcomes(build).winning_moves(words), pa.string())
    return pa.table(
        {
            "start": build.lexicon.column.take(words),
            "difficulty": pa.array(grades(-replies, cuts), pa.string()),
            "first_player_wins": moves.is_valid(),
            "winning_move": moves,
            "common_replies": replies,
        }
    )
