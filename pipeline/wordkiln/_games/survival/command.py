"""`wordkiln play survival`."""

from enum import StrEnum
from random import Random
from typing import Annotated

import typer

from wordkiln._games.play.host import Host, SeedOption, warn_if_changed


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
) -> None:
    """Spell each word from the one before, for as long as you can. With no word, play today's."""
    from wordkiln._games.survival.dialogue import SurvivalDialogue
    from wordkiln._games.survival.play import SurvivalPlay, random_start

    host.check_choice({"a word": word, "--size": size})
    analysis = host.analysis()
    if size:
        word = analysis.lexicon.word(random_start(analysis, size, Random(seed)))
    puzzle = host.published() if word is None else {"start": word}
    game = SurvivalPlay(analysis, analysis.number(puzzle["start"]))
    warn_if_changed(puzzle, "max_score", len(game.solution) - 1)
    SurvivalDialogue(game).run()
