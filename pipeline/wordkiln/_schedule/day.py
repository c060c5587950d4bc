"""One period with its puzzles, and the two files that show it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from wordkiln._games.contract import Puzzle, game_named
from wordkiln._schedule.periods import floor, name_of

FORMAT_VERSION = 1
FIRST_GAMES = ("ladder", "survival", "wordiff")
"""The games of a ledger's line that names none."""
EDITION = 1
"""Marks the days that this code draws. Raise it when stored days would gain by `--upgrade`."""
COLUMNS = ("date", "game", "puzzle_id", "start", "end")


@dataclass(frozen=True)
class Day:
    """`start` is a moment. `puzzles` has a whole puzzle for each of `games` that has a pool.

    No `games` stands for FIRST_GAMES. `pinned` has the ids of the puzzles that a pin has set.
    """

    start: int
    hours: int
    number: int
    method: str
    puzzles: dict[str, Puzzle]
    games: tuple[str, ...] = ()
    edition: int = 0
    pinned: set[str] = field(default_factory=set)

    @property
    def end(self) -> int:
        """When the next day starts. The first day after a change of `hours` may be short."""
        return floor(self.start, self.hours) + self.hours

    @cached_property
    def date(self) -> str:
        """The day's name, such as `2027-01-01` or `2027-01-01T06`."""
        return name_of(self.start, self.hours)

    def public(self) -> dict[str, Any]:
        """What a player may see: `days/DATE.json`."""
        puzzles = self.puzzles.items()
        return self._document({game: game_named(game).public_part(each) for game, each in puzzles})

    def solutions(self) -> dict[str, Any]:
        """The same with the answers: `solutions/DATE.json`."""
        return self._document(self.puzzles)

    def rows(self) -> list[tuple[str | None, ...]]:
        """Its rows of `schedule.csv`. A heading of one word leaves the last column empty."""
        rows = (
            (self.date, game, puzzle["id"], *game_named(game).heading_words(puzzle), None)
            for game, puzzle in sorted(self.puzzles.items())
        )
        return [row[: len(COLUMNS)] for row in rows]

    def _document(self, puzzles: dict[str, Puzzle]) -> dict[str, Any]:
        return {
            "format_version": FORMAT_VERSION,
            "date": self.date,
            "number": self.number,
            "hours": self.hours,
            "puzzles": dict(sorted(puzzles.items())),
        }
