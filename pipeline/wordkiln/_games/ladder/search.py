"""Finding good ladders without trying all pairs: those on a topic, and a sample of others."""

import re
from collections.abc import Callable
from itertools import combinations, starmap
from math import ceil

import numpy as np
import pyarrow as pa

from wordkiln._analysis.analysis import Analysis
from wordkiln._base.arrays import Ints, rank_within
from wordkiln._base.hashing import hashes_of
from wordkiln._base.settings import DIFFICULTIES
from wordkiln._games import word_quality as standards
from wordkiln._games.ladder import LENGTH, LOOSE_PAR, PAR, clue_level
from wordkiln._games.ladder.finder import Found, LadderFinder
from wordkiln._games.ladder.topics import TopicsAndClues
from wordkiln._games.pool import PuzzleRequest, span_text, within
from wordkiln._games.rejections import Rejections
from wordkiln._games.word_quality import Flaw, printable, word_quality

POOL_SHARE = 3_700
"""Ladders of each difficulty in the pool: ten years of dailies, whatever the weekly pattern."""
_TOPIC_SHARE = 16
"""The pool takes a topic's best ladders, up to this many of each difficulty."""

_LEAST_ENDS, _MOST_ENDS, _MOST_STARTS = 512, 2_048, 16_384
_MOST_WORK = 4_000_000_000
"""Ends times edges. A search from each end passes over every edge."""
_LEAST_SOUGHT, _SOUGHT_FOR_EACH = 16_000, 3
_LUCK = 400
"""Added at random to `heading_cost`, so that the sample is not only of the commonest words."""
_LEAST_USUAL_PAR = np.array([3, 4, 6])
"""For each difficulty. With clues to follow, a shorter ladder feels easier than its rating."""
_WORD_OF_A_CLUE = re.compile(r"\w{3,}")


