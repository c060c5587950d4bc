"""The pool of survival starts."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property, partial
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from wordkiln._analysis.analysis import StoredBuild
from wordkiln._base.arrays import Ints
from wordkiln._base.errors import InputError
from wordkiln._base.messages import log
from wordkiln._base.settings import SIZES
from wordkiln._games.contract import Puzzle
from wordkiln._games.pool import Pool, PuzzleRequest, StartingWords, among
from wordkiln._games.rejections import Rejections
from wordkiln._games.survival import GAME, MOST_CLUES, clue, starts
from wordkiln._games.survival.plan import best_plan, common_plan, ranked_starts
from wordkiln._games.word_quality import printable, why_unprintable
from wordkiln._languages.language import letters_key

if TYPE_CHECKING:
    from wordkiln._analysis.results import Results
    from wordkiln._games.survival.inside import WordsInside

EXTRAS_OF_A_SIZE = 100


class SurvivalPool(Pool):
    game, file, noun = GAME, "survival.parquet", "survival start"

    def __init__(self, build: StoredBuild) -> None:
        super().__init__(build)
        pattern = partial(clue, language=build.lexicon.language)
        self._pattern = cache(lambda word: pattern(build.lexicon.word(word)))

    def search(self, request: PuzzleRequest, rejections: Rejections) -> pa.Table:
        words, ranks = starts.choose_starts(self.build, request, rejections)
        self.build.workers.begin("playing survival", len(words))
        others = None if request.is_whole_pool else self._missed
        return starts.start_table(self.build, words, ranks, self._inside.simulate(words), others)

    def puzzles(self, rows: pa.Table) -> list[Puzzle]:
        puzzles = super().puzzles(rows)
        for puzzle in puzzles:
            turns = self._inside.good_words(self.build.lexicon.numbers(puzzle["common_solution"]))
            puzzle["clues"] = [list(islice(self._patterns(good), MOST_CLUES)) for good in turns]
        return puzzles

    def make(self, *words: str, cells: Mapping[str, str] = {}) -> Puzzle:
        (start,) = words
        chain = best_plan(self.build).chain(self.build.number(start))
        if len(printable(self.build.lexicon, chain)) == 1:
            raise InputError(f"No other word can be spelt from {start!r}. Choose another.")
        word = np.array(chain[:1])
        games = self._inside.simulate(word)
        return self.puzzles(
            self.named(starts.start_table(self.build, word, 0 * word, games, self._missed))
        )[0]

    def fault(self, puzzle: Puzzle) -> str | None:
        build, lexicon = self.build, self.build.lexicon
        if fault := why_unprintable(lexicon, GAME.shown_words(puzzle)):
            return fault
        chain = lexicon.numbers(puzzle["common_solution"])
        for name, plan in (("max_score", best_plan(build)), ("common_score", common_plan(build))):
            if (score := plan.score(chain[0])) != puzzle[name]:
                return f"{name} is now {score}, not {puzzle[name]}"
        for word in chain[1:]:
            if not lexicon.common[word]:
                return f"{lexicon.word(word)!r} is no longer a common word"
        for printed, good in zip(puzzle["clues"], self._inside.good_words(chain), strict=False):
            for pattern in printed:
                if pattern not in self._patterns(good):
                    return f"the clue {pattern} no longer leads to a good word"
        return None

    def starting_words(self, words: Ints, rejections: Rejections) -> StartingWords:
        build, best, common = self.build, best_plan(self.build), common_plan(self.build)
        words = rejections.sift("words that score nothing", words, best.scores[words] > 0)

        def chains(chosen: Ints) -> dict[str, pa.Array]:
            return {"solution": best.chains(chosen), "common_solution": common.chains(chosen)}

        facts = pa.table({"max_score": best.scores[words], "common_score": common.scores[words]})
        unclean = words[best.meets(words, build.lexicon.sensitive)]
        return StartingWords(words, facts, chains, unclean, starts.endings_of(build, words))

    def universal_words(self) -> list[str]:
        """The `--top` starts in alphabetical order, whichever of them the files leave out."""
        lexicon, top = self.build.lexicon, self.build.folder.setting("survival", "top")
        return sorted(map(lexicon.word, ranked_starts(lexicon, best_plan(self.build).scores)[:top]))

    def measure(self, results: "Results") -> None:
        from wordkiln._games.survival.figures import measure_scores

        measure_scores(self.build, results)

    def extras(self, dailies: Sequence[Puzzle]) -> dict[str, list[Puzzle]]:
        """Games of each size, none of them with the letters of a daily one."""
        taken = {letters_key(puzzle["start"]) for puzzle in dailies}
        is_free = [letters_key(start) not in taken for start in self.stored["start"].to_pylist()]
        # An id is a hash, so this order is a shuffle that a rerun repeats.
        free = self.stored.filter(pa.array(is_free, pa.bool_())).sort_by(
            [("rank", "ascending"), ("id", "ascending")]
        )
        extras = {
            size: free.filter(among(free["size"], [size]))[:EXTRAS_OF_A_SIZE] for size in SIZES
        }
        if missing := " or ".join(size for size in SIZES if not extras[size]):
            log.warning(
                f"The site offers no extra {missing} games: the pool has none to spare. "
                "A longer word list would give some, as may a schedule of fewer --days."
            )
        return {size: self.puzzles(rows) for size, rows in extras.items() if rows}

    def _patterns(self, words: list[int]) -> Iterator[str]:
        """The words' patterns, each once. Only as many are made as are asked for."""
        seen = set()
        for pattern in map(self._pattern, words):
            if pattern not in seen:
                seen.add(pattern)
                yield pattern

    @cached_property
    def _missed(self) -> Ints:
        return np.asarray(self.stored["missed"])

    @cached_property
    def _inside(self) -> "WordsInside":
        from wordkiln._games.survival.inside import WordsInside  # It loads Numba.

        return WordsInside(self.build)


POOL = SurvivalPool
