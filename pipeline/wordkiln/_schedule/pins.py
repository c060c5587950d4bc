"""`--pins`: a table of puzzles chosen for particular days, with dates as people write them."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from wordkiln._base.errors import InputError
from wordkiln._base.messages import counted
from wordkiln._base.registry import GAMES
from wordkiln._dictionary.readers.tables import PAIR_HEADINGS, Columns, find_columns, read_rows
from wordkiln._games.contract import game_named
from wordkiln._games.fields import BETWEEN_WORDS
from wordkiln._languages.language import Language
from wordkiln._schedule.periods import midnight

_HEADINGS = {"date": ("date",), "game": ("game",), **PAIR_HEADINGS}
_WORD_HEADING = re.compile(r"\b(words?|pair|start|end|from|to|puzzle)\b")


@dataclass(frozen=True)
class Pin:
    """One row. `place` names its file and line."""

    place: str
    moment: int
    game: str
    words: tuple[str, ...]

    def refusal(self, reason: str) -> InputError:
        return InputError(f"{self.place}: {reason}")


def read_pins(path: Path, language: Language) -> list[Pin]:
    """Rows of date, game and words, in that order or in the one that a heading row gives."""
    rows = [(line, cells) for line, cells in read_rows(path) if not cells[0].startswith("#")]
    if table := find_columns(rows, _HEADINGS, ("date", "game"), path):
        columns = _columns(table)
        rows = [(line, _picked(cells, columns, len(table.headings))) for line, cells in table.rows]
    return [_pin(f"{path}, line {line}", cells, language) for line, cells in rows]


def _columns(table: Columns) -> list[int]:
    """Where the date, the game and the words are. Beside columns of words, others are notes."""
    keys = [table.places["date"], table.places["game"]]
    start, end = table.places.get("start"), table.places.get("end")
    others = [place for place in range(len(table.headings)) if place not in keys]
    words = [
        place
        for place in others
        if _WORD_HEADING.search(table.headings[place].lower())
        or (place in (start, end) and None not in (start, end))
    ]
    return keys + sorted(words or others, key=lambda place: place == end)


def _picked(cells: list[str], columns: list[int], width: int) -> list[str]:
    """The cells of these columns, and any beyond the headings, where a ladder's end may be."""
    padded = cells + [""] * width
    return [padded[place] for place in columns] + cells[width:]


def _pin(place: str, cells: list[str], language: Language) -> Pin:
    if len(cells) < 3:
        raise InputError(
            f"{place}: a pin needs a date, a game and a word or pair. "
            "Write it like 2027-02-14,ladder,love,hate."
        )
    try:
        moment = typed_moment(cells[0])
    except ValueError as error:
        raise InputError(f"{place}: {error}. Write it year first, like 2027-01-31.") from error
    game = cells[1].lower()
    if game not in GAMES:
        raise InputError(f"{place}: {cells[1]!r} is not a game. Write {' or '.join(GAMES)}.")
    words = tuple(language.fold(word) for word in BETWEEN_WORDS.split(" ".join(cells[2:])) if word)
    heading = game_named(game).heading
    if len(words) != len(heading):
        wanted = f"{counted(len(heading), 'word')}, the {' and the '.join(heading)}"
        raise InputError(f"{place}: a {game} pin takes {wanted}, not {len(words)}. Correct it.")
    return Pin(place, moment, game, words)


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
