"""The stored Wordiff starts."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from wordkiln._analysis.analysis import StoredBuild
from wordkiln._analysis.job import Job
from wordkiln._base.arrays import Flags, Ints
from wordkiln._base.errors import InputError
from wordkiln._games.contract import Pool, Puzzle
from wordkiln._games.draws.chance import POOL_SEED
from wordkiln._games.draws.order import Drawn, Order, thirds
from wordkiln._games.draws.rejections import Rejections, supply_note
from wordkiln._games.draws.shown_words import ShownWords
from wordkiln._games.wordiff import GAME
from wordkiln._games.wordiff import solver as wordiff
from wordkiln._games.wordiff.pack import draw_wordiff
from wordkiln._games.wordiff.starts import fit_starts, start_table

if TYPE_CHECKING:
    from wordkiln._analysis.results import Results


class WordiffPool(Pool):
    """The starts of `starts/wordiff.parquet`."""

    def __init__(self, build: StoredBuild) -> None:
        super().__init__(build)
        self._words = ShownWords(build.lexicon)

    @cached_property
    def puzzles(self) -> dict[str, Puzzle]:
        rows = self.build.table("starts", "wordiff.parquet").to_pylist()
        return {row["start"]: self._named(row) for row in rows}

    @cached_property
    def candidates(self) -> list[Puzzle]:
        return list(self.puzzles.values())

    def gather(self, job: Job) -> Rejections:
        build, rejections = self.build, Rejections()
        words = fit_starts(build, Order(0, POOL_SEED), rejections)
        cuts = thirds(-wordiff.common_replies(build, words))
        job.output.arrays(wordiff_cuts=cuts)
        job.output.table("wordiff.parquet", table := start_table(build, words, cuts))
        difficulties = table["difficulty"].to_pylist()
        job.output.notes.append(supply_note("wordiff start", difficulties, rejections))
        return rejections

    def draw(self, order: Order) -> Drawn:
        return draw_wordiff(self.build, self.puzzles, order)

    def measure(self, results: "Results") -> None:
        from wordkiln._games.wordiff.figures import count_winners

        count_winners(self.build.lexicon, self._wins, results)

    def make(self, *heading: str) -> Puzzle:
        (start,) = heading
        build, word = self.build, self.build.number(start)
        if not wordiff.may_start(build.lexicon)[word]:
            raise InputError(f"Wordiff starts from 3 or 4 letters, not {start!r}. Choose another.")
        if not wordiff.playable(build.lexicon)[build.adjacency[word]].any():
            raise InputError(f"No word answers {start!r} in Wordiff. Choose another.")
        table = start_table(build, np.array([word]), build.array("starts", "wordiff_cuts"))
        puzzle = self._named(table.to_pylist()[0])
        self._words.spell(self._words.numbers(GAME.shown_words(puzzle)))
        return puzzle

    def fault(self, puzzle: Puzzle) -> str | None:
        move, stored = puzzle["winning_move"], self.puzzles.get(puzzle["start"])
        if stored and stored["winning_move"] == move:
            return None
        if fault := self._words.fault(GAME.shown_words(puzzle)):
            return fault
        start, *reply = self._words.numbers(GAME.shown_words(puzzle))
        if self._wins[start] != puzzle["first_player_wins"]:
            return f"the first player now {'wins' if self._wins[start] else 'loses'}"
        if reply and reply[0] not in wordiff.winning_replies(self.build, [start], self._mate):
            return f"{move!r} no longer wins"
        return None

    def _named(self, row: Puzzle) -> Puzzle:
        return {"id": GAME.puzzle_id(self.build.rule, row), **row}

    @cached_property
    def _wins(self) -> Flags:
        return self.build.array("wordiff", "wins")

    @cached_property
    def _mate(self) -> Ints:
        return self.build.array("wordiff", "mate")


POOL = WordiffPool
