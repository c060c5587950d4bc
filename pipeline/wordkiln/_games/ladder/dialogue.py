"""A ladder at the terminal."""

from wordkiln._base.messages import counted
from wordkiln._games.contract import Puzzle
from wordkiln._games.ladder.play import LadderPlay
from wordkiln._games.play.dialogue import Dialogue


class LadderDialogue(Dialogue[LadderPlay]):
    def __init__(self, game: LadderPlay, puzzle: Puzzle) -> None:
        super().__init__(game)
        self._topic = puzzle.get("topic")
        rungs = puzzle.get("solution", [])[1:-1]
        self._clues = dict(zip(rungs, puzzle.get("clues") or (), strict=False))

    def _opening(self) -> list[str]:
        game = self.game
        ends = self._spell([game.played[0], game.end], " into ")
        topic = f" The topic is: {self._topic}." if self._topic else ""
        return [
            f"Turn {ends}. Par is {game.par}.{topic}",
            f"At each move, {game.analysis.rule.instruction}.",
        ]

    def _prompt(self) -> str:
        game = self.game
        return f"Move {game.moves + 1}, {self._spell([game.played[-1], game.end], ' to ')}: "

    def _hint(self) -> list[str]:
        route = self.game.way_on()
        left = counted(len(route) - 1, "move")
        if clue := self._clues.pop(self.game.lexicon.word(route[1]), None):
            return [f"Clue: {clue}. Ask again for the word."]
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
