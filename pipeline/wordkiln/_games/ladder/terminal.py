"""`wordkiln play ladder`."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated

import typer

from wordkiln._base.errors import InputError, NoRouteError
from wordkiln._base.messages import counted
from wordkiln._games.contract import Puzzle
from wordkiln._games.play import SoloPlay, check_one_change
from wordkiln._games.terminal import Dialogue, Host, warn_if_changed

if TYPE_CHECKING:
    from wordkiln._analysis.analysis import Analysis


def play(
    host: Host,
    start: Annotated[str | None, typer.Argument(metavar="FROM", help="The first word.")] = None,
    end: Annotated[str | None, typer.Argument(metavar="TO", help="The last word.")] = None,
) -> None:
    """Turn one word into another. With no words, play today's ladder."""

    host.check_choice({"words": start})
    if start is not None and end is None:
        raise InputError("A ladder needs two words, as in `wordkiln play ladder cat dog`.")
    analysis = host.analysis()
    puzzle: Puzzle = host.published() if start is None else {"start": start, "end": end}
    try:
        first, last = (analysis.number(puzzle[at]) for at in ("start", "end"))
        game = LadderPlay(analysis, first, last, puzzle.get("solution", ()))
    except NoRouteError as reason:
        print(reason)
        raise typer.Exit(1) from reason
    warn_if_changed(puzzle, "par", game.par)
    LadderDialogue(game, puzzle).run()


class LadderPlay(SoloPlay):
    """A `published` solution is followed for as long as it is as good as any.

    Raises NoRouteError if the two words cannot be joined.
    """

    def __init__(
        self, analysis: "Analysis", start: int, end: int, published: Sequence[str] = ()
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
