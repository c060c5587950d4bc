"""`wordkiln play duel`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from wordkiln._base.errors import InputError
from wordkiln._base.messages import counted
from wordkiln._games.contract import Puzzle
from wordkiln._games.duel import GAME, LARGEST_BOARD
from wordkiln._games.duel.board import Board, Line
from wordkiln._games.play import (
    IllegalMoveError,
    accepted,
    capitals,
    check_one_change,
    check_unused,
)
from wordkiln._games.terminal import Host, ask, intended, say

if TYPE_CHECKING:
    from wordkiln._analysis.analysis import Analysis


def play(host: Host) -> None:
    """Find the one winning move on a small board, against a perfect opponent."""

    host.check_choice({})
    DuelDialogue(host.analysis(), host.published()).run()


_HELP = "Type a word of the board, or /quit to see the answer."


class DuelDialogue:
    """An illegal word costs nothing, and a lost game may be tried again."""

    def __init__(self, analysis: "Analysis", puzzle: Puzzle) -> None:
        self._analysis = analysis
        self._words = [analysis.number(word) for word in GAME.defining_words(puzzle)]
        if len(self._words) > LARGEST_BOARD + 1:
            raise InputError(f"A duel's board has at most {LARGEST_BOARD} words. Correct the pack.")
        self._board = Board(analysis.adjacency, self._words)
        if flaw := self._board.flaw():
            raise InputError(f"On this list the puzzle is no duel, as {flaw}. Choose another.")

    def run(self) -> None:
        best = self._board.best_line((0,))
        say(
            f"A duel from {self._spell([0])}. Take turns to {self._analysis.rule.instruction}, "
            "making an unused word of the board. Who cannot, loses.",
            f"You move first, and one move wins, in {len(best) // 2}. {_HELP}",
        )
        while played := self._play_once():
            if len(played) % 2 == 0:
                say(
                    "", f"The computer has no move. You win in {counted(len(played) // 2, 'move')}."
                )
                return
            say("", f"You have no move from {self._spell(played[-1:])}, so the computer wins.")
            if ask("Try again? (y/n): ").lower() not in ("y", "yes"):
                break
        say("", f"The winning move is {self._spell(best[1:2])}: {self._spell(best)}")

    def _play_once(self) -> Line | None:
        """The whole game, or None if the player gave up."""
        played: Line = (0,)
        while self._board.replies(played):
            if len(played) % 2 == 0:
                played = self._board.best_line(played)[: len(played) + 1]
                say(f"The computer plays {self._spell(played[-1:])}.")
                continue
            unused = (place for place in range(len(self._words)) if place not in played)
            say("", f"Board: {self._spell(unused)}")
            answer = ask(f"Your move, after {self._spell(played[-1:])}: ")
            if answer.lower() == "/quit":
                return None
            try:
                played = (*played, self._checked(played, answer))
            except IllegalMoveError as error:
                say(str(error) if answer and not answer.startswith("/") else _HELP)
        return played

    def _checked(self, played: Line, text: str) -> int:
        lexicon, used = self._analysis.lexicon, [self._words[place] for place in played]
        legal = (self._words[place] for place in self._board.replies(played))
        word = accepted(lexicon, intended(lexicon, text, legal))
        check_unused(lexicon, used, word)
        if word not in self._words:
            raise IllegalMoveError(f"{capitals(lexicon, word)} is not on the board.")
        check_one_change(self._analysis, used[-1], word)
        return self._words.index(word)

    def _spell(self, places: Iterable[int]) -> str:
        return ", ".join(capitals(self._analysis.lexicon, self._words[place]) for place in places)
