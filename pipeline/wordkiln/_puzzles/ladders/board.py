"""The typed face of the ladder kernels."""

import threading
from collections.abc import Sequence

import numpy as np

from wordkiln._analysis import Analysis
from wordkiln._arrays import Ints
from wordkiln._puzzles.chance import seed_of
from wordkiln._puzzles.familiarity import tier_limits, tiers
from wordkiln._puzzles.ladders import kernels
from wordkiln._puzzles.ladders.ladder import Ladder
from wordkiln._puzzles.shown_words import ShownWords
from wordkiln._settings import DIFFICULTIES, LONGEST_WORD

_OFFERS = 8
_SIGHT = np.array([230, 205, 155, 0], np.int16)
"""The chances in 256 that the simulated player thinks of a neighbour, by its tier."""
_TURNS_PER_PAR = 3


class LadderBoard:
    """One list's ladders: the best to a given end, and how hard any one is."""

    def __init__(self, analysis: Analysis) -> None:
        self.lexicon = lexicon = analysis.lexicon
        self.tiers = tiers(lexicon)
        self.words = ShownWords(lexicon)
        self._board = kernels.Board(
            _plain(analysis.adjacency.offsets, np.int64),
            _plain(analysis.adjacency.targets, np.int32),
            _plain(lexicon.rarity, np.int32),
            tier_limits(lexicon),
            _plain(lexicon.spelling.codes, np.int32),
            _plain(lexicon.spelling.offsets, np.int64),
            analysis.moves == "replace",
        )
        self._per_thread = threading.local()

    def offers(self, end: int, wishes: kernels.Wishes, barred: Sequence[int]) -> tuple[Ints, Ints]:
        """The best few ladders to `end` from words not barred, and what the search counted."""
        trail = self._trail()
        found = kernels.explore(self._board, end, wishes.least_par, wishes.most_par, trail)
        deepest = trail.rung[trail.reached[found - 1]]
        offers = np.zeros((_OFFERS, kernels.ROUTE + deepest), np.int64)
        offers[:, kernels.START_COST] = kernels.UNWELCOME
        counts, bars = np.zeros(kernels.OTHER_GRADE + 1, np.int64), np.array(barred, np.int64)
        kernels.find_offers(self._board, trail, found, wishes, bars, offers, counts)
        return offers[offers[:, kernels.PAR] > 0], counts

    def ladder(self, route: Sequence[int], routes: int, detour: int, grade: int) -> Ladder:
        """Raises InputError if the route holds a sensitive word."""
        words = self.words.spell(route)
        rarest = max(route[1:-1], key=self.lexicon.rarity.__getitem__, default=None)
        named = None if rarest is None else self.words.word(rarest)
        par = len(route) - 1
        return Ladder(words[0], words[-1], par, words, DIFFICULTIES[grade], routes, detour, named)

    def rate(self, route: Sequence[int], routes: int) -> Ladder:
        """The ladder with this best route and this many shortest ones."""
        par = len(route) - 1
        detour = par - kernels.distance(self._board, route[0], route[-1], self._trail().row)
        tier = int(self.tiers[list(route[1:-1])].max(initial=0))
        grade = kernels.grade(par, detour, min(routes, np.iinfo(np.int64).max), tier)
        return self.ladder(route, routes, detour, grade)

    def success(self, ladders: Sequence[Ladder], tries: int, seed: int) -> float:
        """How often a simulated player finishes these ladders within three times par."""
        sight, row, solved = _SIGHT[self.tiers], self._trail().row, 0
        for ladder in ladders:
            start, end = self.words.numbers((ladder.start, ladder.end))
            path = np.full(_TURNS_PER_PAR * ladder.par + 1, start, np.int64)
            for attempt in range(tries):
                luck = seed_of(seed, ladder.start, ladder.end, attempt)
                solved += kernels.play(self._board, sight, end, luck, path, row)
        return solved / (len(ladders) * tries)

    def _trail(self) -> kernels.Trail:
        if not hasattr(self._per_thread, "trail"):
            kinds = (np.int16, np.int64, np.int32, np.int32)
            arrays = [np.zeros(len(self.lexicon), kind) for kind in kinds]
            self._per_thread.trail = kernels.Trail._make(
                [*arrays, np.zeros(LONGEST_WORD + 1, np.int64)]
            )
        trail: kernels.Trail = self._per_thread.trail
        return trail


def _plain(array: Ints, kind: type[np.signedinteger]) -> Ints:
    """Numba compiles again for another type, and even for a read-only array."""
    return np.require(array, kind, ["C", "W"])
