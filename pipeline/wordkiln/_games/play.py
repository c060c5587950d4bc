"""The rules of play that the games share: which typed words count, and a chain with undo."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING

from wordkiln._base.settings import LONGEST_WORD

if TYPE_CHECKING:
    from wordkiln._analysis.analysis import Analysis
    from wordkiln._dictionary.lexicon import Lexicon


class IllegalMoveError(Exception):
    """A word cannot be played. The message tells the player why."""


def capitals(lexicon: "Lexicon", word: int) -> str:
    return lexicon.in_capitals(lexicon.word(word))


def accepted(lexicon: "Lexicon", text: str) -> int:
    """The number of a typed word. Raises IllegalMoveError."""
    word = lexicon.language.fold(text)
    number = lexicon.find(word) if word.isprintable() else None
    if number is None:
        showable = word.isprintable() and 0 < len(word) <= LONGEST_WORD
        name = lexicon.language.upper(word) if showable else "That"
        raise IllegalMoveError(f"{name} is not in the dictionary.")
    return number


def check_unused(lexicon: "Lexicon", played: list[int], word: int) -> None:
    if word in played:
        raise IllegalMoveError(f"{capitals(lexicon, word)} was used already.")


def check_one_change(analysis: "Analysis", last: int, word: int) -> None:
    if word not in analysis.adjacency[last]:
        new, old = (capitals(analysis.lexicon, each) for each in (word, last))
        nor = ", nor an anagram of it" if analysis.rule.rearranges else ""
        raise IllegalMoveError(f"{new} is not one change away from {old}{nor}.")


def best_known(lexicon: "Lexicon", words: Iterable[int]) -> list[int]:
    """Words to volunteer, the best known first. Sensitive ones come only if there is no other."""
    ranked = sorted(map(int, words), key=lambda word: (lexicon.rarity[word], word))
    return [word for word in ranked if not lexicon.sensitive[word]] or ranked


class SoloPlay(ABC):
    """A chain of words from a start. An illegal word changes nothing."""

    def __init__(self, analysis: "Analysis", start: int) -> None:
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
