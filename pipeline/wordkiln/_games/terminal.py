"""What the games share at the terminal: asking, telling, and the turns of a game for one player.

This module and each game's `terminal.py` load with the command line, so they import nothing heavy.
"""

import io
import shutil
import sys
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from typing import TYPE_CHECKING, Annotated, Generic, Protocol, TypeVar

import typer

from wordkiln._base.messages import counted, log
from wordkiln._games.contract import Puzzle
from wordkiln._games.play import IllegalMoveError, SoloPlay, capitals
from wordkiln._languages.language import Language

if TYPE_CHECKING:
    from wordkiln._analysis.analysis import Analysis
    from wordkiln._dictionary.lexicon import Lexicon


@contextmanager
def session() -> Iterator[None]:
    """Set the terminal up for a game, and leave quietly on the end of input or Ctrl-C."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if is_interactive():
        with suppress(ImportError):
            import readline  # noqa: F401 - importing it gives `input` line editing.
    try:
        yield
    except (EOFError, KeyboardInterrupt):
        print("\nYou left the game.")


def is_interactive() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def ask(prompt: str) -> str:
    """One trimmed line. Piped answers are echoed, so that the output reads as a game."""
    if sys.stdin is None:
        raise EOFError
    answer = input(prompt).strip()
    if not is_interactive():
        print(answer if answer.isprintable() else repr(answer))
    return answer


def say(*lines: str) -> None:
    """Print lines; on a terminal, broken between words to fit it."""
    for line in lines:
        if sys.stdout.isatty():
            line = textwrap.fill(line, shutil.get_terminal_size().columns, break_on_hyphens=False)
        print(line)


SeedOption = Annotated[int | None, typer.Option(metavar="N", help="Repeat the random choices.")]


class Host(Protocol):
    """What the command line hands to a game's `play`. It has read the flags that all games share:
    the settings, --id, --pack and --date."""

    def check_choice(self, ways: Mapping[str, object]) -> bool:
        """Refuse two ways to choose the puzzle. True if the way is --id or --date."""

    def analysis(self) -> "Analysis":
        """The word list to play on."""

    def published(self) -> Puzzle:
        """Announce and return the puzzle of --id or --date; with neither, today's."""


def warn_if_changed(puzzle: Puzzle, field: str, now: int) -> None:
    if puzzle.get(field, now) != now:
        log.warning(f"This puzzle gives {field} {puzzle[field]}, but on this list it is {now}.")


_PLAINEST = Language(fold_accents=True)
_NOT_ACCENTS = {"ß": "ss", "ı": "i"}


def intended(lexicon: "Lexicon", text: str, legal: Iterable[int]) -> str:
    """The word meant by text that may lack its accents, as in the site's `accents.js`.

    If several `legal` words fit, the player is asked which. A piped answer that is a legal word as
    it stands is taken as that word, since a script cannot reply.
    """
    typed = lexicon.language.fold(text)
    fitting = sorted(word for word in map(lexicon.word, legal) if _stands_for(typed, word))
    if typed in fitting and not is_interactive():
        return typed
    if fitting:
        return _choose(fitting, lexicon.language) if fitting[1:] else fitting[0]
    if lexicon.find(typed) is not None:
        return typed
    # The refusal should say why the word is no move, and not that it is unknown.
    accented = (word for word in lexicon.words if not word.isascii())
    return next((word for word in accented if _stands_for(typed, word)), text)


def _stands_for(typed: str, word: str) -> bool:
    """Whether the text is the word with any of its accents left out. A wrong accent is no match."""
    for character in word:
        form = character if typed.startswith(character) else _bare(character)
        if not typed.startswith(form):
            return False
        typed = typed[len(form) :]
    return not typed


@cache
def _bare(character: str) -> str:
    return _NOT_ACCENTS.get(character) or _PLAINEST.fold(character)


def _choose(words: list[str], language: Language) -> str:
    numbered = {str(number): word for number, word in enumerate(words, 1)}
    listed = ", ".join(f"{number} {language.upper(word)}" for number, word in numbered.items())
    say(f"Which word do you mean? {listed}")
    while True:
        answer = language.fold(ask(f"Type a number from 1 to {len(words)}: "))
        if answer in numbered or answer in words:
            return numbered.get(answer, answer)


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
