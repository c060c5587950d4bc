"""Finding and rating ladders, by calling the kernels."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wordkiln._analysis.analysis import Analysis
from wordkiln._base.arrays import Flags, Floats, Ints
from wordkiln._base.hashing import hashes_of, seed_of
from wordkiln._base.settings import DIFFICULTIES, LONGEST_WORD
from wordkiln._dictionary.spelling import spell
from wordkiln._games.ladder import effort, kernels
from wordkiln._games.pool import Span, span_text
from wordkiln._games.rejections import Rejections
from wordkiln._games.word_quality import LADDER_RUNG, SIGHT, Flaw, WordQuality, word_quality
from wordkiln._graphs.routes import ShortestRoutes

_TURNS_PER_PAR = 3
_PLAIN_ZIPF, _LEAST_LETTERS = 4.2, 3


class Found(NamedTuple):
    """Some ladders, with an entry for each in every array.

    `routes` has a row of word numbers for each solution; a short one repeats its end to fill the
    row. `words` has the same as lists of text. `counts` counts the shortest routes, and `grades`
    are places in DIFFICULTIES.
    """

    routes: Ints
    words: NDArray[Any]
    pars: Ints
    counts: Ints
    detours: Ints
    efforts: Floats
    grades: Ints

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        width = max(part.routes.shape[1] for part in parts)
        routes = (part.routes.take(range(width), axis=1, mode="clip") for part in parts)
        filled = (part._replace(routes=each) for part, each in zip(parts, routes, strict=True))
        return cls(*map(np.concatenate, zip(*filled, strict=True)))

    @property
    def starts(self) -> Ints:
        return self.routes[:, 0]

    @property
    def ends(self) -> Ints:
        return self.routes[:, -1]

    def take(self, chosen: Ints | Flags) -> Self:
        arrays: list[NDArray[Any]] = list(self)
        return type(self)(*(array[chosen] for array in arrays))

    def sum_over_rungs(self, values: Ints | Flags) -> Ints:
        """For each ladder, the sum of a value for each word over the words between its ends."""
        return np.asarray((values[self.routes] * self._is_rung()).sum(axis=1))

    def table(self, rarity: Ints) -> pa.Table:
        routes = self.words.tolist()
        rarest = np.where(self._is_rung(), rarity[self.routes], -np.inf).argmax(axis=1).tolist()
        return pa.table(
            {
                "start": pa.array([route[0] for route in routes], pa.string()),
                "end": pa.array([route[-1] for route in routes], pa.string()),
                "par": self.pars.astype(np.int32),
                "solution": pa.array(routes, pa.list_(pa.string())),
                "difficulty": pa.array(DIFFICULTIES).take(self.grades),
                "shortest_routes": self.counts,
                "detour": self.detours.astype(np.int32),
                "effort": self.efforts,
                "rarest_word": pa.array(
                    [route[at] if at else None for route, at in zip(routes, rarest, strict=True)],
                    pa.string(),
                ),
            }
        )

    def _is_rung(self) -> Flags:
        places = np.arange(self.routes.shape[1])
        return (places > 0) & (places < self.pars[:, None])


def rung_costs(quality: WordQuality, clued: Collection[str]) -> Ints:
    """How poor a rung each word is. Of the shortest routes, the cheapest is the solution."""
    lexicon = quality.lexicon
    has_clue = np.asarray(pc.is_in(lexicon.column, pa.array(clued, pa.string())))
    costs: Ints = (40 * np.maximum(_PLAIN_ZIPF - quality.zipf, 0) ** 2).astype(np.int64)
    for cost, times in (
        (10, quality.tiers),
        (60, lexicon.lengths < _LEAST_LETTERS),
        (60, quality.has(Flaw.INFLECTED)),
        (2_000, quality.has(Flaw.ED_OR_ING)),
        (3_000 * bool(clued), ~has_clue),
        # Each of these is more than any route's sum of the lesser costs.
        (1 << 24, ~quality.meets(LADDER_RUNG)),
        (1 << 34, ~lexicon.common),
        (1 << 44, lexicon.sensitive),
    ):
        costs += cost * times.astype(np.int64)
    return costs


class _Layer(NamedTuple):
    """The pairs to trace at one par. Of all the pairs sought, a route of that par has `joined` so
    many, and so many by a `printable` route."""

    starts: Ints
    places_of_ends: Ints
    joined: int
    printable: int


_Chooser = Callable[[kernels.SearchState, Ints], _Layer]


class LadderFinder:
    """One list's ladders whose rungs are all `printable`.

    Given `ends`, it keeps only their components of the graph, which on a real list are small enough
    to stay in the processor's cache. A word's number within those components is its *node*.
    """

    def __init__(
        self, analysis: Analysis, clued: Collection[str], printable: Flags, ends: Ints | None = None
    ) -> None:
        self._lexicon = lexicon = analysis.lexicon
        quality, components = word_quality(analysis), analysis.components
        self._workers, self._tiers = analysis.workers, quality.tiers
        self._degrees = analysis.adjacency.degrees
        self.costs = rung_costs(quality, clued)
        held = (
            np.full(len(lexicon), True) if ends is None else np.isin(components, components[ends])
        )
        self._word_at, self._node_of = np.flatnonzero(held), np.cumsum(held, dtype=np.int64) - 1
        graph, spelling = analysis.adjacency.restricted(held), spell(lexicon.column.filter(held))
        self._graph = kernels.LadderGraph(
            _plain(graph.offsets, np.int64).view(np.uint64),
            _plain(graph.targets, np.int32).view(np.uint32),
            printable[held],
            self.costs[held],
            quality.tiers[held],
            _plain(spelling.codes, np.int32),
            _plain(spelling.offsets, np.int64),
            analysis.rule.keeps_length,
            analysis.rule.rearranges,
        )

    def between(self, starts: Ints, ends: Ints, par: Span, rejections: Rejections) -> Found:
        """The ladder from each start to the end beside it, where there is one."""
        start_nodes, end_nodes = self._node_of[starts], self._node_of[ends]

        def choose(state: kernels.SearchState, batch: Ints) -> _Layer:
            rows = np.flatnonzero((end_nodes >= batch[0]) & (end_nodes <= batch[-1]))
            places = np.searchsorted(batch, end_nodes[rows])
            joined, printable = (state.fresh[start_nodes[rows]].T >> places & 1).astype(np.bool_)
            chosen = start_nodes[rows][printable], places[printable]
            return _Layer(*chosen, joined.sum(), printable.sum())

        return self._search(np.unique(ends), starts, choose, par, len(starts), rejections)

    def at_random(
        self, starts: Ints, ends: Ints, per_par: int, par: Span, rejections: Rejections
    ) -> Found:
        """For each end and par, the ladders from up to `per_par` starts, chosen at random."""
        start_nodes = self._node_of[starts]
        hashes = self._hashes("start", starts)

        def choose(state: kernels.SearchState, batch: Ints) -> _Layer:
            end_hashes = self._hashes("end", self._word_at[batch])
            chosen, lots = np.full((2, len(batch), per_par), kernels.NO_COST)
            kernels.choose_starts(state, start_nodes, hashes, end_hashes, chosen, lots)
            filled = lots < kernels.NO_COST
            counts = np.bitwise_count(state.fresh[start_nodes].view(np.uint64)).sum(axis=0)
            return _Layer(chosen[filled], np.nonzero(filled)[0], *counts.tolist())

        pairs = len(ends) * len(starts) - int(np.isin(ends, starts).sum())
        return self._search(np.sort(ends), starts, choose, par, pairs, rejections)

    def rate(self, route: Sequence[int], routes: ShortestRoutes) -> Found:
        """The one ladder with this solution, which is among these `routes`."""
        count = min(routes.count(), np.iinfo(np.int64).max)
        start, end = self._node_of[[routes.start, routes.end]].tolist()
        detour = routes.par - kernels.distance(self._graph, start, end, _row())
        tier = self._tiers[routes.best(self._tiers)[1:-1]].max(initial=0)
        return self._found(np.array([[count, detour, tier, *route]], np.int64))

    def success(self, ladders: pa.Table, tries: int, seed: int) -> float:
        """How often a simulated player finishes these ladders within three times par."""
        sight, row, solved = SIGHT[self._graph.tiers], _row(), 0
        for *ends, par in zip(
            *ladders.select(["start", "end", "par"]).to_pydict().values(), strict=True
        ):
            start, end = self._node_of[self._lexicon.numbers(ends)].tolist()
            path = np.full(_TURNS_PER_PAR * par + 1, start, np.int64)
            for attempt in range(tries):
                luck = seed_of(seed, *ends, attempt)
                solved += kernels.play(self._graph, sight, end, luck, path, row)
        return solved / (len(ladders) * tries)

    def _found(self, rows: Ints) -> Found:
        """From the kernels' rows for ladders of one par, with word numbers in place of nodes."""
        routes = rows[:, kernels.ROUTE :]
        distinct, places = np.unique(routes, return_inverse=True)
        texts = np.array(self._lexicon.column.take(distinct).to_pylist(), object)
        words = np.fromiter(texts[places].tolist(), object, len(rows))
        pars = np.full(len(rows), routes.shape[1] - 1)
        counts, detours, tiers = rows[:, : kernels.ROUTE].T
        efforts = effort.effort(
            effort.features(pars, detours, counts, self._degrees[routes[:, -1]]), tiers
        )
        return Found(routes, words, pars, counts, detours, efforts, effort.grades(efforts, pars))

    def _hashes(self, purpose: str, words: Ints) -> Ints:
        return hashes_of(purpose, self._lexicon.column.take(words).to_pylist())

    def _search(
        self, ends: Ints, starts: Ints, choose: _Chooser, par: Span, pairs: int, counts: Rejections
    ) -> Found:
        longest = int(self._lexicon.lengths[starts].max(initial=0))
        self._workers.begin("searching for ladders", len(ends))
        search = partial(self._search_batch, choose, par, longest)
        batches = self._workers.in_batches(search, self._node_of[ends], kernels.ENDS)
        joined, printable = sum(each[1] for each in batches), sum(each[2] for each in batches)
        counts.add(f"pairs with no common route of --par {span_text(par)}", pairs - joined, pairs)
        counts.add("pairs whose par needs an uncommon word", joined - printable, joined)
        by_par = defaultdict(list, {0: [np.zeros((0, kernels.ROUTE + 1), np.int64)]})
        for rows in (rows for each in batches for rows in each[0]):
            by_par[rows.shape[1]].append(rows)
        return Found.joined([self._found(np.concatenate(rows)) for rows in by_par.values()])

    def _search_batch(
        self, choose: _Chooser, pars: Span, longest: int, ends: Ints
    ) -> tuple[list[Ints], int, int]:
        """Search from up to 64 ends, in rising order. Gives the rows that were traced for each par,
        how many pairs were joined in all, and how many of them by a printable route."""
        state, size, (least, most) = self._first_state(ends), len(ends), pars
        onward = kernels.RoutesOnward._make([*np.zeros((4, len(self._word_at)), np.int64), _row()])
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
                found.append(rows)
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
