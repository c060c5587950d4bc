"""`--pins`: a table of puzzles chosen for particular days, with dates as people write them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from wordkiln._analysis.analysis import Analysis
from wordkiln._base.errors import InputError
from wordkiln._base.registry import GAMES
from wordkiln._dictionary.readers.records import Record
from wordkiln._games.contract import Puzzle, game_named
from wordkiln._games.fields import words_in
from wordkiln._puzzles.naming import Known, name_of, read_puzzle_sheet
from wordkiln._schedule.periods import midnight

_DEFINING = ("board", "key_letter")
"""Cells that tell apart puzzles with the same start."""


@dataclass(frozen=True)
class Pin:
    """One row. `place` names its file and line. `cells` may have a board, key letter or route."""

    place: str
    moment: int
    game: str
    words: tuple[str, ...]
    cells: dict[str, str]

    def refusal(self, reason: str) -> InputError:
        return InputError(f"{self.place}: {reason}")

    def has_words_of(self, puzzle: Puzzle) -> bool:
        return game_named(self.game).heading_words(puzzle) == self.words

    def has_all_of(self, puzzle: Puzzle) -> bool:
        """Whether the puzzle also has any board or key letter that the row gives."""
        given = words_in(" ".join(self.cells.get(name, "") for name in _DEFINING))
        return self.has_words_of(puzzle) and (
            not given or {*self.words, *given} == {*game_named(self.game).defining_words(puzzle)}
        )


def read_pins(
    path: Path, analysis: Analysis, games: Sequence[str] = (), known: Known | None = None
) -> list[Pin]:
    """Rows of a date and a puzzle, in that order or in the one that a heading row gives."""

    def pin(record: Record) -> Pin:
        typed = record.named.get("date", record.cells[0])
        try:
            moment = typed_moment(typed)
        except ValueError as error:
            raise InputError(f"{error}. Write it year first, like 2027-01-31.") from error
        if not record.columns:
            cells = record.cells[1:]
            # Straight after the date, the name of a game is never a word of the puzzle.
            has_game = len(cells) > 0 and cells[0].lower() in GAMES
            record = replace(record, cells=cells, columns=("game", "word") * has_game)
        game, words, named = name_of(record, analysis, (*games, *GAMES), known)
        kept = {name: named[name] for name in (*_DEFINING, "solution") if named.get(name)}
        folded = {name: analysis.lexicon.language.fold(cell) for name, cell in kept.items()}
        return Pin(f"{path}, {record.place}", moment, game.name, words, folded)

    return read_puzzle_sheet(path).each(pin)


_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_HOUR = re.compile(r"(?:t([01]\d|2[0-3])(?::00){0,2}|\s+([01]?\d|2[0-3])(?::00){1,2})z?$")
_CENTURY = 2000


def typed_moment(text: str) -> int:
    """The moment of a date, with or without a whole UTC hour. Raises ValueError with the cause."""
    rest, hour = text.strip().lower(), 0
    if match := _HOUR.search(rest):
        rest, hour = rest[: match.start()], int(match[1] or match[2])
    readings = sorted(_readings(re.findall(r"[^\s,./-]+", rest)))
    if len(readings) > 1:
        raise ValueError(f"the date {text!r} could be {' or '.join(map(str, readings))}")
    if not readings:
        raise ValueError(f"{text!r} is not a date")
    return midnight(readings[0]) + hour


def _readings(parts: list[str]) -> set[date]:
    """The real dates that three parts make, in the orders that some country writes them in."""
    if len(parts) != 3:
        return set()
    first, second, third = parts
    orders = [(third, second, first), (third, first, second)]
    if len(first) == 4 or second.isdecimal():
        orders.append((first, second, third))
    readings = set()
    for year, month, day in orders:
        if len(year) in (2, 4) and len(day) <= 2:
            with suppress(ValueError):
                century = _CENTURY if len(year) == 2 else 0
                readings.add(date(century + int(year), _month(month), int(day)))
    return readings


def _month(text: str) -> int:
    named = (number for number, name in enumerate(_MONTHS, 1) if name.startswith(text))
    return int(text) if len(text) <= 2 else next(named, 0)
