"""The stored ladders."""

from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

import networkx as nx

from wordkiln._analysis.analysis import StoredBuild
from wordkiln._analysis.job import Job
from wordkiln._base.errors import InputError
from wordkiln._base.messages import log
from wordkiln._base.settings import DIFFICULTIES
from wordkiln._games.contract import Pool, Puzzle
from wordkiln._games.draws.order import Drawn, Order
from wordkiln._games.draws.rejections import Rejections
from wordkiln._games.draws.shown_words import ShownWords
from wordkiln._games.ladder.ladder import Ladder, from_table
from wordkiln._games.ladder.pack import draw_ladders

if TYPE_CHECKING:
    from wordkiln._analysis.results import Results
    from wordkiln._games.ladder.finder import LadderFinder


class LadderPool(Pool):
    """The ladders of `routes.parquet`."""

    def __init__(self, build: StoredBuild) -> None:
        super().__init__(build)
        self._words = ShownWords(build.lexicon)

    @cached_property
    def ladders(self) -> dict[tuple[str, str | None], Ladder]:
        ladders = from_table(self.build.table("ladders", "routes.parquet"))
        return {(ladder.start, ladder.end): ladder for ladder in ladders}

    @cached_property
    def candidates(self) -> list[Puzzle]:
        return [ladder.puzzle(self.build.rule) for ladder in self.ladders.values()]

    def gather(self, job: Job) -> Rejections:
        from wordkiln._games.ladder.gathering import write_pool

        return write_pool(job)

    def draw(self, order: Order) -> Drawn:
        return draw_ladders(self.build, list(self.ladders.values()), order)

    def measure(self, results: "Results") -> None:
        import pandas as pd

        from wordkiln._analysis.results import Chart

        ladders = self.build.table("ladders", "routes.parquet").to_pandas()
        kinds = pd.DataFrame({name: ladders["difficulty"] == name for name in DIFFICULTIES})
        results.add_frame("ladders_by_par", kinds.groupby(ladders["par"]).sum().reset_index())
        legend = {name: name for name in DIFFICULTIES}
        results.charts["ladders_by_par"] = Chart("bars", "Par", "Ladders", legend)

    def make(self, *heading: str) -> Puzzle:
        start, end = heading
        first, last = self.build.number(start), self.build.number(end)
        if first == last:
            raise InputError(f"A ladder needs two different words, not {start!r} twice.")
        routes = self.build.routes(first, last)
        route = [int(word) for word in routes.best(self.build.lexicon.rarity)]
        ladder = self._finder.rate(route, routes.count())
        if uncommon := [word for word in route if not self.build.lexicon.common[word]]:
            log.warning(
                f"The ladder from {ladder.start!r} to {ladder.end!r} needs the uncommon word "
                f"{self._words.word(uncommon[0])!r} to reach par."
            )
        return ladder.puzzle(self.build.rule)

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

    @cached_property
    def _finder(self) -> "LadderFinder":
        from wordkiln._games.ladder.finder import LadderFinder

        return LadderFinder(self.build)


POOL = LadderPool
