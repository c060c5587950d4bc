"""`wordkiln play ladder`."""

from typing import Annotated

import typer

from wordkiln._base.errors import InputError, NoRouteError
from wordkiln._games.contract import Puzzle
from wordkiln._games.play.host import Host, warn_if_changed


def play(
    host: Host,
    start: Annotated[str | None, typer.Argument(metavar="FROM", help="The first word.")] = None,
    end: Annotated[str | None, typer.Argument(metavar="TO", help="The last word.")] = None,
) -> None:
    """Turn one word into another. With no words, play today's ladder."""
    from wordkiln._games.ladder.dialogue import LadderDialogue
    from wordkiln._games.ladder.play import LadderPlay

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
