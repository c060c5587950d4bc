"""The stored survival starts."""

from collections.abc import Sequence
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from wordkiln._analysis.analysis import Analysis, StoredBuild
from wordkiln._analysis.job import Job
from wordkiln._base.arrays import Ints
from wordkiln._base.errors import InputError
from wordkiln._base.messages import log
from wordkiln._base.settings import SIZES
from wordkiln._games.contract import Pool, Puzzle
from wordkiln._games.draws.chance import POOL_SEED
from wordkiln._games.draws.order import Drawn, Order
from wordkiln._games.draws.rejections import Rejections, supply_note
from wordkiln._games.draws.shown_words import ShownWords
from wordkiln._games.survival import GAME, MOST_CLUES
from wordkiln._games.survival import starts as choice
from wordkiln._games.survival.pack import choose_starts
from wordkiln._games.survival.patterns import clue
from wordkiln._games.survival.plan import best_plan, common_plan, starting_words
from wordkiln._games.survival.starts import Starts, difficulties_of, size_of
from wordkiln._languages.language import letters_key

if TYPE_CHECKING:
    from wordkiln._analysis.results import Results
    from wordkiln._games.survival.inside import WordsInside

EXTRAS_OF_A_SIZE = 100


def start_table(analysis: Analysis, starts: Starts, cuts: Ints) -> pa.Table:
    """The pool, with each ending named by its letters."""
    lexicon, words = analysis.lexicon, starts.words
    endings = analysis.classes.members.targets[analysis.classes.members.offsets[starts.endings]]
    keys = list(map(letters_key, lexicon.column.take(endings).to_pylist()))
    difficulties = difficulties_of(lexicon, words, starts.shortfalls, cuts)
    return pa.table(
        {
            "start": lexicon.column.take(words),
            "difficulty": pa.array(difficulties, pa.string()),
            "size": pa.array(SIZES).take(size_of(lexicon.lengths[words])),
            "max_score": best_plan(analysis).scores[words],
            "common_score": common_plan(analysis).scores[words],
            "shortfall": starts.shortfalls,
            "ending": pa.array(keys, pa.string()),
        }
    )


class SurvivalPool(Pool):
    """The starts of `starts/survival.parquet`."""

    def __init__(self, build: StoredBuild) -> None:
        super().__init__(build)
        self._words = ShownWords(build.lexicon)
        self._clue = cache(partial(clue, language=build.lexicon.language))

    @cached_property
    def starts(self) -> Starts:
        return Starts(*(self.build.array("starts", f"survival_{name}") for name in Starts._fields))

    @cached_property
    def cuts(self) -> Ints:
        return self.build.array("starts", "survival_cuts")

    @cached_property
    def candidates(self) -> list[Puzzle]:
        rows = self.build.table("starts", "survival.parquet").to_pylist()
        return [{"id": GAME.puzzle_id(self.build.rule, row), **row} for row in rows]

    def gather(self, job: Job) -> Rejections:
        build, rejections = self.build, Rejections()
        words = choice.playable_starts(build, Order(choice.POOL_SHARE, POOL_SEED), rejections)
        words = choice.good_scorers(build, words, rejections)
        starts = choice.rate_starts(build, words, choice.POOL_SHARE, choice.POOL_ALIKE, rejections)
        cuts = choice.difficulty_cuts(build.lexicon, starts)
        arrays = {**starts._asdict(), "cuts": cuts}
        job.output.arrays(**{f"survival_{name}": array for name, array in arrays.items()})
        job.output.table("survival.parquet", table := start_table(build, starts, cuts))
        difficulties = table["difficulty"].to_pylist()
        job.output.notes.append(supply_note("survival start", difficulties, rejections))
        return rejections

    def draw(self, order: Order) -> Drawn:
        chosen, rejections = choose_starts(self.build, self.starts, self.cuts, order)
        return Drawn([self.spell_out(*each) for each in chosen.items()], rejections)

    def measure(self, results: "Results") -> None:
        from wordkiln._games.survival.figures import measure_scores

        measure_scores(self.build, results)

    def universal_words(self, top: int) -> list[str]:
        """The words of `survival/starting_words.txt`, in alphabetical order."""
        lexicon = self.build.lexicon
        numbers = starting_words(lexicon, best_plan(self.build).scores, top)
        return [lexicon.word(number) for number in sorted(numbers)]

    def extras(self, dailies: Sequence[Puzzle]) -> dict[str, list[Puzzle]]:
        """Games of each size, none of them with the letters of a daily one."""
        taken = {letters_key(puzzle["start"]) for puzzle in dailies}
        extras: dict[str, list[Puzzle]] = {size: [] for size in SIZES}
        # An id is a hash, so this order is a shuffle that a rerun repeats.
        for candidate in sorted(self.candidates, key=lambda each: each["id"]):
            games = extras[candidate["size"]]
            if len(games) < EXTRAS_OF_A_SIZE and letters_key(candidate["start"]) not in taken:
                games.append(self.puzzle(candidate))
        if missing := " or ".join(size for size in SIZES if not extras[size]):
            log.warning(
                f"The site offers no extra {missing} games: the pool has none to spare. "
                "A longer word list would give some, as may a schedule of fewer --days."
            )
        return {size: games for size, games in extras.items() if games}

    def puzzle(self, candidate: Puzzle) -> Puzzle:
        return self.spell_out(self._words.numbers([candidate["start"]])[0], candidate["difficulty"])

    def make(self, *heading: str) -> Puzzle:
        (start,) = heading
        word = self.build.number(start)
        if len(best_plan(self.build).chain(word)) == 1:
            raise InputError(f"No other word can be spelt from {start!r}. Choose another.")
        words = np.array([word])
        rated = difficulties_of(
            self.build.lexicon, words, self._inside.shortfalls(words), self.cuts
        )
        return self.spell_out(word, rated[0])

    def spell_out(self, word: int, difficulty: str) -> Puzzle:
        """Raises InputError if a chain holds a sensitive word."""
        build, common_chain = self.build, common_plan(self.build).chain(word)
        solution = self._words.spell(best_plan(build).chain(word))
        return {
            "id": GAME.puzzle_id(build.rule, {"start": solution[0]}),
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
        build, chains = self.build, (puzzle["solution"], puzzle["common_solution"])
        if fault := self._words.fault(word for chain in chains for word in chain):
            return fault
        common_chain = self._words.numbers(puzzle["common_solution"])
        for name, plan in (("max_score", best_plan(build)), ("common_score", common_plan(build))):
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
            for turn in self._inside.good_words(common_chain)
        ]

    @cached_property
    def _inside(self) -> "WordsInside":
        from wordkiln._games.survival.inside import WordsInside

        return WordsInside(self.build)


POOL = SurvivalPool
