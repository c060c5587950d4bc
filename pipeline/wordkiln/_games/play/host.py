"""What the command line lends to a game's `play` command."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Protocol

import typer

from wordkiln._base.messages import log
from wordkiln._games.contract import Puzzle

if TYPE_CHECKING:
    from wordkiln._analysis.analysis import Analysis

SeedOption = Annotated[int | None, typer.Option(metavar="N", help="Repeat the random choices.")]


class Host(Protocol):
    """It has taken the flags that every game has: the settings, --id, --pack and --date."""

    def check_choice(self, ways: Mapping[str, object]) -> bool:
        """Refuse two ways to choose the puzzle. True if the way is --id or --date."""

    def analysis(self) -> "Analysis":
        """The word list to play on."""

    def published(self) -> Puzzle:
        """Announce and return the puzzle of --id or --date; with neither, today's."""


def warn_if_changed(puzzle: Puzzle, field: str, now: int) -> None:
    if puzzle.get(field, now) != now:
        log.warning(f"This puzzle gives {field} {puzzle[field]}, but on this list it is {now}.")
