"""Finding and rating ladders, by calling the kernels."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from wordkiln._analysis.analysis import Analysis
from wordkiln._base.arrays import Flags, Ints
from wordkiln._base.settings import DIFFICULTIES, LONGEST_WORD
from wordkiln._dictionary.spelling import spell
from wordkiln._games.draws.chance import hashes_of, seed_of
from wordkiln._games.draws.familiarity import SIGHT
from wordkiln._games.draws.order import Span, spelt
from wordkiln._games.draws.rejections import Rejections
from wordkiln._games.draws.shown_words import ShownWords
from wordkiln._games.ladder import kernels
from wordkiln._games.ladder.ladder import Ladder
from wordkiln._games.ladder.standards import Standards
from wordkiln._games.ladder.topics import Wording

_TURNS_PER_PAR = 3


class Found(NamedTuple):
    """The cheapest shortest route, the number of shortest ones, and a place in DIFFICULTIES."""

    route: list[int]
    routes: int
    detour: int
    grade: int


class _Layer(NamedTuple):
    """The pairs to trace at one par, and how many others a route of that par joins."""

    starts: Ints
    places_of_ends: Ints
    joined: int
    printable: int


_Chooser = Callable[[kernels.SearchState, Ints], _Layer]


class LadderFinder:
    """One list's ladders whose rungs are all `printable`.

    Given `ends`, it holds only their components. On a real list that is a small part, which
    stays in the processor's cache. The kernels know a word by its node in that part.
    """

    def __init__(
        self, analysis: Analysis, standards: Standards, printable: Flags, ends: Ints | None = None
    ) -> None:
        self.lexicon = lexicon = analysis.lexicon
        self.words = ShownWords(lexicon)
        self._workers, self._tiers, components = (
            analysis.workers,
            standards.tiers,
            analysis.components,
        )
        held = (
            np.full(len(lexicon), True) if ends is None else np.isin(components, components[ends])
        )
        self._word_at, self._node_of = np.flatnonzero(held), np.cumsum(held, dtype=np.int64) - 1
        graph, spelling = analysis.adjacency.restricted(held), spell(lexicon.column.filter(held))
        self._graph = kernels.LadderGraph(
            _plain(graph.offsets, np.int64).view(np.uint64),
            _plain(graph.targets, np.int32).view(np.uint32),
            printable[held],
            standards.costs[held],
            standards.tiers[held],
            _plain(spelling.codes, np.int32),
            _plain(spelling.offsets, np.int64),
            analysis.rule.keeps_length,
            analysis.rule.rearranges,
        )

    def between(self, starts: Ints, ends: Ints, par: Span, rejections: Rejections) -> list[Found]:
        """The ladder from each start to the end beside it, where there is one."""
        start_nodes, end_nodes = self._node_of[starts], self._node_of[ends]

        def choose(state: kernels.SearchState, batch: Ints) -> _Layer:
            rows = np.flatnonzero((end_nodes >= batch[0]) & (end_nodes <= batch[-1]))
            places = np.searchsorted(batch, end_nodes[rows])
            joined, printable = (state.fresh[start_nodes[rows]].T >> places & 1).astype(np.bool_)
            chosen = start_nodes[rows][printable], places[printable]
            return _Layer(*chosen, joined.sum(), printable.sum())

        return self._search(np.unique(ends), starts, choose, par, len(starts), rejections)

    def by_lot(
        self, starts: Ints, ends: Ints, per_par: int, par: Span, rejections: Rejections
    ) -> list[Found]:
        """For each end and par, the ladders from up to `per_par` of the starts, drawn by lot."""
        start_nodes = self._node_of[starts]
        hashes = hashes_of("start", map(self.words.word, starts.tolist()))

        def choose(state: kernels.SearchState, batch: Ints) -> _Layer:
            end_hashes = hashes_of("end", map(self.words.word, self._word_at[batch].tolist()))
            chosen, lots = np.full((2, len(batch), per_par), kernels.NO_COST)
            kernels.choose_starts(state, start_nodes, hashes, end_hashes, chosen, lots)
            filled = lots < kernels.NO_COST
            counts = np.bitwise_count(state.fresh[start_nodes].view(np.uint64)).sum(axis=0)
            return _Layer(chosen[filled], np.nonzero(filled)[0], *counts.tolist())

        pairs = len(ends) * len(starts) - int(np.isin(ends, starts).sum())
        return self._search(np.sort(ends), starts, choose, par, pairs, rejections)

    def ladder(self, found: Found, wording: Wording) -> Ladder:
        """Raises InputError if the route holds a sensitive word."""
        route, routes, detour, grade = found
        words = self.words.spell(route)
        rarest = max(route[1:-1], key=self.lexicon.rarity.__getitem__, default=None)
        named = None if rarest is None else self.words.word(rarest)
        start, end, par = words[0], words[-1], len(route) - 1
        worded = wording.topic_of(start, end), wording.clues_for(words)
        return Ladder(start, end, par, words, DIFFICULTIES[grade], routes, detour, named, *worded)

    def rate(self, route: Sequence[int], routes: int) -> Found:
        """The ladder with this solution and this many shortest routes."""
        par = len(route) - 1
        start, end = self._node_of[[route[0], route[-1]]].tolist()
        detour = par - kernels.distance(self._graph, start, end, _row())
        tier = int(self._tiers[list(route[1:-1])].max(initial=0))
        grade = kernels.grade(par, detour, min(routes, np.iinfo(np.int64).max), tier)
        return Found(list(route), routes, detour, grade)

    def success(self, ladders: Sequence[Ladder], tries: int, seed: int) -> float:
        """How often a simulated player finishes these ladders within three times par."""
        sight, row, solved = SIGHT[self._graph.tiers], _row(), 0
        for ladder in ladders:
            start, end = self._node_of[self.words.numbers((ladder.start, ladder.end))].tolist()
            path = np.full(_TURNS_PER_PAR * ladder.par + 1, start, np.int64)
            for attempt in range(tries):
                luck = seed_of(seed, ladder.start, ladder.end, attempt)
                solved += kernels.play(self._graph, sight, end, luck, path, row)
        return solved / (len(ladders) * tries)

    def _search(
        self, ends: Ints, starts: Ints, choose: _Chooser, par: Span, pairs: int, counts: Rejections
    ) -> list[Found]:
        longest = int(self.lexicon.lengths[starts].max(initial=0))
        self._workers.begin("searching for ladders", len(ends))
        search = partial(self._search_batch, choose, par, longest)
        batches = self._workers.in_batches(search, self._node_of[ends], kernels.ENDS)
        joined, printable = sum(each[1] for each in batches), sum(each[2] for each in batches)
        counts.add(f"pairs with no common route of --par {spelt(par)}", pairs - joined, pairs)
        counts.add("pairs whose par needs an uncommon word", joined - printable, joined)
        return [found for each in batches for found in each[0]]

    def _search_batch(
        self, choose: _Chooser, pars: Span, longest: int, ends: Ints
    ) -> tuple[list[Found], int, int]:
        """From up to 64 nodes in rising order. Also gives the sums of the layers' counts."""
        state, size, (least, most) = self._first_state(ends), len(ends), pars
        onward = kernels.RoutesOnward._make([*np.zeros((3, len(self._word_at)), np.int64), _row()])
        found, joined, printable = [], 0, 0
        for par in range(1, most + 1):
            # A longer word is too many moves from every start to lie on a route in range.
            size = kernels.spread(self._graph, state, size, par, longest + most - par)
            if not size:
                break
            if par >= least:
                layer = choose(state, ends)
                joined, printable = joined + layer.joined, printable + layer.printable
                rows = np.zeros((len(layer.starts), kernels.ROUTE + par + 1), np.int64)
                rows[:, kernels.ROUTE], rows[:, -1] = layer.starts, ends[layer.places_of_ends]
                places = _plain(layer.places_of_ends, np.int64)
                kernels.trace_all(self._graph, state, onward, places, rows)
                rows[:, kernels.ROUTE :] = self._word_at[rows[:, kernels.ROUTE :]]
                found += [
                    Found(row[kernels.ROUTE :], *row[: kernels.ROUTE]) for row in rows.tolist()
                ]
        return found, joined, printable

    def _first_state(self, ends: Ints) -> kernels.SearchState:
        words = len(self._word_at)
        state = kernels.SearchState(
            fresh=np.zeros((words, kernels.PRINTABLE + 1), np.int64),
            rings=np.zeros((words, kernels.RINGS), np.int64),
            frontier=np.zeros(words + 1, np.uint32),
            arriving=np.zeros((words, kernels.PRINTABLE + 1), np.int64),
            queue=np.zeros(words + 1, np.uint32),
        )
        bits = 1 << np.arange(len(ends), dtype=np.int64)
        state.frontier[: len(ends)] = ends
        state.fresh[ends] = bits[:, None]
        state.rings[ends, 0] = bits
        return state


def _row() -> Ints:
    """Room for `kernels.distance`."""
    return np.zeros(LONGEST_WORD + 1, np.int64)


def _plain(array: Ints, kind: type[np.signedinteger]) -> Ints:
    """Numba compiles again for another type, and even for a read-only array."""
    return np.require(array, kind, ["C", "W"])
