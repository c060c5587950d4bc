"""`--pins`: a table of puzzles chosen for particular days."""

import re
from dataclasses import dataclass
from pathlib import Path

from wordkiln._base.errors import InputError
from wordkiln._base.messages import counted
from wordkiln._base.registry import GAMES
from wordkiln._dictionary.readers.tables import PAIR_HEADINGS, Columns, find_columns, read_rows
from wordkiln._games.draws.named_puzzles import BETWEEN_WORDS
from wordkiln._games.registry import game_named
from wordkiln._languages.language import Language
from wordkiln._schedule.typed_dates import typed_moment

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
