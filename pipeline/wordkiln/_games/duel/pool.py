"""The pool of duels. The search is imported late, since Numba is slow to load."""

from collections.abc import Mapping
from math import ceil

import numpy as np
import pyarrow as pa

from wordkiln._base.arrays import Ints
from wordkiln._base.errors import InputError
from wordkiln._base.settings import DIFFICULTIES
from wordkiln._games.contract import Puzzle
from wordkiln._games.duel import GAME, LARGEST_BOARD
from wordkiln._games.duel.board import Board
from wordkiln._games.pool import Pool, PuzzleRequest, StartingWords
from wordkiln._games.rejections import Rejections
from wordkiln._games.word_quality import printable, why_unprintable

_WANTED = 2_000
"""Duels of each difficulty in the pool. Ten years of the default pattern take 1,565 at most."""
_MOST_FOR_A_START = 12
_USUAL_CARDS = dict(zip(DIFFICULTIES, [range(8, 13), range(10, 16), range(12, 17)], strict=True))
"""A small board does not look hard, nor a large one easy, so these sizes are drawn first."""
_WORDS = pa.list_(pa.string())
_SCHEMA = pa.schema(
    {"start": pa.string(), "difficulty": pa.string(), "board": _WORDS, "rank": pa.int64()}
)


class DuelPool(Pool):
    game, file, noun, has_loose_rules = GAME, "duels.parquet", "duel", True

    def search(self, request: PuzzleRequest, rejections: Rejections) -> pa.Table:
        """About the request's count of each difficulty, no two with the same words."""
        from wordkiln._games.duel.search import DuelSearch

        search = DuelSearch(self.list_to_search(request), request.strict)
        starts = search.starts(request, rejections)
        each = min(ceil(max(request.count, _WANTED) / max(len(starts), 1)), _MOST_FOR_A_START)
        rows: dict[frozenset[int], Puzzle] = {}
        for difficulty, is_forced, words in search.boards(starts, each, rejections):
            start, *board = map(self.build.lexicon.word, words)
            rank = 2 * is_forced + (len(board) not in _USUAL_CARDS[difficulty])
            row = {"start": start, "difficulty": difficulty, "board": board, "rank": rank}
            rows.setdefault(frozenset(words), row)
        return pa.Table.from_pylist(list(rows.values()), _SCHEMA)

    def _puzzles(self, rows: pa.Table) -> list[Puzzle]:
        numbers = self.build.lexicon.numbers
        return [
            {"id": row["id"], **self._solved(numbers(GAME.defining_words(row)))}
            for row in rows.select(["id", "start", "board"]).to_pylist()
        ]

    def _make(self, *words: str, cells: Mapping[str, str]) -> Puzzle:
        """With only a start, the hardest board that is found, of those with a choice if any."""
        typed = cells.get("board", "").replace(",", " ").split()
        start, *board = map(self.build.number, (*words, *typed))
        numbers = [start, *sorted(set(board) - {start})] if board else self._board_for(start)
        if flaw := self._flaw(numbers):
            raise InputError(f"The duel from {words[0]!r} cannot be set: {flaw}.")
        puzzle = self._solved(numbers)
        return {"id": GAME.puzzle_id(self.build.rule, puzzle), **puzzle}

    def fault(self, puzzle: Puzzle) -> str | None:
        lexicon, words = self.build.lexicon, GAME.defining_words(puzzle)
        if fault := why_unprintable(lexicon, words) or self._flaw(lexicon.numbers(words)):
            return fault
        now = self._solved(lexicon.numbers(words))
        changed = (name for name in ("winning_move", "solution") if now[name] != puzzle[name])
        return next((f"its {name} has changed" for name in changed), None)

    def starting_words(
        self, words: Ints, request: PuzzleRequest, rejections: Rejections
    ) -> StartingWords:
        starts = self.build.lexicon.numbers(self.from_file["start"].to_pylist())
        duels = np.bincount(np.array(starts, np.int64), minlength=len(self.build.lexicon))
        words = rejections.sift("words that start no duel of the pool", words, duels[words] > 0)
        return StartingWords(words, pa.table({"duels": duels[words]}))

    def _flaw(self, words: list[int]) -> str | None:
        if len(words) > LARGEST_BOARD + 1:
            return f"its board has more than {LARGEST_BOARD} words"
        return Board(self.build.adjacency, words).flaw()

    def _solved(self, numbers: list[int]) -> Puzzle:
        """A duel without its id. Raises InputError if a word is sensitive."""
        board, words = Board(self.build.adjacency, numbers), printable(self.build.lexicon, numbers)
        solution = [words[place] for place in board.best_line((0,))]
        return {
            "start": words[0],
            "difficulty": board.difficulty(),
            "board": words[1:],
            "winning_move": solution[1],
            "moves_to_win": len(solution) // 2,
            "solution": solution,
        }

    def _board_for(self, start: int) -> list[int]:
        from wordkiln._games.duel.search import DuelSearch

        for strict in (True, False):
            if found := DuelSearch(self.build, strict).boards(np.array([start]), 1, Rejections()):
                return max(reversed(found), key=lambda duel: not duel.is_forced).words
        raise InputError(
            f"No board of common words round {self.build.lexicon.word(start)!r} makes a duel. "
            "Choose a word with more neighbours."
        )


POOL = DuelPool
