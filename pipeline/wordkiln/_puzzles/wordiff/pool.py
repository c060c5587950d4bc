"""Wordiff's starting words, each with its winner and winning move."""

from functools import cached_property

import numpy as np
import pyarrow as pa

from wordkiln._base.arrays import Ints
from wordkiln._base.errors import InputError
from wordkiln._games import wordiff
from wordkiln._puzzles.contract import Candidate, Puzzle
from wordkiln._puzzles.ids import puzzle_id
from wordkiln._puzzles.order import Order, grades
from wordkiln._puzzles.rejections import Rejections
from wordkiln._puzzles.shown_words import ShownWords
from wordkiln._stored import StoredBuild


class Outcomes:
    """The wordiff stage's answers, looked up by word number."""

    def __init__(self, build: StoredBuild) -> None:
        self._lexicon = build.lexicon
        self._moves = build.table("wordiff", "outcomes.parquet")["winning_move"].combine_chunks()
        self._row_of = np.cumsum(wordiff.playable(build.lexicon)) - 1

    def winning_moves(self, words: Ints) -> list[str | None]:
        """None where the first player loses."""
        return list(self._moves.take(self._row_of[words]).to_pylist())


def fit_starts(build: StoredBuild, order: Order, rejections: Rejections) -> Ints:
    """The starts that pass an order's filters and are fit to print."""
    lexicon, sift = build.lexicon, rejections.sift
    words = order.admit(lexicon, np.arange(len(lexicon)), rejections)
    words = sift("words not of 3 or 4 letters", words, wordiff.may_start(lexicon)[words])
    words = sift("uncommon words", words, lexicon.common[words])
    enough = wordiff.common_replies(build, words) >= wordiff.MIN_COMMON_REPLIES
    words = sift(f"words with under {wordiff.MIN_COMMON_REPLIES} common replies", words, enough)
    sensitive = set(lexicon.column.filter(lexicon.sensitive).to_pylist())
    clean = np.array([move not in sensitive for move in Outcomes(build).winning_moves(words)], bool)
    return sift("starts won only by a sensitive word", words, clean)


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


class WordiffPool:
    """The starts of `starts/wordiff.parquet`, as a `contract.Pool`."""

    def __init__(self, build: StoredBuild) -> None:
        self._build = build
        self._words = ShownWords(build.lexicon)

    @cached_property
    def puzzles(self) -> dict[str, Puzzle]:
        rows = self._build.table("starts", "wordiff.parquet").to_pylist()
        return {row["start"]: self._named(row) for row in rows}

    @cached_property
    def candidates(self) -> list[Candidate]:
        return [
            Candidate(puzzle["id"], puzzle["difficulty"], start, None)
            for start, puzzle in self.puzzles.items()
        ]

    def puzzle(self, candidate: Candidate) -> Puzzle:
        return dict(self.puzzles[candidate.start])

    def make(self, start: str, end: str | None = None) -> Puzzle:
        if end:
            raise InputError(f"A Wordiff puzzle has one word, not two. Leave out {end!r}.")
        build, word = self._build, self._build.number(start)
        if not wordiff.may_start(build.lexicon)[word]:
            raise InputError(f"Wordiff starts from 3 or 4 letters, not {start!r}. Choose another.")
        if not wordiff.playable(build.lexicon)[build.adjacency[word]].any():
            raise InputError(f"No word answers {start!r} in Wordiff. Choose another.")
        table = start_table(build, np.array([word]), build.array("starts", "wordiff_cuts"))
        puzzle = self._named(table.to_pylist()[0])
        self._words.spell(self._words.numbers(_shown(puzzle)))
        return puzzle

    def fault(self, puzzle: Puzzle) -> str | None:
        move, stored = puzzle["winning_move"], self.puzzles.get(puzzle["start"])
        if stored and stored["winning_move"] == move:
            return None
        if fault := self._words.fault(_shown(puzzle)):
            return fault
        start, *reply = self._words.numbers(_shown(puzzle))
        if self._wins[start] != puzzle["first_player_wins"]:
            return f"the first player now {'wins' if self._wins[start] else 'loses'}"
        if reply and reply[0] not in wordiff.winning_replies(self._build, [start], self._mate):
            return f"{move!r} no longer wins"
        return None

    def _named(self, row: Puzzle) -> Puzzle:
        return {"id": puzzle_id("wordiff", self._build.moves, row["start"]), **row}

    @cached_property
    def _wins(self) -> Ints:
        return self._build.array("wordiff", "wins")

    @cached_property
    def _mate(self) -> Ints:
        return self._build.array("wordiff", "mate")


def _shown(puzzle: Puzzle) -> list[str]:
    return [word for word in (puzzle["start"], puzzle["winning_move"]) if word]
