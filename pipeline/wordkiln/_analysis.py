"""Everything that follows from a word list, each part worked out when it is first needed.

Kernel modules are imported inside the properties, because loading Numba would double the time that
a query on a stored build takes.
"""

import re
from functools import cached_property

import networkx as nx
import numpy as np
import pyarrow.compute as pc

from wordkiln._base.arrays import Flags, Ints
from wordkiln._base.errors import NoRouteError, UnknownWordError
from wordkiln._base.messages import counted
from wordkiln._base.settings import LONGEST_WORD
from wordkiln._base.workers import Workers
from wordkiln._dictionary.lexicon import Lexicon
from wordkiln._games.ladder import ShortestRoutes
from wordkiln._games.survival import SurvivalPlan
from wordkiln._graphs.adjacency import Adjacency
from wordkiln._graphs.components import label_components
from wordkiln._graphs.letter_classes import LetterClasses
from wordkiln._graphs.views import graph_view

_MOST_SUGGESTIONS = 5


class Analysis:
    """The graphs and best play of one list. Words are their numbers in `lexicon`."""

    def __init__(self, lexicon: Lexicon, moves: str, workers: Workers) -> None:
        self.lexicon = lexicon
        self.moves = moves
        self.workers = workers

    @cached_property
    def adjacency(self) -> Adjacency:
        """The edit graph, as arrays."""
        from wordkiln._graphs.edits import find_edits

        return find_edits(self.lexicon.spelling, self.moves, self.workers)

    @cached_property
    def graph(self) -> "nx.Graph[int]":
        """The edit graph, as a networkx view of the same arrays."""
        return graph_view(self.adjacency)

    @cached_property
    def components(self) -> Ints:
        """Each word's component; 0 is the largest."""
        return label_components(self.adjacency, self.workers)

    @cached_property
    def classes(self) -> LetterClasses:
        return LetterClasses.of(self.lexicon)

    @cached_property
    def arrows(self) -> Adjacency:
        """The anagram graph, over the numbers of `classes`."""
        from wordkiln._graphs.fits import find_arrows

        return find_arrows(self.classes.keys, self.workers)

    @cached_property
    def survival(self) -> SurvivalPlan:
        return self._plan(np.ones(len(self.lexicon), np.bool_))

    @cached_property
    def common_survival(self) -> SurvivalPlan:
        return self.survival if self.lexicon.common.all() else self._plan(self.lexicon.common)

    def _plan(self, playable: Flags) -> SurvivalPlan:
        from wordkiln._games.survival_solver import plan_survival

        return plan_survival(self.classes, playable, self.workers)

    def number(self, text: str) -> int:
        """The number of a word as someone typed it. Raises UnknownWordError, with near words."""
        word = self.lexicon.language.fold(text)
        number = self.lexicon.find(word)
        if number is None:
            raise UnknownWordError(word, _near_words(self.lexicon, word))
        return number

    def routes(self, start: int, end: int) -> ShortestRoutes:
        """The shortest ladders between two words. Raises NoRouteError, saying why."""
        if self.components[start] != self.components[end]:
            one, other = self.lexicon.word(start), self.lexicon.word(end)
            sizes = [int((self.components == self.components[at]).sum()) for at in (start, end)]
            raise NoRouteError(
                f"No route joins {one!r} and {other!r}: {one!r} is in a component of "
                f"{counted(sizes[0], 'word')}, and {other!r} in another of {sizes[1]:,}."
            )
        return ShortestRoutes.between(self.graph, start, end)


def _near_words(lexicon: Lexicon, word: str) -> list[str]:
    """The best-known words that a slip or two of the finger could have turned into `word`."""
    if len(word) > LONGEST_WORD or not word.isprintable():
        return []
    places = [(word[:cut], word[cut:]) for cut in range(len(word) + 1)]
    one_slip = [f"{re.escape(head)}.?{re.escape(tail[1:])}" for head, tail in places]
    one_slip += [f"{re.escape(head)}.{re.escape(tail)}" for head, tail in places]
    one_slip += [re.escape(head + tail[:2][::-1] + tail[2:]) for head, tail in places]
    two_slips = [f"{re.escape(head)}.{{0,3}}{re.escape(tail[2:])}" for head, tail in places]
    for patterns in (one_slip, two_slips):
        matches = pc.match_substring_regex(lexicon.column, f"^(?:{'|'.join(patterns)})$")
        near = np.flatnonzero(matches.to_numpy(zero_copy_only=False) & ~lexicon.sensitive)
        if len(near):
            near = near[np.argsort(lexicon.rarity[near], kind="stable")]
            return [lexicon.word(each) for each in near[:_MOST_SUGGESTIONS]]
    return []
