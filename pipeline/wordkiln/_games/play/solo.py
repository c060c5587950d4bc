"""What the two games for one player share."""

from abc import ABC, abstractmethod

from wordkiln._analysis.analysis import Analysis
from wordkiln._games.play.words import accepted


class SoloPlay(ABC):
    """A chain of words from a start. An illegal word changes nothing."""

    def __init__(self, analysis: Analysis, start: int) -> None:
        self.analysis, self.lexicon = analysis, analysis.lexicon
        self.played = [start]

    @property
    def moves(self) -> int:
        return len(self.played) - 1

    def play(self, text: str) -> None:
        """Add a typed word to the chain. Raises IllegalMoveError."""
        word = accepted(self.lexicon, text)
        self._check(word)
        self.played.append(word)

    def undo(self) -> int | None:
        """Take back the last word and return it, unless it is the start."""
        return self.played.pop() if self.moves else None

    @property
    @abstractmethod
    def is_over(self) -> bool: ...

    @abstractmethod
    def legal_words(self) -> list[int]: ...

    @abstractmethod
    def _check(self, word: int) -> None:
        """Raise IllegalMoveError unless this accepted word may come next."""
