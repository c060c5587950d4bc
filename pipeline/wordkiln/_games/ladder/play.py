"""The rules of a word ladder in play."""

from collections.abc import Sequence
from itertools import pairwise

from wordkiln._analysis.analysis import Analysis
from wordkiln._base.errors import InputError
from wordkiln._games.play.solo import SoloPlay
from wordkiln._games.play.words import check_one_change


class LadderPlay(SoloPlay):
    """A `published` solution is followed for as long as it is as good as any.

    Raises NoRouteError if the two words cannot be joined.
    """

    def __init__(
        self, analysis: Analysis, start: int, end: int, published: Sequence[str] = ()
    ) -> None:
        super().__init__(analysis, start)
        if start == end:
            word = self.lexicon.word(start)
            raise InputError(f"A ladder needs two different words, not {word!r} twice.")
        self.end = end
        self._published = list(map(self.lexicon.find, published))
        self.solution = self.way_on()
        self.par = len(self.solution) - 1

    @property
    def is_over(self) -> bool:
        return self.played[-1] == self.end

    def legal_words(self) -> list[int]:
        return list(map(int, self.analysis.adjacency[self.played[-1]]))

    def way_on(self) -> list[int]:
        """The best route from the last word played, with both ends."""
        here, published = self.played[-1], self._published
        routes = self.analysis.routes(here, self.end)
        rest = published[published.index(here) :] if here in published else []
        words = [word for word in rest if word is not None]
        if len(words) > 1 and all(b in routes.steps.get(a, ()) for a, b in pairwise(words)):
            return words
        return routes.best(self.lexicon.rarity)

    def _check(self, word: int) -> None:
        check_one_change(self.analysis, self.played[-1], word)