class LadderSearch:
    """Finds the ladders that pass a request's filters. docs/games.md lists the rules."""

    def __init__(
        self,
        analysis: Analysis,
        topics: TopicsAndClues,
        request: PuzzleRequest,
        rejections: Rejections,
    ) -> None:
        self._topics, self._request, self._rejections = topics, request, rejections
        self._lexicon, self._quality = analysis.lexicon, word_quality(analysis)
        self._par = request.par or (PAR if request.strict else LOOSE_PAR)
        self._edges = len(analysis.adjacency.targets) // 2
        self._ends = self._possible_ends(analysis)
        self._last = np.array([] if request.end is None else [analysis.number(request.end)], int)
        printable(self._lexicon, self._last)
        rungs = self._quality.meets(standards.LADDER_RUNG if request.strict else standards.COMMON)
        self.finder = LadderFinder(analysis, topics.clues, rungs, np.append(self._ends, self._last))

    def ladders(self) -> pa.Table:
        """In alphabetical order. Those on a topic rank first, and of each kind those with clues."""
        starts, ends = self._topics.pairs(self._lexicon)
        found = self._on_topics(starts, ends)
        if not self._request.topic:
            room = max(POOL_SHARE, self._request.count) - np.bincount(found.grades, minlength=3)
            found = Found.joined([found, self._sample(room, self._pair_numbers(starts, ends))])
        found = found.take(np.lexsort((found.ends, found.starts)))
        table = self._topics.added_to(found.table(self._lexicon.rarity), self._levels(found))
        has_topic, has_clues = (np.asarray(table[name].is_valid()) for name in ("topic", "clues"))
        is_short = found.pars < _LEAST_USUAL_PAR[found.grades]
        return table.append_column("rank", [3 * ~has_topic + np.where(has_clues, is_short, 2)])

    def _on_topics(self, starts: Ints, ends: Ints) -> Found:
        if len(self._last):  # Turn each pair to lead to that word.
            has_last = (starts == self._last) | (ends == self._last)
            starts, ends = (
                (starts + ends - self._last)[has_last],
                np.repeat(self._last, has_last.sum()),
            )
        usable = np.isin(starts, self._ends) & np.isin(ends, np.append(self._ends, self._last))
        found = self.finder.between(starts[usable], ends[usable], self._par, self._rejections)
        found = self._without_dull_ones(found)
        if self._request.strict:
            found = self._without(found, "routes with two forms of one word", self._has_two_forms)
            found = self._without(
                found,
                "routes with a clue that names a rung",
                self._names_a_rung,
                self._levels(found),
            )
        if not self._request.is_whole_pool:
            return found
        topics = pa.array(map(self._topics.topic_of, found.words), pa.string())
        kinds = np.asarray(topics.dictionary_encode().indices) * 3 + found.grades
        mean_costs = found.sum_over_rungs(self.finder.costs) // (found.pars + 1)
        return found.take(rank_within(kinds, mean_costs) < _TOPIC_SHARE)

    def _sample(self, room: Ints, on_topics: Ints) -> Found:
        """Ladders that are not `on_topics`: of each difficulty, as many as there is `room` for."""
        # A topic's words are spared this test, which takes SLED for a verb.
        standard = standards.BASE_FORM if self._request.strict else standards.NO_PLURAL
        words = self._quality.sift(self._ends, standard, self._rejections)
        luck = np.zeros(len(self._lexicon), np.int64)
        luck[words] = hashes_of("ladder", self._lexicon.column.take(words).to_pylist())
        words = words[
            np.argsort(self._quality.heading_cost(words) + luck[words] % _LUCK, stable=True)
        ]

        most_ends = np.clip(_MOST_WORK // (self._edges + 1), _LEAST_ENDS, _MOST_ENDS)
        most_ends //= 2 if self._request.is_whole_pool else 1  # No filter thins the pool out.
        starts, ends = words[:_MOST_STARTS], self._last if len(self._last) else words[:most_ends]
        sought = max(_LEAST_SOUGHT, _SOUGHT_FOR_EACH * self._request.count)
        per_par = ceil(sought / max(len(ends) * (self._par[1] - self._par[0] + 1), 1))
        if len(starts) * len(ends) <= sought:
            per_par = len(starts)
        found = self.finder.at_random(starts, ends, max(per_par, 1), self._par, self._rejections)

        found = found.take(np.argsort(luck[found.starts] * 3 + luck[found.ends], stable=True))
        pairs = self._pair_numbers(found.starts, found.ends)
        is_first = rank_within(pairs, np.arange(len(pairs))) == 0
        found = self._without_dull_ones(found.take(is_first & ~np.isin(pairs, on_topics)))
        return found.take(rank_within(found.grades, 0 * found.grades) < room[found.grades])

    def _without_dull_ones(self, found: Found) -> Found:
        forms = self._lexicon.forms
        if self._request.strict:
            has_few = found.sum_over_rungs(self._quality.has(Flaw.ED_OR_ING)) <= 1
            found = found.take(
                self._rejections.keep("routes with several -ed or -ing forms", has_few)
            )
        found = self._without(
            found,
            "pairs that are forms of one word",
            lambda route: forms.are_forms(route[0], route[-1]),
        )
        return self._without(
            found, "routes that lean on endings", lambda route: forms.ending_moves(route) > 1
        )

    def _without(
        self, found: Found, reason: str, fails: Callable[..., bool], *more: list[str]
    ) -> Found:
        failing = np.array(list(map(fails, found.words, *more)), np.bool_)
        return found.take(self._rejections.keep(reason, ~failing))

    def _levels(self, found: Found) -> list[str]:
        return [
            self._request.audience or clue_level(DIFFICULTIES[at]) for at in found.grades.tolist()
        ]

    def _has_two_forms(self, route: list[str]) -> bool:
        return any(starmap(self._lexicon.forms.are_forms, combinations(route, 2)))

    def _names_a_rung(self, route: list[str], level: str) -> bool:
        clues = self._lexicon.language.fold_lines(
            " ".join(self._topics.clues_for(route, level) or ())
        )
        return not set(route[1:-1]).isdisjoint(_WORD_OF_A_CLUE.findall(clues))

    def _pair_numbers(self, starts: Ints, ends: Ints) -> Ints:
        """A number for each pair of words, the same either way round."""
        return np.asarray(np.minimum(starts, ends) * len(self._lexicon) + np.maximum(starts, ends))

    def _possible_ends(self, analysis: Analysis) -> Ints:
        lexicon, adjacency, request = analysis.lexicon, analysis.adjacency, self._request
        sift = self._rejections.sift
        words = request.admit(lexicon, np.arange(len(lexicon)), self._rejections)
        words = sift("uncommon words", words, lexicon.common[words])
        if not request.length:
            reason = f"words outside --length {span_text(LENGTH)}"
            words = sift(reason, words, within(lexicon.lengths[words], LENGTH))
        is_chosen = request.theme is not None or request.topic
        loose = standards.COMMON if is_chosen else standards.WELCOME
        standard = standards.LADDER_END if request.strict else loose
        words = self._quality.sift(words, standard, self._rejections)
        beside_common = np.zeros(len(lexicon), np.bool_)
        beside_common[adjacency.targets[np.repeat(lexicon.common, adjacency.degrees)]] = True
        words = sift("words with no common neighbour", words, beside_common[words])
        company = np.bincount(analysis.components)[analysis.components[words]]
        reason = f"words in too small a component for --par {span_text(self._par)}"
        return sift(reason, words, company > self._par[0])
