"""Finding good ladders without holding all pairs.

A search from an end offers the most welcome start at each par, with its best route. A few offers
are kept, and the rest is forgotten. A search is planned a fixed number of turns before its offers
are read, so the number of threads changes nothing.
"""

from collections.abc import Iterator
from itertools import count

import numpy as np

from wordkiln._analysis.analysis import Analysis
from wordkiln._base.arrays import Ints
from wordkiln._base.settings import DIFFICULTIES
from wordkiln._games.draws.chance import POOL_SEED, random_below, rank_within, seed_of
from wordkiln._games.draws.familiarity import heading_cost
from wordkiln._games.draws.order import Order, spelt, within
from wordkiln._games.draws.rejections import Rejections
from wordkiln._games.ladder import kernels
from wordkiln._games.ladder.finder import LadderFinder, LadderRequest, Offer
from wordkiln._games.ladder.ladder import Ladder
from wordkiln._games.ladder.selection import LENGTH, PAR, Selection

POOL_SHARE = 3_700
"""Ladders of each difficulty in the pool: ten years of dailies, whatever the weekly pattern."""

_POOL_USES, _POOL_SLACK = 12, 4
_KEPT_PER_SEARCH = 6
_EDGES_PER_OFFER, _MOST_OFFERS = 500_000, 5
"""A search of a large graph costs more, so the pool takes more from each."""
_MOST_ENDING_MOVES = 1
_REQUESTS_AHEAD = 3
_PATIENCE = 1_500
"""A round is given up after this many searches in a row that add nothing."""

# What makes a word less welcome as an end, beside its heading_cost. The noise makes seeds differ.
_USE_COST, _LENGTH_SHARE_COST, _NOISE = 25, 1_000, 128


class LadderSearch:
    """Adds ladders that pass an order's filters and the quality rules to a selection."""

    def __init__(
        self, analysis: Analysis, order: Order, selection: Selection, offers_per_par: int = 1
    ) -> None:
        self._workers, self._order, self._selection = analysis.workers, order, selection
        self._par, self._offers_per_par = order.par or PAR, offers_per_par
        self.ends = ends = _possible_ends(analysis, order, selection.rejections)
        self.finder = LadderFinder(analysis, ends)
        self._lengths = analysis.lexicon.lengths[ends]
        self._heading_cost = heading_cost(analysis.lexicon, ends)
        self._uses = np.zeros(len(ends), np.int64)
        self._counted = 0
        self._throws = count()

    def fill(self) -> None:
        """Search until the selection is full or, within its limit on uses, nothing is left."""
        selection, idle = self._selection, 0
        self._workers.begin("searching for ladders", selection.shares.left)
        offered = len(self.ends) > 1 and selection.shares.left > 0
        while offered:
            offered = False
            for request, offers_by_end, counts in self._workers.map(
                self._search, self._requests(), lambda _: 0, _REQUESTS_AHEAD
            ):
                left, offered = selection.shares.left, offered or any(offers_by_end)
                self._count(request, counts)
                for offers in offers_by_end:
                    self._keep_best(offers)
                idle = idle + len(request.ends) if left == selection.shares.left else 0
                if not selection.shares.left or idle >= _PATIENCE:
                    return

    def _queue(self) -> Ints:
        """The places of the ends that may still be used: familiar ones first, lengths in turn."""
        costs = self._costs() + self._noise()
        queue = np.argsort(rank_within(self._lengths, costs) + 4 * costs, kind="stable")
        return queue[self._uses[queue] < self._selection.most_uses]

    def _costs(self) -> Ints:
        """How unwelcome each end is, once the ladders chosen since the last call are counted."""
        chosen = self._selection.ladders[self._counted :]
        used = self.finder.words.numbers(word for each in chosen for word in (each.start, each.end))
        np.add.at(self._uses, np.searchsorted(self.ends, used), 1)
        self._counted += len(chosen)
        by_length = np.bincount(self._lengths, self._uses).astype(np.int64)
        crowding = _LENGTH_SHARE_COST * by_length[self._lengths] // (2 * self._counted + 1)
        costs: Ints = self._heading_cost + _USE_COST * self._uses + crowding
        return costs

    def _noise(self) -> Ints:
        return random_below(
            seed_of(self._order.seed, "ladder", next(self._throws)), self.ends, _NOISE
        )

    def _requests(self) -> Iterator[LadderRequest]:
        """A request for each batch of the queue, planned from the selection as it then stands."""
        selection, words, queue = self._selection, self.finder.words, self._queue()
        for first in range(0, len(queue), kernels.ENDS):
            costs, batch = self._costs() + self._noise(), queue[first : first + kernels.ENDS]
            usable = self._uses < selection.most_uses
            if len(ends := self.ends[batch[usable[batch]]]):
                barred = [
                    words.numbers(selection.partners[words.word(end)]) for end in ends.tolist()
                ]
                starts = self.ends[usable][np.argsort(costs[usable], kind="stable")]
                grades = np.array([selection.shares.room(each) > 0 for each in DIFFICULTIES])
                yield LadderRequest(ends, barred, starts, self._par, grades, self._offers_per_par)

    def _search(self, request: LadderRequest) -> tuple[LadderRequest, list[list[Offer]], list[int]]:
        return request, *self.finder.offers(request)

    def _count(self, request: LadderRequest, counts: list[int]) -> None:
        add, in_range = self._selection.rejections.add, counts[kernels.IN_RANGE]
        pairs = len(request.ends) * (len(request.starts) - 1)
        add(f"pairs with no common route of --par {spelt(self._par)}", pairs - in_range, pairs)
        add("pairs whose par needs an uncommon word", counts[kernels.UNCOMMON_ROUTE], in_range)
        filtered = self._order.difficulties != DIFFICULTIES
        reason = "pairs outside --difficulty" if filtered else "pairs of a difficulty already full"
        add(reason, counts[kernels.OTHER_GRADE], counts[kernels.WEIGHED])

    def _keep_best(self, offers: list[Offer]) -> None:
        """Keep a few of one end's offers: of the scarcest difficulty, and then par, first."""
        selection, kept = self._selection, 0

        def urgency(offer: Offer) -> tuple[int, int]:
            par = len(offer.route) - 1
            return selection.shares.taken[DIFFICULTIES[offer.grade]], selection.pars[par]

        while offers and kept < _KEPT_PER_SEARCH * self._offers_per_par:
            offer = min(offers, key=urgency)
            offers.remove(offer)
            ladder = self.finder.ladder(offer)
            if not selection.has_place_for(ladder):
                continue
            if self._is_dull(ladder):
                selection.bar(ladder)
            else:
                selection.add(ladder)
                self._workers.advance()
                kept += 1

    def _is_dull(self, ladder: Ladder) -> bool:
        rejects, forms = self._selection.rejections.rejects, self.finder.lexicon.forms
        return rejects(
            "pairs that are forms of one word", forms.are_forms(ladder.start, ladder.end)
        ) or rejects(
            "routes that lean on endings", forms.ending_moves(ladder.route) > _MOST_ENDING_MOVES
        )


