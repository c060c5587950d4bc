"""Finding good ladders without holding all pairs: those on a topic, and others by lot."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, combinations, starmap
from math import ceil

import numpy as np

from wordkiln._analysis.analysis import Analysis
from wordkiln._base.arrays import Ints
from wordkiln._base.settings import DIFFICULTIES
from wordkiln._games.contract import A_YEAR
from wordkiln._games.draws.chance import POOL_SEED, hashes_of, seed_of
from wordkiln._games.draws.familiarity import LEAST_ZIPF, UNWELCOME, heading_cost
from wordkiln._games.draws.order import Order, spelt, within
from wordkiln._games.draws.rejections import Rejections
from wordkiln._games.ladder import LENGTH, PAR, RELAXED_PAR
from wordkiln._games.ladder.finder import Found, LadderFinder
from wordkiln._games.ladder.ladder import Ladder
from wordkiln._games.ladder.standards import MOST_TEDIOUS_RUNGS, Standards
from wordkiln._games.ladder.topics import Wording

POOL_SHARE = 3_700
"""Ladders of each difficulty in the pool: ten years of dailies, whatever the weekly pattern."""

_TOPIC_SHARE = 16
"""The pool takes a topic's best ladders, up to this many of each difficulty."""
_LEAST_ENDS, _MOST_ENDS, _MOST_STARTS = 512, 2_048, 16_384
_MOST_WORK = 4_000_000_000
"""Ends times edges. A search from each end passes over every edge."""
_LEAST_SOUGHT, _SOUGHT_FOR_EACH = 24_000, 4
_MOST_ENDING_MOVES = 1
_NOISE = 400
_WORD_OF_A_CLUE = re.compile(r"\w{3,}")


