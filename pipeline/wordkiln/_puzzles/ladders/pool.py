"""The stored ladders."""

from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

import networkx as nx

from wordkiln._base.errors import InputError
from wordkiln._base.messages import log
from wordkiln._puzzles.contract import Candidate, Puzzle
from wordkiln._puzzles.ids import puzzle_id
from wordkiln._puzzles.ladders.ladder import Ladder, from_table
from wordkiln._puzzles.shown_words import ShownWords
from wordkiln._stored import StoredBuild

if TYPE_CHECKING:
    from wordkiln._puzzles.ladders.board import LadderBoard


class LadderPool:
    """The ladders of `routes.parquet`, as a `contract.Pool`."""

    def __init__(self, build: StoredBuild) -> None:
        self._build = build
        self._words = ShownWords(build.lexicon)

    @cached_property
    def ladders(self) -> dict[tuple[str, str | None], Ladder]:
        ladders = from_table(self._build.table("ladders", "routes.parquet"))
        return {(ladder.start, ladder.end): ladder for ladder in ladders}

    @cached_property
    def candidates(self) -> list[Candidate]:
        moves = self._build.moves
        return [
            Candidate(puzzle_id("ladder", moves, *ends), ladder.difficulty, *ends)
            for ends, ladder in self.ladders.items()
        ]

    def puzzle(self, candidate: Candidate) -> Puzzle:
        return self.ladders[candidate.start, candidate.end].puzzle(self._build.moves)

    def make(self, start: str, end: str | None = None) -> Puzzle:
        if not end:
            raise InputError(f"A ladder needs two words, but only {start!r} is given. Add its end.")
        first, last = self._build.number(start), self._build.number(end)
        if first == last:
            raise InputError(f"A ladder needs two different words, not {start!r} twice.")
        routes = self._build.routes(first, last)
        route = [int(word) for word in routes.best(self._build.lexicon.rarity)]
        ladder = self._board.rate(route, routes.count())
        if uncommon := [word for word in route if not self._build.lexicon.common[word]]:
            log.warning(
                f"The ladder from {ladder.start!r} to {ladder.end!r} needs the uncommon word "
                f"{self._words.word(uncommon[0])!r} to reach par."
            )
        return ladder.puzzle(self._build.moves)

    def fault(self, puzzle: Puzzle) -> str | None:
        stored = self.ladders.get((puzzle["start"], puzzle["end"]))
        if stored and (stored.par, stored.route) == (puzzle["par"], puzzle["solution"]):
            return None
        if fault := self._words.fault(puzzle["solution"]):
            return fault
        route = self._words.numbers(puzzle["solution"])
        for one, other in pairwise(route):
            if other not in self._build.adjacency[one]:
                return f"{self._words.word(one)!r} to {self._words.word(other)!r} is not a move"
        par = len(nx.bidirectional_shortest_path(self._build.graph, route[0], route[-1])) - 1
        return None if par == puzzle["par"] else f"par is now {par}, not {puzzle['par']}"

    @cached_property
    def _board(self) -> "LadderBoard":
        from wordkiln._puzzles.ladders.board import LadderBoard

        return LadderBoard(self._build)
