"""The stored duels."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from math import ceil

import numpy as np
import pyarrow as pa

from wordkiln._analysis.job import Job
from wordkiln._base.arrays import Ints
from wordkiln._base.errors import InputError
from wordkiln._base.settings import DIFFICULTIES
from wordkiln._games.contract import A_YEAR, Pool, Puzzle
from wordkiln._games.draws.chance import POOL_SEED
from wordkiln._games.draws.order import Limit, Order
from wordkiln._games.draws.rejections import Rejections, supply_note
from wordkiln._games.draws.starting_words import StartingWords
from wordkiln._games.duel import GAME, LARGEST_BOARD
from wordkiln._games.duel.board import Board

_WANTED = 2_000
"""Duels of each difficulty in the pool. Ten years of the default pattern take 1,565 at most."""
_MOST_FOR_A_START = 12
_USUAL_CARDS = dict(zip(DIFFICULTIES, [(8, 12), (10, 15), (12, 16)], strict=True))
_UNLIKE = 100
"""In a pack of so many, no two boards have the same cluster of words."""
_SCHEMA = pa.schema(
    {"start": pa.string(), "difficulty": pa.string(), "board": pa.list_(pa.string())}
)


class DuelPool(Pool):
    file = "duels", "duels.parquet"

    @cached_property
    def candidates(self) -> list[Puzzle]:
        return self._named(self.table.to_pylist())

    def gather(self, job: Job) -> Rejections:
        rejections = Rejections()
        rows = self._search(Order(_WANTED, POOL_SEED), False, rejections)
        if len(rows) < A_YEAR:
            rejections = Rejections()
            rows = self._search(Order(_WANTED, POOL_SEED), True, rejections)
        job.output.table("duels.parquet", pa.Table.from_pylist(rows, _SCHEMA))
        job.output.notes.append(
            supply_note("duel", [row["difficulty"] for row in rows], rejections)
        )
        return rejections

    def rank(self, candidate: Puzzle) -> int:
        """A board that is small for a hard duel, or large for an easy one, seems wrongly rated."""
        least, most = _USUAL_CARDS[candidate["difficulty"]]
        return int(not least <= len(candidate["board"]) <= most)

    def supplies(self, order: Order, rejections: Rejections) -> Iterator[Sequence[Puzzle]]:
        starts = np.array(
            self._words.numbers({each["start"] for each in self.candidates}), np.int64
        )
        allowed = set(order.admit(self.build.lexicon, starts, Rejections()).tolist())
        pooled = self.candidates if order.theme is None else []
        yield [each for each in pooled if self._words.find(each["start"]) in allowed]
        for relaxed in (False, True):
            yield self._named(self._search(order, relaxed, rejections))

    def limits(self, order: Order) -> list[Limit]:
        return [
            Limit(lambda puzzle: pairwise(GAME.identity(puzzle)), ceil(order.count / _UNLIKE)),
            Limit(GAME.heading_words, 1),
        ]

    def puzzle(self, candidate: Puzzle) -> Puzzle:
        return self._solved(self._words.numbers(GAME.defining_words(candidate)))

    def make(self, *words: str) -> Puzzle:
        """With only a start, the hardest board that is found for it."""
        start, *board = map(self.build.number, words)
        if not board:
            return self._solved(self._board_for(start))
        numbers = [start, *sorted(set(board) - {start})]
        if flaw := self._flaw(numbers):
            raise InputError(f"The duel from {words[0]!r} cannot be set: {flaw}.")
        return self._solved(numbers)

    def from_sheet(self, cells: Mapping[str, str], *heading: str) -> Puzzle:
        return self.make(*heading, *cells.get("board", "").replace(",", " ").split())

    def starting_words(self, words: Ints, rejections: Rejections) -> StartingWords:
        starts = self._words.numbers(each["start"] for each in self.candidates)
        duels = np.bincount(np.array(starts, np.int64), minlength=len(self.build.lexicon))
        words = rejections.sift("words that start no duel of the pool", words, duels[words] > 0)
        return StartingWords(words, pa.table({"duels": duels[words]}))

    def fault(self, puzzle: Puzzle) -> str | None:
        words = GAME.defining_words(puzzle)
        if fault := self._words.fault(words) or self._flaw(self._words.numbers(words)):
            return fault
        now = self._solved(self._words.numbers(words))
        changed = (name for name in ("winning_move", "solution") if now[name] != puzzle[name])
        return next((f"its {name} has changed" for name in changed), None)

    def _flaw(self, words: list[int]) -> str | None:
        if len(words) > LARGEST_BOARD + 1:
            return f"its board has more than {LARGEST_BOARD} words"
        return Board(self.build.adjacency, words).flaw()

    def _solved(self, words: list[int]) -> Puzzle:
        """Raises InputError if a word is sensitive."""
        board, (start, *others) = Board(self.build.adjacency, words), self._words.spell(words)
        solution = [[start, *others][place] for place in board.best_line((0,))]
        given = {"start": start, "difficulty": board.difficulty(), "board": others}
        return {
            "id": GAME.puzzle_id(self.build.rule, given),
            **given,
            "winning_move": solution[1],
            "moves_to_win": len(solution) // 2,
            "solution": solution,
        }

    def _search(self, order: Order, relaxed: bool, rejections: Rejections) -> list[Puzzle]:
        """About the order's count of each difficulty, no two with the same words."""
        from wordkiln._games.duel.search import DuelSearch

        search = DuelSearch(self.build, relaxed)
        starts = search.starts(order, rejections)
        each = min(ceil(max(order.count, _WANTED) / max(len(starts), 1)), _MOST_FOR_A_START)
        rows: dict[frozenset[int], Puzzle] = {}
        for difficulty, words in search.boards(starts, each, rejections):
            start, *board = map(self._words.word, words)
            rows.setdefault(
                frozenset(words), {"start": start, "difficulty": difficulty, "board": board}
            )
        return list(rows.values())

    def _board_for(self, start: int) -> list[int]:
        from wordkiln._games.duel.search import DuelSearch

        for relaxed in (False, True):
            if found := DuelSearch(self.build, relaxed).boards(np.array([start]), 1, Rejections()):
                return found[-1][1]
        raise InputError(
            f"No board of common words round {self._words.word(start)!r} makes a duel. "
            "Choose a word with more neighbours."
        )

    def _named(self, rows: list[Puzzle]) -> list[Puzzle]:
        return [{"id": GAME.puzzle_id(self.build.rule, row), **row} for row in rows]


POOL = DuelPool
