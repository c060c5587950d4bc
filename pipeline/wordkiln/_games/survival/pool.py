"""The stored survival starts."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, partial
from math import ceil
from typing import TYPE_CHECKING, cast

import numpy as np
import pyarrow as pa

from wordkiln._analysis.analysis import StoredBuild
from wordkiln._analysis.job import Job
from wordkiln._base.arrays import Ints
from wordkiln._base.errors import InputError
from wordkiln._base.messages import log
from wordkiln._base.settings import SIZES, Settings
from wordkiln._games.contract import Pool, Puzzle, runs_of_four
from wordkiln._games.draws.chance import POOL_SEED
from wordkiln._games.draws.order import RELAXED, Limit, Order, grades, thirds
from wordkiln._games.draws.rejections import Rejections, supply_note
from wordkiln._games.draws.starting_words import StartingWords
from wordkiln._games.survival import GAME, MOST_CLUES, starts
from wordkiln._games.survival.patterns import clue
from wordkiln._games.survival.plan import NONE, SurvivalPlan, best_plan, common_plan, starting_words
from wordkiln._languages.language import letters_key

if TYPE_CHECKING:
    from wordkiln._analysis.results import Results
    from wordkiln._games.survival.inside import WordsInside

EXTRAS_OF_A_SIZE = 100

_PUZZLES_PER_ENDING = 30
"""An ending may close one puzzle in this many, unless the supply forces more."""
_PUZZLES_PER_RUN, _PUZZLES_PER_NEAR_RUN = 100, 25
"""Chains end in a few hundred ways, so only a small pack can do without a repeat. A large one has
few enough in each difficulty to keep them a fortnight's puzzles apart."""
_SCORE_BONUS = 150


