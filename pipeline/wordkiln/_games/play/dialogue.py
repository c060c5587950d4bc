"""The turns of a game for one player, at the terminal."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Generic, TypeVar

from wordkiln._base.messages import counted
from wordkiln._games.play.accents import intended
from wordkiln._games.play.solo import SoloPlay
from wordkiln._games.play.terminal import ask, say
from wordkiln._games.play.words import IllegalMoveError, capitals

Play = TypeVar("Play", bound=SoloPlay)

_COMMANDS = ("hint", "undo", "quit", "help")
_HELP = "Type a word, or /hint, /undo, or /quit to see the answer."


class Dialogue(ABC, Generic[Play]):
    def __init__(self, game: Play) -> None:
        self.game = game
        self._hinted: set[tuple[int, ...]] = set()

    def run(self) -> None:
        say(*self._opening(), _HELP, "")
        while not self._is_finished():
            command = self._take(ask(self._prompt()))
            if command == "quit":
                break
            if command == "hint":
                self._hinted.add(tuple(self.game.played))
                say(*self._hint())
            elif command == "undo":
                word = self.game.undo()
                say(
                    "There is nothing to undo."
                    if word is None
                    else f"Took back {self._spell([word])}."
                )
            elif command is not None:
                say(_HELP)
        say("", *self._result())
        if self._hinted:
            say(f"You took {counted(len(self._hinted), 'hint')}.")

    def _take(self, answer: str) -> str | None:
        """Play a word, or return the command. HINT is a word too, where it is a legal move."""
        if answer.startswith("/"):
            return answer[1:].lower()
        if answer in ("", "?"):
            return "hint" if answer else None
        try:
            self.game.play(intended(self.game.lexicon, answer, self.game.legal_words()))
        except IllegalMoveError as error:
            if answer.lower() in _COMMANDS:
                return answer.lower()
            say(str(error))
        return None

    def _spell(self, words: Iterable[int], between: str = ", ") -> str:
        return between.join(capitals(self.game.lexicon, word) for word in words)

    def _is_finished(self) -> bool:
        return self.game.is_over

    @abstractmethod
    def _opening(self) -> list[str]: ...

    @abstractmethod
    def _prompt(self) -> str: ...

    @abstractmethod
    def _hint(self) -> list[str]: ...

    @abstractmethod
    def _result(self) -> list[str]: ...
