"""Finding and rating ladders, by calling the kernels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordkiln._analysis.analysis import Analysis
from wordkiln._base.arrays import Flags, Ints
from wordkiln._base.settings import DIFFICULTIES, LONGEST_WORD
from wordkiln._dictionary.spelling import spell
from wordkiln._games.draws.chance import seed_of
from wordkiln._games.draws.familiarity import tier_limits, tiers
from wordkiln._games.draws.order import Span
from wordkiln._games.draws.shown_words import ShownWords
from wordkiln._games.ladder import kernels
from wordkiln._games.ladder.ladder import Ladder

_SIGHT = np.array([230, 205, 155, 0], np.int16)
"""The chances in 256 that the simulated player thinks of a neighbour, by its tier."""
_TURNS_PER_PAR = 3


class LadderRequest(NamedTuple):
    """Up to 64 ends, the words barred from pairing with each, and the starts, best first.

    `grades` flags the wanted difficulties. Each end gets up to `offers_per_par` ladders of a par.
    """

    ends: Ints
    barred: list[list[int]]
    starts: Ints
    par: Span
    grades: Flags
    offers_per_par: int


class Offer(NamedTuple):
    """A best route, the number of shortest ones, the detour, and a place in DIFFICULTIES."""

    route: list[int]
    routes: int
    detour: int
    grade: int


class LadderFinder:
    """One list's ladders: the best to a given end, and how hard any one is.

    Given `ends`, it holds only their components. On a real list that is a small part, which
    stays in the processor's cache. The kernels know a word by its node in that part.
    """

    def __init__(self, analysis: Analysis, ends: Ints | None = None) -> None:
        self.lexicon = lexicon = analysis.lexicon
        self.tiers = tiers(lexicon)
        self.words = ShownWords(lexicon)
        components = analysis.components
        held = (
            np.full(len(lexicon), True) if ends is None else np.isin(components, components[ends])
        )
        self._word_at, self._node_of = np.flatnonzero(held), np.cumsum(held, dtype=np.int64) - 1
        graph, spelling = analysis.adjacency.restricted(held), spell(lexicon.column.filter(held))
        self._graph = kernels.LadderGraph(
            _plain(graph.offsets, np.int64).view(np.uint64),
            _plain(graph.targets, np.int32).view(np.uint32),
            _plain(lexicon.rarity[held], np.int32),
            tier_limits(lexicon),
            _plain(spelling.codes, np.int32),
            _plain(spelling.offsets, np.int64),
            analysis.rule.keeps_length,
        )

    def offers(self, request: LadderRequest) -> tuple[list[list[Offer]], list[int]]:
        """The offers for each end, and what the search counted."""
        state, size = self._first_state(request), len(request.ends)
        rooms = (np.zeros(len(self._word_at), np.int64) for _ in range(3))
        onward = kernels.RoutesOnward._make([*rooms, _row()])
        offers: list[list[Offer]] = [[] for _ in request.ends]
        counts = np.zeros(kernels.OTHER_GRADE + 1, np.int64)
        wanted = kernels.WantedStarts(self._node_of[request.starts], request.grades, counts)
        longest, (least, most) = int(self.lexicon.lengths[request.starts].max()), request.par
        for par in range(1, most + 1):
            # A longer word is too many moves from every start to lie on a route in range.
            size = kernels.spread(self._graph, state, size, par, longest + most - par)
            if not size:
                break
            for _ in range(request.offers_per_par if par >= least else 0):
                rows = np.zeros((len(request.ends), kernels.ROUTE + par + 1), np.int64)
                rows[:, -1] = self._node_of[request.ends]
                served = kernels.match(self._graph, state, onward, wanted, rows)
                rows[:, kernels.ROUTE :] = self._word_at[rows[:, kernels.ROUTE :]]
                for place, (routes, detour, grade, *route) in enumerate(rows.tolist()):
                    if served >> place & 1:
                        offers[place].append(Offer(route, routes, detour, grade))
        counts[[kernels.IN_RANGE, kernels.UNCOMMON_ROUTE]] //= request.offers_per_par
        return offers, counts.tolist()

    def ladder(self, offer: Offer) -> Ladder:
        """Raises InputError if the route holds a sensitive word."""
        route, routes, detour, grade = offer
        words = self.words.spell(route)
        rarest = max(route[1:-1], key=self.lexicon.rarity.__getitem__, default=None)
        named = None if rarest is None else self.words.word(rarest)
        par = len(route) - 1
        return Ladder(words[0], words[-1], par, words, DIFFICULTIES[grade], routes, detour, named)

    def rate(self, route: Sequence[int], routes: int) -> Ladder:
        """The ladder with this best route and this many shortest ones."""
        par = len(route) - 1
        start, end = self._node_of[[route[0], route[-1]]].tolist()
        detour = par - kernels.distance(self._graph, start, end, _row())
        tier = int(self.tiers[list(route[1:-1])].max(initial=0))
        grade = kernels.grade(par, detour, min(routes, np.iinfo(np.int64).max), tier)
        return self.ladder(Offer(list(route), routes, detour, grade))

    def success(self, ladders: Sequence[Ladder], tries: int, seed: int) -> float:
        """How often a simulated player finishes these ladders within three times par."""
        sight, row, solved = _SIGHT[self.tiers[self._word_at]], _row(), 0
        for ladder in ladders:
            start, end = self._node_of[self.words.numbers((ladder.start, ladder.end))].tolist()
            path = np.full(_TURNS_PER_PAR * ladder.par + 1, start, np.int64)
            for attempt in range(tries):
                luck = seed_of(seed, ladder.start, ladder.end, attempt)
                solved += kernels.play(self._graph, sight, end, luck, path, row)
        return solved / (len(ladders) * tries)

    def _first_state(self, request: LadderRequest) -> kernels.SearchState:
        words, ends = len(self._word_at), self._node_of[request.ends]
        state = kernels.SearchState(
            fresh=np.zeros((words, kernels.COMMON + 1), np.int64),
            rings=np.zeros((words, kernels.RINGS), np.int64),
            barred=np.zeros(words, np.int64),
            frontier=np.zeros(words + 1, np.uint32),
            arriving=np.zeros((words, kernels.COMMON + 1), np.int64),
            queue=np.zeros(words + 1, np.uint32),
        )
        bits = 1 << np.arange(len(ends), dtype=np.int64)
        state.frontier[: len(ends)] = ends
        state.fresh[ends] = bits[:, None]
        state.rings[ends, 0] = bits
        for bit, barred in zip(bits, request.barred, strict=True):
            state.barred[self._node_of[barred]] |= bit
        return state


def _row() -> Ints:
    """Room for `kernels.distance`."""
    return np.zeros(LONGEST_WORD + 1, np.int64)


def _plain(array: Ints, kind: type[np.signedinteger]) -> Ints:
    """Numba compiles again for another type, and even for a read-only array."""
    return np.require(array, kind, ["C", "W"])
