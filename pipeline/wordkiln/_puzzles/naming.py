"""The one way in which a row of a pins, veto, pairs or `--from` table names a puzzle.

cold,warm        ladder,COLD to WARM        cold,cord,word,ward,warm
shamrock         survival,casket K          l1a6fd3363962d0bb
"""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from wordkiln._analysis.analysis import Analysis
from wordkiln._base.errors import InputError
from wordkiln._base.messages import counted
from wordkiln._base.registry import GAMES
from wordkiln._dictionary.readers.records import Record, Sheet, read_sheet
from wordkiln._games.contract import Game, Puzzle, all_games, game_named
from wordkiln._games.fields import words_in
from wordkiln._games.pool import Pool, among
from wordkiln._languages.language import split_letters

ID = re.compile("[a-z][0-9a-f]{16}")
_HEADINGS = {
    "date": ("date",),
    "game": ("game",),
    "id": ("id", "puzzleid"),
    "start": ("start", "from"),
    "end": ("end", "to", "target"),
    "topic": ("topic", "theme"),
    "key_letter": ("keyletter", "key", "letter"),
    "solution": ("solution", "route"),
    "board": ("board",),
}
_WORD_COLUMNS = ("start", "word", "words", "pair", "puzzle", "source")
_NOTES = ("note", "notes", "reason", "why", "comment", "comments", "remark", "remarks")
_ABOUT_WORDS = re.compile(r"(?<![a-z])(words?|pair|start|puzzle)(?![a-z])")
_PARTS = ("start", "end", "board", "key_letter", "solution", "topic", "clue_level")
"""What a known puzzle lends to a row that has its id."""


class Named(NamedTuple):
    """A row's puzzle: its `words`, which are the game's heading, and its other cells."""

    game: Game
    words: tuple[str, ...]
    cells: dict[str, str]


def read_puzzle_sheet(path: Path, one_heading_is_enough: bool = False) -> Sheet:
    """WORD and DATE are words too, so a heading row usually needs two headings that we know."""

    def is_heading_row(names: Collection[str]) -> bool:
        of_words = [name for name in names if name in _WORD_COLUMNS or _ABOUT_WORDS.search(name)]
        known = {*of_words, *(name for name in names if name in _HEADINGS or name in _NOTES)}
        if "id" in names or {"date", "game"} <= known or list(names) in (["pair"], ["solution"]):
            return True
        is_plain = one_heading_is_enough and not known.isdisjoint(_WORD_COLUMNS)
        return is_plain or (len(known) > 1 and bool(of_words))

    return read_sheet(path, _HEADINGS, is_heading_row)


def typed_words(record: Record, analysis: Analysis) -> list[str]:
    """The folded words that name a row's puzzle, with any game and id that stand among them."""
    cells, columns = record.cells, record.columns
    if columns:
        others = [name for name in columns if name not in _HEADINGS]
        chosen = (
            [name for name in _WORD_COLUMNS if name in columns][:1]
            or [name for name in others if _ABOUT_WORDS.search(name)]
            or [name for name in columns if name == "solution"]
            or others * ("date" in columns and "id" not in columns)
        )
        padded = [*(cells + [""] * len(columns))[: len(columns) - 1], record.rest(len(columns) - 1)]
        cells = [cell for name, cell in zip(columns, padded, strict=True) if name in chosen]
        cells.append(record.named.get("end", ""))
    words = words_in(analysis.lexicon.language.fold(" ".join(cells)))
    words = [word for word in words if not word.rstrip(".").isdecimal()]  # A number or a score.
    return [*words[:-2], words[-1]] if len(words) > 2 and words[-2] == "to" else words


def is_route(words: Sequence[str], analysis: Analysis) -> bool:
    """Whether these are three words or more, each one move from the last."""
    route = analysis.lexicon.numbers(words)
    is_whole = len(route) == len(words) > 2
    return is_whole and all(b in analysis.adjacency[a] for a, b in pairwise(route))


def name_of(
    record: Record, analysis: Analysis, games: Sequence[str] = (), known: "Known | None" = None
) -> Named:
    """A row that names no game is of the first of `games`, or of all, that takes its words."""
    cells, words = record.named, typed_words(record, analysis)
    ids = [word for word in (cells.get("id", "").lower(), *words) if ID.fullmatch(word)]
    words = [word for word in words if word not in ids]
    cells["id"], name = "".join(ids[:1]), cells.get("game", "").lower()
    # LADDER is a word too, so `ladder,rung` is a pair.
    if not name and words[:1] and words[0] in GAMES:
        rest = _fitted(game_named(words[0]), words[1:], cells, analysis)
        name, words = (words[0], words[1:]) if rest or ids else ("", words)
    if known and ids and (found := known.get(ids[0])):
        game, puzzle = found
        heading = game.heading_words(puzzle)
        # An editor who changes a row's words may leave its id.
        if name in ("", game.name) and tuple(words[: len(heading)]) in ((), heading):
            lent = {part: puzzle.get(part) or "" for part in _PARTS}
            lent = {k: " ".join(v) if isinstance(v, list) else v for k, v in lent.items()}
            return Named(game, heading, lent | cells)
    if ids and not words:
        raise InputError(f"No day or pool of this build has the id {ids[0]}. Add its words.")
    choices = [game_named(name)] if name else [*map(game_named, games)] or all_games()
    if named := next(filter(None, (_fitted(g, words, cells, analysis) for g in choices)), None):
        return named
    wanted = " or ".join(dict.fromkeys(counted(len(game.heading), "word") for game in choices))
    kind = f"{choices[0].name} puzzle" if len(choices) == 1 else "puzzle"
    advice = " Give a whole route, or head the columns, as in start,end,topic." * (len(words) > 2)
    raise InputError(f"A {kind} takes {wanted}, not {len(words)}.{advice}")


def _fitted(game: Game, words: list[str], cells: dict[str, str], on: Analysis) -> Named | None:
    """The puzzle, if these words are a game's heading, a whole route, or a start and a letter."""
    has_letter = len(words) == 2 and len(split_letters(words[1])) == 1
    if has_letter and "key_letter" in game.fields:
        return Named(game, (words[0],), cells | {"key_letter": words[1]})
    if "end" in game.heading and is_route(words, on):
        return Named(game, (words[0], words[-1]), cells | {"solution": " ".join(words)})
    if len(words) != len(game.heading) or (has_letter and on.lexicon.find(words[1]) is None):
        return None
    # A key letter in a column of its own rules the other games out, unless the row names one.
    is_keyed = cells.get("key_letter") and not cells.get("game") and len(words) == 1
    return None if is_keyed and "key_letter" not in game.fields else Named(game, (*words,), cells)


class Known:
    """The puzzles that an id may stand for: those of the schedule's days, and of the pools."""

    def __init__(
        self, pools: Mapping[str, Pool], on_days: Callable[[], Iterable[tuple[str, Puzzle]]]
    ) -> None:
        self._pools, self._on_days = pools, on_days

    def get(self, puzzle_id: str) -> tuple[Game, Puzzle] | None:
        if puzzle_id in self._scheduled:
            return self._scheduled[puzzle_id]
        for pool in (each for name, each in self._pools.items() if name[0] == puzzle_id[0]):
            for row in pool.table.filter(among(pool.table["id"], [puzzle_id])).to_pylist():
                return pool.game, row
        return None

    @cached_property
    def _scheduled(self) -> dict[str, tuple[Game, Puzzle]]:
        return {puzzle["id"]: (game_named(game), puzzle) for game, puzzle in self._on_days()}
