"""Finding good ladders without holding all pairs.

One search from a word gives the exact par, the number of routes and the best route from every word
that it reaches. It offers the most welcome start at each par; a few offers are kept, and the rest
of the search is forgotten. Searches run in waves of a fixed size, and what is welcome changes only
between waves, so the number of threads changes nothing.
"""

import numpy as np

from wordkiln._analysis import Analysis
from wordkiln._arrays import Ints
from wordkiln._puzzles.chance import POOL_SEED, dice, rank_within, seed_of
from wordkiln._puzzles.ladders import kernels
from wordkiln._puzzles.ladders.board import LadderBoard
from wordkiln._puzzles.ladders.ladder import Ladder
from wordkiln._puzzles.ladders.selection import LENGTH, PAR, Selection
from wordkiln._puzzles.order import Order, spelt, within
from wordkiln._puzzles.rejections import Rejections
from wordkiln._puzzles.word_forms import are_forms, ending_moves, inflected, plurals
from wordkiln._settings import DIFFICULTIES

POOL_SHARE = 3_700
"""Ladders of each difficulty in the pool: ten years of dailies, whatever the weekly pattern."""

_POOL_USES = 12
_KEPT_PER_SEARCH = 4
_MOST_ENDING_MOVES = 1
_WAVE, _BATCH = 128, 16
_PATIENCE = 1_500
"""A round is given up after this many searches in a row that add nothing."""

# What makes a word less welcome as an end, on the scale of the kernel's noise.
_TIER_COSTS = np.array([0, 40, 220, 0])
_INFLECTION_COST, _USE_COST, _LENGTH_SHARE_COST = 200, 25, 1_000


