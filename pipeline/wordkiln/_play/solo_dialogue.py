"""Ladders and Anagram Survival at the terminal."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import suppress
from typing import Generic, TypeVar

from wordkiln._base.messages import counted
from wordkiln._games.clues import clue
from wordkiln._play.ladder import LadderGame
from wordkiln._play.solo import SoloGame
from wordkiln._play.survival import SurvivalGame
from wordkiln._play.terminal import ask, say
from wordkiln._play.words import IllegalMoveError, capitals, changes

Game = TypeVar("Game", bound=SoloGame)

_COMMANDS = ("hint", "undo", "quit", "help")
_HELP = "Type a word, or /hint, /undo, or /quit to see the answer."
_MOST_CLUES = 3


class Dialogue(ABC, Generic[Game]):
    """The turns of a game for one player."""

    def __init__(self, game: Game) -> None:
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
            self.game.play(answer)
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


class LadderDialogue(Dialogue[LadderGame]):
    def _opening(self) -> list[str]:
        game = self.game
        ends = self._spell([game.played[0], game.end], " into ")
        return [f"Turn {ends}. Par is {game.par}.", f"At each move, {changes(game.analysis)}."]

    def _prompt(self) -> str:
        game = self.game
        return f"Move {game.moves + 1}, {self._spell([game.played[-1], game.end], ' to ')}: "

    def _hint(self) -> list[str]:
        route = self.game.way_on()
        left = counted(len(route) - 1, "move")
        return [f"Try {self._spell(route[1:2])}. The shortest way from here takes {left}."]

    def _result(self) -> list[str]:
        game = self.game
        solution = f"A solution: {self._spell(game.solution, ' > ')}"
        if not game.is_over:
            return [
                f"You stopped after {counted(game.moves, 'move')}. Par is {game.par}.",
                solution,
            ]
        over = f"{game.moves - game.par} over par" if game.moves > game.par else "which is par"
        return [
            f"Solved in {counted(game.moves, 'move')}, {over} ({game.par}).",
            f"Your route: {self._spell(game.played, ' > ')}",
            solution,
        ]


class SurvivalDialogue(Dialogue[SurvivalGame]):
    def _opening(self) -> list[str]:
        return [
            f"Anagram Survival from {self._spell(self.game.played)}. {self._targets()}",
            "Spell each word from the letters of the one before. Each new word scores 1.",
        ]

    def _targets(self) -> str:
        best, common = len(self.game.solution) - 1, len(self.game.common_solution) - 1
        return f"The best score is {best}, and with common words {common}."

    def _prompt(self) -> str:
        return f"Score {self.game.moves}, from {self._spell(self.game.played[-1:])}: "

    def _is_finished(self) -> bool:
        """A dead end short of the best score may still be undone."""
        game = self.game
        if game.is_over and game.moves < len(game.solution) - 1:
            say(f"No word is left in {self._spell(game.played[-1:])}.")
            with suppress(EOFError):
                if ask("Type /undo to go back, or Enter to finish: ").lower() in ("undo", "/undo"):
                    game.undo()
        return game.is_over

    def _hint(self) -> list[str]:
        game, lexicon = self.game, self.game.lexicon
        best, score = game.best_words(game.analysis.survival)
        common, common_score = game.best_words(game.analysis.common_survival)
        clues, rare_clues = self._clues(common), self._clues(best)
        if not common:
            return [f"{rare_clues}  (no common word is left; you can still reach {score})"]
        if score == common_score:
            return [f"{clues}  (you can still reach {score})"]
        if set(common) <= set(best):
            return [f"{clues}  (you can still reach {score}, or {common_score} with common words)"]
        lines = [f"{clues}  (to reach {common_score} with common words)"]
        if not lexicon.sensitive[best[0]]:
            lines.append(f"{rare_clues}  (to reach {score} with any words)")
        return lines

    def _clues(self, words: list[int]) -> str:
        lexicon = self.game.lexicon
        clues = dict.fromkeys(clue(lexicon.word(word), lexicon.language) for word in words)
        return "  ".join(list(clues)[:_MOST_CLUES])

    def _result(self) -> list[str]:
        game = self.game
        praise = " Nobody can do better." if game.moves == len(game.solution) - 1 else ""
        lines = [f"You scored {game.moves}.{praise} {self._targets()}"]
        if len(game.common_solution) < len(game.solution):
            lines.append(f"With common words: {self._spell(game.common_solution)}")
        return [*lines, f"A best chain: {self._spell(game.solution)}"]
