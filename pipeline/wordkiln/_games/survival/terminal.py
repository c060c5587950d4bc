"""`wordkiln play survival`."""

from contextlib import suppress
from enum import StrEnum
from random import Random
from typing import TYPE_CHECKING, Annotated

import typer

from wordkiln._base.errors import InputError
from wordkiln._games.contract import Puzzle
from wordkiln._games.survival import GAME, MOST_CLUES, clue
from wordkiln._games.terminal import Dialogue, Host, SeedOption, ask, say, warn_if_changed

if TYPE_CHECKING:
    from wordkiln._games.survival.play import SurvivalPlay  # noqa: F401 - it is named below.


class Size(StrEnum):
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"


def play(
    host: Host,
    word: Annotated[str | None, typer.Argument(help="The starting word.")] = None,
    size: Annotated[
        Size | None, typer.Option(help="Start from a random word of this size.")
    ] = None,
    seed: SeedOption = None,
    key_letter: Annotated[
        str | None, typer.Option(metavar="K", help="With a word: every word must hold this letter.")
    ] = None,
) -> None:
    """Spell each word from the one before, for as long as you can. With no word, play today's."""
    from wordkiln._games.survival.play import SurvivalPlay, random_start

    host.check_choice({"a word": word, "--size": size})
    if key_letter is not None and word is None:
        raise InputError(
            "--key-letter goes with a word, as in `play survival casket --key-letter k`."
        )
    analysis = host.analysis()
    if size:
        word = analysis.lexicon.word(random_start(analysis, size, Random(seed)))
    puzzle: Puzzle = host.published() if word is None else {"start": word, "key_letter": key_letter}
    game = SurvivalPlay(analysis, analysis.number(puzzle["start"]), puzzle.get("key_letter"))
    warn_if_changed(puzzle, "max_score", len(game.solution) - 1)
    SurvivalDialogue(game).run()


class SurvivalDialogue(Dialogue["SurvivalPlay"]):
    def _opening(self) -> list[str]:
        return [
            f"Anagram Survival from {self._spell(self.game.played)}. {self._targets()}",
            "Spell each word from the letters of the one before. Each new word scores 1.",
            *GAME.hints({"key_letter": self.game.key_letter}, self.game.lexicon.language.upper),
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
        best, score = game.best_words(game.best_plan)
        common, common_score = game.best_words(game.common_plan)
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
        return "  ".join(list(clues)[:MOST_CLUES])

    def _result(self) -> list[str]:
        game = self.game
        praise = " Nobody can do better." if game.moves == len(game.solution) - 1 else ""
        lines = [f"You scored {game.moves}.{praise} {self._targets()}"]
        if len(game.common_solution) < len(game.solution):
            lines.append(f"With common words: {self._spell(game.common_solution)}")
        return [*lines, f"A best chain: {self._spell(game.solution)}"]