def gather_pool(analysis: Analysis) -> tuple[Selection, LadderFinder]:
    """Up to POOL_SHARE ladders of each difficulty, and the finder that they were found on."""
    order = Order(POOL_SHARE * len(DIFFICULTIES), POOL_SEED)
    edges = len(analysis.adjacency.targets) // 2
    offers_per_par = min(1 + edges // _EDGES_PER_OFFER, _MOST_OFFERS)
    selection = Selection(order, _POOL_USES * offers_per_par)
    search = LadderSearch(analysis, order, selection, offers_per_par)
    # Searches find less and less as words run into the limit, so a short list gets a loose one.
    loose = _POOL_SLACK * 2 * order.count // max(len(search.ends), 1)
    selection.most_uses = max(selection.most_uses, loose)
    while True:
        left = selection.shares.left
        search.fill()
        if selection.shares.left in (0, left) or not selection.allow_more_uses():
            return selection, search.finder


def _possible_ends(analysis: Analysis, order: Order, rejections: Rejections) -> Ints:
    lexicon, adjacency = analysis.lexicon, analysis.adjacency
    words = order.admit(lexicon, np.arange(len(lexicon)), rejections)
    words = rejections.sift("uncommon words", words, lexicon.common[words])
    if not order.length:
        reason = f"words outside --length {spelt(LENGTH)}"
        words = rejections.sift(reason, words, within(lexicon.lengths[words], LENGTH))
    words = rejections.sift("plurals", words, ~lexicon.forms.plurals(words))
    beside_common = np.zeros(len(lexicon), np.bool_)
    beside_common[adjacency.targets[np.repeat(lexicon.common, adjacency.degrees)]] = True
    words = rejections.sift("words with no common neighbour", words, beside_common[words])
    company = np.bincount(analysis.components)[analysis.components[words]]
    reason = f"words in too small a component for --par {spelt(order.par or PAR)}"
    return rejections.sift(reason, words, company > (order.par or PAR)[0])