class SurvivalPool(Pool):
    file = "starts", "survival.parquet"

    def __init__(self, build: StoredBuild) -> None:
        super().__init__(build)
        self._clue = cache(partial(clue, language=build.lexicon.language))

    @cached_property
    def candidates(self) -> list[Puzzle]:
        return self._named(self.table)

    def gather(self, job: Job) -> Rejections:
        build, rejections = self.build, Rejections()
        shares = starts.POOL_SHARE, starts.POOL_ALIKE
        words, ranks = starts.choose_starts(build, Order(0, POOL_SEED), *shares, rejections)
        build.workers.begin("playing survival", len(words))
        games = self._inside.simulate(words)
        cuts = thirds(starts.words_missed(common_plan(build).scores[words], games))
        table = starts.start_table(build, words, ranks, games, cuts)
        job.output.arrays(survival_cuts=cuts)
        job.output.table("survival.parquet", table)
        difficulties = table["difficulty"].to_pylist()
        job.output.notes.append(supply_note("survival start", difficulties, rejections))
        return rejections

    def rank(self, candidate: Puzzle) -> int:
        return int(candidate["rank"])

    def dailies(self, settings: Settings) -> Sequence[Puzzle]:
        return self._with_chains(self.candidates)

    def supplies(self, order: Order, rejections: Rejections) -> Iterator[Sequence[Puzzle]]:
        build, pooled = self.build, {each["start"]: each for each in self.candidates}
        # The pool has one word of each class, which need not be the one in the theme.
        words = np.array(self._words.numbers(pooled if order.theme is None else ()), np.int64)
        words = starts.admitted(build.lexicon, words, order, Rejections())
        yield self._with_chains([pooled[self._words.word(word)] for word in words.tolist()])
        most = max(2 * starts.POOL_SHARE, 3 * order.count)
        words, ranks = starts.choose_starts(build, order, most, most, rejections)
        table = starts.start_table(build, words, ranks, self._inside.simulate(words), self._cuts)
        yield self._with_chains(self._named(table))

    def limits(self, order: Order) -> list[Limit]:
        return [
            Limit(lambda puzzle: [puzzle["ending"]], ceil(order.count / _PUZZLES_PER_ENDING)),
            Limit(lambda puzzle: [puzzle["size"]], ceil(order.count / len(order.sizes))),
            Limit(_common_runs, ceil(order.count / _PUZZLES_PER_RUN)),
            Limit(
                lambda puzzle: {(puzzle["difficulty"], run) for run, _ in GAME.recurring(puzzle)},
                ceil(order.count / len(order.difficulties) / _PUZZLES_PER_NEAR_RUN),
                RELAXED,
                "a run of four words comes up to {} times in one difficulty",
            ),
        ]

    def cost(self, candidate: Puzzle) -> int:
        """Low for a start that scores well for its length."""
        return -int(_SCORE_BONUS * candidate["common_score"] / len(candidate["start"]))

    def puzzle(self, candidate: Puzzle) -> Puzzle:
        return self._spell_out(self._words.numbers([candidate["start"]])[0])

    def make(self, *words: str) -> Puzzle:
        (start,) = words
        word = self.build.number(start)
        if len(best_plan(self.build).chain(word)) == 1:
            raise InputError(f"No other word can be spelt from {start!r}. Choose another.")
        return self._spell_out(word)

    def fault(self, puzzle: Puzzle) -> str | None:
        build = self.build
        if fault := self._words.fault(GAME.shown_words(puzzle)):
            return fault
        common_chain = self._words.numbers(puzzle["common_solution"])
        for name, plan in (("max_score", best_plan(build)), ("common_score", common_plan(build))):
            if (score := len(plan.chain(common_chain[0])) - 1) != puzzle[name]:
                return f"{name} is now {score}, not {puzzle[name]}"
        for word in common_chain[1:]:
            if not build.lexicon.common[word]:
                return f"{self._words.word(word)!r} is no longer a common word"
        for printed, good in zip(
            puzzle["clues"], self._inside.good_words(common_chain), strict=False
        ):
            for pattern in printed:
                if pattern not in self._patterns(good):
                    return f"the clue {pattern} no longer leads to a good word"
        return None

    def starting_words(self, words: Ints, rejections: Rejections) -> StartingWords:
        build, best, common = self.build, best_plan(self.build), common_plan(self.build)
        words = rejections.sift("words that score nothing", words, best.scores[words] > 0)

        def chains(chosen: Ints) -> dict[str, pa.Array]:
            texts, kind = list(map(self._words.word, chosen.tolist())), pa.list_(pa.string())
            plans = {"solution": self._chains(best), "common_solution": self._chains(common)}
            return {name: pa.array(map(chain, texts), kind) for name, chain in plans.items()}

        facts = pa.table({"max_score": best.scores[words], "common_score": common.scores[words]})
        unclean = words[starts.chain_meets(best, words, build.lexicon.sensitive)]
        return StartingWords(words, facts, chains, unclean, starts.endings_of(build, words))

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
        for candidate in sorted(
            self.candidates, key=lambda each: (each.get("rank", 0), each["id"])
        ):
            games = extras[candidate["size"]]
            if len(games) < EXTRAS_OF_A_SIZE and letters_key(candidate["start"]) not in taken:
                games.append(self.puzzle(candidate))
        if missing := " or ".join(size for size in SIZES if not extras[size]):
            log.warning(
                f"The site offers no extra {missing} games: the pool has none to spare. "
                "A longer word list would give some, as may a schedule of fewer --days."
            )
        return {size: games for size, games in extras.items() if games}

    def _spell_out(self, word: int) -> Puzzle:
        """Raises InputError if a chain holds a sensitive word."""
        build, common_chain = self.build, common_plan(self.build).chain(word)
        solution, target = self._words.spell(best_plan(build).chain(word)), len(common_chain) - 1
        games = self._inside.simulate(np.array([word]))
        return {
            "id": GAME.puzzle_id(build.rule, {"start": solution[0]}),
            "start": solution[0],
            "difficulty": grades(starts.words_missed(np.array([target]), games), self._cuts)[0],
            "size": SIZES[starts.size_of(build.lexicon.lengths[word])],
            "max_score": len(solution) - 1,
            "solution": solution,
            "common_score": target,
            "common_solution": self._words.spell(common_chain),
            "clues": list(map(self._first_patterns, self._inside.good_words(common_chain))),
            "goals": starts.goals(target, games[0]),
        }

    def _patterns(self, words: list[int]) -> Iterator[str]:
        return map(self._clue, map(self._words.word, words))

    def _first_patterns(self, words: list[int]) -> list[str]:
        distinct: dict[str, None] = {}
        for pattern in self._patterns(words):
            distinct[pattern] = None
            if len(distinct) == MOST_CLUES:
                break
        return list(distinct)

    def _named(self, table: pa.Table) -> list[Puzzle]:
        return [{"id": GAME.puzzle_id(self.build.rule, row), **row} for row in table.to_pylist()]

    def _with_chains(self, candidates: list[Puzzle]) -> list[Puzzle]:
        """With both chains, which tell whether two puzzles end alike."""
        best, common = (self._chains(plan(self.build)) for plan in (best_plan, common_plan))
        return [
            {**each, "solution": best(each["start"]), "common_solution": common(each["start"])}
            for each in candidates
        ]

    def _chains(self, plan: SurvivalPlan) -> Callable[[str], list[str]]:
        """`plan.chain` in words, for thousands of starts: chains that meet share the rest."""
        # Memory views give plain numbers, several times faster than arrays give theirs.
        class_of = plan.classes.class_of.data
        follow, playable = plan.follow.data, plan.playable.data
        offsets, words = plan.classes.members.offsets.data, plan.classes.members.targets.data
        spell, find = self._words.word, self._words.find

        @cache
        def from_class(number: int) -> list[str]:
            if number == NONE:
                return []
            alike = words[offsets[number] : offsets[number + 1]]
            return [spell(word) for word in alike if playable[word]] + from_class(follow[number])

        def chain(start: str) -> list[str]:
            rest = from_class(class_of[cast(int, find(start))])
            return [start, *(word for word in rest if word != start)]

        return chain

    @cached_property
    def _cuts(self) -> Ints:
        return self.build.array("starts", "survival_cuts")

    @cached_property
    def _inside(self) -> "WordsInside":
        from wordkiln._games.survival.inside import WordsInside

        return WordsInside(self.build)


def _common_runs(puzzle: Puzzle) -> list[tuple[str, ...]]:
    return runs_of_four(puzzle["common_solution"])


POOL = SurvivalPool
