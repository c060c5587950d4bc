"""The stored survival starts."""

from functools import cache, cached_property, partial
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from wordkiln._analysis import Analysis
from wordkiln._base.arrays import Ints
from wordkiln._base.errors import InputError
from wordkiln._base.settings import SIZES
from wordkiln._games.clues import clue
from wordkiln._languages.language import split_letters
from wordkiln._puzzles.contract import Candidate, Puzzle
from wordkiln._puzzles.ids import puzzle_id
from wordkiln._puzzles.shown_words import ShownWords
from wordkiln._puzzles.survival.choice import Starts, difficulties_of, size_of
from wordkiln._stored import StoredBuild

if TYPE_CHECKING:
    from wordkiln._puzzles.survival.racks import Racks

MOST_CLUES = 3


def start_table(analysis: Analysis, starts: Starts, cuts: Ints) -> pa.Table:
    """The pool, with each ending named by its letters."""
    lexicon, words = analysis.lexicon, starts.words
    endings = analysis.classes.members.targets[analysis.classes.members.offsets[starts.endings]]
    keys = [
        "".join(sorted(split_letters(each))) for each in lexicon.column.take(endings).to_pylist()
    ]
    difficulties = difficulties_of(lexicon, words, starts.shortfalls, cuts)
    return pa.table(
        {
            "start": lexicon.column.take(words),
            "difficulty": pa.array(difficulties, pa.string()),
            "size": pa.array(SIZES).take(size_of(lexicon.lengths[words])),
            "max_score": analysis.survival.scores[words],
            "common_score": analysis.common_survival.scores[words],
            "shortfall": starts.shortfalls,
            "ending": pa.array(keys, pa.string()),
        }
    )


class SurvivalPool:
    """The starts of `starts/survival.parquet`, as a `contract.Pool`."""

    def __init__(self, build: StoredBuild) -> None:
        self._build = build
        self._words = ShownWords(build.lexicon)
        self._clue = cache(partial(clue, language=build.lexicon.language))

    @cached_property
    def starts(self) -> Starts:
        return Starts(*(self._build.array("starts", f"survival_{name}") for name in Starts._fields))

    @cached_property
    def cuts(self) -> Ints:
        return self._build.array("starts", "survival_cuts")

    @cached_property
    def candidates(self) -> list[Candidate]:
        table = self._build.table("starts", "survival.parquet")
        rows = zip(table["start"].to_pylist(), table["difficulty"].to_pylist(), strict=True)
        return [
            Candidate(puzzle_id("survival", self._build.moves, start), difficulty, start, None)
            for start, difficulty in rows
        ]

    def puzzle(self, candidate: Candidate) -> Puzzle:
        return self.spell_out(self._words.numbers([candidate.start])[0], candidate.difficulty)

    def make(self, start: str, end: str | None = None) -> Puzzle:
        if end:
            raise InputError(f"A survival puzzle has one word, not two. Leave out {end!r}.")
        word = self._build.number(start)
        if len(self._build.survival.chain(word)) == 1:
            raise InputError(f"No other word can be spelt from {start!r}. Choose another.")
        words = np.array([word])
        rated = difficulties_of(
            self._build.lexicon, words, self._racks.shortfalls(words), self.cuts
        )
        return self.spell_out(word, rated[0])

    def spell_out(self, word: int, difficulty: str) -> Puzzle:
        """Raises InputError if a chain holds a sensitive word."""
        build, common_chain = self._build, self._build.common_survival.chain(word)
        solution = self._words.spell(build.survival.chain(word))
        return {
            "id": puzzle_id("survival", build.moves, solution[0]),
            "start": solution[0],
            "difficulty": difficulty,
            "size": SIZES[size_of(build.lexicon.lengths[word])],
            "max_score": len(solution) - 1,
            "solution": solution,
            "common_score": len(common_chain) - 1,
            "common_solution": self._words.spell(common_chain),
            "clues": [turn[:MOST_CLUES] for turn in self._clues(common_chain)],
        }

    def fault(self, puzzle: Puzzle) -> str | None:
        build, chains = self._build, (puzzle["solution"], puzzle["common_solution"])
        if fault := self._words.fault(word for chain in chains for word in chain):
            return fault
        common_chain = self._words.numbers(puzzle["common_solution"])
        for name, plan in (("max_score", build.survival), ("common_score", build.common_survival)):
            if (score := len(plan.chain(common_chain[0])) - 1) != puzzle[name]:
                return f"{name} is now {score}, not {puzzle[name]}"
        for word in common_chain[1:]:
            if not build.lexicon.common[word]:
                return f"{self._words.word(word)!r} is no longer a common word"
        for printed, good in zip(puzzle["clues"], self._clues(common_chain), strict=False):
            if lost := [pattern for pattern in printed if pattern not in good]:
                return f"the clue {lost[0]} no longer leads to a good word"
        return None

    def _clues(self, common_chain: list[int]) -> list[list[str]]:
        return [
            list(dict.fromkeys(self._clue(self._words.word(word)) for word in turn))
            for turn in self._racks.good_words(common_chain)
        ]

    @cached_property
    def _racks(self) -> "Racks":
        from wordkiln._puzzles.survival.racks import Racks

        return Racks(self._build)
