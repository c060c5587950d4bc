"""The stored ladders, and those that a pack's filters or an editor ask for."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from math import ceil
from typing import TYPE_CHECKING

import networkx as nx
import numpy as np
import pyarrow as pa

from wordkiln._analysis.job import Job
from wordkiln._base.arrays import Ints
from wordkiln._base.settings import DIFFICULTIES, Settings
from wordkiln._games.contract import A_YEAR, POOR, Pool, Puzzle
from wordkiln._games.draws.chance import POOL_SEED
from wordkiln._games.draws.familiarity import UNWELCOME
from wordkiln._games.draws.order import RELAXED, Limit, Order
from wordkiln._games.draws.rejections import Rejections, supply_note
from wordkiln._games.draws.starting_words import StartingWords
from wordkiln._games.ladder import GAME, RELAXED_PAR, runs_either_way
from wordkiln._games.ladder.ladder import Ladder, from_table, to_table
from wordkiln._games.ladder.own import OwnLadders
from wordkiln._games.ladder.standards import Standards
from wordkiln._games.ladder.topics import Wording

if TYPE_CHECKING:
    from wordkiln._analysis.results import Results
    from wordkiln._games.ladder.finder import LadderFinder

MOST_USES = 2
"""How often a word may be an end in one pack."""

_LADDERS_PER_MOVE, _LADDERS_PER_TOPIC, _FEW = 60, 100, 2
"""Long routes squeeze through the same places, such as SIGH to SIGN. While the pool has others, one
move or topic may stand in only one ladder in this many, or in a few."""
_LEAST_USUAL_PAR = dict(zip(DIFFICULTIES, (3, 4, 6), strict=True))
"""With clues to follow, a ladder that is short for its difficulty seems wrongly rated."""
_SAMPLE, _TRIES = 500, 4


class LadderPool(Pool):
    file = "ladders", "routes.parquet"

    @cached_property
    def ladders(self) -> dict[tuple[str, str], Ladder]:
        return {(ladder.start, ladder.end): ladder for ladder in from_table(self.table)}

    @cached_property
    def wording(self) -> Wording:
        return Wording.read(self.build)

    @cached_property
    def standards(self) -> Standards:
        return Standards(self.build.lexicon, self.wording.clues)

    @cached_property
    def own(self) -> OwnLadders:
        return OwnLadders(self.build, self.standards, self.wording)

    @cached_property
    def candidates(self) -> list[Puzzle]:
        return [ladder.puzzle(self.build.rule) for ladder in self.ladders.values()]

    def gather(self, job: Job) -> Rejections:
        from wordkiln._games.ladder.search import gather_pool

        wording, rejections = Wording.gather(self.build, job.settings), Rejections()
        standards = Standards(self.build.lexicon, wording.clues)
        ladders, finder = gather_pool(self.build, standards, wording, rejections)
        wording.write(job.output)
        job.output.table("routes.parquet", to_table(ladders))
        notes = job.output.notes
        notes.append(supply_note("ladder", [each.difficulty for each in ladders], rejections))
        if topical := [each for each in ladders if each.topic]:
            topics, clued = (
                {each.topic for each in topical},
                [each for each in topical if each.clues],
            )
            notes.append(f"{len(topical):,} on {len(topics):,} topics, {len(clued):,} with clues")
        if ladders:
            notes.append(_success(finder, ladders))
        return rejections

    def rank(self, candidate: Puzzle) -> int:
        """Ladders on a topic come first, and of each kind those with clues and a usual par."""
        is_short = candidate["par"] < _LEAST_USUAL_PAR[candidate["difficulty"]]
        return POOR * (candidate["topic"] is None) + (is_short or candidate["clues"] is None)

    def dailies(self, settings: Settings) -> Sequence[Puzzle]:
        shape = {"par": settings.daily_par, "length": settings.daily_length}
        if not any(shape.values()) and not settings.daily_end:
            return self.candidates
        order = Order(
            0, POOL_SEED, par=shape["par"], length=shape["length"], end=settings.daily_end
        )
        found: dict[tuple[str, ...], Puzzle] = {}
        for supply, puzzles in enumerate(self.supplies(order, Rejections())):
            for puzzle in puzzles:
                found.setdefault(GAME.identity(puzzle), puzzle)
            if supply and len(found) >= A_YEAR:
                break
        return list(found.values())

    def supplies(self, order: Order, rejections: Rejections) -> Iterator[Sequence[Puzzle]]:
        wording = self.wording.on_topics(order.topics) if order.topics else self.wording
        is_special = order.topics or order.end or order.theme is not None
        yield [] if is_special else self._pooled(order, rejections)
        from wordkiln._games.ladder.search import LadderSearch

        for relaxed in (False, True):
            search = LadderSearch(self.build, self.standards, wording, order, rejections, relaxed)
            yield [ladder.puzzle(self.build.rule) for ladder in search.everything()]

    def limits(self, order: Order) -> list[Limit]:
        uses = MOST_USES
        if order.topics:
            # A topic has few words, and would run dry long before its ladders did.
            groups = self.wording.on_topics(order.topics).groups
            uses = max(uses, ceil(4 * order.count / len({w for g in groups for w in g.words})))
        return [
            Limit(_moves, max(_FEW, order.count // _LADDERS_PER_MOVE)),
            Limit(_topics, max(1, ceil(order.count / _LADDERS_PER_TOPIC))),
            Limit(
                lambda puzzle: runs_either_way(puzzle["solution"]),
                1,
                RELAXED,
                "a run of four words comes up to {} times",
            ),
            Limit(
                lambda puzzle: GAME.heading_words(puzzle)[: 1 if order.end else 2],
                uses,
                RELAXED,
                "some words are an end up to {} times",
            ),
        ]

    def clues(self) -> dict[str, str]:
        return dict(self.wording.clues)

    def make(self, *words: str) -> Puzzle:
        return self.from_sheet({}, *words)

    def from_sheet(self, cells: Mapping[str, str], *heading: str) -> Puzzle:
        start, end = heading
        return self.own.make(start, end, cells)

    def starting_words(self, words: Ints, rejections: Rejections) -> StartingWords:
        """Good ends are plain words with a choice of common moves, the most choice first."""
        lexicon, graph, standards = self.build.lexicon, self.build.adjacency, self.standards
        words = rejections.sift(UNWELCOME, words, ~standards.unwelcome[words])
        plain = ~lexicon.forms.inflected_or_grammar(words)
        words = rejections.sift("inflections and grammar words", words, plain)
        choices = np.bincount(graph.sources[lexicon.common[graph.targets]], minlength=len(lexicon))
        reason = f"words with under {_FEW} common neighbours"
        words = rejections.sift(reason, words, choices[words] >= _FEW)
        facts = {"common_neighbours": choices[words], "component": self.build.components[words]}
        return StartingWords(words, pa.table(facts), self._examples)

    def fault(self, puzzle: Puzzle) -> str | None:
        stored = self.ladders.get((puzzle["start"], puzzle["end"]))
        if stored and (stored.par, stored.route) == (puzzle["par"], puzzle["solution"]):
            return None
        if fault := self._words.fault(puzzle["solution"]):
            return fault
        route = self._words.numbers(puzzle["solution"])
        for one, other in pairwise(route):
            if other not in self.build.adjacency[one]:
                return f"{self._words.word(one)!r} to {self._words.word(other)!r} is not a move"
        par = len(nx.bidirectional_shortest_path(self.build.graph, route[0], route[-1])) - 1
        return None if par == puzzle["par"] else f"par is now {par}, not {puzzle['par']}"

    def refreshed(self, puzzle: Puzzle) -> Puzzle:
        """A day that the first release drew has no clues, and gains none."""
        if "clues" not in puzzle:
            return puzzle
        return {**puzzle, "clues": self.wording.clues_for(puzzle["solution"])}

    def measure(self, results: "Results") -> None:
        from wordkiln._games.ladder.figures import count_ladders

        count_ladders(self.table, results)

    def _pooled(self, order: Order, rejections: Rejections) -> list[Puzzle]:
        lexicon, (least, most) = self.build.lexicon, order.par or RELAXED_PAR
        ends = np.array(self._words.numbers({word for pair in self.ladders for word in pair}), int)
        allowed = set(map(self._words.word, order.admit(lexicon, ends, Rejections()).tolist()))
        passing = [
            each
            for each in self.candidates
            if least <= each["par"] <= most and each["start"] in allowed and each["end"] in allowed
        ]
        rejections.excuse("pooled ladders outside the filters", len(self.ladders) - len(passing))
        return passing

    def _examples(self, words: Ints) -> dict[str, pa.Array]:
        """For each word, a ladder of the pool from it, on a topic if there is one."""
        routes: dict[str, list[str]] = {}
        for ladder in sorted(self.ladders.values(), key=lambda each: each.topic is None):
            routes.setdefault(ladder.start, ladder.route)
            routes.setdefault(ladder.end, ladder.route[::-1])
        solutions = [routes.get(self._words.word(word)) for word in words.tolist()]
        return {
            "par": pa.array([route and len(route) - 1 for route in solutions], pa.int64()),
            "solution": pa.array(solutions, pa.list_(pa.string())),
        }


def _moves(puzzle: Puzzle) -> Iterator[frozenset[str]]:
    return map(frozenset, pairwise(puzzle["solution"]))


def _topics(puzzle: Puzzle) -> list[str]:
    return [puzzle["topic"]] if puzzle["topic"] else []


def _success(finder: "LadderFinder", ladders: list[Ladder]) -> str:
    rates = []
    for difficulty in DIFFICULTIES:
        if alike := [ladder for ladder in ladders if ladder.difficulty == difficulty]:
            sample = alike[:: 1 + len(alike) // _SAMPLE]
            rates.append(f"{finder.success(sample, _TRIES, seed=0):.0%} of {difficulty}")
    return f"a simulated player solves {', '.join(rates)}"


POOL = LadderPool
