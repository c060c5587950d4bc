"""`--veto`: puzzles never to draw."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordkiln._analysis.analysis import Analysis
from wordkiln._base.arrays import Flags, Floats
from wordkiln._base.errors import InputError
from wordkiln._base.messages import counted, log
from wordkiln._base.registry import GAMES
from wordkiln._dictionary.readers.records import Record
from wordkiln._games.contract import Game, Puzzle
from wordkiln._puzzles.naming import ID, name_of, read_puzzle_sheet, typed_words

_MOST_NAMED = 10


class Vetoes:
    """The ids, starts and identities in a veto file. It notes which of them match a puzzle."""

    def __init__(self, path: Path | None = None, analysis: Analysis | None = None) -> None:
        self._path = path
        self._rows: dict[str, dict[str, Record]] = {game: {} for game in GAMES}
        self._matched: set[str] = set()
        if path and analysis:
            read_puzzle_sheet(path).each(lambda record: self._add(record, analysis))

    def forbid(self, game: Game, puzzle: Puzzle) -> bool:
        names = puzzle["id"], puzzle["start"], game.identity(puzzle)
        matched = self._rows[game.name].keys() & names
        self._matched |= matched
        return bool(matched)

    def allow(self, game: Game, candidates: pa.Table) -> Flags:
        return np.isinf(self.first_lines(game, candidates))

    def first_lines(self, game: Game, candidates: pa.Table) -> Floats:
        """For each candidate, the first line that vetoes it; infinity if none does."""
        rows = self._rows[game.name]
        names = pa.array(rows, pa.string())
        lines = np.array([*(row.number for row in rows.values()), np.inf])
        found = [pc.index_in(candidates[name], names) for name in ("id", "start", "identity")]
        self._matched.update(*(names.take(each.drop_null()).to_pylist() for each in found))
        return np.asarray(np.min([lines[np.asarray(each.fill_null(-1))] for each in found], axis=0))

    def warn_of_unmatched(self, games: Collection[str], drawer: str) -> None:
        """Name the vetoes for these games that have matched no puzzle in any of the calls above."""
        rows = {name: row for game in games for name, row in self._rows[game].items()}
        if unmatched := sorted((rows[name].number, name) for name in rows.keys() - self._matched):
            shown = [f"{name!r} ({rows[name].place})" for _, name in unmatched[:_MOST_NAMED]]
            log.warning(
                f"{self._path}: {drawer} could draw no puzzle that is named by "
                f"{counted(len(unmatched), 'veto', 'vetoes')}: {', '.join(shown)}"
                f"{'...' if len(unmatched) > _MOST_NAMED else '.'} A veto is a whole id, a start "
                "or a pair, with any note after a #."
            )

    def _add(self, record: Record, analysis: Analysis) -> None:
        """A row with an id may hold anything else beside it."""
        if not record.columns or len(record.columns) == 1:
            record = replace(record, cells=[" ".join(record.cells).partition("#")[0]])
        typed = " ".join(cell.partition("#")[0] for cell in record.cells).lower()
        if ids := ID.findall(typed):
            names = [(game, each) for each in ids for game in GAMES if game[0] == each[0]]
        elif words := typed_words(record, analysis):
            game, heading, cells = name_of(record, analysis)
            name = " ".join(sorted([*heading, *cells.get("key_letter", "").lower().split()]))
            is_any_game = len(words) == 1 and not (cells.get("game") or cells.get("key_letter"))
            names = [(each, name) for each in (GAMES if is_any_game else [game.name])]
        else:
            raise InputError("It holds no id, start or pair.")
        for game_name, name in names or [(each, ids[0]) for each in GAMES]:
            self._rows[game_name].setdefault(name, record)