class LadderSearch:
    """Adds ladders that pass an order's filters and the quality rules to a selection."""

    def __init__(self, analysis: Analysis, order: Order, selection: Selection) -> None:
        self.board = LadderBoard(analysis)
        self._workers, self._order, self._selection = analysis.workers, order, selection
        self._ends = ends = _possible_ends(analysis, order, selection.rejections)
        self._lengths = analysis.lexicon.lengths[ends]
        self._dullness = _TIER_COSTS[self.board.tiers[ends]]
        self._dullness += _INFLECTION_COST * inflected(analysis.lexicon, ends)
        self._costs = np.full(len(analysis.lexicon), kernels.UNWELCOME, np.int32)
        self._rounds = 0

    def fill(self) -> None:
        """Search until the selection is full or, within its limit on uses, nothing is left."""
        self._workers.begin("searching for ladders", self._selection.shares.left)
        spent = np.zeros(len(self._ends), np.bool_)
        while self._selection.shares.left and not spent.all():
            self._rounds += 1
            seed = seed_of(self._order.seed, "ladder", self._rounds)
            queue, idle = self._queue(seed), 0
            queue = queue[~spent[queue]]
            for first in range(0, len(queue), _WAVE):
                left, wave = self._selection.shares.left, queue[first : first + _WAVE]
                spent[wave] = ~np.isin(self._ends[wave], self._search(self._ends[wave], seed))
                idle = idle + len(wave) if left == self._selection.shares.left else 0
                if not self._selection.shares.left or idle >= _PATIENCE:
                    return

    def _queue(self, seed: int) -> Ints:
        """The places of the ends, familiar ones first and the lengths in turn."""
        costs = self._dullness + _USE_COST * self._uses() + dice(seed, self._ends, kernels.NOISE)
        turn = rank_within(self._lengths, costs)
        return np.argsort(turn + 4 * costs, kind="stable")

    def _uses(self) -> Ints:
        uses, counted = np.zeros(len(self._ends), np.int64), self._selection.uses
        uses[np.searchsorted(self._ends, self.board.words.numbers(counted))] = [*counted.values()]
        return uses

    def _wishes(self, seed: int) -> kernels.Wishes:
        uses = self._uses()
        by_length = np.bincount(self._lengths, uses).astype(np.int64)
        crowding = _LENGTH_SHARE_COST * by_length[self._lengths] // (uses.sum() + 1)
        costs = self._dullness + _USE_COST * uses + crowding
        self._costs[self._ends] = np.where(
            uses < self._selection.most_uses, costs, kernels.UNWELCOME
        )
        grades = np.array([self._selection.shares.room(each) > 0 for each in DIFFICULTIES])
        return kernels.Wishes(self._costs, grades, *(self._order.par or PAR), seed)

    def _search(self, ends: Ints, seed: int) -> list[int]:
        """Search from these ends and keep the best. Returns the ends that had anything to offer."""
        wishes, words, selection = self._wishes(seed), self.board.words, self._selection
        tasks = [
            (end, words.numbers(selection.partners[words.word(end)]))
            for end in ends[wishes.costs[ends] != kernels.UNWELCOME].tolist()
        ]

        def search(first: int) -> list[tuple[Ints, Ints]]:
            batch = tasks[first : first + _BATCH]
            return [self.board.offers(end, wishes, barred) for end, barred in batch]

        starts = int(np.count_nonzero(wishes.costs[self._ends] != kernels.UNWELCOME))
        fruitful = []
        for batch in self._workers.map(search, range(0, len(tasks), _BATCH), lambda _: 0):
            for offers, counts in batch:
                self._count(starts - 1, counts.tolist())
                self._keep_best(offers.tolist())
                fruitful += [int(row[kernels.ROUTE + row[kernels.PAR]]) for row in offers[:1]]
        return fruitful

    def _count(self, pairs: int, counts: list[int]) -> None:
        add, in_range = self._selection.rejections.add, counts[kernels.IN_RANGE]
        add(f"pairs outside --par {spelt(self._order.par or PAR)}", pairs - in_range, pairs)
        add("pairs whose par needs an uncommon word", counts[kernels.UNCOMMON_ROUTE], in_range)
        filtered = self._order.difficulties != DIFFICULTIES
        reason = "pairs outside --difficulty" if filtered else "pairs of a difficulty already full"
        add(reason, counts[kernels.OTHER_GRADE], counts[kernels.WEIGHED])

    def _keep_best(self, offers: list[list[int]]) -> None:
        """Keep a few of one search's offers: of the scarcest difficulty first, then the cheapest."""
        selection, kept = self._selection, 0

        def urgency(offer: list[int]) -> tuple[int, int]:
            taken = selection.shares.taken[DIFFICULTIES[offer[kernels.GRADE]]]
            return taken, offer[kernels.START_COST]

        while offers and kept < _KEPT_PER_SEARCH:
            offer = min(offers, key=urgency)
            offers.remove(offer)
            route = offer[kernels.ROUTE :][: offer[kernels.PAR] + 1]
            facts = (offer[each] for each in (kernels.ROUTES, kernels.DETOUR, kernels.GRADE))
            ladder = self.board.ladder(route, *facts)
            if not selection.has_place_for(ladder):
                continue
            if self._is_dull(ladder):
                selection.bar(ladder)
            else:
                selection.add(ladder)
                self._workers.advance()
                kept += 1

    def _is_dull(self, ladder: Ladder) -> bool:
        rejects, language = self._selection.rejections.rejects, self.board.lexicon.language
        return rejects(
            "pairs that are forms of one word", are_forms(ladder.start, ladder.end, language)
        ) or rejects(
            "routes that lean on endings", ending_moves(ladder.route, language) > _MOST_ENDING_MOVES
        )


def gather_pool(analysis: Analysis) -> tuple[Selection, LadderBoard]:
    """Up to POOL_SHARE ladders of each difficulty, and the board that they were found on."""
    order = Order(POOL_SHARE * len(DIFFICULTIES), POOL_SEED)
    selection = Selection(order, _POOL_USES)
    search = LadderSearch(analysis, order, selection)
    while True:
        left = selection.shares.left
        search.fill()
        if selection.shares.left in (0, left) or not selection.allow_more_uses():
            return selection, search.board


def _possible_ends(analysis: Analysis, order: Order, rejections: Rejections) -> Ints:
    lexicon, adjacency = analysis.lexicon, analysis.adjacency
    words = order.admit(lexicon, np.arange(len(lexicon)), rejections)
    words = rejections.sift("uncommon words", words, lexicon.common[words])
    if not order.length:
        reason = f"words outside --length {spelt(LENGTH)}"
        words = rejections.sift(reason, words, within(lexicon.lengths[words], LENGTH))
    words = rejections.sift("plurals", words, ~plurals(lexicon, words))
    return rejections.sift("words with no neighbour", words, adjacency.degrees[words] > 0)