class LadderSearch:
    """Finds the ladders that pass an order's filters and the rules.

    The `relaxed` rules ask only for common words, and for ends that are not plurals.
    """

    def __init__(
        self,
        analysis: Analysis,
        standards: Standards,
        wording: Wording,
        order: Order,
        rejections: Rejections,
        relaxed: bool = False,
    ) -> None:
        self._standards, self._wording, self._order = standards, wording, order
        self._rejections, self._relaxed = rejections, relaxed
        self._par = order.par or (RELAXED_PAR if relaxed else PAR)
        self._lexicon, self._edges = analysis.lexicon, len(analysis.adjacency.targets) // 2
        self._ends = self._possible_ends(analysis)
        self._last = None if order.end is None else np.array([analysis.number(order.end)])
        printable = self._lexicon.common if relaxed else standards.fit
        held = self._ends if self._last is None else np.append(self._ends, self._last)
        self.finder = LadderFinder(analysis, standards, printable, held)
        if self._last is not None:
            self.finder.words.spell(self._last)

    def on_topics(self, most_alike: int | None = None) -> list[Ladder]:
        """The ladders whose ends share a topic; or the best few of each topic and difficulty."""
        possible = set(self._ends.tolist())
        pairs = (self.finder.words.numbers(pair) for pair in self._wording.pairs())
        if self._last is None:
            usable = [pair for pair in pairs if possible.issuperset(pair)]
        else:
            last = int(self._last[0])
            others = (sum(pair) - last for pair in pairs if last in pair)
            usable = [[other, last] for other in others if other in possible]
        starts, ends = np.array(usable, np.int64).reshape(-1, 2).T
        found = self.finder.between(starts, ends, self._par, self._rejections)
        costs = self._standards.costs.tolist() if found else []
        found.sort(key=lambda each: sum(costs[at] for at in each.route[1:-1]) // len(each.route))
        ladders, taken = [], Counter[tuple[str | None, str]]()
        for ladder in self._good(found):
            if not self._relaxed and self._is_marred(ladder):
                continue
            taken[ladder.topic, ladder.difficulty] += 1
            if most_alike is None or taken[ladder.topic, ladder.difficulty] <= most_alike:
                ladders.append(ladder)
        return ladders

    def by_lot(self, room: dict[str, int], known: Iterable[Ladder] = ()) -> list[Ladder]:
        """Ladders between any plain words: as many as there is `room` for, beside the `known`."""
        words = self._plain(self._ends)
        costs = heading_cost(self._lexicon, words)
        costs += hashes_of("ladder", map(self.finder.words.word, words.tolist())) % _NOISE
        words = words[np.argsort(costs, kind="stable")]
        most_ends = np.clip(_MOST_WORK // (self._edges + 1), _LEAST_ENDS, _MOST_ENDS)
        starts, ends = words[:_MOST_STARTS], words[:most_ends] if self._last is None else self._last
        sought = max(_LEAST_SOUGHT, _SOUGHT_FOR_EACH * self._order.count)
        per_par = ceil(sought / max(len(ends) * (self._par[1] - self._par[0] + 1), 1))
        if len(starts) * len(ends) <= sought:
            per_par = len(starts)
        found = self.finder.by_lot(starts, ends, max(per_par, 1), self._par, self._rejections)

        word = self.finder.words.word
        found.sort(key=lambda each: seed_of(word(each.route[0]), word(each.route[-1])))
        seen, room, ladders = {frozenset(each[:2]) for each in known}, dict(room), []

        def wanted() -> Iterator[Found]:
            for each in found:
                pair = frozenset((word(each.route[0]), word(each.route[-1])))
                if room.get(DIFFICULTIES[each.grade], 0) > 0 and pair not in seen:
                    seen.add(pair)
                    yield each

        for ladder in self._good(wanted()):
            room[ladder.difficulty] -= 1
            ladders.append(ladder)
        return ladders

    def everything(self) -> list[Ladder]:
        """All that an order could use."""
        ladders = self.on_topics()
        if self._order.topics:
            return ladders
        room = max(POOL_SHARE, 2 * self._order.count)
        return ladders + self.by_lot(dict.fromkeys(DIFFICULTIES, room), ladders)

    def _is_marred(self, ladder: Ladder) -> bool:
        rejects, are_forms = self._rejections.rejects, self._lexicon.forms.are_forms
        has_forms = any(starmap(are_forms, combinations(ladder.route, 2)))
        told = set(_WORD_OF_A_CLUE.findall(" ".join(ladder.clues or ()).lower()))
        return rejects("routes with two forms of one word", has_forms) or rejects(
            "routes with a clue that names a rung", not told.isdisjoint(ladder.route[1:-1])
        )

    def _good(self, found: Iterable[Found]) -> Iterator[Ladder]:
        rejects, forms = self._rejections.rejects, self._lexicon.forms
        tedious = set() if self._relaxed else set(np.flatnonzero(self._standards.tedious).tolist())
        for each in found:
            too_tedious = len(tedious.intersection(each.route[1:-1])) > MOST_TEDIOUS_RUNGS
            if rejects("routes with several -ed or -ing forms", too_tedious):
                continue
            ladder = self.finder.ladder(each, self._wording)
            if not rejects(
                "pairs that are forms of one word", forms.are_forms(ladder.start, ladder.end)
            ) and not rejects(
                "routes that lean on endings", forms.ending_moves(ladder.route) > _MOST_ENDING_MOVES
            ):
                yield ladder

    def _possible_ends(self, analysis: Analysis) -> Ints:
        lexicon, adjacency, order = analysis.lexicon, analysis.adjacency, self._order
        sift, standards = self._rejections.sift, self._standards
        words = order.admit(lexicon, np.arange(len(lexicon)), self._rejections)
        words = sift("uncommon words", words, lexicon.common[words])
        if not order.length:
            reason = f"words outside --length {spelt(LENGTH)}"
            words = sift(reason, words, within(lexicon.lengths[words], LENGTH))
        if not self._relaxed:
            words = sift(f"words under Zipf {LEAST_ZIPF}", words, ~standards.rare[words])
        if not self._relaxed or (order.theme is None and not order.topics):
            words = sift(UNWELCOME, words, ~standards.unwelcome[words])
        beside_common = np.zeros(len(lexicon), np.bool_)
        beside_common[adjacency.targets[np.repeat(lexicon.common, adjacency.degrees)]] = True
        words = sift("words with no common neighbour", words, beside_common[words])
        company = np.bincount(analysis.components)[analysis.components[words]]
        reason = f"words in too small a component for --par {spelt(self._par)}"
        return sift(reason, words, company > self._par[0])

    def _plain(self, words: Ints) -> Ints:
        """A topic's words are spared this test, which takes SLED for a verb."""
        words = self._rejections.sift("plurals", words, ~self._lexicon.forms.plurals(words))
        if self._relaxed:
            return words
        plain = ~self._standards.inflected[words]
        return self._rejections.sift("inflections and grammar words", words, plain)


def gather_pool(
    analysis: Analysis, standards: Standards, wording: Wording, rejections: Rejections
) -> tuple[list[Ladder], LadderFinder]:
    """The best ladders of each topic, and others up to POOL_SHARE of each difficulty."""
    ladders: list[Ladder] = []
    for relaxed in (False, True):
        search = LadderSearch(
            analysis, standards, wording, Order(0, POOL_SEED), rejections, relaxed
        )
        ladders = ladders if relaxed else search.on_topics(_TOPIC_SHARE)
        taken = Counter(ladder.difficulty for ladder in ladders)
        room = {difficulty: POOL_SHARE - taken[difficulty] for difficulty in DIFFICULTIES}
        ladders = sorted(chain(ladders, search.by_lot(room, ladders)))
        if len(ladders) >= A_YEAR:
            break
    return ladders, search.finder
