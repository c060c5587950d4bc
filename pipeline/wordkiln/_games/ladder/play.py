"""The rules of a word ladder in play."""

from wordkiln._analysis.analysis import Analysis
from wordkiln._base.errors import InputError
from wordkiln._games.play.solo import SoloPlay
from wordkiln._games.play.words import check_one_change


class LadderPlay(SoloPlay):
    """Raises NoRouteError if the two words cannot be joined."""

    def __init__(self, analysis: Analysis, start: int, end: int) -> None:
        super().__init__(analysis, start)
        if start == end:
            word = self.lexicon.word(start)
            raise InputError(f"A ladder needs two different words, not {word!r} twice.")
        self.end = end
        self.solution = self.way_on()
        self.par = len(self.solution) - 1

    @property
    def is_over(self) -> bool:
        return self.played[-1] == self.end

    def way_on(self) -> list[int]:
        """The best route from the last word played, with both ends."""
        return self.analysis.routes(self.played[-1], self.end).best(self.lexicon.rarity)

    def _check(self, word: int) -> None:
        check_one_change(self.analysis, self.played[-1], word)
