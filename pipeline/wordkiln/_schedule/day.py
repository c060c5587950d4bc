"""One period with its puzzles, and the two files that show it."""

from dataclasses import dataclass
from typing import Any

from wordkiln._puzzles.contract import Puzzle
from wordkiln._schedule.periods import floor, name_of

FORMAT_VERSION = 1

# Past days' files are spelt from the ledger on every run, so a change here would rewrite them.
_PUBLIC_FIELDS = ("id", "start", "end", "difficulty", "par", "max_score", "common_score", "size")


@dataclass(frozen=True)
class Day:
    """`start` is a moment. `puzzles` has whole puzzles by game, and lacks a game with no pool."""

    start: int
    hours: int
    number: int
    method: str
    puzzles: dict[str, Puzzle]

    @property
    def end(self) -> int:
        """When the next day starts. The first day after a change of `hours` may be short."""
        return floor(self.start, self.hours) + self.hours

    @property
    def date(self) -> str:
        """The day's name, such as `2027-01-01` or `2027-01-01T06`."""
        return name_of(self.start, self.hours)

    def public(self) -> dict[str, Any]:
        """What a player may see: `days/DATE.json`."""
        return self._document(
            {
                game: {name: puzzle[name] for name in _PUBLIC_FIELDS if name in puzzle}
                for game, puzzle in self.puzzles.items()
            }
        )

    def solutions(self) -> dict[str, Any]:
        """The same with the answers: `solutions/DATE.json`."""
        return self._document(self.puzzles)

    def _document(self, puzzles: dict[str, Puzzle]) -> dict[str, Any]:
        return {
            "format_version": FORMAT_VERSION,
            "date": self.date,
            "number": self.number,
            "hours": self.hours,
            "puzzles": dict(sorted(puzzles.items())),
        }


def words_of(puzzle: Puzzle) -> tuple[str, ...]:
    """The starting word, and a ladder's end."""
    return (puzzle["start"], puzzle["end"]) if "end" in puzzle else (puzzle["start"],)


def identity_of(puzzle: Puzzle) -> tuple[str, ...]:
    """What makes two puzzles of one game the same to a player."""
    return tuple(sorted(words_of(puzzle)))


def label_of(puzzle: Puzzle) -> str:
    """A puzzle as messages name it: `react`, or `cat to dog`."""
    return " to ".join(words_of(puzzle))
