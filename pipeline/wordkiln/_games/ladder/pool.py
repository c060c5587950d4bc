"""The pool of ladders. What needs the kernels is imported late, since Numba is slow to load."""

from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, ClassVar

import networkx as nx
import numpy as np
import pyarrow as pa

from wordkiln._analysis.analysis import Job
from wordkiln._analysis.results import Chart, Groups, Results
from wordkiln._base.arrays import Ints
from wordkiln._base.settings import CHILD, DIFFICULTIES
from wordkiln._games.contract import Puzzle
from wordkiln._games.ladder import GAME, PLAIN
from wordkiln._games.ladder.topics import TopicsAndClues
from wordkiln._games.pool import Pool, PuzzleRequest, StartingWords, among
from wordkiln._games.rejections import Rejections
from wordkiln._games.word_quality import REASONS, Flaw, why_unprintable

if TYPE_CHECKING:
    from wordkiln._games.ladder.own import OwnLadders

_LEAST_NEIGHBOURS = 2
_SAMPLE, _TRIES = 500, 4


class LadderPool(Pool):
    game, file, noun, has_loose_rules = GAME, "routes.parquet", "ladder", True
    renamed: ClassVar = {"solution": "route"}

    @cached_property
    def topics(self) -> TopicsAndClues:
        return TopicsAndClues.read(self.build)

    def gather(self, job: Job, rejections: Rejections) -> None:
        self.topics = TopicsAndClues.gather(self.build, job.settings)
        self.topics.write(job.output)
        super().gather(job, rejections)
        if topical := self.table.filter(self.table["topic"].is_valid()):
            topics, clued = topical["topic"].unique(), topical["clues"].drop_null()
            note = f"{len(topical):,} on {len(topics):,} topics, {len(clued):,} with clues"
            job.output.notes.append(note)
        if self.table:
            job.output.notes.append(self._success())

    def search(self, request: PuzzleRequest, rejections: Rejections) -> pa.Table:
        from wordkiln._games.ladder.search import LadderSearch

        topics = self.topics.on_topics(request.topic) if request.topic else self.topics
        if request.audience:
            topics = topics.for_children(self.build.lexicon.language, bool(request.topic))
        search = LadderSearch(self.list_to_search(request), topics, request, rejections)
        self._finder = search.finder
        return self._in_form(search.ladders(), request, rejections)

    def _puzzles(self, rows: pa.Table) -> list[Puzzle]:
        return list(map(self._with_ends_checked, super()._puzzles(rows)))

    def _make(self, *words: str, cells: Mapping[str, str]) -> Puzzle:
        start, end = words
        return self._with_ends_checked(self._own.make(start, end, cells))

    def fault(self, puzzle: Puzzle) -> str | None:
        build, words = self.build, puzzle["solution"]
        if tuple(words) in self._stored_routes:
            return None
        if fault := why_unprintable(build.lexicon, words):
            return fault
        route = build.lexicon.numbers(words)
        for place, (one, other) in enumerate(pairwise(route)):
            if other not in build.adjacency[one]:
                return f"{words[place]!r} to {words[place + 1]!r} is not a move"
        par = len(nx.bidirectional_shortest_path(build.graph, route[0], route[-1])) - 1
        return None if par == puzzle["par"] else f"par is now {par}, not {puzzle['par']}"

    def refreshed(self, puzzle: Puzzle) -> Puzzle:
        """A day that the first release drew has no clues, and gains none."""
        if "clues" not in puzzle:
            return puzzle
        level = puzzle.get("clue_level") or PLAIN
        topics = self._for_children if level == CHILD else self.topics
        clues = topics.clues_for(puzzle["solution"], level)
        return self._with_ends_checked({**puzzle, "clues": clues})

    def clues(self) -> dict[str, str]:
        return dict(self.topics.clues)

    def starting_words(
        self, words: Ints, request: PuzzleRequest, rejections: Rejections
    ) -> StartingWords:
        """Good ends are base forms with several common neighbours: the more, the better."""
        lexicon, graph = self.build.lexicon, self.build.adjacency
        words = rejections.sift(
            REASONS[Flaw.UNWELCOME], words, ~self.quality.has(Flaw.UNWELCOME)[words]
        )
        is_inflected = self.quality.has(Flaw.INFLECTED)[words]
        uncommon = ~lexicon.common[words]  # Only --with-uncommon lets these in.
        is_inflected[uncommon] = lexicon.forms.inflected_or_grammar(words[uncommon])
        words = rejections.sift(REASONS[Flaw.INFLECTED], words, ~is_inflected)
        choices = np.bincount(graph.sources[lexicon.common[graph.targets]], minlength=len(lexicon))
        reason = f"words with under {_LEAST_NEIGHBOURS} common neighbours"
        words = rejections.sift(reason, words, choices[words] >= _LEAST_NEIGHBOURS)
        facts = {"common_neighbours": choices[words], "component": self.build.components[words]}
        return StartingWords(words, pa.table(facts | self._examples(words)))

    def measure(self, results: Results) -> None:
        table = self.from_file
        by_par = Groups(np.asarray(table["par"]))
        counts = {name: by_par.sum(among(table["difficulty"], [name])) for name in DIFFICULTIES}
        results.add_summary("ladders_by_par", par=by_par.keys, **counts)
        legend = {name: name for name in DIFFICULTIES}
        results.charts["ladders_by_par"] = Chart("bars", "Par", "Ladders", legend)

    @cached_property
    def _for_children(self) -> TopicsAndClues:
        return self.topics.for_children(self.build.lexicon.language, keep_titles=True)

    def _with_ends_checked(self, puzzle: Puzzle) -> Puzzle:
        return {**puzzle, "unique_ends": self.topics.has_unique_ends(puzzle, self.build)}

    def _stored_for(self, request: PuzzleRequest, rejections: Rejections) -> pa.Table:
        return self._in_form(super()._stored_for(request, rejections), request, Rejections())

    def _in_form(self, table: pa.Table, request: PuzzleRequest, rejections: Rejections) -> pa.Table:
        if request.form != "hidden":
            return table
        rows = map(
            self._with_ends_checked, table.select(["solution", "topic", "clues"]).to_pylist()
        )
        suits = np.array([not GAME.misfit(row, request.form) for row in rows], np.bool_)
        return table.filter(rejections.keep("ladders that cannot be --form hidden", suits))

    @cached_property
    def _own(self) -> "OwnLadders":
        from wordkiln._games.ladder.own import OwnLadders

        return OwnLadders(self.build, self.topics)

    @cached_property
    def _stored_routes(self) -> set[tuple[str, ...]]:
        return set(map(tuple, self.from_file["solution"].to_pylist()))

    def _examples(self, words: Ints) -> dict[str, pa.Array]:
        """For each word, the best-ranked ladder of the pool that has it at one end."""
        routes: dict[str, list[str]] = {}
        for route in self.table.sort_by("rank")["solution"].to_pylist():
            routes.setdefault(route[0], route)
            routes.setdefault(route[-1], route[::-1])
        solutions = list(map(routes.get, self.build.lexicon.column.take(words).to_pylist()))
        return {
            "par": pa.array([route and len(route) - 1 for route in solutions], pa.int64()),
            "solution": pa.array(solutions, pa.list_(pa.string())),
        }

    def _success(self) -> str:
        rates = []
        for difficulty in DIFFICULTIES:
            if alike := self.table.filter(among(self.table["difficulty"], [difficulty])):
                sample = alike[:: 1 + len(alike) // _SAMPLE]
                rates.append(f"{self._finder.success(sample, _TRIES, seed=0):.0%} of {difficulty}")
        return f"a simulated player solves {', '.join(rates)}"


POOL = LadderPool
